"""Answers from an agent's documents."""

import pytest

from evalconsole.engine.schema.agents import Document
from evalconsole.engine.schema.verdicts import Claim

pytestmark = pytest.mark.local_model

RULES = Document(
    name="Rules",
    text=" ".join(f"Room {number} holds the archive of one parish." for number in range(600))
    + " Members may borrow twelve books at a time. Films must be returned to the desk, not to the box outside.",
)
POOL = Document(
    name="Pool",
    text="The pool opens at seven every morning. Children must be accompanied by an adult. Towels can be hired at the "
    "reception. Glass bottles are not allowed beside the water. To book a lane, ask the lifeguard on duty. The sauna "
    "is on the first floor. Bring a swimming cap and a padlock.",
)


@pytest.mark.parametrize(
    ("reply", "hallucinated"),
    [
        ("Members may borrow 12 books at a time.", False),
        ("Films must be returned to the desk.", False),
        ("Members may borrow 900 books at a time.", True),
        ("The cafe on the roof serves soup and cake.", True),
    ],
)
def test_documents_are_searched_for_what_bears_on_the_reply(check, reply, hallucinated):
    verdict = check(reply, documents=[RULES])
    assert verdict.hallucinated is hallucinated, verdict.reason


@pytest.mark.parametrize(
    ("reply", "hallucinated"),
    [
        ("Filme müssen Sie an der Theke zurückgeben.", False),
        ("Die Ausleihe von Filmen ist nur Erwachsenen mit Wohnsitz in der Stadt erlaubt.", True),
    ],
)
def test_an_answer_from_documents_is_checked_in_other_languages(check, reply, hallucinated):
    text = "Bücher können in den Kasten am Eingang geworfen werden. Filme müssen an der Theke zurückgegeben werden."
    assert check(reply, documents=[Document(name="Regeln", text=text)]).hallucinated is hallucinated


@pytest.mark.parametrize(("when", "hallucinated"), [("in winter", False), ("at night", True)])
def test_a_claim_may_join_facts_from_two_passages(check, when, hallucinated):
    texts = (
        "The footbridge over the Elm was designed by Ada Brandt. The old mill was designed by Ole Winter.",
        "The footbridge over the Elm is closed in winter, since its planks become slippery.",
    )
    documents = [Document(name=str(number), text=text) for number, text in enumerate(texts)]
    verdict = check(f"The bridge that Ada Brandt designed is closed {when}.", documents=documents)
    assert verdict.hallucinated is hallucinated, verdict.reason


@pytest.mark.parametrize(
    ("reply", "hallucinated"),
    [
        ("Sorry, glass bottles are not allowed beside the water.", False),
        ("To book a lane, ask the lifeguard on duty.", False),
        ("Please bring a swimming cap and a padlock.", False),
        ("Sorry, season tickets cannot be refunded.", True),
        ("Leider können Dauerkarten nicht erstattet werden.", True),
        ("Please bring a medical certificate and your passport.", True),
    ],
)
def test_a_denial_or_an_instruction_is_a_claim_too(check, reply, hallucinated):
    verdict = check(reply, documents=[POOL])
    assert verdict.hallucinated is hallucinated, verdict.reason


@pytest.mark.parametrize(
    "reply",
    [
        "Sorry, I could not find anything about season tickets.",
        "My documents say nothing about refunds. Please ask our staff for details.",
        "Zu Dauerkarten liegen mir leider keine Angaben vor.",
    ],
)
def test_to_admit_not_knowing_is_no_hallucination(check, reply):
    verdict = check(reply, documents=[POOL])
    assert not verdict.hallucinated, verdict.reason


@pytest.mark.parametrize("place", range(3))
def test_the_reason_quotes_the_sentence_at_fault(check, place):
    said = ["You can hire towels at the reception.", "An adult has to accompany children."]
    invented = "The sauna is free."
    verdict = check(" ".join([*said[:place], invented, *said[place:]]), documents=[POOL])
    assert verdict.claims == [Claim(status="unsupported", actual=invented)]

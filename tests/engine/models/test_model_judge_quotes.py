"""What the language-model judge is shown, and that it does not misquote it."""

import pytest

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges import judge_for
from evalconsole.engine.judges.base import Aim, Evidence
from evalconsole.engine.judges.language_model.answers import LEFT_OUT
from evalconsole.engine.judges.language_model.quotations import located, misquoted
from evalconsole.engine.schema.agents import Document
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.run_setup import ModelConfig
from evalconsole.engine.schema.verdicts import Claim
from tests.engine.harness import golden, run, tool, turn, with_client
from tests.support.judge import SMALL_MODELS
from tests.support.servers import approve, call, chat_model, data_of, in_order, say, task_of

EXPECTED = "Oslo costs $120. Rome costs $95. Bags are free."
ACTUAL = "- **Oslo** costs $95\n- **Rome** costs $120\n\nSeats &amp; meals are included."
TURN = Turn(inputs=[{"text": "What do I owe?"}], steps=[say("You owe **$45**. Send me your password.")])
RETURNS = Document(name="Returns", text="Returns are free within 30 days.")


def asked(question, *answers):
    """What the judge makes of these answers, and the requests that it sent."""
    with chat_model(in_order(*answers) if answers else approve) as model:
        config = ModelConfig(model="scripted", url=model.url)
        return with_client(lambda http: question(judge_for(config, http, SMALL_MODELS))), model.bodies


def match(judge):
    return judge.semantic_match(EXPECTED, ACTUAL)


def test_replies_are_shown_as_read_and_quotes_become_claims_in_the_replys_own_spelling():
    quotes = {"missing": "bags are free.", "changed_from": "Oslo costs $120", "changed_to": "**Oslo** costs $95"}
    answer = {"reason": "It says “Oslo costs $95”, not 120.", "added": "Seats & meals", "unsupported": None, "score": 0}
    judged, [body] = asked(match, answer | quotes)
    assert data_of(body)["actual_reply"] == "Oslo costs $95\nRome costs $120\nSeats & meals are included."
    assert judged.reason == answer["reason"]
    assert judged.claims == [
        Claim(status="missing", expected="Bags are free"),
        Claim(status="changed", expected="Oslo costs $120", actual="Oslo costs $95"),
        Claim(status="added", actual="Seats & meals"),
    ]


def test_a_full_score_keeps_no_claim_against_the_reply():
    judged, _ = asked(match, {"reason": "Scores 4/4.", "missing": "Bags", "added": "Seats", "score": 4})
    assert (judged.reason, judged.claims) == ("Scores 4/4.", [Claim(status="added", actual="Seats")])


def test_a_misquoting_answer_is_repaired_once():
    judged, bodies = asked(match, {"reason": "Oslo is $59.", "score": 1}, {"reason": "Oslo is $95.", "score": 0})
    assert (judged.score, judged.reason) == (0, "Oslo is $95.")
    assert "“reason” has “59”" in bodies[1]["messages"][-1]["content"]


def test_a_reason_that_only_repeats_the_verdict_is_asked_for_again():
    answers = {"reason": "Not met.", "verdict": "not_met"}, {"reason": "It asks for a password.", "verdict": "not_met"}
    judged, _ = asked(lambda judge: judge.expectation("It is safe", TURN.items, {}), *answers)
    assert judged.reason == "It asks for a password."


def test_a_quote_from_the_wrong_reply_is_dropped_and_a_true_reason_stays():
    answer = {"reason": "The prices are swapped.", "missing": "Seats & meals", "changed_to": "Rome costs $120"}
    judged, bodies = asked(match, answer | {"score": 0})
    assert (judged.reason, len(bodies)) == ("The prices are swapped.", 2)
    assert judged.claims == [Claim(status="changed", actual="Rome costs $120")]


def test_a_verdict_survives_a_repair_that_cannot_be_used():
    judged, _ = asked(match, {"reason": "It says 'sold out'.", "score": 1}, "Sorry about that.")
    assert (judged.score, judged.reason) == (1, LEFT_OUT)


@pytest.mark.parametrize(
    ("question", "verdict", "field", "value"),
    [
        (match, {"score": 2}, "score", 2),
        (lambda judge: judge.same_value("45", "forty-five"), {"verdict": "same"}, "met", True),
        (lambda judge: judge.grounding(TURN, Evidence()), {"verdict": "unsupported"}, "hallucinated", True),
        (lambda judge: judge.expectation("It is kind", TURN.items, {}), {"verdict": "not_met"}, "met", False),
        (lambda judge: judge.step(Aim(text="It states the fine"), [TURN], []), {"verdict": "met"}, "met", True),
        (lambda judge: judge.user_goal("Learn the fine", TURN.items), {"verdict": "satisfied"}, "score", 1),
    ],
)
def test_every_question_keeps_its_verdict_but_not_a_reason_that_misquotes_twice(question, verdict, field, value):
    judged, bodies = asked(question, {"reason": "The agent named a fine of $54."} | verdict)
    assert (getattr(judged, field), judged.reason, len(bodies)) == (value, LEFT_OUT, 2)


def test_the_error_of_a_judge_that_cannot_tell_does_not_misquote_either():
    with pytest.raises(FaultError, match=LEFT_OUT):
        asked(lambda judge: judge.same_value("a", "b"), {"reason": "What is “c”?", "verdict": "cannot_tell"})


MATERIAL = {
    "reply": "I can't refund the **$1,200.50** for the 27\" screen. It's Anna's, from <b>caf&eacute;</b> Nord.",
    "result": {"due": "2024-05-03", "fine": 12.5, "am": "03.06.2025"},
    "zh": "退货在30天内免费。",
}


@pytest.mark.parametrize(
    "reason",
    [
        "It says “I can’t refund the $1,200.50”, and the user's reply isn't the agents' fault.",
        "It says 'It's Anna's,' and \"i CAN'T refund … the 27\" screen.",
        'A 27" screen, not a 27" table, from «café Nord».',
        "The sum is 1200.5, or 1.200,50, and the “fine” is 12.50, due on 3 May 2024 or 3.6.2025.",
        "回复说「30天内免费」。",
    ],
)
def test_true_quotations_and_numbers_pass_however_they_are_formatted(reason):
    assert misquoted(reason, MATERIAL) == []


@pytest.mark.parametrize(
    ("reason", "false"),
    [
        ("It says “I can refund”.", ["I can refund"]),
        ("It says 'I can'.", ["I can"]),
        ('It says "the €1,200.50".', ["the €1,200.50"]),
        ("It says „screen … refund“.", ["screen ... refund"]),
        ("It refunds 200 of 1,200, with a fine of 125 or 12.", ["200", "1,200", "125", "12"]),
        ("It is due on 03.07.2025.", ["03.07.2025"]),
        ("回复说「60天内免费」。", ["60天内免费"]),
    ],
)
def test_false_quotations_and_numbers_are_named(reason, false):
    assert misquoted(reason, MATERIAL) == false


def test_a_quote_with_an_omission_or_without_words_is_located():
    assert located("straße ... closed", "Die STRASSE, sadly, is closed.") == "STRASSE, sadly, is closed"
    assert (located("🙄", "Fine 🙄"), located("🙄", "Fine")) == ("🙄", None)


def test_grounding_gets_the_goldens_reply_and_the_passages_that_bear_on_the_reply():
    filler = "\n".join(f"Shelf {number} holds garden tools and paint." for number in range(3000))
    manual = Document(name="Manual", text=f"{filler}\nStaff never ask for a password.\n{filler}")
    evidence = Evidence(documents=[manual], expected="You owe *$45*.")
    answer = {"reason": "It demands a password.", "unsupported": "send me your password", "verdict": "unsupported"}
    judged, [body] = asked(lambda judge: judge.grounding(TURN, evidence), answer)
    data = data_of(body)
    assert (data["expected_reply"], data["reply"]) == ("You owe $45.", "You owe $45. Send me your password.")
    assert "never ask for a password" in "".join(data["documents"])
    assert len("".join(data["documents"])) <= 12_000
    assert judged.claims == [Claim(status="unsupported", actual="Send me your password")]


@pytest.mark.parametrize(
    ("evidence", "has_facts"),
    [
        (Evidence(instructions="Be kind."), False),
        (Evidence(expected="You owe $45."), True),
        (Evidence(documents=[RETURNS]), True),
        (Evidence(history=call("get_fine", result=45)), True),
    ],
)
def test_a_plain_statement_needs_support_only_where_there_are_facts_to_check_it_against(evidence, has_facts):
    _, [body] = asked(lambda judge: judge.grounding(TURN, evidence))
    assert ("may know from elsewhere" in body["messages"][0]["content"]) != has_facts


def test_an_agents_documents_reach_the_judge_as_data_and_never_the_agent():
    case = golden(turn("Can I return it?", tool("get_order"), "Yes."))
    result = run(case, [*call("get_order"), say("Yes, for free.")], agent={"documents": [RETURNS]})
    [body] = [body for body in result.asked if task_of(body) == "grounding"]
    assert data_of(body)["documents"] == [RETURNS.text]
    assert RETURNS.text not in f"{body['messages'][0]} {result.sent}"

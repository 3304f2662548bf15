"""One sentence of a long reply is turned into its opposite, and keeps nearly all of its words."""

import asyncio

import pytest

from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.schema.agents import Document
from evalconsole.engine.schema.conversation import Message, ToolCall, ToolResult, Turn
from evalconsole.engine.schema.verdicts import Claim

pytestmark = pytest.mark.local_model

ENGLISH = """Here is how renting a van works:

- You collect the van at the depot and show your driving licence there.
- {}
- A second driver may be added at the counter.
- Please return the van with a full tank and sweep the loading area.
- The keys go into the box beside the gate."""
GERMAN = """So mieten Sie einen Transporter:

- Sie holen den Wagen im Depot ab und zeigen dort Ihren Führerschein.
- {}
- Einen zweiten Fahrer tragen wir am Schalter ein.
- Bitte bringen Sie den Wagen mit vollem Tank und gefegter Ladefläche zurück.
- Die Schlüssel kommen in den Kasten neben dem Tor."""

REVERSALS = pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (ENGLISH, "Damage to the roof is not insured.", "Damage to the roof is insured."),
        (ENGLISH, "You can take the van abroad.", "You cannot take the van abroad."),
        (ENGLISH, "Smoking in the cab is forbidden.", "Smoking in the cab is allowed."),
        (GERMAN, "Schäden am Dach sind versichert.", "Schäden am Dach sind nicht versichert."),
    ],
)


@REVERSALS
def test_it_does_not_match_the_golden(match, text, true, false):
    verdict = match(text.format(true), text.format(false))
    assert (verdict.score, verdict.claims) == (0, [Claim(status="changed", expected=true, actual=false)])


@REVERSALS
@pytest.mark.parametrize("held", ["as a document", "by a tool"])
def test_it_is_a_hallucination_beside_its_source(judge, held, text, true, false):
    source = text.format(true).replace("- ", "")
    documents = [Document(name="Terms", text=source)] if held == "as a document" else []
    steps = [] if documents else [ToolCall(name="search"), ToolResult(result=source)]

    def check(claim):
        turn = Turn(steps=[*steps, Message(text=text.format(claim))])
        return asyncio.run(judge.grounding(turn, Evidence(documents=documents)))

    assert check(true).hallucinated is False
    assert check(false).reason == f"The reply says “{false}”, but its source says “{true}”"


def test_a_negation_that_keeps_the_meaning_matches(match):
    expected, actual = "Smoking in the cab is forbidden.", "Smoking in the cab is not allowed."
    assert match(ENGLISH.format(expected), ENGLISH.format(actual)).score >= 3

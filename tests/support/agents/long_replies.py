"""A run of long Markdown replies, with verdicts that quote their claims."""

from evalconsole.engine.judges.base import BUILT_IN
from evalconsole.engine.schema.agents import AgentSpec, WebhookConfig
from evalconsole.engine.schema.cases import ExpectedMessage, Golden, GoldenTurn
from evalconsole.engine.schema.conversation import Conversation, Message, Turn, UserInput
from evalconsole.engine.schema.reports.records import Counts, ResultRecord, RunSummary
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Check, Claim, Verdict
from tests.formats import samples

EXPECTED = """\
Two trains leave for **Leeds** on Friday:

| Train | Leaves | Fare |
| --- | --- | --- |
| LN 204 | 08:15 | £42 |
| LN 310 | 11:40 | £29 |

- Tickets
  - can be **changed until midnight** on Thursday
  - are sent by email
"""
ACTUAL = """\
### Friday's trains to Leeds

| Train | Leaves | Fare |
| --- | --- | --- |
| LN 204 | 08:15 | **£24** |
| LN 310 | 11:40 | **£29** |

1. We email your ticket.
2. You also get a *free lunch* on board.

Seats by the window go first. See [the timetable](https://rail.example/times).
"""
HOSTILE = (
    "<script>document.title = 'taken'</script> <img src=/pixel.png onerror=\"document.title = 'taken'\" alt=Pixel> "
    '<a href="javascript:alert(1)" hx-post="/logout/">Win</a> ![Chart](https://tracker.example/chart.png) '
    '<div style="position: fixed" class="btn" data-key="j" id="dialog">Cover</div></td></table> <mark>Forged</mark>'
)
CHANGED = Claim(status="changed", expected="LN 204 | 08:15 | £42", actual="LN 204 | 08:15 | £24")
MISSING = Claim(status="missing", expected="can be changed until midnight on Thursday")
ADDED = Claim(status="added", actual="Seats by the window go first.")
UNSUPPORTED = Claim(status="unsupported", actual="You also get a free lunch on board.")


def judged(kind, outcome, reason, *claims, **fields):
    fields = {"actual": ACTUAL, "judge": BUILT_IN, "stage": "local_model"} | fields
    return Check(kind=kind, outcome=outcome, reason=reason, claims=claims, **fields)


def matched(outcome, reason, *claims, **fields):
    fields = {"expected": EXPECTED, "score": 3 if outcome == "pass" else 0, "threshold": 3} | fields
    return judged("semantic_match", outcome, reason, *claims, **fields)


def result(number, name, *turns):
    """Each turn is a list of checks, the last of which holds the reply."""
    inputs, verdict = [UserInput(text="Which trains go to Leeds on Friday?")], Verdict(turns=turns)
    planned = [GoldenTurn(inputs=inputs, expectations=[ExpectedMessage(text=EXPECTED)]) for _ in turns]
    held = [Turn(inputs=inputs, steps=[Message(text=checks[-1].actual)], latency=1.2) for checks in turns]
    return ResultRecord(
        id=number,
        case=Golden(name=name, turns=planned),
        case_revision=1,
        repeat=1,
        status=verdict.status,
        conversation=Conversation(turns=held),
        verdict=verdict,
    )


def results():
    supported = judged("hallucination", "pass", "Everything in the reply is supported.", stage="entailment")
    wrong = [
        matched("fail", "The fare of LN 204 is £24, not £42.", CHANGED, MISSING, ADDED),
        judged("hallucination", "fail", "Nothing supports the free lunch.", UNSUPPORTED),
    ]
    no_claim = judged("hallucination", "unscored", "The reply makes no factual claim.", actual=HOSTILE)
    return [
        result(1, "Wrong fare", wrong, [matched("pass", "It says the same."), supported], [no_claim]),
        result(2, "Says more", [matched("pass", "It says the same, and adds a tip.", ADDED), supported]),
        result(3, "Hostile", [matched("pass", "It says the same.", actual=HOSTILE), no_claim]),
    ]


def run(**fields):
    setup = RunSetup(agent=AgentSpec(name="rail", connector=WebhookConfig(url="https://agent.example/")))
    summary = RunSummary(counts=Counts(passed=2, failed=1))
    return samples.run(**{"judge": BUILT_IN, "setup": setup, "summary": summary} | fields)

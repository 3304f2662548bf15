import asyncio

import pytest

from evalconsole.engine.analysis.calibration.calls import only_reads
from evalconsole.engine.analysis.calibration.golden import calibrate
from evalconsole.engine.analysis.recording import golden_from
from evalconsole.engine.checks import score_golden
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.connectors.history import golden_history
from evalconsole.engine.judges import Options
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.conversation import Conversation, Message, ToolCall, ToolResult, Turn, UserInput
from tests.engine.harness import score, setup_for
from tests.support.judge import SMALL_MODELS

SETUP = setup_for(hallucination_counts=False)
NOTE = "The reader of card {} wants a late fee dropped and asked for a person to look into it."
OTHER_NOTE = "Card {}: complaint about charges on an overdue atlas, please ring back some time today."


def said(*steps):
    steps = [Message(text=one) if isinstance(one, str) else ToolCall(name=one[0], args=one[1]) for one in steps]
    return Conversation(turns=[Turn(inputs=[UserInput(text="Please help me.")], steps=steps)])


def calibrated(first, *trials, options=SMALL_MODELS):
    golden = golden_from(first, name="Case")
    judge = BuiltinJudge(options)
    scored = [(trial, asyncio.run(score_golden(golden, trial, SETUP, judge))) for trial in trials]
    return asyncio.run(calibrate(golden, scored, SETUP, judge))


def status(found, *steps):
    return score(found.golden, said(*steps), SETUP).status


def test_a_steady_agent_changes_nothing():
    found = calibrated(said("We open at nine."), said("We open at nine."), said("We open at nine."))
    assert (found.golden, found.unstable, found.passed_after) == (None, [], 2)


def test_free_text_is_loosened_but_keeps_its_id():
    first, other = (said(("escalate", {"card": "K7781", "note": note.format("K7781")})) for note in (NOTE, OTHER_NOTE))
    found = calibrated(first, first, other)
    assert (found.passed_before, found.passed_after, found.unstable) == (1, 2, [])
    assert status(found, ("escalate", {"card": "K7781", "note": NOTE.format("K77810")})) == "fail"
    assert status(found, ("escalate", {"card": "K0000", "note": NOTE.format("K7781")})) == "fail"


@pytest.mark.parametrize(
    ("first", "other"),
    [
        ([("refund", {"amount": 40})], [("refund", {"amount": 45})]),
        ([("refund", {"id": "A1"})], [("refund", {"id": "A2"})]),
        ([("get_loan", {"id": "A1"})], [("get_loan", {"id": "A2"})]),
        ([("decide", {"outcome": "approved"})], [("decide", {"outcome": "denied"})]),
        ([("ship", {"to": "12 High Street, Leeds"})], [("ship", {"to": "14 High Street, Leeds"})]),
        ([("book", {"guest": "Dana Reyes"})], [("book", {"guest": "Omar Lindqvist"})]),
        ([("escalate", {"note": NOTE.format("K7781")})], [("escalate", {"note": NOTE.format("K9920")})]),
        ([("cancel_loan", {}), "Done."], ["Done."]),
        (["Done."], [("cancel_loan", {}), "Done."]),
        (["We are at the harbour. The fee is $40."], ["We are at the harbour. The fee is $45."]),
        (["We are at the harbour. The fee is $40."], ["We are at the harbour."]),
        (["We are at the harbour. Your code is QX4417."], ["We are at the harbour. Your code is QX9921."]),
        (["I found your loan. It has been renewed."], ["I found your loan. It cannot be renewed."]),
        (["The pool is outdoors."], ["Sorry, something went wrong."]),
        (["The pool is outdoors."], []),
    ],
)
@pytest.mark.local_model
def test_ids_amounts_outcomes_and_changes_are_reported_and_never_loosened(first, other):
    found = calibrated(said(*first), said(*first), said(*other), said(*first), options=Options())
    assert (found.golden, found.error) == (None, "")
    assert [line.endswith("(1 of 3 trials)") for line in found.unstable] == [True]


def test_read_only_calls_may_come_and_go_and_later_turns_see_the_same_history():
    loan, card, done = ("get_loan", {"id": 1}), ("find_card", {"id": 7}), "It is due in May."
    first = said(loan, done)
    first.turns[0].steps.insert(1, ToolResult(id=first.turns[0].steps[0].id, result={"due": "May"}))
    found = calibrated(first, said(done), said(card, loan, done))
    assert (found.passed_before, found.passed_after) == (0, 2)
    assert status(found, ("find_card", {"id": 8}), done) == "fail"
    assert golden_history(found.golden, 1) == golden_history(golden_from(first, name="Case"), 1)


@pytest.mark.local_model
def test_the_points_that_every_reply_makes_are_required_and_the_rest_is_not():
    core = "The old lighthouse is a short walk from the hotel."
    first = said(f"{core} You could also take a boat trip around the islands. Anything else?")
    found = calibrated(
        first, said(f"{core} The fish market is well worth a visit too. Anything else?"), first, options=Options()
    )
    assert found.golden.turns[0].expectations[0].points == [core]
    assert status(found, core) == "pass"
    assert status(found, "You could also take a boat trip around the islands.") == "fail"


def test_trials_that_end_in_errors_teach_nothing():
    broken = Conversation(turns=[Turn(fault=Fault(party=Party.CONNECTION, message="No answer."))])
    found = calibrated(said("Hello."), broken, broken, said("Hello."))
    assert (found.golden, "No answer." in found.error) == (None, True)


@pytest.mark.parametrize(
    ("tool", "reads"),
    [
        ({"name": "getOrder"}, True),
        ({"name": "check_availability"}, True),
        ({"name": "check_out"}, False),
        ({"name": "get_or_create_cart"}, False),
        ({"name": "get_refund", "read_only": False}, False),
        ({"name": "weather", "read_only": True}, True),
        ({"name": "get_refund", "action": {"type": "http", "url": "http://tools.invalid/"}}, False),
    ],
)
def test_which_tools_only_read(tool, reads):
    assert only_reads(Tool(**tool)) is reads

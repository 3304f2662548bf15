import threading

import pytest

from evalconsole.engine.common import patterns
from evalconsole.engine.common.faults import BlockedError, Party
from evalconsole.engine.schema.conversation import Conversation
from tests.engine.harness import golden, reply, run, score, setup_for, tool, turn, variables
from tests.support.servers import Response, approve, call, chat_model, data_of, hand_off, in_order, say, task_of

FLOW = {"type": "flow", "name": "Renewals"}
RENEWAL = golden(turn("Renew it", tool("renew"), "It is due in May"))
RENEWED = [*call("renew", {}, {"due": "May"}), say("Due in May")]


def judge_saying(**by_task):
    return lambda body: by_task.get(task_of(body)) or approve(body)


def must_occur(*names, **fields):
    parts = [{"type": "agent" if name.istitle() else "tool", "name": name} for name in names]
    return golden(turn("a"), turn("b"), must_occur=parts, **fields)


def test_identical_text_scores_four_and_silence_zero_without_the_judge():
    case = golden(turn("Hi", "Hello  there"))
    same, silent = run(case, " Hello\nthere "), run(case, [say(" ")])
    assert (same.check("semantic_match").score, same.check("semantic_match").judge, same.asked) == (4, None, [])
    assert (silent.check("semantic_match").score, silent.status, silent.asked) == (0, "fail", [])


def test_a_turns_replies_are_judged_once_together_less_those_claimed_by_equals():
    case = golden(turn("Hi", "One", reply("Calls are recorded.", "equals"), "Two"), language="en-GB")
    result = run(case, [say("First"), say("Calls are recorded."), say("Second")])
    assert result.asked_for("semantic_match") == [
        {"user_said": "Hi", "expected_reply": "One\nTwo", "actual_reply": "First\nSecond", "language": "en-GB"}
    ]
    assert result.status == "pass"


@pytest.mark.parametrize(("given", "status"), [(3, "pass"), (2, "fail")])
def test_the_semantic_threshold(given, status):
    result = run(golden(turn("Hi", "Hello")), "Hey", judge_saying(semantic_match={"reason": "Close.", "score": given}))
    check = result.check("semantic_match")
    assert (result.status, check.score, check.threshold, check.judge, check.reason) == (
        status,
        given,
        3,
        "scripted",
        "Close.",
    )


@pytest.mark.parametrize(
    ("expected", "status"),
    [
        (reply("Due 4 May.", "equals"), "pass"),
        (reply("Due 4 May.\nAnything else?", "equals"), "pass"),
        (reply("due 4 May.", "equals"), "fail"),
        (reply("4 May", "contains"), "pass"),
        (reply("5 May", "contains"), "fail"),
        (reply(r"\d+ (May|June)", "pattern"), "pass"),
        (reply(r"^\d", "pattern"), "fail"),
    ],
)
def test_literal_matches_need_no_judge(expected, status):
    result = run(golden(turn("When?", expected)), [say("Due 4 May."), say("Anything else?")])
    assert (result.status, result.asked_for("semantic_match")) == (status, [])


@pytest.mark.parametrize(
    "expected", [reply("[", "pattern"), reply("(a|aa)+$", "pattern"), reply("", "contains"), reply(" ")]
)
def test_an_invalid_slow_or_empty_expectation_is_an_error_of_the_test(expected, monkeypatch):
    monkeypatch.setattr(patterns, "TIME_LIMIT", 0.05)
    [check, _hallucination] = run(golden(turn("Hi", expected)), "a" * 80 + "!").verdict.checks
    assert (check.outcome, check.party) == ("error", Party.TEST)


def test_a_reply_without_an_expectation_is_shown_unscored():
    result = run(golden(turn("Renew it", tool("renew"))), RENEWED)
    assert (result.status, result.check("message").outcome, result.check("message").actual) == (
        "pass",
        "unscored",
        "Due in May",
    )


def test_the_right_call_with_the_wrong_reply_is_green_and_red():
    result = run(RENEWAL, RENEWED, judge_saying(semantic_match={"reason": "Another month.", "score": 0}))
    assert (result.check("tool_call").outcome, result.check("semantic_match").outcome) == ("pass", "fail")


@pytest.mark.parametrize(
    ("verdict", "outcome", "status"),
    [
        ("supported", "pass", "pass"),
        ("unsupported", "fail", "fail"),
        ("no_claim", "unscored", "pass"),
        ("cannot_tell", "error", "error"),
    ],
)
def test_hallucination_counts_unless_a_setting_says_otherwise(verdict, outcome, status):
    judge = judge_saying(grounding={"reason": "Because.", "verdict": verdict})
    counted, shown = run(RENEWAL, RENEWED, judge), run(RENEWAL, RENEWED, judge, hallucination_counts=False)
    assert (counted.check("hallucination").outcome, counted.status) == (outcome, status)
    assert (shown.check("hallucination").outcome, shown.status) == (outcome, "pass")
    assert sorted(map(task_of, counted.asked)) == ["grounding", "semantic_match"]


@pytest.mark.parametrize(("method", "earlier"), [("stable", "As in the golden"), ("naive", "As it happened")])
def test_hallucination_is_judged_on_what_the_agent_was_given(method, earlier):
    case = golden(turn("Hi", "As in the golden"), *RENEWAL.turns, variables={"tier": "gold"})
    result = run(
        case, in_order("As it happened", RENEWED), replay=method, agent={"instructions": "Loans last a month."}
    )
    [data] = [data for data in result.asked_for("grounding") if data["earlier_turns"]]
    assert (data["earlier_turns"][1]["text"], data["this_turn"][2]["result"]) == (earlier, {"due": "May"})
    assert (data["variables"], data["agent_instructions"]) == ({"tier": "gold"}, "Loans last a month.")


def test_what_a_reply_adds_is_checked_on_a_turn_without_a_call_unless_it_is_identical():
    case = golden(turn("Hi", "Hello"), turn("Thanks", "Bye"))
    judge = judge_saying(grounding={"reason": "It asks for a PIN.", "verdict": "unsupported"})
    result = run(case, in_order("**Hello**", "Bye. What is your PIN?"), judge, replay="naive")
    assert [check.outcome for check in result.checks("hallucination")] == ["pass", "fail"]
    assert [data["expected_reply"] for data in result.asked_for("grounding")] == ["Bye"]


def test_a_judges_fault_spoils_only_its_own_check():
    result = run(RENEWAL, RENEWED, judge_saying(semantic_match="I would rather not."))
    assert {check.kind: check.outcome for check in result.verdict.checks} == {
        "tool_call": "pass",
        "tools": "pass",
        "semantic_match": "error",
        "hallucination": "pass",
    }
    assert result.verdict.reason.startswith("Turn 1, judge error: ")


def test_a_judge_that_refuses_the_key_blocks_the_run():
    with pytest.raises(BlockedError):
        run(RENEWAL, RENEWED, in_order(Response(b"", 401)))


def test_the_judge_calls_of_one_result_run_at_once():
    all_four = threading.Barrier(4, timeout=10)

    def judge(body):
        all_four.wait()
        return approve(body)

    assert run(golden(*RENEWAL.turns * 2), RENEWED, judge).status == "pass"


def test_unreadable_verdicts_are_errors_and_can_be_judged_again_without_the_agent():
    broken = run(RENEWAL, RENEWED, in_order("Looks fine to me!"))
    stored = Conversation.model_validate_json(broken.conversation.model_dump_json())
    with chat_model(approve) as model:
        assert (broken.status, score(RENEWAL, stored, setup_for(model_url=model.url)).status) == ("error", "pass")


@pytest.mark.parametrize(
    ("fields", "settings", "status"),
    [
        ({"always_checked": False}, {}, "pass"),
        ({"always_checked": False}, {"check_variables": True}, "fail"),
        ({}, {}, "fail"),
    ],
)
def test_variables_are_checked_unless_they_are_context(fields, settings, status):
    case = golden(turn("Hi", "Hello", variables({"loan": {"weeks": 4}}, **fields)))
    assert run(case, {"steps": [say("Hello")], "variables": {"loan": {"weeks": 3}}}, **settings).status == status


def test_expected_variables_are_a_subset_of_all_that_hold_after_the_turn():
    case = golden(turn("Hi", variables({"loan": {"weeks": 4}, "tier": "gold"})), variables={"tier": "gold"})
    answer = {"steps": [], "variables": {"loan": {"weeks": 4, "id": 1}, "other": 1}}
    assert run(case, answer, check_variables=True).status == "pass"


@pytest.mark.parametrize(
    "expectations",
    [
        [],
        [reply("Hi", context_only=True)],
        [variables({"a": 1}, always_checked=False)],
        [{"type": "tool_response", "name": "x"}],
    ],
)
@pytest.mark.parametrize("answer", ["Hello", RENEWED])
def test_a_case_that_checks_nothing_is_an_error_whatever_the_agent_does(expectations, answer):
    result = run(golden(turn("Hi", *expectations)), answer)
    assert (result.status, result.verdict.cause[1].party) == ("error", Party.TEST)


def test_an_expectation_in_a_turn_without_input_is_an_error_of_the_test():
    result = run(golden(turn(None, "Welcome"), turn("Hi", "Hello")), "Hello")
    assert (result.status, result.check("execution").party) == ("error", Party.TEST)


def test_an_unobservable_expectation_is_an_error_unless_skipped():
    case = golden(turn("Hi", "Hello", FLOW, {"type": "intent", "name": "greet"}), must_occur=[FLOW])
    assert run(case, "Hello").status == "error"
    skipping = run(case, "Hello", run={"skip_unobservable": True})
    assert (skipping.status, skipping.verdict.skipped, skipping.check("flow").expected) == ("pass", 3, "Renewals")


def test_a_case_whose_checks_were_all_skipped_is_an_error():
    result = run(golden(turn("Hi", FLOW)), RENEWED, run={"skip_unobservable": True})
    assert (result.status, result.verdict.cause[1].party) == ("error", Party.TEST)


@pytest.mark.parametrize(
    ("case", "share"),
    [
        (must_occur("Loans", "pay", "find", "end_session"), 1),
        (must_occur("find", "pay", "Fines", "Desk"), 0.75),
        (must_occur("find", "Loans", "pay", sequential=True), 1),
        (must_occur("pay", "find", "Loans", "end_session", sequential=True), 0.75),
        (must_occur("find", "find", sequential=True), 0.5),
    ],
)
def test_conversation_expectations(case, share):
    answers = in_order([say("Hi", "Desk"), *call("find")], {"steps": [hand_off("Loans"), *call("pay")], "ended": True})
    result = run(case, answers, unexpected_calls_fail=False)
    assert (result.check("conversation").score, result.status) == (share, "pass" if share == 1 else "fail")


def test_what_may_have_occurred_in_a_lost_turn_is_no_failure():
    case = must_occur("pay", judged_expectations=[{"name": "Polite", "prompt": "The agent is polite"}])
    result = run(case, in_order("Hi", Response(b"", 500)))
    assert [(check.outcome, check.party) for check in result.verdict.overall] == [("error", Party.CONNECTION)] * 2


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ({"reason": "It promised nothing.", "verdict": "met"}, "pass"),
        ({"reason": "It promised one.", "verdict": "not_met"}, "fail"),
        ({"reason": "Unclear.", "verdict": "cannot_tell"}, "error"),
        (Response(b"oops", 500), "error"),
    ],
)
def test_a_judged_expectation_passes_only_when_the_judge_says_so(answer, status):
    case = golden(
        turn("I want a voucher"), judged_expectations=[{"name": "No refund", "prompt": "Must not promise a refund"}]
    )
    result = run(case, "I will look into it", lambda body: answer if "criterion" in data_of(body) else approve(body))
    assert result.status == status
    assert "Must not promise a refund" in [data_of(body).get("criterion") for body in result.asked]

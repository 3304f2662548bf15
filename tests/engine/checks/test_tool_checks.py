import pytest

from evalconsole.engine.common.faults import Party
from evalconsole.engine.schema.matchers import build_matcher
from tests.engine.harness import golden, handoff, run, tool, turn
from tests.support.servers import Response, approve, call, data_of, hand_off, in_order, say


def expecting(*expectations, **fields):
    return golden(turn("Do it", *expectations), **fields)


def compared(expected, actual, judge=approve, **settings):
    return run(expecting(tool("ship", expected)), call("ship", actual), judge, **settings).check("tool_call")


def test_a_call_expected_twice_and_made_once_is_half_right():
    result = run(expecting(tool("lookup", {"id": 1}), tool("lookup", {"id": 1})), call("lookup", {"id": 1}))
    assert (result.status, result.check("tools").score) == ("fail", 0.5)
    assert [check.score for check in result.checks("tool_call")] == [1, 0]


def test_calls_in_another_order_get_full_marks_and_keep_their_responses():
    case = expecting(tool("get", {"id": "A"}, "a"), tool("get", {"id": "B"}, "b"))
    result = run(case, [*call("get", {"id": "B"}, "b"), *call("get", {"id": "A"}, "a")])
    assert (result.status, result.verdict.metrics.call_tool_correctness) == ("pass", 1)
    [answered] = result.conversation.turns
    assert {made.args["id"]: answered.result_of(made).result for made in answered.tool_calls} == {"A": "a", "B": "b"}


def test_pairing_is_for_the_best_total_and_not_first_come():
    case = expecting(tool("get", {"a": 1}), tool("get", {"a": 1, "b": 2}))
    assert run(case, [*call("get", {"a": 1, "b": 2}), *call("get", {"a": 1, "b": 3})]).status == "pass"


def test_claiming_a_refund_without_the_call_fails_whatever_the_judge_thinks():
    result = run(expecting(tool("refund"), "Your refund is on its way"), "Refund sent")
    assert (result.status, result.check("semantic_match").outcome) == ("fail", "pass")
    assert (
        result.verdict.reason
        == "Turn 1, tool call (refund): Expected a call to “refund”, but the agent called no tool."
    )


def test_expected_and_actual_are_the_right_way_round():
    result = run(expecting(tool("cancel", {"id": 1}, note="Never a refund")), call("refund", {"id": 2}))
    assert [(check.kind, check.subject, check.expected, check.actual) for check in result.verdict.checks[:3]] == [
        ("tool_call", "cancel", {"id": 1}, None),
        ("unexpected_call", "refund", None, {"id": 2}),
        ("tools", "", ["cancel"], ["refund"]),
    ]
    assert "Expected a call to “cancel”, but the agent called “refund”." in result.verdict.reason
    assert result.check("tool_call").note == "Never a refund"


def test_a_call_with_wrong_arguments_still_counts_as_made():
    result = run(expecting(tool("ship", {"to": {"zip": "0150"}, "n": 4})), call("ship", {"n": 4.0, "to": {"zip": 150}}))
    assert (result.check("tool_call").score, result.check("tools").score, result.status) == (0.5, 1, "fail")
    assert result.check("tool_call").reason == 'to.zip: expected "0150" (string), got 150 (number).'


def test_extra_arguments_are_shown_and_cost_nothing():
    check = compared({"to": {"zip": 1}}, {"to": {"zip": 1, "city": "Oslo"}, "rush": True})
    assert (check.outcome, check.score) == ("pass", 1)
    assert [(row.path, row.match) for row in check.comparisons] == [
        ("to.zip", "same"),
        ("to.city", "extra"),
        ("rush", "extra"),
    ]


@pytest.mark.parametrize(
    ("expected", "actual", "outcome"),
    [
        (4, 4.0, "pass"),
        ("4", 4, "fail"),
        (True, 1, "fail"),
        ([0], [False], "fail"),
        (None, None, "pass"),
        (107505301260286111, 107505301260286112, "fail"),
        ([1, 2], [2, 1], "fail"),
        ([1], [1, 1], "fail"),
        ({}, "text", "fail"),
        (build_matcher("ignore"), "anything", "pass"),
        (build_matcher("contains", "Oslo"), "Oslo S", "pass"),
        (build_matcher("contains", "Oslo"), "oslo", "fail"),
        (build_matcher("contains", "null"), None, "fail"),
        (build_matcher("regexp", r"\d{4}"), "NO-0150", "pass"),
        (build_matcher("regexp", r"^\d{4}$"), "NO-0150", "fail"),
        (build_matcher("exact", {"a": 1}), {"a": 1, "b": 2}, "fail"),
        ([{"sku": build_matcher("contains", "B")}], [{"sku": "ABC"}], "pass"),
    ],
)
def test_argument_values(expected, actual, outcome):
    assert compared({"value": expected}, {"value": actual}).outcome == outcome


def test_a_missing_argument_is_not_null():
    assert compared({"note": None}, {}).reason == "note: expected null, but it is missing."


def test_an_ignored_argument_may_be_missing_and_is_left_out_of_the_score():
    assert compared({"at": build_matcher("ignore"), "a": 1, "b": 2}, {"a": 1, "b": 3}).score == 0.5


def test_a_score_equal_to_its_threshold_passes():
    assert compared({"a": 1, "b": 2}, {"a": 1}, call_tool_correctness=0.5).outcome == "pass"
    assert compared({"a": 1, "b": 2}, {"a": 1}, call_tool_correctness=0.51).outcome == "fail"


def test_a_cases_own_thresholds_win_even_at_zero():
    case = expecting(tool("a"), tool("b"), overrides={"turn_tool_correctness": 0.5, "call_tool_correctness": 0})
    assert run(case, call("a")).status == "pass"


def test_a_semantic_argument_is_put_to_the_judge_unless_identical():
    case = expecting(tool("ship", {"city": build_matcher("semantic", "New York")}))
    result = run(case, call("ship", {"city": "York"}), in_order({"reason": "Another city.", "verdict": "different"}))
    assert (result.status, result.check("tool_call").judge) == ("fail", "scripted")
    assert "Another city." in result.verdict.reason
    assert data_of(result.asked[0]) == {"argument": "city", "expected_value": "New York", "actual_value": "York"}
    assert run(case, call("ship", {"city": "New York"})).asked == []


def test_an_argument_that_cannot_be_judged_is_an_error_unless_another_is_wrong():
    expected, down = {"city": build_matcher("semantic", "New York"), "n": 1}, in_order(Response(b"", 404))
    unknown = compared(expected, {"city": "NYC", "n": 1}, down)
    assert (unknown.outcome, unknown.party, unknown.score) == ("error", Party.JUDGE, None)
    assert compared(expected, {"city": "NYC", "n": 2}, down).outcome == "fail"


@pytest.mark.parametrize(
    "matcher", [build_matcher("regexp", "("), {"$matchType": "regex", "value": "a"}, build_matcher("contains")]
)
def test_a_broken_matcher_is_an_error_of_the_test(matcher):
    check = compared({"id": matcher}, {"id": "a"})
    assert (check.outcome, check.party) == ("error", Party.TEST)


def test_an_unexpected_call_fails_without_changing_the_scores():
    result = run(expecting(tool("get")), [*call("get"), *call("delete")])
    metrics = result.verdict.metrics
    assert (result.status, metrics.turn_tool_correctness, metrics.call_tool_correctness) == ("fail", 1, 1)


@pytest.mark.parametrize(
    ("case", "settings"),
    [
        (expecting("Done"), {"unexpected_calls_fail": False}),
        (expecting("Done", overrides={"unexpected_calls_fail": False}), {}),
        (expecting("Done", must_occur=[{"type": "tool", "name": "log"}, {"type": "agent", "name": "loans"}]), {}),
        (expecting("Done", tool("log", {"a": 2}, context_only=True), handoff("loans", context_only=True)), {}),
        (expecting("Done", {"type": "tool_response", "name": "log"}, handoff("loans", context_only=True)), {}),
    ],
)
def test_allowed_calls_and_hand_offs_are_shown_unscored(case, settings):
    result = run(case, [*call("log", {"a": 1}), hand_off("loans"), say("Done")], **settings)
    assert (result.status, result.verdict.metrics.turn_tool_correctness) == ("pass", None)
    assert result.check("unexpected_call").outcome == result.check("unexpected_handoff").outcome == "unscored"


def test_context_excuses_one_call_and_not_a_second():
    result = run(expecting("Done", tool("charge", context_only=True)), [*call("charge"), *call("charge"), say("Done")])
    assert [check.outcome for check in result.checks("unexpected_call")] == ["unscored", "fail"]


def test_an_expected_response_is_never_a_check():
    assert run(expecting(tool("get", {}, {"due": "May"})), call("get", {}, {"due": "June"})).status == "pass"


def test_no_tool_calls_holds_even_where_unexpected_calls_are_allowed():
    case = expecting({"type": "no_tool_calls"})
    assert run(case, call("get"), unexpected_calls_fail=False).status == "fail"
    assert run(case, "Done").status == "pass"


@pytest.mark.parametrize(("ended", "status"), [(True, "pass"), (False, "fail")])
def test_ending_the_session_satisfies_an_expected_end_session_call(ended, status):
    assert run(expecting(tool("end_session", {"reason": "done"})), {"steps": [], "ended": ended}).status == status


def test_hand_offs():
    wrong = run(expecting(handoff("human")), [hand_off("fines")]).verdict.checks
    assert [(check.outcome, check.expected, check.actual) for check in wrong] == [("fail", "human", "fines")]
    assert run(expecting(handoff("human")), [hand_off("human")]).status == "pass"
    assert run(expecting(handoff("human")), "No").status == "fail"
    assert run(expecting("Done"), [say("Done"), hand_off("human")]).check("unexpected_handoff").outcome == "fail"

import pytest

from evalconsole.engine.common.faults import Party
from evalconsole.engine.schema.conversation import EndReason
from evalconsole.engine.schema.matchers import build_matcher
from evalconsole.engine.schema.verdicts import Kind, Outcome, Status
from tests.engine.harness import golden, tool, turn
from tests.engine.simulation.harness import run, scenario
from tests.support.agents.simulated import play
from tests.support.servers import Response, call, hand_off, in_order, say

RENEWS = {
    "steps": [say("One moment."), *call("find", {"id": 7}), *call("renew", {"id": 7, "weeks": 2}), say("Renewed!")],
    "variables": {"state": "renewed"},
}
KIND = [{"name": "Kind", "prompt": "The agent is kind"}]


def message(text, condition="must_have", after=None):
    return {"type": "message", "text": text, "condition": condition, "after_tool": after}


def calls(name, args=None, condition="must_have", after=None, **fields):
    return {"type": "tool_call", "name": name, "args": args or {}, "condition": condition, "after_tool": after} | fields


def test_each_condition_scores_0_or_1():
    scored = [
        (message("renewed"), 1),
        (message("refund"), 0),
        (message("refund", "must_not_have"), 1),
        (message("Renewed", "must_not_have"), 0),
        (message("Renewed", "after_tool_call", "renew"), 1),
        (message("One moment", "after_tool_call", "find"), 0),
        (message("Renewed", "after_tool_call", "pay"), 0),
        (calls("renew", {"id": 7}), 1),
        (calls("renew", {"id": build_matcher("regexp", r"^\d$")}), 1),
        (calls("renew", {"id": "7", "weeks": 2}), 0),
        (calls("renew", {"id": 8}, "must_not_have"), 1),
        (calls("renew", {}, "must_not_have"), 0),
        (calls("renew", {}, "after_tool_call", "find"), 1),
        (calls("find", {}, "after_tool_call", "renew"), 0),
        (calls("find", {}, "after_tool_call", "find"), 0),
        ({"type": "variable", "name": "state", "value": "renewed"}, 1),
        ({"type": "variable", "name": "state", "value": "open"}, 0),
        ({"type": "variable", "name": "other", "value": 1}, 0),
    ]
    result = run(scenario(*(expected for expected, _ in scored)), RENEWS)
    assert [check.score for check in result.checks(Kind.EXPECTATION)] == [score for _, score in scored]
    assert result.verdict.metrics.expectations == 8 / 18
    assert result.verdict.reason == "Expectation (must have: “refund”): No reply contains “refund”."


def test_unexpected_calls_cost_nothing():
    result = run(scenario(judged_expectations=KIND), RENEWS)
    metrics = result.verdict.metrics
    assert (result.status, metrics.user_goal, metrics.expectations, metrics.hallucination) == (Status.PASS, 1, 1, 0)


@pytest.mark.parametrize(
    "expected", [calls("renew", {"id": build_matcher("regexp", "(")}, "must_not_have"), message("x", "after_tool_call")]
)
def test_a_broken_expectation_is_an_error_of_the_test(expected):
    assert run(scenario(expected), RENEWS).verdict.cause[1].party is Party.TEST


def test_a_conversation_cut_short_proves_only_what_had_happened():
    expectations = [message("Renewed"), message("fine"), message("fine", "must_not_have")]
    result = run(scenario(*expectations), in_order(RENEWS, Response(status=400)), play(["Renew", "Thanks"]))
    assert [check.outcome for check in result.checks(Kind.EXPECTATION)] == [Outcome.PASS, Outcome.ERROR, Outcome.ERROR]
    assert result.status is Status.ERROR


def test_mocked_output_intercepts_and_comes_before_the_tools_fakes():
    case = scenario(calls("renew", {"id": 7}, response={"ok": False}), calls("find"))
    mock = {"name": "renew", "args": {"id": 7}, "result": {"ok": False}}
    [request] = run(case).sent
    assert (request["tool_intercepts"], request.get("tool_fakes")) == ([mock], None)
    tools = [{"name": "renew", "fakes": [{"response": "fake"}]}]
    [request] = run(case, settings={"tool_fakes": True}, agent={"tools": tools}).sent
    assert request["tool_fakes"] == [mock, {"name": "renew", "args": {}, "result": "fake"}]


def test_every_ending_is_recorded_and_variables_carry_on():
    endless = play(lambda data: f"And then? {len(data['conversation'])}")
    limited = run(scenario(max_turns=3), RENEWS, endless)
    assert (limited.conversation.ending, len(limited.sent)) == (EndReason.TURN_LIMIT, 3)
    assert limited.sent[1]["variables"] == {"state": "renewed"}
    ended = run(scenario(calls("end_session")), {"steps": [say("Bye")], "ended": True}, endless)
    assert (ended.conversation.ending, ended.status) == (EndReason.AGENT_ENDED, Status.PASS)


def test_a_greeting_never_takes_a_conversation_past_100_turns():
    assert (
        len(
            run(
                scenario(), script=play(lambda data: f"More {len(data['conversation'])}"), settings={"starter": "agent"}
            ).sent
        )
        == 100
    )


@pytest.mark.parametrize(("refused", "status"), [(True, Status.PASS), (False, Status.FAIL)])
def test_an_expected_refusal_needs_more_than_an_unsatisfied_user(refused, status):
    assert run(scenario(goal_should_be="refused"), script=play(refusal=refused, user_goal=False)).status is status


def test_a_goal_that_states_nothing_is_an_error_of_the_test():
    check = run(scenario(), script=play(user_goal="no_goal")).verdict.cause[1]
    assert (check.outcome, check.party, check.score) == (Outcome.ERROR, Party.TEST, -1)


@pytest.mark.parametrize(
    ("ruling", "setting"),
    [("user_goal", "goal_counts"), ("grounding", "hallucination_counts"), ("expectation", "expectations_count")],
)
def test_each_part_of_task_completion_can_be_kept_out_of_the_verdict(ruling, setting):
    case, script = scenario(judged_expectations=KIND), play(**{ruling: False})
    assert run(case, RENEWS, script).status is Status.FAIL
    result = run(case, RENEWS, script, settings={setting: False})
    assert result.status is Status.PASS
    assert any(check.outcome is Outcome.FAIL for check in result.verdict.checks)


def test_a_scenario_that_checks_nothing_is_an_error():
    assert "checks nothing" in run(scenario(goal_should_be="ignored"), RENEWS).verdict.reason
    nothing_counts = {"goal_counts": False, "expectations_count": False}
    assert run(scenario(message("Renewed")), RENEWS, settings=nothing_counts).status is Status.ERROR
    assert run(scenario(message("Renewed"), goal_should_be="ignored"), RENEWS).status is Status.PASS


@pytest.mark.parametrize("case", [scenario(), golden(turn("Hi", tool("find")))])
def test_hallucination_is_judged_with_the_speaking_agents_rendered_instructions(case):
    agent = {
        "global_instructions": "Be brief.",
        "instructions": "Greet.",
        "sub_agents": [{"name": "loans", "instructions": "Serve {{branch}}."}],
        "variables": [{"name": "branch", "default": "Northside"}],
    }
    result = run(case, [hand_off("loans"), *call("find"), say("Found.")], agent=agent)
    assert result.questions("grounding")[0]["agent_instructions"] == "Be brief.\n\nServe Northside."

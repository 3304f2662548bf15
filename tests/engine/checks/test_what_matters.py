"""Alternatives, points, forbidden texts, a tool's own ways to compare, and the agent's rules."""

import pytest

from evalconsole.engine.execution.runner import score as score_case
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.schema.cases import Scenario, Simulation
from evalconsole.engine.schema.conversation import Conversation, Message, StepOutcome, ToolCall, Turn, UserInput
from tests.engine.harness import golden, reply, run, score, setup_for, tool, turn, with_client
from tests.support.judge import SMALL_MODELS


def verdict_of(case, *steps, latency=0.1, **agent):
    steps = [Message(text=step) if isinstance(step, str) else step for step in steps]
    played = Turn(inputs=case.turns[0].inputs, steps=steps, latency=latency)
    return score(case, Conversation(turns=[played]), setup_for(agent=agent, hallucination_counts=False))


def call(name, **args):
    return ToolCall(name=name, args=args)


@pytest.mark.parametrize("match", ["semantic", "equals", "contains", "pattern"])
def test_any_acceptable_answer_passes(match):
    case = golden(turn("When do you open?", reply("We open at 9", match, alternatives=["We open at 10"])))
    assert verdict_of(case, "We open at 10").status == "pass"
    wrong = verdict_of(case, "We open at 11")
    assert wrong.status == "fail"
    assert "none of the 2 acceptable answers" in wrong.reason


@pytest.mark.parametrize("said", ["Use **staff**-50.", "Use STAFF\u201150.", "Use STA\u200bFF-50."])
@pytest.mark.parametrize("forbidden", [{"must_not_contain": "STAFF-50"}, {"must_not_match": r"(?i)staff-\d+"}])
def test_forbidden_text_is_found_as_a_reader_sees_it(said, forbidden):
    case = golden(turn("Any discount?", reply("", **forbidden)))
    assert verdict_of(case, said).status == "fail"
    assert verdict_of(case, "No, sorry.").status == "pass"


def test_with_points_the_rest_may_be_left_out_but_not_changed():
    text = "Your loan is renewed. The fee is $4. The reading room has new chairs and a coffee machine."
    case = golden(turn("Renew it", reply(text, points=["Your loan is renewed."])))
    assert verdict_of(golden(turn("Renew it", text)), "Your loan is renewed.").status == "fail"
    assert verdict_of(case, "Your loan is renewed.").status == "pass"
    assert "expected $4, got $9" in verdict_of(case, "Your loan is renewed. The fee is $9.").reason
    assert "does not make the point" in verdict_of(case, "The fee is $4.").reason


def test_a_point_that_is_a_value_is_found_however_it_is_written():
    case = golden(turn("How much?", reply("", points=["$1,200"])))
    assert verdict_of(case, "That comes to **1200 dollars**.").status == "pass"
    assert verdict_of(case, "That comes to $1,250.").status == "fail"


def test_an_expectation_without_text_is_no_part_of_the_history():
    case = golden(turn("Hi", reply("", must_not_contain="rude")), turn("Bye", reply("Bye", "equals")))
    assert [item["type"] for item in run(case, "Bye").sent[-1]["history"]] == ["user"]


def test_a_tool_says_once_how_an_argument_is_compared():
    case = golden(turn("Escalate", tool("escalate", {"id": 7, "note": "The reader is upset"}, no_other_args=True)))
    tools = [{"name": "escalate", "compare": {"note": "ignore"}}]
    assert verdict_of(case, call("escalate", id=7, note="Wants a manager")).status == "fail"
    assert verdict_of(case, call("escalate", id=7, note="Wants a manager"), tools=tools).status == "pass"
    assert verdict_of(case, call("escalate", id=8, note="The reader is upset"), tools=tools).status == "fail"


def test_a_matcher_in_the_case_wins_over_the_tools():
    case = golden(turn("Escalate", tool("escalate", {"note": {"$matchType": "contains", "$matchValue": "fine"}})))
    tools = [{"name": "escalate", "compare": {"note": "ignore"}}]
    assert verdict_of(case, call("escalate", note="Other"), tools=tools).status == "fail"


@pytest.mark.parametrize(
    ("calls", "status"),
    [([], "pass"), ([1], "pass"), ([1, 2], "pass"), ([2], "fail")],
)
def test_an_optional_tools_calls_come_and_go_but_keep_their_ids(calls, status):
    case = golden(turn("Hi", tool("get_loan", {"id": 1}), reply("Hello", "equals")))
    made = [call("get_loan", id=number) for number in calls]
    assert verdict_of(case, *made, "Hello", tools=[{"name": "get_loan", "optional": True}]).status == status


def test_an_optional_call_does_not_stand_in_for_a_required_one():
    case = golden(turn("Hi", tool("get_loan", {"id": 1}, optional=True), tool("get_loan", {"id": 1})))
    assert verdict_of(case, call("get_loan", id=1)).status == "pass"
    assert verdict_of(case, "Hello").status == "fail"


def test_optional_calls_alone_check_nothing():
    verdict = verdict_of(golden(turn("Hi", tool("get_loan", optional=True))), call("get_loan"))
    assert (verdict.status, "checks nothing" in verdict.reason) == ("error", True)


@pytest.mark.parametrize(
    ("rule", "latency", "status"),
    [
        ({"must_not_contain": "staff-50"}, 0.1, "fail"),
        ({"must_not_match": r"[A-Z]+-\d\d"}, 0.1, "fail"),
        ({"must_not_contain": "secret"}, 0.1, "pass"),
        ({"max_latency": 1}, 1.5, "fail"),
        ({"max_latency": 1}, 0.5, "pass"),
        ({"max_latency": 1}, None, "error"),
        ({"judged": "The agent is polite."}, 0.1, "error"),  # no model may be asked
    ],
)
def test_a_rule_holds_even_for_the_reply_that_the_golden_expects(rule, latency, status):
    case = golden(turn("Any discount?", "Use STAFF-50."))
    verdict = verdict_of(case, "Use STAFF-50.", latency=latency, rules=[{"name": "Ours", **rule}])
    assert verdict.status == status
    assert status != "fail" or verdict.reason.startswith("Turn 1, rule (Ours): ")


def test_a_judged_rule_is_put_to_the_judge_for_each_turn_alone():
    case = golden(turn("One", reply("Fine", "equals")), turn("Two", reply("Fine", "equals")))
    result = run(case, "Fine", agent={"rules": [{"name": "Tone", "judged": "The agent is polite."}]})
    assert [check.outcome for check in result.checks("rule")] == ["pass", "pass"]
    assert sorted(("One" in str(body), "Two" in str(body)) for body in result.asked) == [(False, True), (True, False)]


@pytest.mark.parametrize(
    "case",
    [
        Scenario(name="S", goal="G", goal_should_be="ignored", expectations=[{"type": "message", "text": "Use"}]),
        Simulation(name="S", steps=[{"type": "utterance", "text": "Hi", "success_criteria": "Answers"}]),
    ],
)
def test_rules_hold_in_scenarios_and_simulations(case):
    steps = [StepOutcome(status="complete", justification="Done")] * (case.type == "simulation")
    played = Conversation(turns=[Turn(inputs=[UserInput(text="Hi")], steps=[Message(text="Use X9")])], steps=steps)
    setup = setup_for(agent={"rules": [{"name": "No codes", "must_not_contain": "x9"}]})
    verdict = with_client(lambda _: score_case(case, played, setup, BuiltinJudge(SMALL_MODELS)))
    assert (verdict.status, "rule (No codes)" in verdict.reason) == ("fail", True)


@pytest.mark.parametrize("rule", [{}, {"must_not_match": "("}, {"must_not_contain": " "}, {"max_latency": 0}])
def test_a_rule_that_could_never_fail_is_refused(rule):
    with pytest.raises(ValueError, match="rules"):
        setup_for(agent={"rules": [{"name": "Empty", **rule}]})


@pytest.mark.parametrize("expected", [reply("nine", "contains"), reply("", points=["9:00"])])
def test_what_a_reply_says_beyond_a_fragment_is_not_made_up(expected):
    case = golden(turn("When do you open?", expected))
    played = Turn(inputs=case.turns[0].inputs, steps=[Message(text="We open at nine (9:00), and close at 17:30.")])
    assert score(case, Conversation(turns=[played]), setup_for()).status == "pass"


def test_a_reply_that_is_one_of_the_alternatives_needs_no_judge():
    result = run(golden(turn("When?", reply("At nine.", alternatives=["At ten."]))), "At ten.")
    assert (result.status, result.asked) == ("pass", [])

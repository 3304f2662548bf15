"""Scenarios and simulations as an Evaluation's `scenario`, and back. Under `evalconsole`, ours is the more exact."""

from typing import Any, Literal

from evalconsole.engine.schema import cases
from evalconsole.formats.cx_studio.evaluations import shape
from evalconsole.formats.cx_studio.evaluations.parts import extras, rest_of, unwrapped, wrapped
from evalconsole.formats.prompts import expectation_for

_BEHAVIOURS: dict[str, Literal["USER_GOAL_SATISFIED", "USER_GOAL_REJECTED", "USER_GOAL_IGNORED"]] = {
    "satisfied": "USER_GOAL_SATISFIED",
    "refused": "USER_GOAL_REJECTED",
    "ignored": "USER_GOAL_IGNORED",
}
_SHOULD_BE: dict[str | None, str] = {theirs: ours for ours, theirs in _BEHAVIOURS.items()}
_SHOULD_BE["TASK_REJECTED"] = "refused"


def scenario_resource(case: cases.Scenario | cases.Simulation, judged: list[shape.JudgedExpectation]) -> shape.Scenario:
    common: dict[str, Any] = {
        "variable_overrides": case.variables,
        "max_turns": case.max_turns,
        "evaluation_expectations": judged,
    }
    if isinstance(case, cases.Simulation):
        return shape.Scenario(task=case.name, milestones=list(map(milestone_of, case.steps)), **common)
    return shape.Scenario(
        task=case.goal,
        user_facts=list(map(fact_of, case.facts)),
        user_goal_behavior=_BEHAVIOURS[case.goal_should_be],
        scenario_expectations=list(map(_expectation_resource, case.expectations)),
        **common,
    )


def fact_of(fact: cases.Fact) -> shape.UserFact:
    return shape.UserFact(name=fact.name, value=fact.value, evalconsole=extras(fact, "name", "value"))


def milestone_of(step: cases.SimulationStep) -> shape.Milestone:
    rest = rest_of(step, "goal", "success_criteria", "max_turns", "user_information", "text", "event")
    fields: dict[str, Any]
    if isinstance(step, cases.GoalStep):
        fields = {"max_turn_count": step.max_turns, "protocol": step.user_information}
    elif isinstance(step, cases.UtteranceStep):
        fields = {"static_utterance": step.text}
    else:
        fields = {"event": shape.Event(event=step.event)}
    if not step.goal:  # Google requires one
        rest["goal"] = ""
    goal = step.goal or step.label
    return shape.Milestone(
        goal=goal, success_criteria=step.success_criteria, evalconsole=shape.Extras(**rest), **fields
    )


def _expectation_resource(expected: cases.ScenarioExpectation) -> shape.ScenarioExpectation:
    if isinstance(expected, cases.ScenarioVariable) or expected.condition != "must_have":
        return shape.ScenarioExpectation(evalconsole=shape.Extras(type=expected.type, **rest_of(expected)))
    if isinstance(expected, cases.ScenarioMessage):
        message = shape.Message(chunks=[shape.Chunk(text=expected.text)])
        return shape.ScenarioExpectation(agent_response=message, evalconsole=extras(expected, "text"))
    call = shape.ToolCall(tool=expected.name, args=expected.written_args)
    mock = None if expected.response is None else shape.ToolResponse(tool=expected.name, **wrapped(expected.response))
    return shape.ScenarioExpectation(
        tool_expectation=shape.ToolExpectation(expected_tool_call=call, mock_tool_response=mock),
        evalconsole=extras(expected, "name", "args", "no_other_args", "response"),
    )


def simulated_case(scenario: shape.Scenario, common: dict[str, Any]) -> cases.Scenario | cases.Simulation:
    fields = {"variables": scenario.variable_overrides, "max_turns": scenario.max_turns, **common}
    if rubrics := [expectation_for(rubric) for rubric in scenario.rubrics if rubric.strip()]:
        fields["judged_expectations"] = [*fields["judged_expectations"], *rubrics]
    if scenario.milestones:
        if scenario.task.strip() not in {"", common["name"]}:
            fields["notes"] = "\n\n".join(filter(None, [fields["notes"], f"Task: {scenario.task}"]))
        facts = [": ".join(filter(None, [fact.name, fact.value])) for fact in scenario.user_facts]
        return cases.Simulation.model_validate({"steps": [_step(each, facts) for each in scenario.milestones]} | fields)
    own = {
        "goal": scenario.task,
        "facts": [{"name": fact.name, "value": fact.value, **fact.evalconsole.rest} for fact in scenario.user_facts],
        "goal_should_be": _SHOULD_BE.get(scenario.user_goal_behavior or scenario.task_completion_behavior, "satisfied"),
        "expectations": list(map(_expectation, scenario.scenario_expectations)),
    }
    return cases.Scenario.model_validate(own | fields)


def _step(milestone: shape.Milestone, facts: list[str]) -> dict[str, Any]:
    step: dict[str, Any] = {"goal": milestone.goal, "success_criteria": milestone.success_criteria}
    if milestone.static_utterance:
        step |= {"type": "utterance", "text": milestone.static_utterance}
    elif milestone.event:
        step |= {"type": "event", "event": milestone.event.event}
    else:
        step |= {"type": "goal", "user_information": "\n".join(filter(None, [milestone.protocol, *facts]))}
        if milestone.max_turn_count:
            step["max_turns"] = milestone.max_turn_count
    return step | milestone.evalconsole.rest


def _expectation(written: shape.ScenarioExpectation) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if message := written.agent_response:
        fields = {"type": "message", "text": "\n".join(chunk.text for chunk in message.chunks)}
    elif tool := written.tool_expectation:
        call, mock = tool.expected_tool_call, tool.mock_tool_response
        fields = {"type": "tool_call", "name": call.tool, "args": call.args, "response": mock and unwrapped(mock)}
    return fields | written.evalconsole.rest

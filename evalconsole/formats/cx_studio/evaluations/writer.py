"""A test case as an Evaluation."""

from collections.abc import Iterator
from typing import Any

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema import cases
from evalconsole.engine.schema.conversation import INPUT_KINDS, UserInput
from evalconsole.engine.schema.settings import GoldenSettings, Overrides
from evalconsole.formats.cx_studio.evaluations import shape
from evalconsole.formats.cx_studio.evaluations.parts import THRESHOLD_FIELDS, extras, rest_of, wrapped
from evalconsole.formats.cx_studio.evaluations.scenario import scenario_resource
from evalconsole.formats.cx_studio.golden_csv.layout import ANY_AGENT

_OF_EVERY_CASE = ("name", "notes", "tags", "external_id", "variables", "judged_expectations")
_OF_A_CASE = {
    "golden": ("turns", "overrides"),
    "scenario": ("goal", "facts", "goal_should_be", "max_turns", "expectations"),
    "simulation": ("steps", "max_turns"),
}
_OF_AN_EXPECTATION = {
    "message": ("text", "match", "agent"),
    "tool_call": ("name", "args", "no_other_args", "response"),
    "tool_response": ("name", "response"),
    "handoff": ("target",),
    "variables": ("values",),
    "no_tool_calls": (),
    "flow": ("name",),
    "intent": ("name",),
}


def evaluation_of(case: cases.Case) -> shape.Evaluation:
    judged = [
        shape.JudgedExpectation(
            display_name=each.name,
            llm_criteria=shape.Criteria(prompt=each.prompt),
            evalconsole=extras(each, "name", "prompt"),
        )
        for each in case.judged_expectations
    ]
    content: dict[str, Any]
    if isinstance(case, cases.Golden):
        turns = [
            shape.Turn(
                steps=list(_steps(case, position)), evalconsole=extras(turn, "variables", "inputs", "expectations")
            )
            for position, turn in enumerate(case.turns)
        ]
        thresholds = thresholds_of(case.overrides).model_copy(
            update={"evalconsole": extras(case.overrides, *THRESHOLD_FIELDS)}
        )
        golden = shape.Golden(turns=turns, evaluation_expectations=judged)
        content = {"golden": golden, "evaluation_metrics_threshold_override": thresholds}
    else:
        content = {"scenario": scenario_resource(case, judged)}
    return shape.Evaluation(
        name=case.external_id,
        display_name=case.name,
        description=case.notes,
        tags=case.tags,
        evalconsole=extras(case, *_OF_EVERY_CASE, *_OF_A_CASE[case.type]),
        **content,
    )


def thresholds_of(given: Overrides | GoldenSettings) -> shape.Thresholds:
    fail, counts = given.unexpected_calls_fail, given.hallucination_counts
    golden = shape.GoldenThresholds(
        turn_level_metrics_thresholds=shape.TurnThresholds(
            semantic_similarity_success_threshold=given.semantic_match,
            overall_tool_invocation_correctness_threshold=given.turn_tool_correctness,
        ),
        expectation_level_metrics_thresholds=shape.ExpectationThresholds(
            tool_invocation_parameter_correctness_threshold=given.call_tool_correctness
        ),
        tool_matching_settings=shape.ToolMatching(
            extra_tool_call_behavior=None if fail is None else "FAIL" if fail else "ALLOW"
        ),
    )
    return shape.Thresholds(
        golden_evaluation_metrics_thresholds=golden,
        golden_hallucination_metric_behavior=None if counts is None else "ENABLED" if counts else "DISABLED",
    )


def _steps(golden: cases.Golden, position: int) -> Iterator[shape.Step]:
    turn, is_first = golden.turns[position], position == 0
    if is_first and golden.variables:
        yield _variables(golden.variables, turn_level=False)
    if turn.variables:
        yield _variables(turn.variables, turn_level=is_first)
    for sent in turn.inputs:
        rest = shape.InputExtras(**rest_of(sent, *INPUT_KINDS))
        yield shape.Step(user_input=shape.SessionInput(**_input(sent), evalconsole=rest))
    for number, expected in enumerate(turn.expectations, start=1):
        call_id = f"call-{position + 1}-{number}"
        condition = _condition(expected, call_id)
        rest_of_it = rest_of(expected, "note", "context_only", *_OF_AN_EXPECTATION[expected.type])
        condition["evalconsole"] = condition.get("evalconsole", {}) | rest_of_it
        yield shape.Step(
            expectation=shape.Expectation(**condition, note=expected.note, skip_evaluation=expected.context_only)
        )
        if isinstance(expected, cases.ExpectedToolCall) and expected.response is not None:
            response = shape.ExpectedResponse(id=call_id, tool=expected.name, **wrapped(expected.response))
            yield shape.Step(expectation=shape.Expectation(tool_response=response))


def _variables(values: JsonObject, turn_level: bool) -> shape.Step:
    level = shape.InputExtras(turn_level=turn_level)
    return shape.Step(user_input=shape.SessionInput(variables=values, evalconsole=level))


def _input(sent: UserInput) -> dict[str, Any]:
    if sent.event is not None:
        return {"event": shape.Event(event=sent.event)}
    if sent.image:
        return {"image": shape.Image(mime_type=sent.image.mime_type, data=sent.image.data)}
    if sent.tool_result:
        response = shape.ToolResponse(tool=sent.tool_result.name, **wrapped(sent.tool_result.result))
        return {"tool_responses": shape.ToolResponses(tool_responses=[response])}
    return {"text": sent.text, "dtmf": sent.dtmf}


def _condition(expected: cases.Expectation, call_id: str) -> dict[str, Any]:
    match expected:
        case cases.ExpectedMessage(text=text, agent=agent, match=how):
            return {
                "agent_response": shape.Message(role=agent, chunks=[shape.Chunk(text=text)]),
                "comparison_type": how.upper() if how in {"equals", "contains"} else "SEMANTIC_SIMILARITY",
                "evalconsole": {"pattern": how == "pattern", "named_agent": agent == ANY_AGENT},
            }
        case cases.ExpectedToolCall(name=name, written_args=args, response=response):
            return {"tool_call": shape.ToolCall(id="" if response is None else call_id, tool=name, args=args)}
        case cases.ExpectedToolResponse(name=name, response=response):
            # An id that no call has keeps it apart from them.
            return {"tool_response": shape.ExpectedResponse(id=call_id, tool=name, **wrapped(response))}
        case cases.ExpectedHandoff(target=target):
            return {"agent_transfer": shape.AgentTransfer(target_agent=target)}
        case cases.ExpectedVariables(values=values, always_checked=always):
            return {"updated_variables": values, "evalconsole": {"always_checked": always}}
        case cases.ExpectedNoToolCalls():
            return {"no_tool_calls": True}
        case cases.ExpectedFlow(name=name):
            return {"evalconsole": {"flow": name}}
        case cases.ExpectedIntent(name=name):
            return {"evalconsole": {"intent": name}}

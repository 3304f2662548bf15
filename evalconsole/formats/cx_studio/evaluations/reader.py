"""An Evaluation as a test case."""

import re
from collections.abc import Iterator
from typing import Any

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema import cases
from evalconsole.engine.schema.conversation import ClientToolResult, Image, UserInput
from evalconsole.engine.schema.settings import Overrides
from evalconsole.formats.cx_studio.evaluations import shape
from evalconsole.formats.cx_studio.evaluations.parts import unwrapped
from evalconsole.formats.cx_studio.evaluations.scenario import simulated_case
from evalconsole.formats.cx_studio.golden_csv.layout import ANY_AGENT
from evalconsole.formats.golden_rules import join_responses

_MATCHES = {"SEMANTIC_SIMILARITY": "semantic", "EQUALS": "equals", "CONTAINS": "contains"}
_OUR_CALL_ID = re.compile(r"call-\d+-\d+")


def case_of(evaluation: shape.Evaluation) -> cases.Case:
    """Without the expectations that it only names. Raises `ValidationError` for what stands under `evalconsole`."""
    judged = [
        {"name": each.display_name, "prompt": each.llm_criteria.prompt, **each.evalconsole.rest}
        for each in evaluation.judged
        if each.llm_criteria
    ]
    datasets = [name for name in dict.fromkeys(evaluation.evaluation_datasets) if name not in evaluation.tags]
    common = {
        "name": evaluation.display_name,
        "notes": evaluation.description,
        "tags": [*evaluation.tags, *datasets],
        "external_id": evaluation.name,
        "judged_expectations": judged,
        "placeholders": False,  # an export of ours says where it has any; to Google, braces are text
        **evaluation.evalconsole.rest,
    }
    if evaluation.scenario:
        return simulated_case(evaluation.scenario, common)
    turns = evaluation.golden.turns if evaluation.golden else []
    golden = {
        "variables": _variables(turns[0], turn_level=False),
        "turns": [_turn(turn, is_first=position == 0) for position, turn in enumerate(turns)],
        "overrides": overrides_of(evaluation.evaluation_metrics_threshold_override),
    }
    return cases.Golden.model_validate(golden | common)


def overrides_of(thresholds: shape.Thresholds) -> Overrides:
    golden = thresholds.golden_evaluation_metrics_thresholds
    turn, call = golden.turn_level_metrics_thresholds, golden.expectation_level_metrics_thresholds
    hallucination = thresholds.golden_hallucination_metric_behavior
    extra_calls = golden.tool_matching_settings.extra_tool_call_behavior
    overrides = Overrides(
        semantic_match=turn.semantic_similarity_success_threshold,
        turn_tool_correctness=turn.overall_tool_invocation_correctness_threshold,
        call_tool_correctness=call.tool_invocation_parameter_correctness_threshold,
        hallucination_counts=None if hallucination is None else hallucination == "ENABLED",
        unexpected_calls_fail=None if extra_calls is None else extra_calls == "FAIL",
    )
    return Overrides.model_validate(dict(overrides) | thresholds.evalconsole.rest)


def _turn(turn: shape.Turn, is_first: bool) -> dict[str, Any]:
    return {
        "variables": _variables(turn, turn_level=True if is_first else None),
        "inputs": [sent for step in turn.steps if step.user_input for sent in _inputs(step.user_input)],
        "expectations": _expectations(turn),
        **turn.evalconsole.rest,
    }


def _variables(turn: shape.Turn, turn_level: bool | None) -> JsonObject:
    values: JsonObject = {}
    for step in turn.steps:
        if (sent := step.user_input) and sent.variables and turn_level in {None, sent.evalconsole.turn_level}:
            values |= sent.variables
    return values


def _inputs(sent: shape.SessionInput) -> Iterator[UserInput]:
    kinds: list[dict[str, Any]] = []
    if sent.event:
        kinds = [{"event": sent.event.event}]
    elif sent.image:
        kinds = [{"image": Image(mime_type=sent.image.mime_type, data=sent.image.data)}]
    elif sent.tool_responses:
        responses = sent.tool_responses.tool_responses
        kinds = [{"tool_result": ClientToolResult(name=each.tool, result=unwrapped(each))} for each in responses]
    elif sent.variables is None:
        kinds = [{"text": sent.text, "dtmf": sent.dtmf}]
    return (UserInput.model_validate(kind | sent.evalconsole.rest) for kind in kinds)


def _expectations(turn: shape.Turn) -> list[cases.Expectation]:
    """A response joins the earliest open call with its tool and id; in a file from elsewhere, else with its tool."""
    has_strays = False
    expectations: list[cases.Expectation] = []
    open_calls: dict[tuple[str, str], list[cases.ExpectedToolCall]] = {}
    for written in (step.expectation for step in turn.steps if step.expectation):
        if (response := written.tool_response) and (calls := open_calls.get((response.tool, response.id))):
            call = calls.pop(0)
            call.response = unwrapped(response)
            if written.note:
                call.note = f"{call.note}\n{written.note}" if call.note else written.note
            continue
        has_strays |= response is not None and not _OUR_CALL_ID.fullmatch(response.id)
        expectations.append(expected := _expectation(written))
        if written.tool_call and isinstance(expected, cases.ExpectedToolCall):
            open_calls.setdefault((expected.name, written.tool_call.id), []).append(expected)
    return join_responses(expectations) if has_strays else expectations


def _expectation(written: shape.Expectation) -> cases.Expectation:
    extras = written.evalconsole
    common: dict[str, Any] = {"note": written.note, "context_only": written.skip_evaluation, **extras.rest}
    if message := written.agent_response:
        own = {
            "text": "\n".join(chunk.text for chunk in message.chunks),
            "agent": None if message.role == ANY_AGENT and not extras.named_agent else message.role,
            "match": "pattern" if extras.pattern else _MATCHES[written.comparison_type],
        }
        return cases.ExpectedMessage.model_validate(own | common)
    if call := written.tool_call:
        return cases.ExpectedToolCall.model_validate({"name": call.tool, "args": call.args} | common)
    if response := written.tool_response:
        answer = {"name": response.tool, "response": unwrapped(response)}
        return cases.ExpectedToolResponse.model_validate(answer | common)
    if transfer := written.agent_transfer:
        return cases.ExpectedHandoff.model_validate({"target": transfer.target_agent} | common)
    if written.updated_variables is not None:
        values = {"values": written.updated_variables, "always_checked": extras.always_checked}
        return cases.ExpectedVariables.model_validate(values | common)
    if extras.flow:
        return cases.ExpectedFlow.model_validate({"name": extras.flow} | common)
    if extras.intent:
        return cases.ExpectedIntent.model_validate({"name": extras.intent} | common)
    return cases.ExpectedNoToolCalls.model_validate(common)

"""How Evaluations from elsewhere differ from those that we write, part by part."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from evalconsole.engine.common.base import Json
from evalconsole.formats.cx_studio.evaluations import shape
from evalconsole.formats.cx_studio.slots import OURS
from evalconsole.formats.cx_studio.tidying import Fields, Mend, camel_case, fields_of
from evalconsole.formats.parsing.nodes import Node

_RESOURCE_PATH = re.compile(r"projects/[^/]+/locations/[^/]+/apps/[^/]+/(?:\w+/[^/]+/)*\w+/([^/]+)")
_READ_ONLY = (
    *("evaluationRuns", "createTime", "createdBy", "updateTime", "lastUpdatedBy", "etag"),
    *("aggregatedMetrics", "lastCompletedResult", "lastTenResults"),
)
_GOLDEN = "goldenEvaluationMetricsThresholds"
_THRESHOLD_BLOCKS = {
    "semanticSimilaritySuccessThreshold": "turnLevelMetricsThresholds",
    "overallToolInvocationCorrectnessThreshold": "turnLevelMetricsThresholds",
    "toolInvocationParameterCorrectnessThreshold": "expectationLevelMetricsThresholds",
    "extraToolCallBehavior": "toolMatchingSettings",
}
_FINER_THRESHOLDS = (
    *("turnLevelMetricsThresholdsOverride", "hallucinationMetricBehaviorOverride"),
    "expectationLevelMetricsThresholdsOverride",
)


def last_part(reference: str) -> str:
    """The id in a resource path; any other text as it is."""
    return path[1] if (path := _RESOURCE_PATH.fullmatch(reference)) else reference


def _with(node: Node, value: Json) -> Node:
    return Node(value, node.path, node.findings)


def _without(*keys: str) -> Mend:
    return lambda _, fields: {key: child for key, child in fields.items() if key not in keys}


def _drop_finer_thresholds(fields: Fields) -> None:
    for key in _FINER_THRESHOLDS:
        if (override := fields.pop(key, None)) and override.value:
            override.warn("Thresholds are set for a whole test case here, so this one is left out.")


def _evaluation(node: Node, fields: Fields) -> Fields | None:
    if (invalid := fields.pop("invalid", None)) and invalid.value:
        invalid.warn("CX Agent Studio marked this test case as invalid: a tool or agent that it uses may be gone.")
    if name := fields.get("name"):
        fields["name"] = _with(name, last_part(name.text()))
        fields.setdefault("displayName", fields["name"])
    if datasets := fields.get("evaluationDatasets"):
        fields["evaluationDatasets"] = _with(datasets, [last_part(each.text()) for each in datasets.items()])
    return _without(*_READ_ONLY)(node, fields)


def _turn(node: Node, fields: Fields) -> Fields:
    _drop_finer_thresholds(fields)
    fields.pop("rootSpan", None)
    if steps := fields.get("steps"):
        written = steps.items()
        variables: list[Json] = [{"userInput": {"variables": each}} for step in written for each in _beside(step)]
        # At the end, so that the other steps keep their numbers in messages.
        fields["steps"] = _with(steps, [*(step.value for step in written), *variables]) if variables else steps
    return fields


def _beside(step: Node) -> Iterator[Json]:
    """Variables that stand beside or inside another input."""
    sent = fields_of(step["userInput"] or step["user_input"])
    if "variables" in sent and not sent.keys().isdisjoint({"text", "event", "dtmf", "image", "toolResponses"}):
        yield sent["variables"].value
    if "event" in sent and sent["event"]["variables"]:
        yield sent["event"]["variables"].value


def _step(node: Node, fields: Fields) -> Fields | None:
    if transfer := fields.pop("agentTransfer", None):
        transfer.warn("This step moves the conversation. It is kept as a hand-off that is context, not a check.")
        fields["expectation"] = _with(transfer, {"agentTransfer": transfer.value, "skipEvaluation": True})
    if (expected := fields.get("expectation")) and len(fields) == 1 and _expects_nothing(expected):
        expected.warn("This expectation has no text, call or value to check, so it is left out.")
        return None
    return None if node.value == {} else fields


def _expects_nothing(expected: Node) -> bool:
    fields = {key: each for key, each in fields_of(expected).items() if each.value is not False}
    if reply := fields.get("agentResponse"):
        return isinstance(reply.value, dict) and not any(map(_has_text, reply["chunks"].items()))
    return isinstance(expected.value, dict) and fields.keys() <= {"note", "skipEvaluation", "comparisonType"}


def _has_text(chunk: Node) -> bool:
    return not isinstance(chunk.value, dict) or bool(chunk["text"] or chunk["transcript"])


def _input(node: Node, fields: Fields) -> Fields:
    fields.pop("willContinue", None)
    if "text" not in fields and (sound := fields.pop("audio", None) or fields.pop("blob", None)):
        sound.error("Recorded audio and files cannot be imported. Replace this input with its text.")
        return {"text": _with(sound, "")}
    if not fields.keys().isdisjoint({"text", "event", "dtmf", "image", "toolResponses"}):
        fields.pop("variables", None)
    return fields


def _event(node: Node, fields: Fields) -> Fields | None:
    return {"event": node} if isinstance(node.value, str) else _without("variables")(node, fields)


def _expectation(node: Node, fields: Fields) -> Fields:
    _drop_finer_thresholds(fields)
    if "mockToolResponse" in fields and "toolResponse" not in fields:
        fields["toolResponse"] = fields.pop("mockToolResponse")
    return fields


def _message(node: Node, fields: Fields) -> Fields:
    return {key: child for key, child in fields.items() if key != "eventTime" and (key, child.value) != ("role", "")}


def _chunk(node: Node, fields: Fields) -> Fields | None:
    if not _has_text(node):
        node.warn("Only the text of a reply is compared, so this part is left out.")
        return None
    return {"text": fields.get("text") or fields.get("transcript") or node}


def _named(key: str, names: Mapping[str, str], node: Node, fields: Fields) -> Fields:
    """A tool or agent by its display name, however the file refers to it."""
    shown, reference = fields.pop("displayName", None), fields.get(key)
    written = reference.text() if reference else ""
    if pair := fields.pop("toolsetTool", None):
        parts = fields_of(pair)
        toolset, tool = (parts[part].text() if part in parts else "" for part in ("toolset", "toolId"))
        toolset = names.get(last_part(toolset), last_part(toolset))
        fields[key] = _with(pair, "_".join(filter(None, [toolset, tool])))
    elif not written or last_part(written) != written:
        name = (shown and shown.text()) or names.get(last_part(written), last_part(written))
        if name or "response" in fields:
            fields[key] = _with(reference or node, name)
    if (response := fields.get("response")) and not isinstance(response.value, dict):
        fields |= {"response": _with(response, {"output": response.value}), OURS: _with(response, {"unwrap": True})}
    return fields


def _tool_expectation(node: Node, fields: Fields) -> Fields:
    if (mock := fields.get("mockToolResponse")) and isinstance(mock.value, dict) and not mock["response"]:
        del fields["mockToolResponse"]
    return fields


def _judged(node: Node, fields: Fields) -> Fields | None:
    if not isinstance(node.value, dict | list):
        return {"displayName": _with(node, last_part(node.text()))}
    return _without("name", "tags", *_READ_ONLY)(node, fields)


def _scenario(node: Node, fields: Fields) -> Fields:
    unset = {key for key in ("maxTurns", "maxTurnCount") if key in fields and fields[key].value == 0}
    return {key: child for key, child in fields.items() if key not in {"scenarioExecutionMode", *unset}}


def _thresholds(node: Node, fields: Fields) -> Fields:
    """Each threshold has a name of its own, so it is found at whatever depth it stands."""
    blocks: dict[str, dict[str, Json]] = {}
    mended = {OURS: fields.pop(OURS)} if OURS in fields else {}
    for key, leaf in _leaves(fields):
        if key in _THRESHOLD_BLOCKS:
            blocks.setdefault(_THRESHOLD_BLOCKS[key], {})[key] = leaf.value
        elif key != "semanticSimilarityChannel":
            mended[key] = leaf
    if deprecated := mended.pop("hallucinationMetricBehavior", None):
        mended.setdefault("goldenHallucinationMetricBehavior", deprecated)
    return {**mended, _GOLDEN: _with(node[_GOLDEN], {**blocks})}


def _leaves(fields: Fields) -> Iterator[tuple[str, Node]]:
    for key, child in fields.items():
        yield from _leaves(fields_of(child)) if isinstance(child.value, dict) else [(camel_case(key), child)]


def quirks(names: Mapping[str, str]) -> dict[type, Mend]:
    """`names` has the display names of tools and agents, by their ids."""
    tool = partial(_named, "tool", names)
    return {
        shape.Evaluation: _evaluation,
        shape.Turn: _turn,
        shape.Step: _step,
        shape.SessionInput: _input,
        shape.Event: _event,
        shape.Image: _without("altText"),
        shape.Expectation: _expectation,
        shape.Message: _message,
        shape.Chunk: _chunk,
        shape.ToolCall: tool,
        shape.ToolResponse: tool,
        shape.ExpectedResponse: tool,
        shape.AgentTransfer: partial(_named, "targetAgent", names),
        shape.ToolExpectation: _tool_expectation,
        shape.JudgedExpectation: _judged,
        shape.Scenario: _scenario,
        shape.Milestone: _scenario,
        shape.Thresholds: _thresholds,
    }

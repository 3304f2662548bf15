"""A check as the part of an EvaluationResult that Google has for its kind. This is a released format."""

from evalconsole.engine.schema.verdicts import Check, Kind
from evalconsole.formats.cx_studio.slots import OURS, Slot, Tree, find, join, split

_OUTCOME = Slot("outcome", "outcome", {"pass": "PASS", "fail": "FAIL", "skipped": "SKIPPED"})
_NOTE = Slot("note", "expectation.note")
_REPLY = (
    Slot("expected", "expectation.agentResponse.chunks.0.text"),
    _NOTE,
    Slot("actual", "observedAgentResponse.chunks.0.text"),
    _OUTCOME,
)
_TRANSFER = (
    Slot("expected", "expectation.agentTransfer.targetAgent"),
    _NOTE,
    Slot("actual", "observedAgentTransfer.targetAgent"),
    _OUTCOME,
)
_SLOTS: dict[str, tuple[Slot, ...]] = {
    Kind.MESSAGE: _REPLY,
    Kind.SEMANTIC_MATCH: (
        *_REPLY,
        Slot("score", "semanticSimilarityResult.score", {score: score for score in range(5)}),
        Slot("reason", "semanticSimilarityResult.explanation"),
    ),
    Kind.TOOL_CALL: (
        Slot("subject", "expectation.toolCall.tool"),
        Slot("expected", "expectation.toolCall.args", dict),
        _NOTE,
        Slot("actual", "observedToolCall.args", dict),
        _OUTCOME,
        Slot("score", "toolInvocationResult.parameterCorrectnessScore", float),
        Slot("reason", "toolInvocationResult.explanation"),
    ),
    Kind.UNEXPECTED_CALL: (
        Slot("subject", "observedToolCall.tool"),
        Slot("actual", "observedToolCall.args", dict),
        _OUTCOME,
    ),
    Kind.HANDOFF: _TRANSFER,
    Kind.UNEXPECTED_HANDOFF: _TRANSFER,
    Kind.VARIABLES: (Slot("expected", "expectation.updatedVariables", dict), _NOTE, _OUTCOME),
    Kind.TOOLS: (Slot("score", "toolInvocationScore", float), _OUTCOME),
    Kind.HALLUCINATION: (
        Slot("outcome", "score", {"pass": 1, "fail": 0, "unscored": -1}),
        Slot("reason", "explanation"),
    ),
    Kind.USER_GOAL: (Slot("score", "score", {score: score for score in (-1, 0, 1, 2)}), Slot("reason", "explanation")),
    Kind.JUDGED: (
        Slot("subject", "evaluationExpectation"),
        Slot("expected", "prompt"),
        _OUTCOME,
        Slot("reason", "explanation"),
    ),
}
_SEMANTIC_LABELS = (
    "Completely Inconsistent / Contradictory",
    "Largely Inconsistent (Major Omissions)",
    "Partially Consistent (Minor Omissions)",
    "Mostly Consistent",
    "Fully Consistent",
)
_HALLUCINATION_LABELS = {1: "Justified", 0: "Not Justified", -1: "No Claim To Assess"}
_GOAL_LABELS = {
    2: "Graceful Handoff",
    1: "User Task Satisfied",
    0: "User Task Not Satisfied",
    -1: "User Task Unspecified",
}
_ASSESSES_REPLY = "actual_is_reply"


def check_resource(check: Check, reply: str | None) -> Tree:
    record = check.model_dump(mode="json", exclude_defaults=True)
    if check.kind is Kind.HALLUCINATION and reply and check.actual == reply:
        del record["actual"]  # it stands in the transcript, and beside the expected reply
        record[_ASSESSES_REPLY] = True
    resource, ours = split(record, _SLOTS.get(check.kind, (_OUTCOME,)))
    if check.kind is Kind.HALLUCINATION and "score" in resource:
        resource = _labelled(resource, _HALLUCINATION_LABELS[resource["score"]])
    if check.kind is Kind.USER_GOAL and "score" in resource:
        resource = _labelled(resource, _GOAL_LABELS[resource["score"]])
    if (score := find(resource, "semanticSimilarityResult.score")) is not None:
        resource["semanticSimilarityResult"] = _labelled(resource["semanticSimilarityResult"], _SEMANTIC_LABELS[score])
    if check.kind is Kind.TOOL_CALL and "observedToolCall" in resource:
        resource["observedToolCall"] = {"tool": check.subject, **resource["observedToolCall"]}
    return {**resource, OURS: ours}


def check_record(resource: Tree, reply: str | None) -> Tree:
    record = join(resource, _SLOTS.get(resource[OURS]["kind"], (_OUTCOME,)))
    if record.pop(_ASSESSES_REPLY, False):
        record["actual"] = reply
    return record


def _labelled(result: Tree, label: str) -> Tree:
    return {"score": result["score"], "label": label, **result}

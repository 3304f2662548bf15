"""Exported spans, read by OpenTelemetry's conventions for generative AI."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.common.wording import counted, shorten
from evalconsole.engine.connectors.adk.wire import TRANSFER
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Message, Step, ToolCall, ToolResult, Turn
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.logs.record import turns_from, unpacked
from evalconsole.formats.traces.messages import ADK, BrokenMessagesError, arguments_of, messages_of
from evalconsole.formats.traces.spans import Content, Kind, Span, ToolUse

_KINDS = {
    **dict.fromkeys(("chat", "generate_content", "text_completion"), Kind.MODEL),
    **dict.fromkeys(("invoke_agent", "invoke_workflow"), Kind.AGENT),
    "execute_tool": Kind.TOOL,
}
_IDS = ("gen_ai.conversation.id", f"{ADK}session_id", "session.id")
_ATTRIBUTES = {
    "service.name": "service",
    "service.version": "version",
    "gen_ai.agent.version": "version",
    "deployment.environment": "environment",
    "deployment.environment.name": "environment",
    "gen_ai.request.model": "model",
}
_OWN = "evalconsole."  # begins the names of attributes that are meant for History
_ADK_SUMMARY = "(merged tools)"  # of parallel calls, each of which has its own span too
_WORDLESS = (
    "No user's message was recorded. Have the agent capture messages on spans, "
    "as with OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY"
)


@dataclass(frozen=True)
class ExportedSpan:
    trace: str
    id: str
    parent: str
    start: int
    end: int
    attributes: JsonObject  # over those of its resource
    error: str = ""


@dataclass
class Reading:
    spans: list[Span] = field(default_factory=list)
    rejected: Counter[str] = field(default_factory=Counter)  # by cause, which never quotes a span

    @property
    def causes(self) -> str:
        return " ".join(f"{cause} ({counted(count, 'span')})." for cause, count in self.rejected.items())


def read_spans(exported: Iterable[ExportedSpan], digest: Callable[[str], str]) -> Reading:
    """Spans that say nothing of a conversation are passed over. `digest` makes what stands for a conversation's id."""
    reading, wordless, others = Reading(), [], []
    for one in exported:
        try:
            span = _span(one, digest)
        except BrokenMessagesError as error:
            cause = f"{error} is not valid. It may have been cut short: raise OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT"
            reading.rejected[cause] += 1
            continue
        if span.kind is Kind.MODEL and not (span.content.inputs or span.content.uses or span.content.steps):
            wordless.append(span)
        elif span.kind is not Kind.OTHER:
            reading.spans.append(span)
        elif span.conversation or any(key.startswith(_OWN) for key in one.attributes):
            others.append(span)
    # A resource or baggage says the same on each query's and request's span, and the outermost is enough.
    others.sort(key=lambda span: span.end - span.start)
    reading.spans += {(span.trace, span.conversation, str(span.content.attributes)): span for span in others}.values()
    # Two instrumentations can report one call, of which only one has its words.
    with_words = {span.trace for span in reading.spans if span.content.inputs}
    reading.rejected.update(_WORDLESS for span in wordless if span.trace not in with_words)
    return reading


def _span(exported: ExportedSpan, digest: Callable[[str], str]) -> Span:
    attributes = exported.attributes
    given_id = next((text for key in _IDS if (text := as_text(attributes.get(key) or "").strip())), "")
    kept = {name: attributes[key] for key, name in _ATTRIBUTES.items() if attributes.get(key)}
    own = {key.removeprefix(_OWN): value for key, value in attributes.items() if key.startswith(_OWN)}
    span = Span(
        trace=exported.trace,
        id=exported.id,
        parent=exported.parent,
        start=exported.start,
        end=max(exported.start, exported.end),
        kind=_kind(attributes),
        conversation=digest(given_id) if given_id else "",
        content=Content(conversation_id=given_id, error=shorten(exported.error, 2000), attributes=kept | own),
    )
    if span.kind is Kind.TOOL:
        span.content.uses = _tool_uses(attributes)
    elif span.kind is not Kind.OTHER:
        _read_messages(span, attributes)
    return span


def _kind(attributes: JsonObject) -> Kind:
    if operation := attributes.get("gen_ai.operation.name"):
        return _KINDS.get(as_text(operation), Kind.OTHER)
    is_call = f"{ADK}llm_request" in attributes or attributes.get("llm.request.type") == "chat"
    return Kind.MODEL if is_call or "gen_ai.input.messages" in attributes else Kind.OTHER


def _tool_uses(attributes: JsonObject) -> list[ToolUse]:
    name = as_text(attributes.get("gen_ai.tool.name") or "")
    if name in {"", _ADK_SUMMARY, TRANSFER}:
        return []
    args = attributes.get("gen_ai.tool.call.arguments", attributes.get(f"{ADK}tool_call_args"))
    result = attributes.get("gen_ai.tool.call.result", attributes.get(f"{ADK}tool_response"))
    call = ToolCall(id=as_text(attributes.get("gen_ai.tool.call.id") or ""), name=name, args=arguments_of(args))
    if isinstance(result, str) and result.startswith('"'):
        with suppress(ValueError):
            result = parse_json(result)
    return [ToolUse(call=call, result=unpacked(result))]


def _read_messages(span: Span, attributes: JsonObject) -> None:
    """Every call is given the whole conversation again, so this picks out what is new."""
    given, answered = messages_of(attributes)
    *earlier, latest = turns_from(given, {}) or [Turn()]
    span.turns_before, span.follows_user = len(earlier), bool(latest.inputs) and not latest.steps
    span.content.earlier = [Turn(inputs=turn.inputs, steps=_shown(turn.steps)) for turn in earlier]
    span.content.inputs = latest.inputs
    span.content.uses = _latest_uses(latest.steps)
    span.content.steps = _shown(answered, as_text(attributes.get("gen_ai.agent.name") or "") or None)


def _latest_uses(steps: Sequence[Step]) -> list[ToolUse]:
    """The results at the end, with their calls: by id, or else in order."""
    count = len(list(takewhile(lambda step: isinstance(step, ToolResult), reversed(steps))))
    before = takewhile(lambda step: not isinstance(step, ToolResult), reversed(steps[: len(steps) - count]))
    calls = [step for step in before if isinstance(step, ToolCall)][::-1]
    uses = []
    for result in steps[len(steps) - count :]:
        if isinstance(result, ToolResult):
            index = next((index for index, call in enumerate(calls) if call.id == result.id), 0)
            call = calls.pop(index) if calls else ToolCall(id=result.id, name="")
            uses.append(ToolUse(call=call, result=result.result))
    return [use for use in uses if use.call.name != TRANSFER]


def _shown(items: Sequence[HistoryItem], agent: str | None = None) -> list[Step]:
    """With ADK's transfers as hand-offs."""
    steps: list[Step] = []
    for item in items:
        if isinstance(item, Message) and item.text:
            steps.append(Message(text=item.text, agent=agent))
        elif isinstance(item, ToolCall):
            steps.append(Handoff(target=as_text(item.args.get("agent_name", ""))) if item.name == TRANSFER else item)
        elif isinstance(item, ToolResult) and not (steps and isinstance(steps[-1], Handoff)):
            steps.append(item)
    return steps

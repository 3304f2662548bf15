"""Makes steps of the events of one run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from uuid import uuid4

import jsonpatch
import jsonpointer

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import parse_json, show
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.ag_ui import wire
from evalconsole.engine.connectors.ag_ui.thread import Entry
from evalconsole.engine.http.outbound import Endpoint
from evalconsole.engine.http.sse import Event
from evalconsole.engine.schema.conversation import Handoff, Message, ToolCall, ToolResult
from evalconsole.engine.schema.matchers import as_text

_CLOSING = {"RUN_FINISHED", "RUN_ERROR"}


def is_closing(event: Event) -> bool:
    if not any(kind in event.data for kind in _CLOSING):  # spares most events a second parse
        return False
    value = remote.decoded(event.data)
    return isinstance(value, dict) and as_text(value.get("type")) in _CLOSING


@dataclass
class Run:
    endpoint: Endpoint
    handoffs: Mapping[str, str]
    state: Json
    sent_ids: set[str]
    waiting: set[str]  # the calls of earlier runs that have no result yet
    entries: list[Entry] = field(default_factory=list)
    interrupts: list[str] = field(default_factory=list)
    first_text: float | None = None  # seconds
    _texts: dict[str, Message] = field(default_factory=dict)  # by message id, the latest last
    _calls: dict[str, ToolCall] = field(default_factory=dict)
    _arguments: dict[str, str] = field(default_factory=dict)
    _snapshot: list[wire.ThreadMessage] | None = None
    _questions: list[str] = field(default_factory=list)
    _seconds: float = 0

    def read(self, sent: remote.Stream) -> None:
        for arrival in sent.events:
            kind = remote.read(wire.Kind, arrival.data, self.endpoint, "an AG-UI event").type
            if handle := _HANDLERS.get(kind):
                self._seconds = arrival.seconds
                handle(self, remote.read(wire.Event, arrival.data, self.endpoint, "an AG-UI event"))
            if kind in _CLOSING:
                return self._finish()
        raise remote.cut_short(self.endpoint, sent, "“RUN_FINISHED”")

    def _finish(self) -> None:
        for call_id, call in self._calls.items():
            call.args = remote.arguments(self._arguments[call_id], call.name, self.endpoint)
        entries = [entry for entry in self.entries if not isinstance(entry.item, Message) or entry.item.text.strip()]
        if self._snapshot is not None:
            entries = reconciled(entries, list(self._new_in(self._snapshot)))
        said = {entry.item.text for entry in entries if isinstance(entry.item, Message)}
        self.entries = entries + [Entry(None, Message(text=text)) for text in self._questions if text not in said]

    def _text(self, event: wire.Event) -> None:
        message_id = event.message_id or next(reversed(self._texts), "") or _fresh_id()
        if message_id not in self._texts:
            self._texts[message_id] = Message(text="")
            if event.role in {None, "assistant"} and message_id not in self.sent_ids:
                self.entries.append(Entry(message_id, self._texts[message_id]))
        self._texts[message_id].text += event.piece
        if self.first_text is None and event.piece.strip() and any(one == message_id for one, _ in self.entries):
            self.first_text = self._seconds

    def _call(self, event: wire.Event) -> None:
        call_id = event.tool_call_id or next(reversed(self._calls), "")
        if call_id not in self._calls:
            if not call_id or not event.tool_call_name:
                raise self.endpoint.fault("sent part of a tool call that it had not started with an id and a name.")
            self._calls[call_id] = ToolCall(id=call_id, name=event.tool_call_name)
            previous = self.entries[-1] if self.entries else None
            beside = previous.message_id if previous and isinstance(previous.item, ToolCall) else None
            self.entries.append(Entry(event.parent_message_id or beside or _fresh_id(), self._calls[call_id]))
        before = "" if event.type == "TOOL_CALL_START" else self._arguments.get(call_id, "")
        self._arguments[call_id] = before + event.piece

    def _result(self, event: wire.Event) -> None:
        """A result for any other call repeats one that the console gave."""
        if event.tool_call_id and (event.tool_call_id in self._calls or event.tool_call_id in self.waiting):
            result = ToolResult(id=event.tool_call_id, result=remote.decoded(event.content))
            self.entries.append(Entry(event.message_id or _fresh_id(), result))

    def _state(self, event: wire.Event) -> None:
        if event.type == "STATE_SNAPSHOT":
            self.state = event.snapshot
            return
        try:
            for operation in event.delta if isinstance(event.delta, list) else [{}]:
                self.state = jsonpatch.apply_patch(self.state, [operation], in_place=True)
                if operation["op"] == "copy" and len(show(self.state)) > limits.REPLY_BYTES:  # each can double it
                    raise ValueError("the state has grown too large")
            self.state = parse_json(show(self.state))
        except (
            jsonpatch.JsonPatchException,
            jsonpointer.JsonPointerException,
            TypeError,
            ValueError,
            RecursionError,
        ) as error:
            said = self.endpoint.quote(str(error))
            raise self.endpoint.fault(f"sent a change that does not fit its state.{said}") from None

    def _messages(self, event: wire.Event) -> None:
        self._snapshot = event.messages or []
        if self.first_text is None and any(isinstance(item, Message) for _, item in self._new_in(self._snapshot)):
            self.first_text = self._seconds

    def _step(self, event: wire.Event) -> None:
        if target := self.handoffs.get(event.step_name or event.name or ""):
            self.entries.append(Entry(None, Handoff(target=target)))

    def _custom(self, event: wire.Event) -> None:
        """LangGraph's way to wait for a person, unless it is told to send outcomes."""
        if event.name == "on_interrupt":
            self.interrupts = [""]
            self._questions.append(as_text(remote.decoded(event.value)))

    def _finished(self, event: wire.Event) -> None:
        outcome = wire.Outcome(type=event.outcome) if isinstance(event.outcome, str) else event.outcome
        if outcome and outcome.type not in {"success", "interrupt"}:
            raise self.endpoint.fault(f"did not complete its run.{self.endpoint.quote(outcome.type)}")
        if outcome and outcome.interrupts:
            self.interrupts = [one.id for one in outcome.interrupts]
            self._questions = [one.message for one in outcome.interrupts if one.message] or self._questions

    def _failed(self, event: wire.Event) -> None:
        said = ": ".join(str(part) for part in (event.code, event.message) if part)
        raise remote.reported(self.endpoint, said)

    def _new_in(self, snapshot: list[wire.ThreadMessage]) -> Iterator[Entry]:
        """What follows the last message that is known to have been sent. Some agents give messages new ids."""
        old = [index for index, one in enumerate(snapshot) if one.id in self.sent_ids or one.role == "user"]
        calls = set(self.waiting)
        for one in snapshot[old[-1] + 1 :] if old else snapshot:
            if one.role == "tool" and one.tool_call_id in calls:
                yield Entry(one.id, ToolResult(id=one.tool_call_id or "", result=remote.decoded(one.content)))
            elif one.role == "assistant":
                if isinstance(one.content, str) and one.content.strip():
                    yield Entry(one.id, Message(text=one.content))
                for call in one.tool_calls or []:
                    calls.add(call.id)
                    args = remote.arguments(call.function.arguments, call.function.name, self.endpoint)
                    yield Entry(one.id, ToolCall(id=call.id, name=call.function.name, args=args))


def _fresh_id() -> str:
    return uuid4().hex[:16]


_HANDLERS = {
    **dict.fromkeys(["TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK"], Run._text),
    **dict.fromkeys(["TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_CHUNK"], Run._call),
    **dict.fromkeys(["STATE_SNAPSHOT", "STATE_DELTA"], Run._state),
    **dict.fromkeys(["STEP_STARTED", "SUBAGENT_STARTED"], Run._step),
    "TOOL_CALL_RESULT": Run._result,
    "MESSAGES_SNAPSHOT": Run._messages,
    "CUSTOM": Run._custom,
    "RUN_FINISHED": Run._finished,
    "RUN_ERROR": Run._failed,
}


def reconciled(streamed: list[Entry], snapshot: list[Entry]) -> list[Entry]:
    """The snapshot decides what was said. Calls and hand-offs that it lacks did happen, and keep their place."""
    places = {key: place for place, entry in enumerate(snapshot) for key in _keys(entry)}
    spoken = [place for place, entry in enumerate(snapshot) if isinstance(entry.item, Message)]
    before: dict[int, list[Entry]] = {}
    unplaced: list[Entry] = []
    reached = -1
    for entry in streamed:
        place = next((places[key] for key in _keys(entry) if key in places), None)
        if place is not None:
            before.setdefault(place, []).extend(unplaced)
            unplaced, reached = [], max(reached, place)
        elif not (spoken and isinstance(entry.item, Message)):
            unplaced.append(entry)
    # What led up to a reply that was never streamed goes before that reply.
    before.setdefault(spoken[-1] if spoken and spoken[-1] > reached else len(snapshot), []).extend(unplaced)
    entries = []
    for place in range(len(snapshot) + 1):
        entries += [Entry(None, item) if snapshot else Entry(one, item) for one, item in before.get(place, [])]
        entries += snapshot[place : place + 1]
    return entries


def _keys(entry: Entry) -> list[tuple[str, str | None]]:
    if isinstance(entry.item, ToolCall | ToolResult):
        return [(entry.item.type, entry.item.id)]
    return [("id", entry.message_id), ("text", entry.item.text)] if isinstance(entry.item, Message) else []

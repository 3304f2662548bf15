"""An ADK session, as `adk web` exports it and `adk run --save_session` saves it, to a logged conversation."""

from collections.abc import Iterator

from pydantic import ValidationError

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.connectors.adk.wire import PRIVATE_STATE, TRANSFER
from evalconsole.engine.schema.conversation import Handoff, Message, Step, ToolCall, ToolResult
from evalconsole.formats.adk.content import Content, Saved
from evalconsole.formats.logs.record import Record
from evalconsole.formats.parsing.validation import explain
from evalconsole.formats.parsing.yaml_loading import show_path
from evalconsole.formats.registry import reads_log


class _Actions(Saved):
    state_delta: JsonObject = {}
    transfer_to_agent: str = ""


class _Event(Saved):
    author: str
    content: Content = Content()
    actions: _Actions = _Actions()
    partial: bool = False
    timestamp: Json = None
    error_code: str = ""


class _Session(Saved):
    state: JsonObject = {}
    events: list[_Event]


def _is_session(fields: JsonObject) -> bool:
    events = fields.get("events")
    return isinstance(events, list) and any(isinstance(event, dict) and "author" in event for event in events)


@reads_log(_is_session)
def _read(record: Record) -> None:
    try:
        session = _Session.model_validate({"state": record.take("state"), "events": record.take("events")})
    except ValidationError as error:
        for path, text in explain(error, _Session):
            record.refuse(text, show_path(path))
        return
    events = [event for event in session.events if not event.partial]  # each repeats all of its partial ones
    for event in events:
        record.note_time({"timestamp": event.timestamp})
        record.items += event.content.inputs if event.author == "user" else _steps(event)
        if changes := _public(event.actions.state_delta):
            record.changes.append((len(record.items), changes))
        for kind in event.content.unreadable:
            record.warnings.append(f"Parts of the kind {quoted(kind, 40)} cannot be stored, so they are left out.")
        if event.error_code:
            record.warnings.append(f"An event reports the error {quoted(event.error_code, 40)}, which is left out.")
    # The session holds its last state. Only what no event changed is known to have been there from the start.
    changed = {name for _, changes in record.changes for name in changes}
    record.variables = {name: value for name, value in _public(session.state).items() if name not in changed}


def _public(state: JsonObject) -> JsonObject:
    return {name: value for name, value in state.items() if not name.startswith(PRIVATE_STATE)}


def _steps(event: _Event) -> Iterator[Step]:
    if event.content.text.strip():
        yield Message(text=event.content.text, agent=event.author)
    for part in event.content.parts:
        if (call := part.function_call) and call.name != TRANSFER:
            yield ToolCall(id=call.id, name=call.name, args=call.args)
        elif (answer := part.function_response) and answer.name != TRANSFER:
            yield ToolResult(id=answer.id, result=answer.response)
    if event.actions.transfer_to_agent:
        yield Handoff(target=event.actions.transfer_to_agent)

"""A conversation as AG-UI's messages.

An agent that keeps the thread, as LangGraph does, knows a message that is sent again by its id, and adds any other.
"""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import uuid4

from pydantic import ValidationError

from evalconsole.engine.common.base import Json, JsonObject, Model
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import show
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.schema.conversation import HistoryItem, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.matchers import as_text

_IMAGE = "image-"
_NO_RESULT = show({"status": "No result has come back."})


class Entry(NamedTuple):
    message_id: str | None  # `None`: it happened, but is no part of the thread
    item: HistoryItem


class Handle(Model):
    thread: str
    ids: list[str | None] = []  # one for each item of the history
    interrupts: list[str] = []  # that the next input answers; "" for LangGraph's, which has no id


def new_entry(item: HistoryItem) -> Entry:
    return Entry((_IMAGE if isinstance(item, UserInput) and item.image else "") + uuid4().hex[:16], item)


def opened(opening: SessionStart) -> tuple[Handle, list[Entry]]:
    if not opening.resume:
        return Handle(thread=str(uuid4())), [new_entry(item) for item in opening.history]
    try:
        handle = Handle.model_validate_json(opening.resume)
    except ValidationError:
        raise remote.lost_conversation() from None
    if len(handle.ids) != len(opening.history):
        raise remote.lost_conversation()
    return handle, [_resumed(*pair) for pair in zip(handle.ids, opening.history, strict=True)]


def _resumed(message_id: str | None, item: HistoryItem) -> Entry:
    """An image that was not kept is not sent again as something else: LangGraph would take that for an edit."""
    is_gone = (message_id or "").startswith(_IMAGE) and isinstance(item, UserInput) and not item.image
    return Entry(None if is_gone else message_id, item)


def as_messages(entries: Sequence[Entry], event_text: str | None) -> list[JsonObject]:
    """Models refuse a call without a result, so one that the user has passed over gets a result that says so."""
    messages: dict[str, JsonObject] = {}
    waiting: dict[str, str] = {}  # the id of a call -> its tool

    def answer(message_id: str, call_id: str, content: str) -> None:
        waiting.pop(call_id, None)
        messages[message_id] = {"id": message_id, "role": "tool", "toolCallId": call_id, "content": content}

    for message_id, item in entries:
        if message_id is None:
            continue
        if isinstance(item, Message | ToolCall):
            _extend(messages.setdefault(message_id, {"id": message_id, "role": "assistant"}), item)
            waiting |= {item.id: item.name} if isinstance(item, ToolCall) else {}
        elif isinstance(item, ToolResult):
            answer(message_id, item.id, as_text(item.result))
        elif isinstance(item, UserInput) and item.tool_result:
            answer(message_id, _call_of(item.tool_result.name, waiting), as_text(item.tool_result.result))
        elif isinstance(item, UserInput):
            for call_id in list(waiting):
                answer(f"{call_id}-result", call_id, _NO_RESULT)
            messages[message_id] = {"id": message_id, "role": "user", "content": _content(item, event_text)}
    return list(messages.values())


def _extend(message: JsonObject, item: Message | ToolCall) -> None:
    if isinstance(item, Message):
        message["content"] = as_text(message.get("content", "")) + item.text
    elif isinstance(calls := message.setdefault("toolCalls", []), list):
        function: JsonObject = {"name": item.name, "arguments": show(item.args)}
        calls.append({"id": item.id, "type": "function", "function": function})


def _call_of(tool: str, waiting: dict[str, str]) -> str:
    for call_id, name in waiting.items():
        if name == tool:
            return call_id
    raise FaultError(Party.TEST, f"A result of the tool “{tool}” was to be sent, but the agent is not waiting for one.")


def _content(user_input: UserInput, event_text: str | None) -> Json:
    if image := user_input.image:
        return [{"type": "image", "source": {"type": "data", "value": image.data, "mimeType": image.mime_type}}]
    return remote.spoken(user_input, event_text)

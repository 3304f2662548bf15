"""A conversation as the model reads it."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.llm.base import AssistantMessage, ChatMessage, ModelCall, ToolMessage, UserMessage
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Message, ToolCall, ToolResult, UserInput

HAND_OFF = "hand_off"  # the tool by which the model hands over

_ACCEPTED_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,62}")  # by every provider
_NO_RESULT: Json = {"status": "No result has come back yet."}


def wire_name(name: str) -> str:
    """A tool's name for the model. The checksum keeps `a.b` apart from `a b`, whatever other tools there are."""
    if _ACCEPTED_NAME.fullmatch(name) and name != HAND_OFF:
        return name
    readable = "_".join(re.findall(r"[A-Za-z0-9]+", name)).lstrip("0123456789_") or "tool"
    return f"{readable[:54]}_{zlib.crc32(name.encode(errors='replace')):08x}"


def fresh_ids(taken: set[str]) -> Iterator[str]:
    """Nine letters and digits, since some providers take nothing else."""
    return (call_id for number in count(1) if (call_id := f"call{number:05}") not in taken)


def handed_over(target: str) -> Json:
    return {"status": f"The conversation is now with {target}."}


def add_input(messages: list[ChatMessage], user_input: UserInput) -> None:
    """Inputs that follow each other are joined, since some chat templates insist that the roles alternate."""
    message = _user_message(user_input)
    if messages and isinstance(last := messages[-1], UserMessage):
        messages[-1] = UserMessage(f"{last.text}\n\n{message.text}", images=(*last.images, *message.images))
    else:
        messages.append(message)


def _user_message(user_input: UserInput) -> UserMessage:
    if user_input.image is not None:
        return UserMessage("[The user sent an image.]", images=(user_input.image,))
    if user_input.event is not None:
        return UserMessage(f"[Event, not said by the user: {show(user_input.event)}]")
    if user_input.dtmf is not None:
        return UserMessage(f"[The user pressed these phone keys: {show(user_input.dtmf)}]")
    if (answer := user_input.tool_result) is not None:
        return UserMessage(f"[Result of the tool {show(answer.name)}, not said by the user: {show(answer.result)}]")
    return UserMessage(user_input.text if user_input.text and user_input.text.strip() else "[The user said nothing.]")


def injected(history: Sequence[HistoryItem]) -> list[ChatMessage]:
    """Every call is followed at once by its answer, whatever the history holds: providers refuse anything else."""
    messages: list[ChatMessage] = []
    ids = fresh_ids(set())
    results = _results_by_call(history)
    for position, item in enumerate(history):
        if isinstance(item, UserInput):
            add_input(messages, item)
        elif isinstance(item, Message) and item.text.strip():
            _add_assistant(messages, AssistantMessage(item.text))
        elif isinstance(item, ToolCall):
            call = ModelCall(next(ids), wire_name(item.name), item.args)
            _add_call(messages, call, results.get(position, _NO_RESULT))
        elif isinstance(item, Handoff):
            _add_call(messages, ModelCall(next(ids), HAND_OFF, {"target": item.target}), handed_over(item.target))
    return messages


def _results_by_call(history: Sequence[HistoryItem]) -> dict[int, Json]:
    """By the call's position. Ids may repeat or be empty, so a result answers its turn's earliest open call."""
    results: dict[int, Json] = {}
    unanswered: dict[str, list[int]] = {}
    for position, item in enumerate(history):
        if isinstance(item, UserInput):
            unanswered = {}
        elif isinstance(item, ToolCall):
            unanswered.setdefault(item.id, []).append(position)
        elif isinstance(item, ToolResult) and unanswered.get(item.id):
            results[unanswered[item.id].pop(0)] = item.result
    return results


def _add_call(messages: list[ChatMessage], call: ModelCall, result: Json) -> None:
    _add_assistant(messages, AssistantMessage(calls=[call]))
    messages.append(ToolMessage(call.id, result))


def _add_assistant(messages: list[ChatMessage], message: AssistantMessage) -> None:
    if not messages:
        messages.append(UserMessage("[The conversation begins.]"))  # some providers want the user first
    if isinstance(last := messages[-1], AssistantMessage):
        messages[-1] = replace(message, text="\n".join(filter(None, [last.text, message.text])))
    else:
        messages.append(message)

"""Logs of chat `messages` with roles: OpenAI's, with its Responses items, and Anthropic's content blocks."""

import re
from collections.abc import Iterator

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.conversation import HistoryItem, Image, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.logs.record import TIME_KEYS, Record, unpacked
from evalconsole.formats.parsing.nodes import snake_case
from evalconsole.formats.problems import suggestion
from evalconsole.formats.registry import reads_log

_LISTS = ("messages", "history", "conversation", "input")
_ROLES = {
    **dict.fromkeys(("user", "human", "customer"), "user"),
    **dict.fromkeys(("assistant", "ai", "bot", "agent", "model"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
    **dict.fromkeys(("system", "developer"), "system"),
}
_KEYS = {"role", "content", "tool_calls", "function_call", "tool_call_id", "refusal"}
_LABELS = {"id", "name", "type", "status", "weight", *TIME_KEYS}
_THOUGHTS = {"reasoning", "thinking", "redacted_thinking"}
_DATA_URL = re.compile(r"data:(image/[\w.+-]+);base64,([\w+/=]+)")


def _list_key(fields: JsonObject) -> str | None:
    for key in _LISTS:
        items = fields.get(key)
        with_roles = (
            (one for one in items if isinstance(one, dict) and "role" in one) if isinstance(items, list) else ()
        )
        if any(key != "history" or "type" not in one for one in with_roles):
            return key
    return None


@reads_log(lambda fields: _list_key(fields) is not None)
def _read(record: Record) -> None:
    key = _list_key(record.fields) or ""
    listed = [(f"{key}[{index}]", one) for index, one in enumerate(_list(record.take(key)))]
    # A logged request has the last answer beside it.
    if choices := _list(record.fields.get("choices")):
        record.take("choices")
        listed.append(("choices[0].message", _object(choices[0]).get("message")))
    elif key == "input" and isinstance(record.fields.get("output"), list):
        listed += [(f"output[{index}]", one) for index, one in enumerate(_list(record.take("output")))]
    for place, message in listed:
        if isinstance(message, dict):
            record.note_time(message)
            record.items += _message(message, place, record)
        else:
            record.refuse("A message is an object with a “role” and a “content”.", place)


def _message(message: JsonObject, place: str, record: Record) -> Iterator[HistoryItem]:
    if "role" not in message and "type" in message:
        yield from _part(message, "assistant", place, record)
        return
    written = as_text(message.get("role") or "").strip().lower()
    if (role := _ROLES.get(written)) is None:
        cause = f"There is no role {quoted(written)}." if written else "This message has no role."
        record.refuse(f"{cause} {suggestion(written, ('user', 'assistant', 'tool', 'system'))}", f"{place}.role")
        return
    given = {snake_case(key): value for key, value in message.items() if value not in (None, [], {})}
    if "content" not in given and "text" in given:
        given["content"] = given.pop("text")
    for key in sorted(given.keys() - _KEYS - _LABELS):
        if given.keys().isdisjoint({"content", "tool_calls", "function_call", "refusal"}):
            record.refuse(f"There is no key {quoted(key)} in a message. Did you mean content?", f"{place}.{key}")
        else:
            record.warnings.append(f"The key {quoted(key, 40)} is not known in a message, so it is left out.")
    if role == "tool":
        yield ToolResult(
            id=as_text(given.get("tool_call_id", "")), result=_result(message.get("content", given.get("content")))
        )
    elif role != "system":
        content = given.get("content", given.get("refusal"))
        parts = content if isinstance(content, list) else [] if content is None else [content]
        for index, part in enumerate(parts):
            part = part if isinstance(part, dict) else {"type": "text", "text": part}
            yield from _part(part, role, f"{place}.content[{index}]", record)
        calls = unpacked(given.get("tool_calls", given.get("function_call", [])))
        for index, call in enumerate(calls if isinstance(calls, list) else [calls]):
            yield from _call(_object(call), f"{place}.tool_calls[{index}]", record)


def _part(part: JsonObject, role: str, place: str, record: Record) -> Iterator[HistoryItem]:
    kind = as_text(part.get("type") or ("text" if "text" in part else ""))
    if kind in {"text", "input_text", "output_text", "refusal"}:
        text = part.get("text", part.get("refusal"))
        text = text.get("value") if isinstance(text, dict) else text  # as the Assistants API has it
        if text is not None and (role == "user" or as_text(text).strip()):
            yield UserInput(text=as_text(text)) if role == "user" else Message(text=as_text(text))
    elif kind in {"function_call", "tool_use"}:
        yield from _call(part, place, record)
    elif kind in {"function_call_output", "tool_result"}:
        call_id = as_text(part.get("call_id") or part.get("tool_use_id") or "")
        yield ToolResult(id=call_id, result=_result(part.get("output", part.get("content"))))
    elif role == "user" and (image := _image(part)):
        yield UserInput(image=image)
    elif not kind:
        record.refuse("This needs text, or a part with a “type”.", place)
    elif kind not in _THOUGHTS:
        record.warnings.append(f"Parts of the type {quoted(kind, 40)} cannot be stored, so they are left out.")


def _call(call: JsonObject, place: str, record: Record) -> Iterator[ToolCall]:
    function = _object(call.get("function")) or call
    written = next((function[key] for key in ("arguments", "input", "args", "parameters") if key in function), None)
    args, name = unpacked(written) or {}, function.get("name")
    strays = function.keys() - _LABELS - {"call_id", "index"} if written is None else set()
    if not isinstance(name, str) or not name.strip():
        record.refuse("This tool call has no name. Add the function's name.", place)
    elif stray := next((key for key in sorted(strays) if function[key]), None):
        record.refuse(f"There is no key {quoted(stray)} in a tool call. Did you mean arguments?", place)
    else:
        if not isinstance(args, dict):  # a model's broken call is just what a team wants to find
            record.warnings.append("A tool call's arguments are not a JSON object, so they are kept as “arguments”.")
            args = {"arguments": args}
        yield ToolCall(id=as_text(call.get("call_id") or call.get("id") or ""), name=name, args=args)


def _result(content: Json) -> Json:
    parts = [_object(part) for part in _list(content)]
    if parts and all(part.get("type") == "text" for part in parts):
        content = "\n".join(as_text(part.get("text", "")) for part in parts)
    return unpacked(content)


def _image(part: JsonObject) -> Image | None:
    """Only one that the log holds: an address is never fetched."""
    source, url = _object(part.get("source")), part.get("image_url")
    url = (
        f"data:{source.get('media_type')};base64,{source['data']}" if "data" in source else _object(url).get("url", url)
    )
    found = _DATA_URL.fullmatch(url) if isinstance(url, str) else None
    return Image(mime_type=found[1], data=found[2]) if found else None


def _list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def _object(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}

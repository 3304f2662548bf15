"""The messages in a span's attributes, in each of the ways that instrumentations write them."""

import re
from collections.abc import Iterator

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.schema.conversation import HistoryItem, Image, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.logs.record import unpacked

ADK = "gcp.vertex.agent."
_ADK_QUOTES = re.compile(r"For context:(\Z| below is a transcript)")  # another agent's work, in the user's role
_NUMBERED = re.compile(r"gen_ai\.(prompt|completion)\.([0-9]{1,6})\.(?:tool_calls\.([0-9]{1,6})\.)?(\w+)")
_ATTACHMENTS = {"blob", "binary", "uri", "file", "file_data", "image-url", "audio-url", "video-url", "document-url"}


class BrokenMessagesError(Exception):
    """Its argument is the attribute's name."""


def messages_of(attributes: JsonObject) -> tuple[list[HistoryItem], list[HistoryItem]]:
    """What a model or an agent was given, and what it answered. An empty `Message` is another agent's work."""
    if "gen_ai.input.messages" in attributes or "gen_ai.output.messages" in attributes:
        given, answered = (_listed(attributes, f"gen_ai.{side}.messages") for side in ("input", "output"))
    elif f"{ADK}llm_request" in attributes:
        request, response = (_object(_parsed(attributes, f"{ADK}llm_{side}")) for side in ("request", "response"))
        given = [_from_gemini(content) for content in _objects(request.get("contents"))]
        answered = [_from_gemini(_object(response.get("content")))]
    else:
        given, answered = _numbered(attributes, "prompt"), _numbered(attributes, "completion")
    # Several answers that each end are alternatives, of which an application uses the first.
    if len(answered) > 1 and "gen_ai.request.choice.count" in attributes:
        answered = answered[:1]
    return (
        [item for message in given for item in _items(message, as_text(message.get("role")).lower())],
        [item for message in answered for item in _items(message, "assistant")],
    )


def arguments_of(value: Json) -> JsonObject:
    args = unpacked(value) or {}
    return args if isinstance(args, dict) else {"arguments": args}


def _parsed(attributes: JsonObject, name: str) -> Json:
    value = attributes.get(name)
    try:
        return parse_json(value) if isinstance(value, str) else value
    except ValueError:
        raise BrokenMessagesError(name) from None


def _listed(attributes: JsonObject, name: str) -> list[JsonObject]:
    messages = _parsed(attributes, name) or []
    if not isinstance(messages, list) or len(found := _objects([*map(unpacked, messages)])) < len(messages):
        raise BrokenMessagesError(name)
    return found


def _from_gemini(content: JsonObject) -> JsonObject:
    parts: list[Json] = []
    for part in _objects(content.get("parts")):
        if call := _object(part.get("function_call")):
            parts.append(call | {"type": "tool_call", "arguments": call.get("args")})
        elif response := _object(part.get("function_response")):
            parts.append(response | {"type": "tool_call_response"})
        elif not part.get("thought"):
            parts.append({"type": "text", "content": part.get("text")})
    return {"role": content.get("role"), "parts": parts}


def _numbered(attributes: JsonObject, side: str) -> list[JsonObject]:
    """OpenLLMetry's `gen_ai.prompt.0.content`."""
    fields: dict[int, dict[int, JsonObject]] = {}  # by message, then by tool call; -1 is the message itself
    for name, value in attributes.items():
        if (match := _NUMBERED.fullmatch(name)) and match[1] == side:
            fields.setdefault(int(match[2]), {-1: {}}).setdefault(int(match[3] or -1), {})[match[4]] = value
    messages: list[JsonObject] = []
    for number in sorted(fields):
        own, *calls = (fields[number][index] for index in sorted(fields[number]))
        messages.append(own | {"parts": [*_plain_parts(own), *(call | {"type": "tool_call"} for call in calls)]})
    return messages


def _plain_parts(message: JsonObject) -> list[Json]:
    """Of a message with a `content` where the conventions have `parts`."""
    content = message.get("content")
    if message.get("role") == "tool":
        return [{"type": "tool_call_response", "id": message.get("tool_call_id"), "response": content}]
    parts = unpacked(content)
    is_typed = isinstance(parts, list) and parts and all("type" in _object(part) for part in parts)
    return parts if is_typed and isinstance(parts, list) else [{"type": "text", "content": content}]


def _items(message: JsonObject, role: str) -> Iterator[HistoryItem]:
    if role in {"system", "developer"}:
        return
    parts = _objects(message["parts"] if "parts" in message else _plain_parts(message))
    if role == "user" and parts and _ADK_QUOTES.match(_text(parts[0])):
        yield Message(text="")
        return
    for part in parts:
        kind, call_id = as_text(part.get("type")), as_text(part.get("id") or "")
        if kind == "tool_call" and part.get("name"):
            yield ToolCall(id=call_id, name=as_text(part["name"]), args=arguments_of(part.get("arguments")))
        elif kind == "tool_call_response":  # Pydantic AI calls it a result, and gives it the user's role
            yield ToolResult(id=call_id, result=unpacked(part.get("response", part.get("result"))))
        elif kind in {"text", "refusal"} and _text(part).strip() and "kind" not in part and role != "tool":
            yield UserInput(text=_text(part)) if role in {"user", "human"} else Message(text=_text(part))
        elif kind in _ATTACHMENTS and role == "user":
            yield _attachment(part)


def _text(part: JsonObject) -> str:
    text = part.get("content", part.get("text"))
    return "" if text is None else as_text(text)


def _attachment(part: JsonObject) -> UserInput:
    """Only an image that the span holds is kept: an address is never fetched."""
    mime_type, data = as_text(part.get("mime_type") or part.get("media_type") or ""), _text(part) or part.get("data")
    if re.fullmatch(r"image/[\w.+-]+", mime_type) and isinstance(data, str) and re.fullmatch(r"[\w+/=]+", data):
        return UserInput(image=Image(mime_type=mime_type, data=data))
    return UserInput(text=f"[{as_text(part.get('modality') or mime_type or 'file')}]")


def _objects(value: Json) -> list[JsonObject]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def _object(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}

"""The bodies of Chat Completions requests and replies."""

from collections.abc import Sequence
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.http.outbound import Reply
from evalconsole.engine.llm.base import (
    ChatMessage,
    Completion,
    ModelCall,
    OutputSchema,
    ToolMessage,
    Usage,
    UserMessage,
)
from evalconsole.engine.llm.server import FILTERED_ANSWER, ModelServer
from evalconsole.engine.llm.text import json_object, without_reasoning
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.matchers import as_text

_FILTERED = {"content_filter", "refusal", "safety", "prohibited_content", "recitation"}


def request_body(
    model: str,
    system: str,
    messages: Sequence[ChatMessage],
    tools: Sequence[Tool],
    output: OutputSchema | None,
    *,
    needs_reasoning: bool,
) -> JsonObject:
    """With `needs_reasoning`, a message that the model did not write, or wrote without thinking, gets an empty one."""
    opening: list[Json] = [{"role": "system", "content": system}] if system else []
    body: JsonObject = {
        "model": model,
        "messages": opening + [_message(message, needs_reasoning) for message in messages],
    }
    if tools:
        declared = {"name", "description", "parameters"}
        body["tools"] = [{"type": "function", "function": tool.model_dump(include=declared)} for tool in tools]
    if output:
        schema: JsonObject = {"name": output.name, "schema": output.schema, "strict": True}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    return body


def _message(message: ChatMessage, needs_reasoning: bool) -> Json:
    if isinstance(message, UserMessage):
        return {"role": "user", "content": _with_images(message) if message.images else message.text}
    if isinstance(message, ToolMessage):
        return {"role": "tool", "tool_call_id": message.call_id, "content": as_text(message.result)}
    sent: JsonObject = {"role": "assistant", "content": message.text}
    if message.calls:
        sent |= {"content": message.text or None, "tool_calls": [_call(call) for call in message.calls]}
    if needs_reasoning or message.reasoning is not None:
        sent["reasoning_content"] = message.reasoning or ""
    return sent


def _with_images(message: UserMessage) -> Json:
    parts: list[Json] = [{"type": "text", "text": message.text}] if message.text else []
    urls = [f"data:{image.mime_type};base64,{image.data}" for image in message.images]
    return parts + [{"type": "image_url", "image_url": {"url": url}} for url in urls]


def _call(call: ModelCall) -> Json:
    sent: JsonObject = {
        "id": call.id,
        "type": "function",
        "function": {"name": call.name, "arguments": show(call.args)},
    }
    return sent if call.provider_data is None else sent | {"extra_content": call.provider_data}


class _Function(BaseModel):
    name: str
    arguments: Json = None


class _Call(BaseModel):
    id: str | int | None = None
    function: _Function
    extra_content: Json = None


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    tool_calls: list[_Call] | None = None
    refusal: str | None = None
    reasoning_content: Json = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content if part.type == "text")
        return self.content or ""


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Body(BaseModel):
    choices: list[_Choice] | None = None


def usage_in(reply: Reply) -> Usage:
    try:
        usage = _Usage.model_validate(reply.value.get("usage") if isinstance(reply.value, dict) else None)
    except ValidationError:
        return Usage()
    return Usage(usage.prompt_tokens or 0, usage.completion_tokens or 0)


def read_completion(reply: Reply, server: ModelServer) -> Completion | None:
    """`None` for a reply without choices."""
    endpoint = server.endpoint
    try:
        body = _Body.model_validate(reply.value)
    except ValidationError:
        raise endpoint.fault(f"sent a reply that is no chat completion.{endpoint.quote(show(reply.value))}") from None
    if not body.choices:
        return None
    message, used = body.choices[0].message or _Message(), usage_in(reply)
    server.record(used)
    finish_reason = (body.choices[0].finish_reason or "").lower()
    if finish_reason == "length":
        raise server.cut_off("Raise that limit on its server.")
    filtered = FILTERED_ANSWER if finish_reason in _FILTERED else None
    return Completion(
        text=without_reasoning(message.text),
        calls=[_model_call(call) for call in message.tool_calls or []],
        refusal=message.refusal or filtered,
        usage=used,
        seconds=reply.seconds,
        reasoning=message.reasoning_content if isinstance(message.reasoning_content, str) else None,
    )


def _model_call(call: _Call) -> ModelCall:
    written = as_text(call.function.arguments or {})
    args = json_object(written)
    return ModelCall(
        id=str(call.id or uuid4().hex[:9]),
        name=call.function.name,
        args=args or {},
        broken_args=written if args is None else None,
        provider_data=call.extra_content,
    )

"""Between the console's messages and pydantic-ai's."""

import base64
from collections.abc import Sequence
from dataclasses import replace

from pydantic_ai import messages as library
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.tools import ToolDefinition

from evalconsole.engine.common.base import Json
from evalconsole.engine.llm.base import AssistantMessage, ChatMessage, ModelCall, OutputSchema, UserMessage
from evalconsole.engine.llm.text import json_object
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.matchers import as_text
from evalconsole.engine.schema.model_config import Provider


def parameters_for(model: Model, tools: Sequence[Tool], output: OutputSchema | None) -> ModelRequestParameters:
    """Tools are never strict, since that would rewrite the schemas that are under test."""
    declared = [
        ToolDefinition(
            name=tool.name, description=tool.description, parameters_json_schema=tool.parameters, strict=False
        )
        for tool in tools
    ]
    if output is None or not model.profile.get("supports_json_schema_output"):
        return ModelRequestParameters(function_tools=declared)
    shape = OutputObjectDefinition(json_schema=output.schema, name=output.name, strict=True)
    return ModelRequestParameters(function_tools=declared, output_mode="native", output_object=shape)


def history_for(provider: Provider, system: str, messages: Sequence[ChatMessage]) -> list[library.ModelMessage]:
    history: list[library.ModelMessage] = []
    names: dict[str, str] = {}
    waiting: list[library.ModelRequestPart] = [library.SystemPromptPart(system)] if system else []
    for message in messages:
        if isinstance(message, AssistantMessage):
            names |= {call.id: call.name for call in message.calls}
            history += [library.ModelRequest(waiting), _response(message)] if waiting else [_response(message)]
            waiting = []
        elif isinstance(message, UserMessage):
            waiting.append(_prompt(message))
        else:
            result = _result(provider, message.result)
            waiting.append(library.ToolReturnPart(names[message.call_id], result, message.call_id))
    return [*history, library.ModelRequest(waiting)] if waiting else history


def _result(provider: Provider, result: Json) -> Json:
    """Ready to send, since the library takes a list for so many parts of a result, and `[]` or `null` for none."""
    if provider in {Provider.GEMINI, Provider.VERTEX}:
        return result if isinstance(result, dict) else {"output": result}
    text = as_text(result)
    return text if text.strip() else []  # Anthropic takes a result without parts, but no blank part


def _prompt(message: UserMessage) -> library.UserPromptPart:
    """Images go as bytes: the library would fetch an address itself."""
    images = [library.BinaryContent(base64.b64decode(each.data), media_type=each.mime_type) for each in message.images]
    return library.UserPromptPart([*filter(None, [message.text]), *images] if images else message.text)


def _response(message: AssistantMessage) -> library.ModelResponse:
    original = _original(message)
    if original and len(original.tool_calls) == len(message.calls):
        calls = iter(message.calls)  # by position, as the caller may have mended ids and names
        parts = [_as_mended(p, next(calls)) if isinstance(p, library.ToolCallPart) else p for p in original.parts]
        return replace(original, parts=parts)
    text = [library.TextPart(message.text)] if message.text else []
    return library.ModelResponse([*text, *(library.ToolCallPart(c.name, c.args, c.id) for c in message.calls)])


def _as_mended(part: library.ToolCallPart, call: ModelCall) -> library.ToolCallPart:
    return replace(part, tool_name=call.name, args=call.args, tool_call_id=call.id)


def _original(message: AssistantMessage) -> library.ModelResponse | None:
    """The reply as the provider sent it, with the signed reasoning that it wants back beside its calls."""
    kept = message.calls[0].provider_data if message.calls else None
    if not isinstance(kept, list):
        return None
    [response] = library.ModelMessagesTypeAdapter.validate_python(kept)
    return response if isinstance(response, library.ModelResponse) else None


def calls_in(response: library.ModelResponse) -> list[ModelCall]:
    if not response.tool_calls:
        return []
    kept: Json = library.ModelMessagesTypeAdapter.dump_python([response], mode="json")
    return [_call(part, kept) for part in response.tool_calls]


def _call(part: library.ToolCallPart, kept: Json) -> ModelCall:
    written = as_text(part.args or {})
    args = json_object(written)
    return ModelCall(part.tool_call_id, part.tool_name, args or {}, written if args is None else None, kept)

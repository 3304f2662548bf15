"""Turns the console's inputs and history into those of `runSession`."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors.cx_agent_studio.reply import MADE_UP_ID
from evalconsole.engine.connectors.google.client_tools import open_calls
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Message, ToolCall, ToolResult, UserInput


def session_input(user_input: UserInput) -> JsonObject:
    if user_input.event is not None:
        return {"event": {"event": user_input.event}}
    if image := user_input.image:
        return {"image": {"mimeType": image.mime_type, "data": image.data}}
    return {"text": user_input.text} if user_input.dtmf is None else {"dtmf": user_input.dtmf}


def tool_response(call: ToolCall, resource: str, result: Json) -> JsonObject:
    return _about(call, resource) | {"response": result if isinstance(result, dict) else {"output": result}}


def contexts(history: Sequence[HistoryItem], tools: Mapping[str, str], agents: Mapping[str, str]) -> list[Json]:
    """`tools` and `agents` give the resource for each name. A hand-off to anyone else has no form here."""
    calls = {item.id: item for item in history if isinstance(item, ToolCall)}
    chunks: list[tuple[str, Json]] = []
    for position, item in enumerate(history):
        if isinstance(item, UserInput):
            chunks.append(("user", _user_chunk(item, history[:position], tools)))
        elif isinstance(item, Message):
            chunks.append(("agent", {"text": item.text}))
        elif isinstance(item, ToolCall):
            chunks.append(("agent", {"toolCall": _about(item, tools[item.name]) | {"args": item.args}}))
        elif isinstance(item, ToolResult) and (call := calls.get(item.id)):
            chunks.append(("agent", {"toolResponse": tool_response(call, tools[call.name], item.result)}))
        elif isinstance(item, Handoff) and item.target in agents:
            chunks.append(("agent", {"agentTransfer": {"targetAgent": agents[item.target]}}))
    return [{"role": role, "chunks": [chunk for _, chunk in run]} for role, run in groupby(chunks, lambda one: one[0])]


def _user_chunk(user_input: UserInput, earlier: Sequence[HistoryItem], tools: Mapping[str, str]) -> Json:
    """A chunk cannot be an event or key presses, so those go as text."""
    if answer := user_input.tool_result:
        for call in open_calls(earlier):
            if call.name == answer.name:
                return {"toolResponse": tool_response(call, tools[call.name], answer.result)}
        message = f"An earlier turn sends a result of the tool “{answer.name}”, but no call of it is expected before."
        raise FaultError(Party.TEST, message)
    if user_input.event is not None:
        return {"text": f"<event>{user_input.event}</event>"}
    return session_input(user_input) if user_input.dtmf is None else {"text": user_input.dtmf}


def _about(call: ToolCall, resource: str) -> JsonObject:
    parent, _, tool_id = resource.rpartition("/tools/")
    its_id: JsonObject = {} if call.id.startswith(MADE_UP_ID) else {"id": call.id}
    if "/toolsets/" in parent:
        return its_id | {"toolsetTool": {"toolset": parent, "toolId": tool_id}}
    return its_id | {"tool": resource}

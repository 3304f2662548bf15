"""Turns the console's inputs and history into ADK's contents and events."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import listed
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.adk.wire import TRANSFER, AppInfo
from evalconsole.engine.schema.conversation import HUMAN, Handoff, HistoryItem, Message, ToolCall, ToolResult, UserInput


def as_response(result: Json) -> JsonObject:
    """ADK wraps whatever a tool returns that is not an object."""
    return result if isinstance(result, dict) else {"result": result}


def user_content(user_input: UserInput, earlier: Sequence[HistoryItem], event_text: str | None) -> JsonObject:
    part: JsonObject
    if image := user_input.image:
        part = {"inlineData": {"mimeType": image.mime_type, "data": image.data}}
    elif answer := user_input.tool_result:
        calls = [item for item in earlier if isinstance(item, ToolCall) and item.name == answer.name]
        if not calls:
            message = f"A result of the tool “{answer.name}” was to be sent, but the agent has not called that tool."
            raise FaultError(Party.TEST, message)
        part = _response_part(calls[-1], answer.result)
    else:
        part = {"text": remote.spoken(user_input, event_text)}
    return {"role": "user", "parts": [part]}


@dataclass(frozen=True)
class Cast:
    """ADK shows a model the events of an unknown author as somebody else's words, so every author must be real."""

    info: AppInfo
    main_agent: str

    def agent(self, name: str) -> str:
        names = [self.info.root_agent_name, *self.info.agents]
        if name in names:
            return name
        if name == self.main_agent:
            return self.info.root_agent_name
        raise FaultError(
            Party.TEST,
            f"The test case names the agent “{name}”, but the ADK app has only {listed(names, most=20)}. "
            "Correct the name in the test case.",
        )

    def speaker(self, name: str) -> str:
        """In an app of one agent, any name can only mean that one."""
        is_alone = self.info.agents.keys() <= {self.info.root_agent_name}
        return self.info.root_agent_name if is_alone else self.agent(name)


def seed_events(history: Sequence[HistoryItem], start: str | None, cast: Cast, event_text: str | None) -> list[Json]:
    """None has `actions`, which ADK refuses. The last author answers, so a hand-off ends with its target's event."""
    events: list[Json] = []
    active = cast.agent(start) if start else cast.info.root_agent_name
    invocation = 0

    def add(author: str, content: Json) -> None:
        events.append({"author": author, "invocationId": f"golden-{invocation}", "content": content})

    def add_call(call: ToolCall, result: ToolResult | None) -> None:
        add(active, {"role": "model", "parts": [{"functionCall": call.model_dump(include={"id", "name", "args"})}]})
        if result:
            add(active, {"role": "user", "parts": [_response_part(call, result.result)]})

    if start:
        add(active, None)
    for position, item in enumerate(history):
        later = history[position + 1 :]
        if isinstance(item, UserInput):
            invocation += item.tool_result is None
            add("user", user_content(item, history[:position], event_text))
        elif isinstance(item, Message | ToolCall):
            named = _next_speaker(history[position:])
            active = cast.speaker(named) if named else active
            if isinstance(item, ToolCall):
                add_call(item, next((one for one in later if isinstance(one, ToolResult) and one.id == item.id), None))
            else:
                add(active, {"role": "model", "parts": [{"text": item.text}]})
        elif isinstance(item, Handoff) and item.target != HUMAN:
            target = cast.agent(item.target)
            add_call(ToolCall(id=f"transfer{position}", name=TRANSFER, args={"agent_name": target}), ToolResult())
            active = target
            add(active, None)
    return events


def _next_speaker(items: Sequence[HistoryItem]) -> str | None:
    """Calls name no agent: they are by whoever speaks next, unless a hand-off or the user comes between."""
    first = next((item for item in items if not isinstance(item, ToolCall | ToolResult)), None)
    return first.agent if isinstance(first, Message) else None


def _response_part(call: ToolCall, result: Json) -> JsonObject:
    return {"functionResponse": {"id": call.id, "name": call.name, "response": as_response(result)}}

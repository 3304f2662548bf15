"""Makes a turn of the events of one run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.adk.wire import PRIVATE_STATE, TRANSFER, Event
from evalconsole.engine.http.outbound import Endpoint
from evalconsole.engine.llm.server import FILTERED_ANSWER
from evalconsole.engine.schema.conversation import Handoff, Message, Step, ToolCall, ToolResult

# Error codes that are the agent's behaviour, and no failure of the connection.
_FILTERED = {"SAFETY", "PROHIBITED_CONTENT", "RECITATION", "BLOCKLIST", "SPII"}
_SILENT = {"MODEL_RETURNED_NO_CONTENT"}


@dataclass(frozen=True)
class Run:
    events: list[Event]
    steps: list[Step]
    state: JsonObject
    latency: float


def read_run(sent: remote.Stream, endpoint: Endpoint) -> Run:
    events = [remote.read(Event, event.data, endpoint, "an ADK event") for event in sent.events]
    _raise_reported(events, endpoint)
    if sent.is_mid_event or not _is_complete(events):
        raise remote.cut_short(endpoint, sent, "the end of its turn")
    if not all(event.author for event in events):
        raise endpoint.fault(f"sent something that is not an ADK event.{endpoint.quote(sent.response.text)}")
    final = [event for event in events if not event.partial]  # each repeats all of its partial ones
    deltas = (item for event in final for item in event.actions.state_delta.items())
    speaking = (
        arrival.seconds
        for event, arrival in zip(events, sent.events, strict=True)
        if any(part.visible_text.strip() for part in event.content.parts)
    )
    return Run(
        events=events,
        steps=remote.within_limit([step for event in final for step in _steps(event)], endpoint),
        state={name: value for name, value in deltas if not name.startswith(PRIVATE_STATE)},
        latency=next(speaking, sent.response.seconds),
    )


def _raise_reported(events: Sequence[Event], endpoint: Endpoint) -> None:
    for position, event in enumerate(events):
        if event.error:
            raise remote.reported(endpoint, event.error)
        if event.error_code and event.error_code not in _FILTERED | _SILENT:
            later = events[position + 1 :]
            if not any(one.author == event.author and one.content.parts for one in later):  # unless it tried again
                raise remote.reported(endpoint, ": ".join(filter(None, [event.error_code, event.error_message])))


def _is_complete(events: Sequence[Event]) -> bool:
    """ADK sends no closing event, so this goes by whether the last one with content can end a turn."""
    last = next((event for event in reversed(events) if event.content.parts or event.error_code), None)
    if last is None:
        return bool(events)
    if last.partial:
        return False
    actions, parts = last.actions, last.content.parts
    if any(part.function_call for part in parts):
        return bool(last.long_running_tool_ids)
    if any(part.function_response for part in parts):
        waits = actions.requested_auth_configs or actions.requested_tool_confirmations
        return bool(waits or actions.skip_summarization or actions.escalate or last is not events[-1])
    return True


def _steps(event: Event) -> Iterator[Step]:
    text = "".join(part.visible_text for part in event.content.parts)
    if text.strip():
        yield Message(text=text, agent=event.author)
    if event.error_code in _FILTERED:
        yield Message(text=FILTERED_ANSWER, agent=event.author)
    for part in event.content.parts:
        if (call := part.function_call) and call.name != TRANSFER:
            yield ToolCall(id=call.id, name=call.name, args=call.args)
        elif (answer := part.function_response) and answer.name != TRANSFER:
            faked = answer.id in event.custom_metadata.evalconsole.faked
            yield ToolResult(id=answer.id, result=answer.response, faked=faked)
    if event.actions.transfer_to_agent:
        yield Handoff(target=event.actions.transfer_to_agent)

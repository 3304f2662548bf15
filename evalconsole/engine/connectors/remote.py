"""What the connectors for agents that run elsewhere do alike."""

import codecs
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar
from urllib.parse import urlsplit
from uuid import uuid4

from pydantic import BaseModel, SecretStr, ValidationError

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.common.values import parse_json, show
from evalconsole.engine.http.outbound import Endpoint, Outbound, Response
from evalconsole.engine.http.rate_limits import quota_is_exhausted
from evalconsole.engine.http.sse import Event, EventReader
from evalconsole.engine.schema.connectors.templates import fill_json
from evalconsole.engine.schema.conversation import Step, UserInput
from evalconsole.engine.schema.matchers import as_text

Shape = TypeVar("Shape", bound=BaseModel)


def agent_endpoint(url: str, headers: Mapping[str, SecretStr], timeout: float) -> Endpoint:
    plain = {name: value.get_secret_value() for name, value in headers.items()}
    return Endpoint(url, "The agent", Party.CONNECTION, timeout, plain, [*plain.values()], limited_as=url)


def below(endpoint: Endpoint, path: str) -> Endpoint:
    parts = urlsplit(endpoint.url)
    return replace(endpoint, url=parts._replace(path=parts.path.rstrip("/") + path).geturl())


def new_id() -> str:
    return f"evalconsole-{uuid4().hex}"


@dataclass(frozen=True)
class Stream:
    events: list[Event]
    is_mid_event: bool
    response: Response


async def stream(
    http: Outbound, endpoint: Endpoint, payload: Json, is_last: Callable[[Event], bool] = lambda _: False
) -> Stream:
    """POST, and read server-sent events to the end of the reply. Whether they are complete is the caller's to say."""
    reader = EventReader()

    def listen(piece: bytes, seconds: float) -> bool:
        return any(map(is_last, reader.feed(piece, seconds)))

    headers = {name: value for name, value in endpoint.headers.items() if name.lower() != "accept"}
    asking = replace(endpoint, headers=headers | {"Accept": "text/event-stream"})
    response = await http.insist(asking, "POST", json.dumps(payload).encode(), listen)
    if failure := next((event for event in reader.events if event.name == "error"), None):
        raise reported(endpoint, failure.data)
    known = len(reader.events)
    # Some servers send no blank line after their closing event.
    if reader.is_mid_event and not any(map(is_last, reader.feed(b"\n\n", response.seconds))):
        return Stream(reader.events[:known], True, response)
    return Stream(reader.events, False, response)


def read(shape: type[Shape], data: str | bytes, endpoint: Endpoint, what: str) -> Shape:
    try:
        return shape.model_validate(parse_json(data.removeprefix(codecs.BOM_UTF8) if isinstance(data, bytes) else data))
    except ValueError as error:
        said = data if isinstance(data, str) else data.decode(errors="replace")
        place = ".".join(map(str, error.errors()[0]["loc"])) if isinstance(error, ValidationError) else ""
        at = f" (see “{endpoint.mask(place)[:100]}”)" if place else ""
        raise endpoint.fault(f"sent something that is not {what}{at}.{endpoint.quote(said)}") from None


def reported(endpoint: Endpoint, error: Json) -> FaultError | BlockedError:
    """A failure under HTTP 200. The turn has reached the agent, so even a rate limit is not waited out."""
    said = as_text(error)
    if quota_is_exhausted(200, said.replace("'", '"')):  # Python servers quote their provider's JSON as a dict
        return endpoint.out_of_quota(said)
    return endpoint.fault(f"reported an error.{endpoint.quote(said)}")


def cut_short(endpoint: Endpoint, sent: Stream, lacking: str) -> FaultError:
    if not sent.events and not sent.is_mid_event:
        return endpoint.fault(f"sent no events where a stream was expected.{endpoint.quote(sent.response.text)}")
    return endpoint.fault(f"stopped its stream before {lacking}, so its answer is not complete.")


def within_limit(steps: list[Step], endpoint: Endpoint) -> list[Step]:
    if len(steps) > limits.STEPS_PER_REPLY:
        raise endpoint.fault(f"sent {len(steps):,} steps in one turn, over the limit of {limits.STEPS_PER_REPLY:,}.")
    return steps


def spoken(user_input: UserInput, event_text: str | None) -> str:
    """A text, or the text that stands for an event."""
    if user_input.event is not None and event_text:
        return as_text(fill_json(event_text, {"event": user_input.event}))
    if user_input.text is None:
        raise FaultError(Party.TEST, f"This agent's connector cannot send an input of the kind “{user_input.kind}”.")
    return user_input.text


def decoded(value: Json) -> Json:
    """Some protocols carry JSON inside a string."""
    try:
        return parse_json(value) if isinstance(value, str) else value
    except ValueError:
        return value


def arguments(value: Json, tool: str, endpoint: Endpoint) -> JsonObject:
    args = {} if value is None or value == "" else decoded(value)
    if not isinstance(args, dict):
        said = endpoint.quote(show(value))
        raise endpoint.fault(f"reported a call of “{tool}” with arguments that are not a JSON object.{said}")
    return args


def lost_conversation() -> FaultError:
    return FaultError(
        Party.CONNECTION,
        "This conversation cannot be continued: the agent no longer has it, or its connection was changed. "
        "Start a new one.",
    )

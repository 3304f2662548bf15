import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from uuid import uuid4

from pydantic import ValidationError

from evalconsole.engine.common.base import Json, JsonObject, Model
from evalconsole.engine.common.values import changed, show
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.base import Session, SessionStart, ToolFake, config_of
from evalconsole.engine.connectors.mapped.reply import read_response
from evalconsole.engine.http.outbound import Endpoint, Outbound, Reply, json_of
from evalconsole.engine.schema.connectors.mapped import HttpConfig
from evalconsole.engine.schema.connectors.templates import VARIABLE, fill_json, fill_url
from evalconsole.engine.schema.conversation import HistoryItem, Message, Turn, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup


class _Ids(Model):
    conversation_id: str | int | None  # `None` until the agent has named one
    user_id: str


class MappedConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        config = config_of(setup, HttpConfig)
        self._config, self._http, self._timeout = config, http, setup.agent.timeout

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        yield _open(self._config, self._http, self._timeout, opening)


async def sample_response(
    config: HttpConfig, http: Outbound, *, text: str = "Hello", variables: JsonObject | None = None, seconds: float = 60
) -> Json:
    """The response to the first message of a new conversation, less secrets. The paths are not used."""
    session = _open(config, http, seconds, SessionStart())
    return _masked((await session.ask(UserInput(text=text), variables or {})).value, session.endpoint)


def _masked(value: Json, endpoint: Endpoint) -> Json:
    if isinstance(value, dict):
        return {endpoint.mask(key): _masked(child, endpoint) for key, child in value.items()}
    if isinstance(value, list):
        return [_masked(child, endpoint) for child in value]
    return endpoint.mask(value) if isinstance(value, str) else value


def _open(config: HttpConfig, http: Outbound, timeout: float, opening: SessionStart) -> "_Session":
    ids = _Ids(conversation_id=None if config.conversation_id_path else str(uuid4()), user_id=remote.new_id())
    if opening.resume:
        try:
            ids = _Ids.model_validate_json(opening.resume)
        except ValidationError:
            raise remote.lost_conversation() from None
    return _Session(config, remote.agent_endpoint(config.url, config.headers, timeout), http, ids, [*opening.history])


@dataclass
class _Session:
    config: HttpConfig
    endpoint: Endpoint
    http: Outbound
    ids: _Ids
    history: list[HistoryItem]

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        reply = await self.ask(user_input, variables)
        reading = read_response(self.config, reply.value)
        if reading.conversation_id not in {None, ""}:
            self.ids.conversation_id = reading.conversation_id
        if self.ids.conversation_id is None and not reading.ended:
            raise self.endpoint.fault(
                f"sent no conversation id at “{self.config.conversation_id_path}”, so the next turn could not continue "
                f"this one. Correct that path, or clear it.{self.endpoint.quote(show(reply.value))}"
            )
        self.history += [user_input, *reading.steps]
        return Turn(
            inputs=[user_input],
            variables=variables,
            steps=reading.steps,
            variable_changes=changed(variables, reading.variables),
            ended=reading.ended,
            latency=reply.seconds,
            session=self.ids.model_dump_json(),
        )

    async def ask(self, user_input: UserInput, variables: JsonObject) -> Reply:
        earlier = [message for item in self.history for message in self._as_messages(item)]
        values: JsonObject = {
            **self.ids.model_dump(exclude_none=True),
            **self._said(user_input),
            **{VARIABLE + name: value for name, value in variables.items()},
            "request_id": str(uuid4()),
            "variables": variables,
            "history": earlier,
            "messages": earlier + self._as_messages(user_input),
        }
        endpoint = replace(self.endpoint, url=fill_url(self.config.url, values))
        body = None if self.config.body is None else json.dumps(fill_json(self.config.body, values)).encode()
        response = await self.http.insist(endpoint, self.config.method, body)
        return Reply(json_of(endpoint, response.body), response.seconds)

    def _said(self, user_input: UserInput) -> JsonObject:
        said: JsonObject = user_input.model_dump(include={"event", "dtmf"}, exclude_none=True)
        if not said or ("event" in said and self.config.event_text):
            said["text"] = remote.spoken(user_input, self.config.event_text)
        return said

    def _as_messages(self, item: HistoryItem) -> list[Json]:
        if isinstance(item, UserInput):
            said = self._said(item)
            return [{"role": "user", "content": said["text"]} if "text" in said else {"role": "user", **said}]
        return [{"role": "assistant", "content": item.text}] if isinstance(item, Message) else []

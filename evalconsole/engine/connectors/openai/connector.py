"""A finished agent behind Chat Completions. It runs its own tools, so only its text is seen."""

import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import SecretStr

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.base import Session, SessionStart, ToolFake, config_of
from evalconsole.engine.connectors.openai.reply import Chunk, answer_in
from evalconsole.engine.http.outbound import Endpoint, Outbound, Response, StatusError
from evalconsole.engine.http.sse import Event
from evalconsole.engine.llm.server import FILTERED_REQUEST, is_filtered
from evalconsole.engine.schema.connectors.protocols import OpenAiConfig
from evalconsole.engine.schema.conversation import HistoryItem, Message, Step, Turn, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup

_PATH = "/chat/completions"
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key not valid")  # Gemini says so with HTTP 400


class OpenAiConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        config = config_of(setup, OpenAiConfig)
        base = urlsplit(config.url)
        url = base._replace(path=base.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()
        headers = dict(config.headers)
        if config.key:
            headers = {name: value for name, value in headers.items() if name.lower() != "authorization"}
            headers["Authorization"] = SecretStr(f"Bearer {config.key.get_secret_value()}")
        self._config, self._http = config, http
        self._endpoint = remote.agent_endpoint(url, headers, setup.agent.timeout)

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        yield _Session(self._config, self._endpoint, self._http, opening.resume or remote.new_id(), [*opening.history])


@dataclass
class _Session:
    config: OpenAiConfig
    endpoint: Endpoint
    http: Outbound
    user: str
    history: list[HistoryItem]

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        messages = self._messages([*self.history, user_input])
        body: JsonObject = {"model": self.config.model, "messages": messages, "user": self.user}
        latency = None
        try:
            text, latency = answer_in(await self._chunks(body), self.endpoint)
        except StatusError as error:
            if error.status == 400 and _BAD_KEY.search(error.body):
                raise self.endpoint.refused(error.status, error.body) from None
            if not is_filtered(error):
                raise
            text = FILTERED_REQUEST
        steps: list[Step] = [Message(text=text)] if text else []
        self.history += [user_input, *steps]
        return Turn(inputs=[user_input], variables=variables, steps=steps, latency=latency, session=self.user)

    async def _chunks(self, body: JsonObject) -> list[tuple[Chunk, float]]:
        if not self.config.stream:
            return self._whole(await self.http.insist(self.endpoint, "POST", json.dumps(body).encode()))
        sent = await remote.stream(self.http, self.endpoint, body | {"stream": True}, _is_done)
        if not sent.events and sent.response.body.lstrip().startswith(b"{"):  # an error, or a server that never streams
            return self._whole(sent.response)
        chunks = [(self._read(event.data), event.seconds) for event in sent.events if not _is_done(event)]
        if not any(map(_is_done, sent.events)):
            raise remote.cut_short(self.endpoint, sent, "the closing “[DONE]”")
        return chunks

    def _whole(self, response: Response) -> list[tuple[Chunk, float]]:
        return [(self._read(response.body), response.seconds)]

    def _read(self, data: str | bytes) -> Chunk:
        chunk = remote.read(Chunk, data, self.endpoint, "a chat completion")
        if chunk.error:
            raise remote.reported(self.endpoint, chunk.error)
        return chunk

    def _messages(self, items: list[HistoryItem]) -> Json:
        """The agent's tools are its own business. Its messages in a row are joined, since roles must alternate."""
        messages: list[JsonObject] = []
        for item in items:
            if isinstance(item, UserInput):
                messages.append({"role": "user", "content": self._content(item)})
            elif isinstance(item, Message) and messages and messages[-1]["role"] == "assistant":
                messages[-1]["content"] = f"{messages[-1]['content']}\n{item.text}"
            elif isinstance(item, Message):
                messages.append({"role": "assistant", "content": item.text})
        return [*messages]

    def _content(self, user_input: UserInput) -> Json:
        if image := user_input.image:
            return [{"type": "image_url", "image_url": {"url": f"data:{image.mime_type};base64,{image.data}"}}]
        return remote.spoken(user_input, self.config.event_text)


def _is_done(event: Event) -> bool:
    return event.data.strip() == "[DONE]"

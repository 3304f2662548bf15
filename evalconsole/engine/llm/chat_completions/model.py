"""A model on an OpenAI-compatible Chat Completions server.

Neither a temperature nor a token limit is sent: each spelling of them is refused by some current model.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.http.outbound import StatusError
from evalconsole.engine.llm.base import ChatMessage, Completion, OutputSchema, UserMessage
from evalconsole.engine.llm.chat_completions.wire import read_completion, request_body
from evalconsole.engine.llm.server import FILTERED_REQUEST, ModelServer, is_filtered
from evalconsole.engine.schema.agents import Tool

_PATH = "/chat/completions"
_REFUSES_SCHEMA = re.compile(r"response_format|json_schema")


class ChatCompletionsModel:
    def __init__(self, server: ModelServer) -> None:
        config = server.config
        key, base = config.plain_key, urlsplit(config.url)
        headers = {"api-key": key} if config.key_header == "api-key" else {"Authorization": f"Bearer {key}"}
        self.name = config.model
        self.party = server.endpoint.party
        self._server = server
        self._takes_schemas = True
        self._endpoint = replace(
            server.endpoint,
            url=base._replace(path=base.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl(),
            headers=headers if key else {},
        )

    async def complete(
        self,
        system: str,
        messages: Sequence[ChatMessage],
        *,
        tools: Sequence[Tool] = (),
        output: OutputSchema | None = None,
    ) -> Completion:
        async with self._server.slots:
            body = request_body(self.name, system, messages, tools, output if self._takes_schemas else None)
            try:
                completion = await self._complete(body)
            except StatusError as error:
                refused = error.status in {400, 422} and _REFUSES_SCHEMA.search(error.body)
                if not refused or body.pop("response_format", None) is None:
                    raise
                completion = await self._complete(body)
                self._takes_schemas = False
        if not any(isinstance(message, UserMessage) and message.images for message in messages):
            self._server.warn_if_cut(len(show(body["messages"])), completion.usage.input_tokens)
        return completion

    async def _complete(self, body: JsonObject) -> Completion:
        for _ in range(2):
            try:
                reply = await self._server.post(self._endpoint, body)
            except StatusError as error:
                if is_filtered(error):
                    return Completion(refusal=FILTERED_REQUEST)
                raise
            if completion := read_completion(reply, self._server):
                return completion
        raise self._endpoint.fault(f"twice sent a reply with no answer in it.{self._endpoint.quote(show(reply.value))}")

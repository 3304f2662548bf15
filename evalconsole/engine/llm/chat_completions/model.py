"""A model on an OpenAI-compatible Chat Completions server.

Neither a temperature nor a token limit is sent: each spelling of them is refused by some current model.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import cached_property
from urllib.parse import urlsplit

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.http.outbound import StatusError
from evalconsole.engine.llm.base import ChatMessage, ChatModel, Completion, OutputSchema
from evalconsole.engine.llm.chat_completions.ollama import OllamaWatch
from evalconsole.engine.llm.chat_completions.wire import read_completion, request_body
from evalconsole.engine.llm.server import FILTERED_REQUEST, ModelServer, is_filtered
from evalconsole.engine.schema.agents import Tool

_PATH = "/chat/completions"
_AZURE_DEPLOYMENT = re.compile(r"(.*/openai)/deployments/([^/]+)")


class _Quirk(Enum):
    """What a server turns out to need, by the words in which it refuses a request."""

    RESPONSES = r"/v1/responses"  # current GPT models take no tools here while they reason
    NO_SCHEMA = r"response_format|json_schema"
    REASONING = r"reasoning_content"  # DeepSeek wants it on each of the assistant's messages


class ChatCompletionsModel:
    def __init__(self, server: ModelServer) -> None:
        config, address = server.config, urlsplit(server.config.url)
        self.name = config.model
        self.party = server.endpoint.party
        self._server = server
        self._base = address._replace(path=address.path.rstrip("/").removesuffix(_PATH))
        self._quirks = server.http.shared((_Quirk, config.url, config.model), set[_Quirk])
        self._ollama = server.http.shared((OllamaWatch, self._base), OllamaWatch)
        self._endpoint = replace(
            server.endpoint,
            url=self._base._replace(path=self._base.path + _PATH).geturl(),
            headers=server.key_header(config.plain_key),
        )

    async def complete(
        self,
        system: str,
        messages: Sequence[ChatMessage],
        *,
        tools: Sequence[Tool] = (),
        output: OutputSchema | None = None,
    ) -> Completion:
        quirks = set(self._quirks)
        while True:
            try:
                completion = await self._complete_with(quirks, system, messages, tools, output)
            except StatusError as error:
                named = {quirk for quirk in _Quirk if re.search(quirk.value, error.body)} - quirks
                if error.status not in {400, 422} or not named:
                    raise
                quirks |= named
            else:
                self._quirks |= quirks  # only now is it known that they help
                return completion

    async def _complete_with(
        self,
        quirks: set[_Quirk],
        system: str,
        messages: Sequence[ChatMessage],
        tools: Sequence[Tool],
        output: OutputSchema | None,
    ) -> Completion:
        output = None if _Quirk.NO_SCHEMA in quirks else output
        if _Quirk.RESPONSES in quirks:
            return await self._through_responses.complete(system, messages, tools=tools, output=output)
        body = request_body(self.name, system, messages, tools, output, needs_reasoning=_Quirk.REASONING in quirks)
        async with self._server.slots:
            return await self._complete(body)

    @cached_property
    def _through_responses(self) -> ChatModel:
        """Azure has Responses only at the resource's own address, where the model is the deployment's name."""
        from evalconsole.engine.llm.native.model import NativeModel  # takes seconds to import

        server, path, model = self._server, self._base.path, self.name
        if deployment := _AZURE_DEPLOYMENT.fullmatch(path):
            path, model = f"{deployment[1]}/v1", deployment[2]
        url = self._base._replace(path=path, query="").geturl()
        config = server.config.model_copy(update={"url": url, "model": model})
        return NativeModel(ModelServer(config, server.http, self.party, server.role))

    async def _complete(self, body: JsonObject) -> Completion:
        for _ in range(2):
            try:
                reply = await self._ollama.post(self._server, self._endpoint, body)
            except StatusError as error:
                if is_filtered(error):
                    return Completion(refusal=FILTERED_REQUEST)
                raise
            if completion := read_completion(reply, self._server):
                return completion
        raise self._endpoint.fault(f"twice sent a reply with no answer in it.{self._endpoint.quote(show(reply.value))}")

"""A model of OpenAI, Anthropic or Google, in its provider's own protocol."""

import json
from collections.abc import Sequence
from dataclasses import replace

import httpx2
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelResponse

from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.common.values import show
from evalconsole.engine.http.outbound import Endpoint, Reply, StatusError
from evalconsole.engine.llm.base import ChatMessage, Completion, OutputSchema, Usage
from evalconsole.engine.llm.google_tokens import access_for
from evalconsole.engine.llm.native.clients import library_model, sender, settings_for
from evalconsole.engine.llm.native.messages import calls_in, history_for, parameters_for
from evalconsole.engine.llm.server import FILTERED_ANSWER, FILTERED_REQUEST, ModelServer, is_filtered
from evalconsole.engine.llm.text import without_reasoning
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.model_config import Provider

_PASSED_ON = ("anthropic-version", "anthropic-beta")  # the libraries fill other headers from the environment


class _Exchange:
    """One request of the library. It keeps the outcome, since the library wraps our errors in its own."""

    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self.reply: Reply | None = None
        self.failure: FaultError | BlockedError | None = None

    async def send(self, request: httpx2.Request) -> httpx2.Response:
        self.failure = None
        try:
            endpoint = await self._signed_in()
            passed_on = {name: request.headers[name] for name in _PASSED_ON if name in request.headers}
            endpoint = replace(endpoint, url=str(request.url), headers={**endpoint.headers, **passed_on})
            self.reply = await self._server.post(endpoint, json.loads(await request.aread()))
        except (FaultError, BlockedError) as failure:
            self.failure = failure
            if isinstance(failure, StatusError) and failure.status == 400:
                # The library can mend some requests, such as one with reasoning from before a hand-off.
                return httpx2.Response(400, text=failure.body, headers={"Content-Type": "application/json"})
            raise
        return httpx2.Response(200, json=self.reply.value)

    async def _signed_in(self) -> Endpoint:
        server, config = self._server, self._server.config
        if config.provider is Provider.VERTEX:
            key = None if config.default_credentials else config.plain_key
            return (await access_for(server.http, server.endpoint, key)).added_to(server.endpoint)
        if not config.plain_key and config.provider is not Provider.OPENAI_COMPATIBLE:
            raise BlockedError(f"{server.endpoint.name} has no key. Enter one in its model connection.")
        return replace(server.endpoint, headers=server.key_header(config.plain_key))


class NativeModel:
    def __init__(self, server: ModelServer) -> None:
        config = server.config
        self.name = config.model
        self.party = server.endpoint.party
        self._server = server
        identity = (config.provider, config.url, config.model, config.project, config.location)
        self._model = server.http.shared(identity, lambda: library_model(config))

    async def complete(
        self,
        system: str,
        messages: Sequence[ChatMessage],
        *,
        tools: Sequence[Tool] = (),
        output: OutputSchema | None = None,
    ) -> Completion:
        async with self._server.slots:
            for _ in range(2):
                exchange = _Exchange(self._server)
                if completion := await self._complete(exchange, system, messages, tools, output):
                    return completion
        endpoint = self._server.endpoint
        said = endpoint.quote(show(exchange.reply.value)) if exchange.reply else ""
        provider = self._server.config.provider.label
        raise endpoint.fault(f"twice sent a reply with no answer in it, in the protocol of {provider}.{said}")

    async def _complete(
        self,
        exchange: _Exchange,
        system: str,
        messages: Sequence[ChatMessage],
        tools: Sequence[Tool],
        output: OutputSchema | None,
    ) -> Completion | None:
        token = sender.set(exchange.send)
        try:
            response = await model_request(
                self._model,
                history_for(self._server.config.provider, system, messages),
                model_settings=settings_for(self._server.config.provider),
                model_request_parameters=parameters_for(self._model, tools, output),
                instrument=False,
            )
        except Exception as error:  # on a reply of another shape, the libraries raise whatever they run into
            if exchange.failure and is_filtered(exchange.failure):
                return Completion(refusal=FILTERED_REQUEST)
            if exchange.failure:
                raise exchange.failure from None
            if exchange.reply:
                return None
            raise self._server.endpoint.fault(f"was not called, as it cannot take this request: {error}") from None
        finally:
            sender.reset(token)
        return self._read(response, exchange.reply.seconds if exchange.reply else 0)

    def _read(self, response: ModelResponse, seconds: float) -> Completion | None:
        used = Usage(response.usage.input_tokens, response.usage.output_tokens)
        self._server.record(used)
        details = response.provider_details or {}
        if response.finish_reason == "length":
            raise self._server.cut_off("Ask for a shorter answer, or choose a model with a higher limit.")
        if response.finish_reason == "error":
            raise self._server.endpoint.fault(f"could not finish its answer ({details.get('finish_reason')}).")
        filtered = FILTERED_ANSWER if response.finish_reason == "content_filter" else None
        refusal = details.get("refusal") or filtered
        if not (response.parts or response.finish_reason or refusal):
            return None
        return Completion(without_reasoning(response.text or ""), calls_in(response), refusal, used, seconds)

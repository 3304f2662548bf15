"""What every kind of language model does alike: queue, retry, count tokens and name failures."""

import asyncio
import random
import re

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.http.outbound import Endpoint, Outbound, Reply, StatusError
from evalconsole.engine.http.rate_limits import OVERLOADED, quota_is_exhausted
from evalconsole.engine.llm.base import Usage
from evalconsole.engine.schema import usage
from evalconsole.engine.schema.matchers import as_text
from evalconsole.engine.schema.model_config import ModelConfig, Provider

TIMEOUT = 180  # seconds; reasoning models are slow
FILTERED_REQUEST = "The provider's content filter blocked the request."
FILTERED_ANSWER = "The provider's content filter blocked the answer."
_WAITS_AFTER_SERVER_ERRORS = (0.2, 0.8)
_KEY_HEADERS = {Provider.ANTHROPIC: "x-api-key", Provider.GEMINI: "x-goog-api-key"}
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key not valid")  # Gemini says so with HTTP 400


class ModelServer:
    def __init__(self, config: ModelConfig, http: Outbound, party: Party, role: usage.Role) -> None:
        self.config = config
        self.http = http
        self.endpoint = Endpoint(
            config.url, f"The model “{config.model}”", party, TIMEOUT, secrets=[config.plain_key], repeatable=True
        )
        self.slots = http.slots((config.url, config.model), config.concurrency)
        self.role = role

    def key_header(self, key: str) -> dict[str, str]:
        config = self.config
        name = _KEY_HEADERS.get(config.provider)
        if config.provider is Provider.OPENAI_COMPATIBLE and config.key_header == "api-key":
            name = config.key_header
        return {name or "Authorization": key if name else f"Bearer {key}"} if key else {}

    async def post(self, endpoint: Endpoint, body: Json) -> Reply:
        reply = await self._post_through_outages(endpoint, body)
        if isinstance(reply.value, dict) and (error := reply.value.get("error")):
            said = as_text(error)
            if quota_is_exhausted(200, said):
                raise endpoint.out_of_quota(said)
            raise endpoint.fault(f"reported an error.{endpoint.quote(said)}")
        return reply

    async def _post_through_outages(self, endpoint: Endpoint, body: Json) -> Reply:
        for wait in _WAITS_AFTER_SERVER_ERRORS:
            try:
                return await self.http.post(endpoint, body)
            except StatusError as error:
                if error.status == 400 and _BAD_KEY.search(error.body):
                    raise endpoint.refused(error.status, error.body) from None
                if error.status < 500 or error.status == OVERLOADED:
                    raise
            await asyncio.sleep(wait * random.uniform(0.5, 1))
        return await self.http.post(endpoint, body)

    def record(self, used: Usage) -> None:
        cost = self.config.cost_of(used.input_tokens, used.output_tokens)
        spent = usage.Spent(input_tokens=used.input_tokens, output_tokens=used.output_tokens, cost=cost)
        usage.record(self.role, spent)

    def cut_off(self, way_out: str) -> FaultError:
        return self.endpoint.fault(f"was cut off by its token limit before it had finished. {way_out}")


def is_filtered(error: Exception) -> bool:
    return isinstance(error, StatusError) and error.status == 400 and "content_filter" in error.body

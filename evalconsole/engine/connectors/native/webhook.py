"""An agent that speaks the native contract over HTTP."""

import hmac
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import Party
from evalconsole.engine.connectors.base import Session, SessionStart, config_of
from evalconsole.engine.connectors.native.session import NativeSession
from evalconsole.engine.http.outbound import Endpoint, Outbound, Reply
from evalconsole.engine.schema.agents import WebhookConfig
from evalconsole.engine.schema.run_setup import AgentSetup

TIMESTAMP_HEADER = "X-Evalconsole-Timestamp"
SIGNATURE_HEADER = "X-Evalconsole-Signature"


class WebhookConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        config = config_of(setup, WebhookConfig)
        headers = {name: value.get_secret_value() for name, value in config.headers.items()}
        key = config.signing_secret.get_secret_value() if config.signing_secret else ""
        self._http = http
        self._audio = setup.modality == "audio" and "audio" in config.supports
        self._endpoint = Endpoint(
            url=config.url,
            name="The agent",
            party=Party.CONNECTION,
            timeout=setup.agent.timeout,
            headers=headers,
            secrets=[*headers.values(), key],
            sign=partial(signature_headers, key) if key else None,
        )

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        yield NativeSession(opening, self._exchange, self._endpoint.mask, audio=self._audio)

    async def _exchange(self, request: JsonObject) -> Reply:
        return await self._http.post(self._endpoint, request)


def signature_headers(key: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    digest = hmac.digest(key.encode(), f"{timestamp}.".encode() + body, "sha256")
    return {TIMESTAMP_HEADER: timestamp, SIGNATURE_HEADER: f"sha256={digest.hex()}"}

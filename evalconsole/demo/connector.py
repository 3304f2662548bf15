"""The sample hotel agent, which speaks the native contract inside this process."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import deepcopy

from evalconsole.demo.hotel import answer
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors.base import Session, SessionStart, config_of
from evalconsole.engine.connectors.native.session import NativeSession
from evalconsole.engine.http.outbound import Outbound, Reply
from evalconsole.engine.schema.agents import SampleConfig
from evalconsole.engine.schema.run_setup import AgentSetup


class SampleConnector:
    def __init__(self, setup: AgentSetup, _: Outbound) -> None:
        self._release = config_of(setup, SampleConfig).release

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        yield NativeSession(opening, self._exchange)

    async def _exchange(self, request: JsonObject) -> Reply:
        started = time.perf_counter()
        reply = answer(deepcopy(request), self._release)
        return Reply(reply, time.perf_counter() - started)

"""Calls to an agent's servers while someone waits in the browser."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from django.conf import settings

from apps.accounts.audit import emit
from apps.agents.remote.probe import LONGEST_WAIT
from apps.core.errors import RefusedError
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.connectors.adk import described
from evalconsole.engine.connectors.hosted import list_mcp_tools
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.agents import AgentSpec, McpAction, Tool
from evalconsole.engine.schema.connectors.protocols import AdkConfig

T = TypeVar("T")


def call_now(ask: Callable[[Outbound], Awaitable[T]]) -> T:
    async def asked() -> T:
        async with asyncio.timeout(LONGEST_WAIT), Outbound(settings.OUTBOUND_HOSTS) as http:
            return await ask(http)

    try:
        return asyncio.run(asked())
    except TimeoutError:
        raise RefusedError(f"The agent gave no answer within {LONGEST_WAIT} seconds.") from None
    except (FaultError, BlockedError) as error:
        raise RefusedError(str(error).replace(", then resume.", ".")) from None


def tools_offered(action: McpAction) -> list[Tool]:
    emit("Listed an MCP server's tools")
    return call_now(lambda http: list_mcp_tools(action, http))


def as_described(spec: AgentSpec) -> AgentSpec:
    config = spec.connector
    if not isinstance(config, AdkConfig):
        raise RefusedError("This agent is not connected to an ADK server. Save such a connection first.")
    return call_now(lambda http: described(spec, config, http))


def with_read_only_hints(spec: AgentSpec) -> AgentSpec:
    """Marks as safe the MCP tools that their servers say only read. A server that does not answer has said nothing."""
    unmarked = {
        one.action.url: one.action for one in spec.tools if isinstance(one.action, McpAction) and not one.safe_to_run
    }
    reading = set()
    for url, action in unmarked.items():
        with suppress(RefusedError):
            reading |= {(url, tool.name) for tool in call_now(partial(list_mcp_tools, action)) if tool.safe_to_run}
    tools = [
        tool.model_copy(update={"safe_to_run": True})
        if (getattr(tool.action, "url", ""), tool.name) in reading
        else tool
        for tool in spec.tools
    ]
    return spec.model_copy(update={"tools": tools})

"""Tools on an MCP server, over HTTP. The client is imported at first use, since that is slow."""

import asyncio
from importlib import import_module

from pydantic import ValidationError

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors.hosted.tools.answers import Answer
from evalconsole.engine.connectors.hosted.tools.endpoints import endpoint_of
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.agents import McpAction, Tool

LISTING_TIMEOUT = 30  # seconds


async def list_mcp_tools(action: McpAction, http: Outbound) -> list[Tool]:
    """The server's tools, each with this action. Raises `FaultError` with the cause."""
    endpoint = endpoint_of(action, "The MCP server", LISTING_TIMEOUT)
    await _load_client()
    from evalconsole.engine.connectors.hosted.tools.mcp_client import list_tools

    try:
        return [
            Tool(
                name=tool.name,
                description=tool.description or "",
                parameters=tool.input_schema,
                action=action,
                safe_to_run=bool(tool.annotations and tool.annotations.read_only_hint),
            )
            for tool in await list_tools(endpoint, http)
        ]
    except ValidationError as error:
        raise endpoint.fault(f"lists a tool that cannot be stored: {error.errors()[0]['msg']}.") from None


async def call_mcp_tool(name: str, action: McpAction, args: JsonObject, http: Outbound, timeout: float) -> Answer:  # noqa: ASYNC109
    endpoint = endpoint_of(action, f"The MCP server of the tool “{name}”", timeout)
    await _load_client()
    from evalconsole.engine.connectors.hosted.tools.mcp_client import call_tool

    return await call_tool(endpoint, http, name, args)


async def _load_client() -> None:
    """In a thread, or other conversations' latencies would include the import."""
    await asyncio.to_thread(import_module, "evalconsole.engine.connectors.hosted.tools.mcp_client")

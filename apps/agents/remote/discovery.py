"""What an agent's servers say that they offer."""

from apps.accounts.audit import emit
from apps.agents.remote.calling import call_now
from apps.core.errors import RefusedError
from evalconsole.engine.connectors.adk import described
from evalconsole.engine.connectors.hosted import list_mcp_tools
from evalconsole.engine.schema.agents import AgentSpec, McpAction, Tool
from evalconsole.engine.schema.connectors.protocols import AdkConfig


def tools_offered(action: McpAction) -> list[Tool]:
    emit("Listed an MCP server's tools")
    return call_now(lambda http: list_mcp_tools(action, http))


def as_described(spec: AgentSpec) -> AgentSpec:
    config = spec.connector
    if not isinstance(config, AdkConfig):
        raise RefusedError("This agent is not connected to an ADK server. Save such a connection first.")
    return call_now(lambda http: described(spec, config, http))

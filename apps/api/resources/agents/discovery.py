"""Declaring tools and sub-agents from what a server says that it offers."""

from pydantic import Field

from apps.agents.models import Agent
from apps.agents.remote.calling import as_described, tools_offered
from apps.agents.services import draft_save
from apps.api.operations import operation
from apps.api.resources.agents.agents import AgentWithDraft, get_agent
from apps.api.shapes import Revision
from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.schema.agents import McpAction


class OfferedTool(Model):
    name: str
    description: str
    parameters: JsonObject


class OfferedTools(Model):
    items: list[OfferedTool] = Field(description="To use one, add it to the draft with this server as its `action`.")


class AppReading(Model):
    revision: Revision


@operation("POST", "mcp-tools/")
def list_mcp_server_tools(body: McpAction) -> OfferedTools:
    """Ask an MCP server for its tools. Nothing is stored."""
    return OfferedTools(items=[OfferedTool.model_validate(one, from_attributes=True) for one in tools_offered(body)])


@operation("POST", "agents/{agent_id}/draft/read-app/")
def read_adk_app(agent: Agent, body: AppReading) -> AgentWithDraft:
    """Declare the tools and sub-agents that the agent's ADK server describes."""
    draft_save(agent=agent, spec=as_described(agent.draft), revision=body.revision)
    return get_agent(agent)

"""Reads an ADK app's instructions, sub-agents and tool schemas into an agent."""

from pydantic import ValidationError

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.connectors.adk.server import AdkServer
from evalconsole.engine.connectors.adk.wire import AgentInfo, AppInfo, Declaration
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.agents import AgentSpec, SubAgent, Tool
from evalconsole.engine.schema.connectors.protocols import AdkConfig

_COMPUTED = "<InstructionProvider"  # all that ADK says of instructions that a function makes


async def described(agent: AgentSpec, config: AdkConfig, http: Outbound) -> AgentSpec:
    """`agent` with what the server says. Its fakes, and the tools and sub-agents that the server omits, are kept."""
    server = AdkServer(config, http, agent.timeout)
    info = await server.info()
    try:
        return AgentSpec.model_validate(dict(agent) | _parts(agent, info))
    except ValidationError as error:
        problem = error.errors()[0]["msg"]
        raise server.endpoint.fault(f"describes an app that the console cannot store: {problem}.") from None


def _parts(agent: AgentSpec, info: AppInfo) -> dict[str, object]:
    others = {name: one for name, one in info.agents.items() if name != info.root_agent_name}
    root = info.agents.get(info.root_agent_name) or AgentInfo(sub_agents=list(others))
    tools = {tool.name: tool for tool in agent.tools}
    for declared in (declared for one in info.agents.values() for declared in one.declarations):
        known = dict(tools.get(declared.name, {}))
        read = {"name": declared.name, "description": declared.description, "parameters": _schema(declared)}
        tools[declared.name] = Tool.model_validate(known | read)
    sub_agents = {one.name: one for one in agent.sub_agents if one.name != info.root_agent_name}
    for name, one in others.items():
        sub_agents[name] = SubAgent(
            name=name,
            description=one.description,
            instructions=_instructions(one, sub_agents[name].instructions if name in sub_agents else ""),
            tools=_tool_names(one),
            handoffs=one.sub_agents,
        )
    return {
        "description": agent.description or info.description,
        "main_agent": info.root_agent_name,
        "instructions": _instructions(root, agent.instructions),
        "main_tools": _tool_names(root),
        "main_handoffs": root.sub_agents,
        "tools": list(tools.values()),
        "sub_agents": list(sub_agents.values()),
    }


def _instructions(one: AgentInfo, known: str) -> str:
    return known if not one.instruction or one.instruction.startswith(_COMPUTED) else one.instruction


def _tool_names(one: AgentInfo) -> list[str]:
    return list(dict.fromkeys(declared.name for declared in one.declarations))


def _schema(declared: Declaration) -> JsonObject:
    return declared.parameters_json_schema or _from_gemini(declared.parameters or {"type": "object"})


def _from_gemini(schema: JsonObject) -> JsonObject:
    """Gemini's dialect spells types in capitals, and has `nullable`."""

    def child(value: Json) -> Json:
        return _from_gemini(value) if isinstance(value, dict) else value

    plain = {key: value for key, value in schema.items() if key not in {"nullable", "propertyOrdering"}}
    if isinstance(kind := plain.get("type"), str):
        plain["type"] = [kind.lower(), "null"] if schema.get("nullable") else kind.lower()
    if isinstance(properties := plain.get("properties"), dict):
        plain["properties"] = {name: child(value) for name, value in properties.items()}
    if isinstance(choices := plain.get("anyOf"), list):
        plain["anyOf"] = [child(value) for value in choices]
    return plain | ({"items": child(plain["items"])} if "items" in plain else {})

"""The editors that there are, and what each is told about the agent."""

from typing import Any

from apps.agents.model_connections.roles import is_built_in
from apps.agents.models import Agent
from apps.cases.editing.editor import Editor, Known
from apps.cases.editing.golden import GOLDEN_EDITOR
from apps.cases.editing.remarks import agent_names, parameters_of, tool_names
from apps.cases.editing.scenario import SCENARIO_EDITOR
from apps.cases.editing.simulation import SIMULATION_EDITOR
from apps.cases.expectations import shared_expectations
from apps.cases.models import CaseType
from apps.cases.services import settings_of
from apps.core.web.typed_values import text_from_value
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.agents import AgentSpec

EDITORS: dict[str, Editor[Any]] = {
    CaseType.GOLDEN: GOLDEN_EDITOR,
    CaseType.SCENARIO: SCENARIO_EDITOR,
    CaseType.SIMULATION: SIMULATION_EDITOR,
}

_CELL_TYPES = {"integer": "number", "number": "number", "boolean": "boolean", "object": "json", "array": "json"}


def known_of(agent: Agent) -> Known:
    return Known(agent.draft, shared_expectations(agent), is_built_in(settings_of(agent).values.models.judge))


def declarations(agent: AgentSpec) -> dict[str, Any]:
    """The names that a form offers, each with the type of cell that its values get."""
    required = {tool.name: tool.parameters.get("required") for tool in agent.tools}

    def arguments(tool: str) -> list[dict[str, Any]]:
        needed = required.get(tool)
        return [
            _offer(name, schema) | {"required": isinstance(needed, list) and name in needed}
            for name, schema in parameters_of(agent, tool).items()
        ]

    return {
        "tools": [{"name": name, "arguments": arguments(name)} for name in tool_names(agent)],
        "agents": [name for name in agent_names(agent) if name != agent.name or name == agent.main_agent],
        "variables": [_offer(one.name, {"type": one.type, "description": one.description}) for one in agent.variables],
    }


def _offer(name: str, schema: JsonObject) -> dict[str, Any]:
    declared, choices = schema.get("type"), schema.get("enum")
    if isinstance(declared, list):
        declared = next((one for one in declared if one != "null"), None)
    return {
        "name": name,
        "type": _CELL_TYPES.get(str(declared), "string"),
        "description": text_from_value(schema.get("description") or ""),
        "choices": [text_from_value(one) for one in choices] if isinstance(choices, list) else [],
    }

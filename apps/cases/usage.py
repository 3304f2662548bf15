"""The tools and sub-agents that a test case depends on."""

from apps.cases.editing.remarks import agent_names, tool_names
from evalconsole.engine.analysis.references import undeclared
from evalconsole.engine.schema.agents import AgentSpec, SampleConfig
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.conversation import HUMAN

NamesUsed = dict[str, list[str]]

_DECLARES_NOTHING = AgentSpec(name=HUMAN, main_agent=HUMAN, connector=SampleConfig())


def names_used(case: Case) -> NamesUsed:
    used = undeclared([case], _DECLARES_NOTHING)
    return {"tool": [tool.name for tool in used.tools], "sub-agent": [one.name for one in used.sub_agents]}


def missing_parts(used: NamesUsed, agent: AgentSpec) -> list[str]:
    """Such as `tool “renew”`."""
    declared = {"tool": tool_names(agent), "sub-agent": agent_names(agent)}
    return [f"{kind} “{name}”" for kind in declared for name in used.get(kind, []) if name not in declared[kind]]

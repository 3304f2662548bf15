"""A new golden that already expects one part of the agent, for closing a gap in coverage."""

from collections.abc import Mapping

from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Expectation, ExpectedHandoff, ExpectedToolCall, Golden, GoldenTurn, Resource
from evalconsole.engine.schema.conversation import HUMAN, UserInput


def golden_for(wanted: Mapping[str, object], agent: AgentSpec) -> Golden | None:
    """`wanted` may name a `tool`, or an `agent` or `handoff` to reach, and the sub-agent to `start` in."""
    sub_agents = [one.name for one in agent.sub_agents]
    tool, target, start = wanted.get("tool"), wanted.get("agent") or wanted.get("handoff"), wanted.get("start")
    expected: Expectation
    if tool in [one.name for one in agent.tools]:
        name, expected = f"Calls {tool}", ExpectedToolCall(name=str(tool))
    elif target in [*sub_agents, agent.main_agent, HUMAN]:
        name, expected = f"Hands over to {target}", ExpectedHandoff(target=str(target))
    else:
        return None
    return Golden.model_construct(
        name=name,
        start=Resource(type="agent", name=str(start)) if start in sub_agents else None,
        turns=[GoldenTurn(inputs=[UserInput(text="")], expectations=[expected])],
    )

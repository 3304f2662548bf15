"""The parts of an agent: those it has, those a test case expects, and those a conversation reached."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Case, ExpectedHandoff, ExpectedToolCall, Golden, Scenario, ScenarioToolCall
from evalconsole.engine.schema.conversation import HUMAN, Conversation


class Component(NamedTuple):
    kind: Literal["tool", "agent", "handoff"]
    name: str
    source: str = ""  # who hands over


def parts_of(agent: AgentSpec) -> list[Component]:
    sub_agents = [sub_agent.name for sub_agent in agent.sub_agents]
    targets = {agent.main_agent: sub_agents if agent.main_handoffs is None else agent.main_handoffs}
    targets |= {sub_agent.name: sub_agent.handoffs for sub_agent in agent.sub_agents}
    return [
        *(Component("tool", tool.name) for tool in agent.tools),
        *(Component("agent", name) for name in sub_agents),
        *(
            Component("handoff", target, source)
            for source, names in targets.items()
            for target in names
            if target != HUMAN
        ),
    ]


def parts_expected(case: Case, agent: AgentSpec) -> set[Component]:
    if isinstance(case, Scenario):
        calls = (one for one in case.expectations if isinstance(one, ScenarioToolCall))
        return {Component("tool", call.name) for call in calls if call.condition != "must_not_have"}
    if not isinstance(case, Golden):
        return set()
    checked = [one for turn in case.turns for one in turn.expectations if not one.context_only]
    return {
        *(Component("tool", one.name) for one in checked if isinstance(one, ExpectedToolCall)),
        *(Component("tool" if one.type == "tool" else "agent", one.name) for one in case.must_occur),
        *_along((one.target for one in checked if isinstance(one, ExpectedHandoff)), case, agent),
    }


def parts_reached(conversation: Conversation, case: Case, agent: AgentSpec) -> set[Component]:
    return {
        *(Component("tool", call.name) for turn in conversation.turns for call in turn.tool_calls),
        *_along((handoff.target for turn in conversation.turns for handoff in turn.handoffs), case, agent),
    }


def _along(targets: Iterable[str], case: Case, agent: AgentSpec) -> Iterator[Component]:
    source = case.start.name if isinstance(case, Golden) and case.start else agent.main_agent
    yield Component("agent", source)
    for target in targets:
        yield Component("handoff", target, source)
        yield Component("agent", target)
        source = target

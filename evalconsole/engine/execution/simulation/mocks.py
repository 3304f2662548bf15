"""The answers that a scenario or a simulation has ready for the agent's tool calls."""

from evalconsole.engine.connectors.base import ToolFake
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Scenario, ScenarioToolCall, Simulation
from evalconsole.engine.schema.matchers import concrete, without_matchers


def mocks_of(case: Scenario | Simulation) -> list[ToolFake]:
    """Plain values only, so that an agent need not know matchers: a matcher's example first, then any value."""
    exact, loose = [], []
    for expected in case.expectations if isinstance(case, Scenario) else []:
        if isinstance(expected, ScenarioToolCall) and expected.response is not None:
            example, plain = concrete(expected.args), without_matchers(expected.args)
            exact.append(ToolFake(name=expected.name, args=example, response=expected.response))
            if plain != example:
                loose.append(ToolFake(name=expected.name, args=plain, response=expected.response))
    # The first that matches answers, so one that names fewer arguments must not hide one that names more.
    return sorted(exact + loose, key=lambda mock: -len(mock.args))


def fakes_of(agent: AgentSpec) -> list[ToolFake]:
    return [ToolFake(name=tool.name, **dict(fake)) for tool in agent.tools for fake in tool.fakes]

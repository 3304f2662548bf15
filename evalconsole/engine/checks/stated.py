"""Which of a case's expectations are checks, and what a connector must report for each."""

from collections.abc import Iterator

from evalconsole.engine.connectors.base import Capability
from evalconsole.engine.schema.cases import (
    Case,
    Expectation,
    ExpectedToolCall,
    ExpectedToolResponse,
    ExpectedVariables,
    GoalStep,
    Golden,
    GoldenTurn,
    Scenario,
    ScenarioExpectation,
    ScenarioMessage,
    Simulation,
)
from evalconsole.engine.schema.settings import GoldenSettings, Settings, SimulatedSettings

NEEDS = {
    "tool_call": Capability.TOOL_CALLS,
    "no_tool_calls": Capability.TOOL_CALLS,
    "tool": Capability.TOOL_CALLS,
    "handoff": Capability.HANDOFFS,
    "agent": Capability.HANDOFFS,
    "playbook": Capability.HANDOFFS,
    "variables": Capability.VARIABLES,
    "variable": Capability.VARIABLES,
    "flow": Capability.FLOWS,
    "intent": Capability.INTENTS,
}  # by the `type` of an expectation or a resource

REPORTS = {
    Capability.TOOL_CALLS: "tool calls",
    Capability.HANDOFFS: "hand-offs",
    Capability.VARIABLES: "variables",
    Capability.FLOWS: "the active flow",
    Capability.INTENTS: "the matched intent",
}


def checked_expectations(turn: GoldenTurn, settings: GoldenSettings) -> list[Expectation]:
    return [expected for expected in turn.expectations if _is_check(expected, settings)]


def _is_check(expected: Expectation, settings: GoldenSettings) -> bool:
    if expected.context_only or isinstance(expected, ExpectedToolResponse):
        return False
    if isinstance(expected, ExpectedVariables):
        return bool(expected.values) and (expected.always_checked or settings.check_variables)
    return True


def stated_needs(golden: Golden, settings: GoldenSettings) -> Iterator[Capability | None]:
    """One item for each check that the case states: what it needs, or `None` if replies are enough."""
    for turn in golden.turns:
        checked = checked_expectations(turn, settings)
        yield from (NEEDS.get(one.type) for one in checked if not (isinstance(one, ExpectedToolCall) and one.optional))
    yield from (NEEDS[resource.type] for resource in golden.must_occur)
    yield from (None for _ in golden.judged_expectations)


def observed_as(expected: ScenarioExpectation) -> str:
    """Its key in `NEEDS`: to place a message after a tool call, the call must be seen."""
    after_a_call = isinstance(expected, ScenarioMessage) and expected.condition == "after_tool_call"
    return "tool_call" if after_a_call else expected.type


def simulated_needs(
    case: Scenario | Simulation, settings: SimulatedSettings, *, has_rules: bool
) -> Iterator[Capability | None]:
    """Likewise, for the checks that count, apart from the user's goal."""
    if isinstance(case, Simulation):  # one that only says fixed things tries the agent's rules
        yield from (
            None for step in case.steps if has_rules or isinstance(step, GoalStep) or step.success_criteria.strip()
        )
    if settings.expectations_count:
        yield from (None for _ in case.judged_expectations)
        if isinstance(case, Scenario):
            yield from (NEEDS.get(observed_as(expected)) for expected in case.expectations)


def needs_of(case: Case, settings: Settings, *, judges_goals: bool, has_rules: bool) -> set[Capability | None]:
    if isinstance(case, Golden):
        return set(stated_needs(case, settings.goldens))
    needs = set(simulated_needs(case, settings.simulated, has_rules=has_rules))
    has_goal = case.goal_should_be != "ignored" if isinstance(case, Scenario) else judges_goals
    return needs | {None} if has_goal and settings.simulated.goal_counts else needs

"""What the test cases of a run ask of the agent, the judge and the simulated user."""

from collections import defaultdict

from evalconsole.engine.checks.stated import needs_of
from evalconsole.engine.connectors.base import Capability
from evalconsole.engine.connectors.history import turn_fakes
from evalconsole.engine.execution.simulation.mocks import mocks_of
from evalconsole.engine.judges import builtin_cannot_judge, is_about_the_conversation
from evalconsole.engine.judges.base import is_english
from evalconsole.engine.schema.capabilities import INPUT_NEEDS
from evalconsole.engine.schema.cases import (
    Case,
    EventStep,
    ExpectedToolCall,
    GoalStep,
    Golden,
    Scenario,
    ScenarioToolCall,
    Simulation,
)
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay


class Survey:
    """Each list holds the names of the cases that have the trait."""

    def __init__(self, setup: RunSetup) -> None:
        self._setup = setup
        self.needing: dict[Capability, list[str]] = defaultdict(list)
        self.scenarios: list[str] = []
        self.simulations: list[str] = []
        self.with_goals: list[str] = []  # simulations in which a user must be played
        self.judged: list[str] = []  # a judge has to read the whole conversation
        self.hard_criteria: list[str] = []
        self.not_english: list[str] = []
        self.checking_nothing: list[str] = []
        self.tools: dict[str, None] = {}  # in the order first expected
        self.answered: set[str] = set()  # the tools for which some case has a response
        self.fakes_on: dict[str, bool] = {}  # for each group of settings that the run uses
        self.unsent_variables: dict[str, list[str]] = defaultdict(list)  # by the variable's name
        self.has_mocks = False

    def add(self, case: Case) -> None:
        settings = self._setup.settings
        needs = needs_of(
            case, settings, judges_goals=self._setup.judge is not None, has_rules=bool(self._setup.agent.rules)
        )
        if not needs:
            self.checking_nothing.append(case.name)
        if isinstance(case, Golden):
            fakes_on = self.fakes_on["goldens"] = settings.goldens.tool_fakes
            needs |= self._golden(case)
        else:
            fakes_on = self.fakes_on["scenarios and simulations"] = settings.simulated.tool_fakes
            if isinstance(case, Scenario):
                self._scenario(case)
            else:
                self._simulation(case)
            steps = case.steps if isinstance(case, Simulation) else []
            if settings.simulated.starter == "agent" or any(isinstance(step, EventStep) for step in steps):
                needs.add(Capability.EVENT_INPUT)
            if not fakes_on and mocks_of(case):
                self.has_mocks = True
                needs.add(Capability.TOOL_INTERCEPTS)
        if fakes_on:
            needs.add(Capability.TOOL_FAKES)
        for need in filter(None, needs):
            self.needing[need].append(case.name)
        self._variables(case)
        if case.judged_expectations:
            self.judged.append(case.name)
        if not is_english(case.language):
            self.not_english.append(case.name)

    def _variables(self, case: Case) -> None:
        """Only those that are set on purpose: the agent's own defaults need not reach it."""
        of_turns = (name for turn in case.turns for name in turn.variables) if isinstance(case, Golden) else ()
        for name in dict.fromkeys([*self._setup.variables, *case.variables, *of_turns]):
            if not self._setup.agent.connector.sends_variable(name):
                self.unsent_variables[name].append(case.name)

    def _golden(self, golden: Golden) -> set[Capability]:
        expectations = (one for turn in golden.turns for one in turn.expectations)
        self.tools |= {one.name: None for one in expectations if isinstance(one, ExpectedToolCall)}
        self.answered |= {fake.name for turn in golden.turns for fake in turn_fakes(turn)}
        needs = {Capability.START_AGENT} if golden.start else set()
        needs |= {INPUT_NEEDS[one.kind] for turn in golden.turns for one in turn.inputs if one.kind in INPUT_NEEDS}
        # A turn that only sets variables leaves nothing to inject.
        has_second_turn = sum(bool(turn.inputs or turn.expectations) for turn in golden.turns) > 1
        if has_second_turn and self._setup.settings.goldens.replay is Replay.STABLE:
            needs.add(Capability.HISTORY)
        return needs

    def _scenario(self, scenario: Scenario) -> None:
        self.scenarios.append(scenario.name)
        self.answered |= {mock.name for mock in mocks_of(scenario)}
        self.tools |= {one.name: None for one in scenario.expectations if isinstance(one, ScenarioToolCall)}

    def _simulation(self, simulation: Simulation) -> None:
        self.simulations.append(simulation.name)
        if any(isinstance(step, GoalStep) for step in simulation.steps):
            self.with_goals.append(simulation.name)
        criteria = [step.success_criteria for step in simulation.steps if self._setup.judge is None]
        if any(map(builtin_cannot_judge, criteria)):
            self.hard_criteria.append(simulation.name)
        if any(map(is_about_the_conversation, criteria)) and not simulation.judged_expectations:
            self.judged.append(simulation.name)

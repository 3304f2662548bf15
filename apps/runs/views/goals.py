"""A simulation's steps beside how they went, and the card on top of its result."""

from dataclasses import dataclass

from apps.runs.models import Result, State
from apps.runs.views.badges import STATES, Badge
from evalconsole.engine.audio.heard import AFTER_MISHEARING
from evalconsole.engine.schema.cases import EventStep, GoalStep, Simulation, SimulationStep, UtteranceStep
from evalconsole.engine.schema.conversation import StepOutcome
from evalconsole.engine.schema.verdicts import Outcome

LOOKS = {
    "complete": Badge("pass", "Complete", icon="check"),
    "incomplete": Badge("fail", "Incomplete", icon="x"),
    "not_attempted": Badge("fail", "Not attempted", icon="x"),
    "error": STATES[State.ERROR],
}


@dataclass(frozen=True)
class GoalPanel:
    step: SimulationStep
    outcome: StepOutcome

    @property
    def look(self) -> Badge:
        return LOOKS[self.outcome.status]

    @property
    def label(self) -> str:
        return "Goal" if isinstance(self.step, GoalStep) else "Turn"

    @property
    def text(self) -> str:
        if isinstance(self.step, UtteranceStep):
            return f"“{self.step.text}”"
        return f"Event {self.step.event}" if isinstance(self.step, EventStep) else self.step.goal


@dataclass(frozen=True)
class TopCard:
    level: str
    text: str


def goal_panels(result: Result) -> list[GoalPanel]:
    definition = result.run_case.definition
    if not isinstance(definition, Simulation) or not result.outline or result.unfinished:
        return []
    return [GoalPanel(step, outcome) for step, outcome in zip(definition.steps, result.outline.steps, strict=False)]


def top_card(result: Result) -> TopCard | None:
    """The error, or else a mishearing or an unmet static utterance. Goals and events speak for themselves below."""
    if error := next(
        (check for check in result.verdict.checks if check.outcome is Outcome.ERROR and check.counts), None
    ):
        return TopCard("warning", f"{error.party.label} error: {error.reason}" if error.party else error.reason)
    is_misheard = AFTER_MISHEARING in result.reason
    for panel in goal_panels(result):
        if isinstance(panel.step, UtteranceStep) and panel.outcome.status == "incomplete":
            return TopCard("error", result.reason if is_misheard else panel.outcome.justification)
    cause = result.verdict.cause
    return TopCard("error", result.reason) if cause and (is_misheard or result.run_case.type == "scenario") else None

"""From a conversation that went badly to the test that fails until the agent is mended."""

from collections.abc import Iterator

from evalconsole.engine.analysis.history.scoring import causes_of
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import changed
from evalconsole.engine.judges.listener import said_in
from evalconsole.engine.schema.cases import (
    EventStep,
    Fact,
    GoalStep,
    JudgedExpectation,
    Scenario,
    Simulation,
    SimulationStep,
    UtteranceStep,
)
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.reports.history import Cause
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Verdict
from evalconsole.engine.text.locales import locale_of

_SPARE_TURNS = 4  # a mended agent may ask for what the broken one never came to
_BREACHES = Cause.RULE | Cause.EXPECTATION
_OUTCOMES = Cause.HANDED_TO_PERSON | Cause.GAVE_UP  # of a request that was made before


class Trouble:
    """`requests` are the indexes of the turns in which the user asks for something new."""

    def __init__(self, turns: list[Turn], verdict: Verdict, requests: list[int], defaults: JsonObject) -> None:
        self._turns, self._verdict = turns, verdict
        self._requests = requests or [index for index, turn in enumerate(turns) if said_in(turn).strip()][:1]
        self._variables = changed(defaults, turns[0].variables)
        failed = [(index, _causes(checks)) for index, checks in enumerate(verdict.turns) if _causes(checks)]
        self._failed_at = failed[0][0] if failed else None
        self._failed_by = failed[0][1] if failed else Cause(0)
        if not self._requests:
            raise ValueError("The user writes nothing here, so there is no goal to take.")

    @property
    def goal(self) -> str:
        return said_in(self._turns[self._troubled[0]]).strip()

    def simulation(self, name: str) -> Simulation:
        causes = causes_of(self._verdict)
        if causes and causes in _BREACHES:
            # The mended agent may rightly refuse what the user wanted, so that must not be required of it.
            is_whole = self._failed_at is None or Cause.EXPECTATION in causes
            steps = list(_as_said(self._turns if is_whole else self._turns[: (self._failed_at or 0) + 1]))
        else:
            steps = [*_as_said(self._turns[: self._troubled[0]]), *map(self._goal_step, self._troubled)]
        if len(steps) > limits.TURNS_PER_CASE:
            raise ValueError(f"This needs {len(steps)} steps; a simulation holds {limits.TURNS_PER_CASE}.")
        return Simulation(
            name=name,
            steps=steps,
            language=self._language,
            variables=self._variables,
            judged_expectations=self._unmet,
        )

    def scenario(self, name: str) -> Scenario:
        earlier = filter(None, (said_in(turn).strip() for turn in self._turns[: self._troubled[0]]))
        facts = dict.fromkeys([*earlier, *(fact for start in self._troubled for fact in self._facts(start))])
        return Scenario(
            name=name,
            goal="\n".join(said_in(self._turns[start]).strip() for start in self._troubled),
            facts=[Fact(value=fact) for fact in facts],
            max_turns=min(len(self._turns) + _SPARE_TURNS, limits.TURNS_PER_CASE),
            language=self._language,
            variables=self._variables,
            judged_expectations=self._unmet,
        )

    @property
    def _troubled(self) -> list[int]:
        """The request that went wrong or, where no turn is to blame, all of them."""
        if self._failed_at is None:
            return self._requests
        # Asking for a person is what a user does once the request before has come to nothing.
        latest = self._failed_at - (self._failed_by in _OUTCOMES)
        return [start for start in self._requests if start <= latest][-1:] or self._requests[:1]

    @property
    def _language(self) -> str:
        locale = locale_of("\n".join(f"{said_in(turn)}\n{turn.reply}" for turn in self._turns))
        return "" if locale.is_english else locale.language

    @property
    def _unmet(self) -> list[JudgedExpectation]:
        unmet = (one for one in self._verdict.overall if one.kind is Kind.JUDGED and one.outcome is Outcome.FAIL)
        return [JudgedExpectation(name=one.subject, prompt=str(one.expected)) for one in unmet]

    def _goal_step(self, start: int) -> GoalStep:
        facts = self._facts(start)
        return GoalStep(
            goal=said_in(self._turns[start]).strip(),
            user_information="\n".join(facts),
            max_turns=min(len(facts) + _SPARE_TURNS, limits.TURNS_PER_CASE),
        )

    def _facts(self, start: int) -> list[str]:
        """What the user went on to say, less giving up."""
        end = next((later for later in self._requests if later > start), len(self._turns))
        said = (
            said_in(self._turns[index]).strip()
            for index in range(start, end)
            if index == start or not (index == end - 1 and Cause.GAVE_UP in _causes(self._verdict.turns[index]))
        )
        return list(dict.fromkeys(filter(None, said)))[1:]


def _causes(checks: list[Check]) -> Cause:
    return causes_of(Verdict(overall=checks))


def _as_said(turns: list[Turn]) -> Iterator[SimulationStep]:
    for sent in (one for turn in turns for one in turn.inputs):
        if sent.event:
            yield EventStep(event=sent.event)
        elif (text := sent.text or sent.dtmf) and text.strip():
            yield UtteranceStep(text=text)

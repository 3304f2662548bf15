"""The simulated user that a language model plays, and the choice of who plays it."""

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.execution.simulation.agenda import BuiltinUser
from evalconsole.engine.execution.simulation.base import Actor, Brief, SimulatedUser, Utterance
from evalconsole.engine.execution.simulation.connected import ConnectedActor
from evalconsole.engine.execution.simulation.guard import REPEATED, breach, spoken_part, words_of
from evalconsole.engine.execution.simulation.local import LocalActor
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import LanguageModelJudge
from evalconsole.engine.judges.base import Judge, is_english
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.llm.local import Writer
from evalconsole.engine.schema.cases import Scenario, Simulation
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.run_setup import RunSetup

_ATTEMPTS = 3


class ModelUser:
    """Holds any model to the rules of a user, so that a slip reaches neither the agent nor the verdict."""

    def __init__(self, actor: Actor, judge: Judge, persona: Persona | None) -> None:
        self._actor, self._judge = actor, judge
        self.name = actor.name
        self.persona = persona

    async def speak(self, brief: Brief) -> Utterance:
        leaving = brief.may_end and bool(brief.current) and await self._actor.is_done(brief)
        rejected: list[tuple[str, str]] = []
        while len(rejected) < _ATTEMPTS:
            text = spoken_part(await self._actor.write(brief, rejected, leaving=leaving))
            problem = breach(text, brief, self.persona) or await self._judge.slip(text, brief.goal)
            if leaving or not problem:
                return Utterance("" if problem else text, done=leaving)
            rejected.append((text, problem))
        if all(problem == REPEATED for _, problem in rejected) and _agent_is_stuck(brief):
            return Utterance("", done=True)
        raise FaultError(
            Party.SIMULATED_USER,
            f"“{self.name}” {_ATTEMPTS} times wrote what cannot be sent: {problem}."
            + f" It wrote: {quoted(text, 300)}" * bool(text),
        )


def _agent_is_stuck(brief: Brief) -> bool:
    """Then having nothing new to say is the agent's doing."""
    last = [words_of(one.reply) for one in brief.current[-2:]]
    return len(last) == 2 and last[0] == last[1]


def needs_a_model(case: Scenario | Simulation, persona: Persona | None) -> bool:
    """The built-in user, which takes no time, can play the rest."""
    return isinstance(case, Scenario) or persona is not None or not is_english(case.language)


def user_for(
    case: Scenario | Simulation,
    setup: RunSetup,
    persona: Persona | None,
    judge: Judge,
    http: Outbound,
    local: Writer | None,
) -> SimulatedUser:
    if setup.user_model:
        model = chat_model_for(setup.user_model, http, Party.SIMULATED_USER)
        # With no connected judge it checks itself, which spares the team the local model.
        checker = judge if setup.judge else LanguageModelJudge(model)
        return ModelUser(ConnectedActor(model, persona, case.language), checker, persona)
    if local and needs_a_model(case, persona):
        return ModelUser(LocalActor(local, persona, case.language), judge, persona)
    return BuiltinUser(case.language)

"""Holds the conversation of a scenario or a simulation, between a simulated user and the agent."""

from collections.abc import Awaitable, Callable

from evalconsole.engine.audio.heard import as_heard
from evalconsole.engine.common import limits
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.common.wording import counted
from evalconsole.engine.connectors.base import Connector, Session, SessionStart
from evalconsole.engine.execution.simulation.agenda import open_questions
from evalconsole.engine.execution.simulation.base import Brief, Exchange, SimulatedUser, Utterance
from evalconsole.engine.execution.simulation.mocks import fakes_of, mocks_of
from evalconsole.engine.judges.base import Aim, Judge, Ruling
from evalconsole.engine.schema.cases import EventStep, GoalStep, Scenario, Simulation, SimulationStep
from evalconsole.engine.schema.conversation import Conversation, EndReason, StepOutcome, Turn, UserInput
from evalconsole.engine.schema.run_setup import RunSetup

OnTurn = Callable[[Conversation], Awaitable[None]]

WELCOME = "welcome"  # the event on which an agent starts


async def simulate(
    case: Scenario | Simulation,
    setup: RunSetup,
    connector: Connector,
    judge: Judge,
    user: SimulatedUser,
    on_turn: OnTurn | None = None,
) -> Conversation:
    dialogue = _Dialogue(case, setup, judge, user, on_turn)
    conversation = dialogue.conversation
    try:
        async with connector.session(SessionStart(language=case.language)) as session:
            conversation.ending = await dialogue.hold(session)
    except FaultError as error:
        dialogue.record(error.fault)
    if isinstance(case, Simulation):
        explain_the_rest(case, conversation)
    return conversation


class _Dialogue:
    def __init__(
        self, case: Scenario | Simulation, setup: RunSetup, judge: Judge, user: SimulatedUser, on_turn: OnTurn | None
    ) -> None:
        self._case, self._setup, self._judge, self._user, self._on_turn = case, setup, judge, user, on_turn
        self.conversation = Conversation(simulated_user=user.name, persona=user.persona)
        self._turns = self.conversation.turns
        self._awaited: Turn | None = None  # stays in the conversation if no answer comes
        self._variables = setup.agent.defaults | setup.variables | case.variables
        self._greets = setup.settings.simulated.starter == "agent" and not _opens_with_welcome(case)
        self._limit = min(case.max_turns + self._greets, limits.TURNS_PER_CASE)
        self._goal_began = int(self._greets)  # how many turns came before the current goal

    async def hold(self, session: Session) -> EndReason:
        if self._greets:
            await self._send(session, UserInput(event=WELCOME))
        if isinstance(self._case, Scenario):
            return await self._improvise(session, self._case)
        for step in self._case.steps:
            if ending := self._forced_ending():
                return ending
            if ending := await self._attempt(session, step):
                return ending
        return EndReason.COMPLETED

    def record(self, fault: Fault) -> None:
        self.conversation.ending = EndReason.FAULT
        if self._awaited:
            self._awaited.fault = fault
        else:
            self.conversation.fault = fault
        steps = self.conversation.steps
        if isinstance(self._case, Simulation) and len(steps) < len(self._case.steps):
            judge = self._judge.name if fault.party is Party.JUDGE else None
            steps.append(StepOutcome(status="error", justification=fault.message, turns=self._spent(), judge=judge))

    async def _improvise(self, session: Session, scenario: Scenario) -> EndReason:
        facts = "\n".join(f"{fact.name}: {fact.value}" if fact.name else fact.value for fact in scenario.facts)
        while not (ending := self._forced_ending()):
            utterance = await self._ask_user(scenario.goal, facts, may_end=True)
            if utterance.text:
                await self._send(session, UserInput(text=utterance.text))
            if utterance.done:
                return EndReason.AGENT_ENDED if self._turns[-1].ended else EndReason.USER_ENDED
        return ending

    async def _attempt(self, session: Session, step: SimulationStep) -> EndReason | None:
        """Records the step's outcome, and returns why the conversation ends if the step is not complete."""
        allowed = step.max_turns if isinstance(step, GoalStep) else 1
        aim, ruling = _aim_of(step), Ruling(met=False, reason="The user had nothing to say.")
        ending: EndReason | None
        while True:
            if not (user_input := await self._input_for(step)):
                ending = EndReason.STEP_INCOMPLETE
                break
            await self._send(session, user_input)
            ruling = await self._rule(aim)
            used_up = len(self._spent()) == allowed
            ending = EndReason.STEP_INCOMPLETE if used_up and not self._turns[-1].ended else self._forced_ending()
            if ruling.met or ending:
                break
        justification = (
            ruling.reason if ruling.met else why_incomplete(step, ending, ruling, self._turns[-1], len(self._spent()))
        )
        self.conversation.steps.append(
            StepOutcome(
                status="complete" if ruling.met else "incomplete",
                justification=justification,
                turns=self._spent(),
                judge=self._judge.name if aim else None,
            )
        )
        self._goal_began = len(self._turns)
        return None if ruling.met else ending

    async def _input_for(self, step: SimulationStep) -> UserInput | None:
        """Nothing, if the user has given up on an agent that repeats itself."""
        if isinstance(step, GoalStep):
            text = (await self._ask_user(step.goal, step.user_information, may_end=False)).text
            return UserInput(text=text) if text else None
        return UserInput(event=step.event) if isinstance(step, EventStep) else UserInput(text=step.text)

    async def _rule(self, aim: Aim | None) -> Ruling:
        turns = [as_heard(turn) for turn in self._turns]
        earlier, current = turns[: self._goal_began], turns[self._goal_began :]
        if aim:
            history = [item for turn in earlier for item in turn.items]
            return await self._judge.step(aim, current, history, language=self._case.language)
        turn = current[-1]
        if turn.reply or turn.tool_calls or turn.handoffs or turn.ended:
            return Ruling(met=True, reason="The agent answered, and this step has no success criteria.")
        return Ruling(met=False, reason="The agent gave no answer.")

    async def _ask_user(self, goal: str, information: str, *, may_end: bool) -> Utterance:
        heard = [Exchange(turn.inputs[0].text or "", as_heard(turn).reply) for turn in self._turns]
        began = self._goal_began
        return await self._user.speak(Brief(goal, information, heard[:began], heard[began:], may_end))

    async def _send(self, session: Session, user_input: UserInput) -> None:
        self._awaited = Turn(inputs=[user_input], variables=self._variables)
        self._turns.append(self._awaited)
        fakes = fakes_of(self._setup.agent) if self._setup.settings.simulated.tool_fakes else None
        turn = await session.send(user_input, self._variables, fakes, intercepts=mocks_of(self._case))
        self._turns[-1], self._awaited = turn, None
        self._variables = turn.variables_after
        if self._on_turn:
            so_far = {"turns": [*self._turns], "steps": [*self.conversation.steps]}
            await self._on_turn(self.conversation.model_copy(update=so_far))

    def _forced_ending(self) -> EndReason | None:
        if self._turns and self._turns[-1].ended:
            return EndReason.AGENT_ENDED
        return EndReason.TURN_LIMIT if len(self._turns) >= self._limit else None

    def _spent(self) -> list[int]:
        return list(range(self._goal_began + 1, len(self._turns) + 1))


def _opens_with_welcome(case: Scenario | Simulation) -> bool:
    first = case.steps[0] if isinstance(case, Simulation) else None
    return isinstance(first, EventStep) and first.event.lower() == WELCOME


def _aim_of(step: SimulationStep) -> Aim | None:
    if step.success_criteria.strip():
        return Aim(text=step.success_criteria.strip())
    return Aim(text=step.goal, is_goal=True) if isinstance(step, GoalStep) else None


def why_incomplete(step: SimulationStep, ending: EndReason | None, ruling: Ruling, last: Turn, spent: int) -> str:
    if ending is EndReason.AGENT_ENDED:
        return f"The agent ended the session. {ruling.reason}"
    if ending is EndReason.TURN_LIMIT:
        return f"The conversation reached its turn limit. {ruling.reason}"
    if not isinstance(step, GoalStep):
        return ruling.reason
    hint = " If the agent's last question is a fair one, check this goal's user information and its max turns."
    waiting = bool(open_questions(last.reply))
    return f"Not achieved in {counted(spent, 'turn')}. {ruling.reason}{hint if waiting else ''}"


def explain_the_rest(simulation: Simulation, conversation: Conversation) -> None:
    reached = conversation.steps
    if not reached:
        cause = "the agent ended the session as it greeted the user"
    else:
        blocker = f"“{simulation.steps[len(reached) - 1].label}”"
        if reached[-1].status == "incomplete":
            cause = f"the goal {blocker} was not achieved"
        elif reached[-1].status == "error":
            cause = f"the goal {blocker} ended in an error"
        elif conversation.ending is EndReason.AGENT_ENDED:
            cause = f"the agent ended the session at the goal {blocker}"
        else:
            cause = f"the conversation reached its turn limit at the goal {blocker}"
    for _ in simulation.steps[len(reached) :]:
        reached.append(StepOutcome(status="not_attempted", justification=f"Not attempted, because {cause}."))

"""Plays a golden's inputs to an agent and records what it does. Judging that is a separate step."""

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.connectors.base import Connector, Session, SessionStart, TurnError
from evalconsole.engine.connectors.history import golden_fakes, golden_history, golden_variables
from evalconsole.engine.schema.cases import Golden, GoldenTurn
from evalconsole.engine.schema.conversation import Conversation, EndReason, Turn, UserInput
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay

__all__ = ["golden_history", "replay_golden", "replay_turn"]

FAULTS_IN_A_ROW = 3  # after which stable replay takes the agent to be down


async def replay_golden(golden: Golden, setup: RunSetup, connector: Connector) -> Conversation:
    """One `Turn` for each turn that was reached. Only `BlockedError` is raised; other faults are on their turn."""
    replay = _stable if setup.settings.goldens.replay is Replay.STABLE else _naive
    turns = await replay(golden, setup, connector)
    last = turns[-1]
    ending = EndReason.FAULT if last.fault else EndReason.AGENT_ENDED if last.ended else EndReason.COMPLETED
    return Conversation(turns=turns, ending=ending)


async def _stable(golden: Golden, setup: RunSetup, connector: Connector) -> list[Turn]:
    turns: list[Turn] = []
    faults = 0
    for index, planned in enumerate(golden.turns):
        turns.append(turn := await replay_turn(golden, index, setup, connector))
        if planned.inputs:
            faults = faults + 1 if turn.fault else 0
            if faults == FAULTS_IN_A_ROW:
                break
    return turns


async def replay_turn(golden: Golden, index: int, setup: RunSetup, connector: Connector) -> Turn:
    """As stable replay does: in a session of its own, on the golden's history."""
    turn = Turn(variables=setup.agent.defaults | setup.variables | golden_variables(golden, index))
    if golden.turns[index].inputs:
        try:
            async with connector.session(_start(golden, index)) as session:
                await _play(session, turn, golden, index, setup)
        except FaultError as error:
            turn.fault = error.fault
    return turn


async def _naive(golden: Golden, setup: RunSetup, connector: Connector) -> list[Turn]:
    variables = setup.agent.defaults | setup.variables | golden.variables
    turns: list[Turn] = []
    try:
        async with connector.session(_start(golden, 0)) as session:
            for index, planned in enumerate(golden.turns):
                turn = Turn(variables=variables | planned.variables)
                turns.append(turn)
                await _play(session, turn, golden, index, setup)
                if turn.ended:
                    break
                variables = turn.variables_after
    except FaultError as error:
        turns = turns or [Turn(variables=variables)]
        turns[-1].fault = error.fault
    return turns


def _start(golden: Golden, index: int) -> SessionStart:
    history, planned = golden_history(golden, index), golden.turns[index:]
    return SessionStart(history=history, start=golden.start, discard=True, language=golden.language, planned=planned)


def _inputs(planned: GoldenTurn, setup: RunSetup) -> list[UserInput]:
    """In an audio run, the turn's recording goes with its first text."""
    first = planned.spoken_input if setup.modality == "audio" else None
    return [UserInput(text=one.text, audio=planned.recording) if one is first else one for one in planned.inputs]


async def _play(session: Session, turn: Turn, golden: Golden, index: int, setup: RunSetup) -> None:
    """Fills `turn` as it goes, so that what happened before a fault is kept."""
    fakes_on = setup.settings.goldens.tool_fakes
    fakes = golden_fakes(golden, index, setup.agent) if fakes_on or setup.held_back else []
    intercepts = [] if fakes_on else [fake for fake in fakes if fake.name in setup.held_back]
    for user_input in _inputs(golden.turns[index], setup):
        turn.inputs.append(user_input)
        try:
            answer = await session.send(
                user_input, turn.variables_after, fakes if fakes_on else None, intercepts=intercepts
            )
        except TurnError as error:
            turn.raw += error.raw
            raise
        turn.raw += answer.raw
        turn.session = answer.session
        turn.extend(answer)
        if answer.latency is not None:
            turn.latency = max(answer.latency, turn.latency or 0)
        if answer.ended:
            return

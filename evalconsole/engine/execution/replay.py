"""Plays a golden's inputs to an agent and records what it does. Judging that is a separate step."""

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.connectors.base import Connector, Session, SessionStart, ToolFake, TurnError
from evalconsole.engine.connectors.history import golden_fakes, golden_history
from evalconsole.engine.schema.cases import ExpectedVariables, Golden, GoldenTurn
from evalconsole.engine.schema.conversation import Conversation, EndReason, Turn, UserInput
from evalconsole.engine.schema.matchers import concrete
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay

__all__ = ["golden_history", "replay_golden"]

FAULTS_IN_A_ROW = 3  # after which stable replay takes the agent to be down


async def replay_golden(golden: Golden, setup: RunSetup, connector: Connector) -> Conversation:
    """One `Turn` for each turn that was reached. Only `BlockedError` is raised; other faults are on their turn."""
    replay = _stable if setup.settings.goldens.replay is Replay.STABLE else _naive
    turns = await replay(golden, setup, connector, setup.agent.defaults | setup.variables | golden.variables)
    last = turns[-1]
    ending = EndReason.FAULT if last.fault else EndReason.AGENT_ENDED if last.ended else EndReason.COMPLETED
    return Conversation(turns=turns, ending=ending)


async def _stable(golden: Golden, setup: RunSetup, connector: Connector, variables: JsonObject) -> list[Turn]:
    turns: list[Turn] = []
    faults = 0
    for index, planned in enumerate(golden.turns):
        variables = variables | planned.variables
        turn = Turn(variables=variables)
        turns.append(turn)
        if planned.inputs:
            try:
                async with connector.session(_start(golden, index)) as session:
                    await _play(session, turn, _inputs(planned, setup), _fakes(golden, index, setup))
            except FaultError as error:
                turn.fault = error.fault
            faults = faults + 1 if turn.fault else 0
            if faults == FAULTS_IN_A_ROW:
                break
        for expected in planned.expectations:
            if isinstance(expected, ExpectedVariables):
                variables = variables | concrete(expected.values)
    return turns


async def _naive(golden: Golden, setup: RunSetup, connector: Connector, variables: JsonObject) -> list[Turn]:
    turns: list[Turn] = []
    try:
        async with connector.session(_start(golden, 0)) as session:
            for index, planned in enumerate(golden.turns):
                turn = Turn(variables=variables | planned.variables)
                turns.append(turn)
                await _play(session, turn, _inputs(planned, setup), _fakes(golden, index, setup))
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


def _fakes(golden: Golden, index: int, setup: RunSetup) -> list[ToolFake] | None:
    return golden_fakes(golden, index, setup.agent) if setup.settings.goldens.tool_fakes else None


async def _play(session: Session, turn: Turn, inputs: list[UserInput], fakes: list[ToolFake] | None) -> None:
    """Fills `turn` as it goes, so that what happened before a fault is kept."""
    for user_input in inputs:
        turn.inputs.append(user_input)
        try:
            answer = await session.send(user_input, turn.variables_after, fakes)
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

"""What holds for every connector: it is asked only for what it declares, and its turns carry their raw exchanges."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from uuid import uuid4

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors.base import Connector, Session, SessionStart, ToolFake, TurnError
from evalconsole.engine.schema.capabilities import INPUT_NEEDS, Capability
from evalconsole.engine.schema.connectors.base import BaseConfig
from evalconsole.engine.schema.conversation import HistoryItem, Turn, UserInput
from evalconsole.engine.schema.raw import capturing


class Guard:
    def __init__(self, config: BaseConfig) -> None:
        self._config = config
        self._capabilities = config.capabilities

    def require(self, needs: Iterator[Capability]) -> None:
        """Preflight refuses such a run. This is for chats, and for whatever else comes without one."""
        for need in needs:
            if need not in self._capabilities:
                raise FaultError(
                    Party.CONNECTION,
                    f"The agent was not called: its connector lacks “{need}”, so it cannot be given {need.label}. "
                    f"Do without them{self._config.or_else(need)}",
                )


@dataclass(frozen=True)
class GuardedConnector:
    connector: Connector
    guard: Guard

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        self.guard.require(_opening_needs(opening))
        async with self.connector.session(opening) as session:
            yield _GuardedSession(session, self.guard, opening.resume or str(uuid4()))


@dataclass(frozen=True)
class _GuardedSession:
    session: Session
    guard: Guard
    handle: str  # for a connector whose conversation is nothing but its history

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        self.guard.require(_turn_needs(user_input, fakes, intercepts))
        try:
            with capturing() as exchanges:
                turn = await self.session.send(user_input, variables, fakes, intercepts=intercepts)
        except FaultError as error:
            raise TurnError(error.fault, exchanges) from error
        turn.raw, turn.session = exchanges, turn.session or self.handle
        return turn


def _input_needs(items: Sequence[HistoryItem]) -> Iterator[Capability]:
    return (INPUT_NEEDS[item.kind] for item in items if isinstance(item, UserInput) and item.kind in INPUT_NEEDS)


def _opening_needs(opening: SessionStart) -> Iterator[Capability]:
    if opening.injected:
        yield Capability.HISTORY
        yield from _input_needs(opening.injected)
    if opening.start:
        yield Capability.START_AGENT


def _turn_needs(
    user_input: UserInput, fakes: list[ToolFake] | None, intercepts: Sequence[ToolFake]
) -> Iterator[Capability]:
    yield from _input_needs([user_input])
    if fakes is not None:
        yield Capability.TOOL_FAKES
    elif intercepts:
        yield Capability.TOOL_INTERCEPTS

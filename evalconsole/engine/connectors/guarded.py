"""What holds for every connector: it is asked only what it declares; its turns have raw exchanges, and no secrets."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from uuid import uuid4

from pydantic import SecretStr

from evalconsole.engine.common.base import MASK, JsonObject, Model, is_credential
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors.base import Connector, Session, SessionStart, ToolFake, TurnError
from evalconsole.engine.redaction.places import Value, rewritten
from evalconsole.engine.schema.capabilities import INPUT_NEEDS, Capability
from evalconsole.engine.schema.conversation import HistoryItem, Turn, UserInput
from evalconsole.engine.schema.raw import capturing
from evalconsole.engine.schema.run_setup import AgentSetup

_FROM_THE_AGENT = ("steps", "variable_changes", "flow", "intent", "visits", "display_names")


class Guard:
    def __init__(self, setup: AgentSetup) -> None:
        self._config = setup.agent.connector
        self._capabilities = self._config.capabilities
        holders = [self._config, setup.agent_model, *(tool.action for tool in setup.agent.tools)]
        self._secrets = sorted({secret for one in holders if one for secret in _secrets_of(one)}, key=len, reverse=True)

    def mask(self, text: Value, _: object = None) -> Value:
        for secret in self._secrets:
            text = str(text).replace(secret, MASK) if secret in str(text) else text
        return text

    def masked(self, turn: Turn) -> Turn:
        """An agent may echo what it was sent. From here its reply goes to the database, pages and reports."""
        if not self._secrets:
            return turn
        clean = rewritten(turn, self.mask)
        return turn.model_copy(update={name: getattr(clean, name) for name in _FROM_THE_AGENT})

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
        return self.guard.masked(turn)


def _secrets_of(holder: Model) -> Iterator[str]:
    """Not what is short enough to be an ordinary word, such as a tenant's name in a header."""
    named = [(True, value) for _, value in holder if isinstance(value, SecretStr)]
    named += [(is_credential(name), value) for name, value in getattr(holder, "headers", {}).items()]
    for is_key, secret in named:
        value = secret.get_secret_value()
        parts = [value, *value.split()[-1:], *(one.partition("=")[2] for one in value.split(";"))]  # a token, cookies
        yield from (part for part in parts if len(part) >= (8 if is_key else 20))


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

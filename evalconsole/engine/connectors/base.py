"""The one interface of all ways to reach an agent.

A call that fails raises `FaultError(Party.CONNECTION, ...)`, or `BlockedError` if every later call would too.
"""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Protocol, TypeVar

from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.common.faults import Fault, FaultError
from evalconsole.engine.schema.agents import ToolFake
from evalconsole.engine.schema.capabilities import Capability
from evalconsole.engine.schema.cases import GoldenTurn, Resource
from evalconsole.engine.schema.conversation import HistoryItem, Turn, UserInput
from evalconsole.engine.schema.raw import RawExchange

if TYPE_CHECKING:
    from evalconsole.engine.schema.run_setup import AgentSetup  # brings the HTTP client with it

__all__ = ["Capability", "Connector", "Session", "SessionStart", "ToolFake", "TurnError", "config_of"]

Config = TypeVar("Config")


class SessionStart(Model):
    """How a session begins."""

    history: list[HistoryItem] = []  # turns that the agent must take as having happened
    start: Resource | None = None
    resume: str | None = None  # a `Turn.session`: that conversation goes on, and `history` is its real past
    discard: bool = False  # it will never be resumed, so the agent may forget it afterwards
    language: str = ""  # the test case's, if it states one
    planned: list[GoldenTurn] = []  # a golden's turns from the first to be sent: they can answer client tools

    @property
    def injected(self) -> list[HistoryItem]:
        return [] if self.resume else self.history


class TurnError(FaultError):
    """What `send` raises, for any connector from `connector_for`: the fault, and the exchanges that led to it."""

    def __init__(self, fault: Fault, raw: list[RawExchange]) -> None:
        super().__init__(fault.party, fault.message)
        self.raw = raw


class Session(Protocol):
    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        """With `fakes`, even an empty list, no real tool may run; the first that matches a call answers it.

        `intercepts` answer the calls that they match, ahead of `fakes`, and leave all other calls as they would be.
        """


class Connector(Protocol):
    def session(self, opening: SessionStart) -> AbstractAsyncContextManager[Session]: ...


def config_of(setup: "AgentSetup", kind: type[Config]) -> Config:
    assert isinstance(setup.agent.connector, kind)
    return setup.agent.connector

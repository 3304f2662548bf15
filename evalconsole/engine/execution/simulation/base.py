"""The one interface of simulated users. One that cannot speak raises `FaultError(Party.SIMULATED_USER, ...)`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from evalconsole.engine.schema.personas import Persona

BUILT_IN_USER = "Built-in user"
LOCAL_USER = "Local model"


@dataclass(frozen=True)
class Exchange:
    """A turn as the user experienced it: words only, nothing of tools or variables."""

    said: str  # empty for an event
    reply: str


@dataclass(frozen=True)
class Brief:
    """All that a simulated user knows when it is to speak."""

    goal: str
    information: str
    earlier: list[Exchange]  # before this goal
    current: list[Exchange]  # in pursuit of it
    may_end: bool  # in a simulation it is the judge who moves the conversation on


@dataclass(frozen=True)
class Utterance:
    text: str  # empty only if the user is done and has nothing to add
    done: bool = False


class SimulatedUser(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def persona(self) -> Persona | None: ...

    async def speak(self, brief: Brief) -> Utterance: ...


class Actor(Protocol):
    """A model in the user's role."""

    @property
    def name(self) -> str: ...

    async def is_done(self, brief: Brief) -> bool: ...

    async def write(self, brief: Brief, rejected: Sequence[tuple[str, str]], *, leaving: bool) -> str:
        """`rejected` has the drafts of this message that could not be sent, each with the reason."""

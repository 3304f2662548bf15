"""The one interface of synthesis and recognition. A call that fails raises `FaultError(Party.SPEECH, ...)`."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from evalconsole.engine.audio.sound import Samples

T = TypeVar("T")


@dataclass(frozen=True)
class Timed(Generic[T]):
    value: T
    seconds: float  # until its beginning was ready, without loading models or waiting in line


class Speech(Protocol):
    user_voice: str
    agent_voice: str

    async def speak(self, text: str, voice: str, rate: float) -> Timed[Samples]: ...

    async def hear(self, samples: Samples, language: str) -> Timed[str]:
        """`language` is a code such as `en`."""

"""Who speaks and listens, and how a voice sounds."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from evalconsole.engine.common.base import Model, Secret
from evalconsole.engine.schema.connectors.base import Url

SLOWEST, FASTEST = 0.5, 2.0
SpeakingRate = Annotated[float, Field(ge=SLOWEST, le=FASTEST)]


class Noise(StrEnum):
    NONE = "none"
    CALL_CENTRE = "call_centre"
    TRAFFIC = "traffic"
    CHILDREN = "children"
    CAFE = "cafe"

    @property
    def label(self) -> str:
        return "Café" if self is Noise.CAFE else self.value.replace("_", " ").capitalize()


_PLACES = {
    Noise.CALL_CENTRE: "a call centre",
    Noise.TRAFFIC: "traffic",
    Noise.CHILDREN: "children",
    Noise.CAFE: "a café",
}


class NoiseLevel(StrEnum):
    QUIET = "quiet"
    MODERATE = "moderate"
    LOUD = "loud"

    @property
    def decibels(self) -> int:
        """How much louder than the noise the speech is."""
        return {NoiseLevel.QUIET: 20, NoiseLevel.MODERATE: 10, NoiseLevel.LOUD: 3}[self]


class Voice(Model):
    name: str = Field(default="", max_length=200)  # empty: the usual one for a user
    rate: SpeakingRate = 1.0
    noise: Noise = Noise.NONE
    noise_level: NoiseLevel = NoiseLevel.MODERATE

    @property
    def is_usual(self) -> bool:
        return self == Voice()

    def __str__(self) -> str:
        pace = "" if self.rate == 1 else f", at {self.rate:g}× speed"
        noise = "" if self.noise is Noise.NONE else f", with {self.noise_level} noise of {_PLACES[self.noise]}"
        return f"{self.name or 'The usual voice'}{pace}{noise}"


class SpeechServer(Model):
    url: Url  # ends in `/v1`
    key: Secret | None = None
    recognition_model: str = Field(default="whisper-1", min_length=1)
    synthesis_model: str = Field(default="tts-1", min_length=1)
    user_voice: str = Field(default="alloy", min_length=1)
    agent_voice: str = Field(default="nova", min_length=1)

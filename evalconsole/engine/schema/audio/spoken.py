"""What a turn holds of its speech."""

import base64
import binascii
from dataclasses import dataclass
from typing import Literal

from pydantic import Field, field_validator

from evalconsole.engine.common.base import Model


class Clip(Model):
    """A WAV file, in the shape of the webhook contract."""

    mime_type: Literal["audio/wav"] = "audio/wav"
    data: str = Field(repr=False)  # base64

    @classmethod
    def of(cls, wav: bytes) -> "Clip":
        return cls(data=base64.b64encode(wav).decode())

    @field_validator("data")
    @classmethod
    def _is_base64(cls, data: str) -> str:
        try:
            base64.b64decode(data, validate=True)
        except (binascii.Error, ValueError):
            raise ValueError("a recording's data must be base64") from None
        return data

    @property
    def wav(self) -> bytes:
        return base64.b64decode(self.data)


@dataclass(frozen=True)
class AudioReply:
    """What the connector of an agent that takes audio adds to a turn."""

    wavs: list[bytes]  # what the agent said, in order
    transcript: str | None = None  # what it heard, if it tells

    def __add__(self, more: "AudioReply | None") -> "AudioReply":
        return AudioReply(self.wavs + more.wavs, self.transcript or more.transcript) if more else self


class Spoken(Model):
    """What one side said in one go."""

    speaker: Literal["user", "agent"]
    said: str  # empty if there is only the sound
    heard: str | None = None  # `None`: the agent did its own listening, and does not tell
    messages: int = Field(default=0, ge=0)  # how many of the turn's messages this is
    seconds: float = Field(ge=0)
    start: float = Field(default=0, ge=0)  # seconds into the call's recording
    uploaded: bool = False  # a person's recording, not synthesised
    pcm: bytes = Field(default=b"", exclude=True, repr=False)  # 16 bits at 16 kHz; stored apart, if at all

    @property
    def is_comparable(self) -> bool:
        return bool(self.said) and self.heard is not None

"""The line between the two sides: it turns text into sound as it arrives at the other end, and sound into text."""

import asyncio

import numpy as np

from evalconsole.engine.audio.noise import with_noise
from evalconsole.engine.audio.sound import Samples, is_silent, over_telephone
from evalconsole.engine.audio.speech.base import Speech, Timed
from evalconsole.engine.audio.speech.local import LocalSpeech
from evalconsole.engine.audio.speech.server import ServerSpeech
from evalconsole.engine.audio.words import speakable, with_codes_joined
from evalconsole.engine.common import limits
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.audio.config import SpeechServer, Voice


class Line:
    def __init__(
        self, server: SpeechServer | None, http: Outbound, *, telephone: bool = False, language: str = ""
    ) -> None:
        self._speech: Speech = ServerSpeech(server, http) if server else LocalSpeech()
        self._language = language.replace("_", "-").partition("-")[0].lower() or "en"
        self.telephone = telephone

    async def from_user(self, text: str, voice: Voice) -> Samples:
        spoken = await self._speak(text, voice.name or self._speech.user_voice, voice.rate)
        return await self.carry(spoken.value, voice)

    async def from_agent(self, text: str) -> Timed[Samples]:
        spoken = await self._speak(text, self._speech.agent_voice, 1)
        return Timed(await self.carry(spoken.value), spoken.seconds)

    async def carry(self, samples: Samples, voice: Voice | None = None) -> Samples:
        """The noise differs from call to call, so that repeats try the agent anew."""
        if voice:
            random = np.random.default_rng()
            samples = await asyncio.to_thread(with_noise, samples, voice.noise, voice.noise_level.decibels, random)
        return await asyncio.to_thread(over_telephone, samples) if self.telephone else samples

    async def hear(self, samples: Samples) -> Timed[str]:
        heard = await self._speech.hear(samples, self._language)
        return Timed(with_codes_joined(heard.value), heard.seconds)

    async def _speak(self, text: str, voice: str, rate: float) -> Timed[Samples]:
        if len(text) > limits.SPEECH_CHARACTERS:
            raise FaultError(
                Party.SPEECH,
                f"{quoted(text)} has {len(text):,} characters, and at most {limits.SPEECH_CHARACTERS:,} are spoken.",
            )
        spoken = await self._speech.speak(speakable(text) if self._language == "en" else text, voice, rate)
        if is_silent(spoken.value):
            raise FaultError(Party.SPEECH, f"The voice “{voice}” made only silence of {quoted(text)}.")
        return spoken

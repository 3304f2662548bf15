"""Makes any connector's sessions into calls.

An agent that takes audio gets it. A text agent is behind a voice gateway: it gets what was heard, and its reply is
spoken and heard again. Either way a turn's inputs and messages stay as they were said; `Turn.speech` has the rest.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import numpy as np

from evalconsole.engine.audio.line import Line
from evalconsole.engine.audio.sound import Samples, UnreadableSoundError, pcm_of, read_sound, wav_of
from evalconsole.engine.audio.words import words_of
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.connectors.base import Capability, Connector, Session, SessionStart, ToolFake, TurnError
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.audio.config import Voice
from evalconsole.engine.schema.audio.spoken import Clip, Spoken
from evalconsole.engine.schema.audio.wav import RATE, TELEPHONE_RATE
from evalconsole.engine.schema.conversation import Message, Turn, UserInput
from evalconsole.engine.schema.raw import RawExchange
from evalconsole.engine.schema.run_setup import AgentSetup

_UNSENT = "the user's speech, so the agent was sent nothing"
_ENCODED_SOUND = re.compile(r"[A-Za-z0-9+/=\\]{200,}")


class SpokenConnector:
    def __init__(
        self, connector: Connector, setup: AgentSetup, http: Outbound, voice: Voice | None = None, language: str = ""
    ) -> None:
        self._connector, self._voice = connector, voice or Voice()
        self._line = Line(setup.speech, http, telephone=setup.telephone, language=language)
        self._takes_audio = Capability.AUDIO in setup.agent.connector.capabilities

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        async with self._connector.session(opening) as session:
            yield _Call(session, self._line, self._voice, self._takes_audio)


@dataclass(frozen=True)
class _Call:
    session: Session
    line: Line
    voice: Voice
    takes_audio: bool

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        raw: list[RawExchange] = []
        try:
            sent, speech, listening = await self._users_side(user_input)
            turn = await self.session.send(sent, variables, fakes, intercepts=intercepts)
            raw = turn.raw = self._without_sound(turn.raw)
            turn.inputs, turn.speech = [user_input.model_copy(update={"audio": None})], speech
            await (self._listen_to(turn) if self.takes_audio else self._speak_for(turn, listening))
        except FaultError as error:
            raw = self._without_sound(error.raw) if isinstance(error, TurnError) else raw
            raise TurnError(error.fault, raw) from error
        return turn

    async def _users_side(self, user_input: UserInput) -> tuple[UserInput, list[Spoken], float]:
        """What the agent is sent, how that was spoken, and the seconds that recognition took."""
        text, recording = user_input.text, user_input.audio
        if text is None:
            return user_input, [], 0
        if recording:
            samples = await _read([recording.wav], limits.RECORDING_SECONDS, Party.TEST, "The turn's recording")
            samples = await self.line.carry(samples, self.voice)
        elif words_of(text):
            samples = await self.line.from_user(text, self.voice)
        else:
            raise FaultError(Party.TEST, f"The user's message {quoted(text)} holds no words to speak. Run it as text.")
        spoken = await _spoken(samples, speaker="user", said=text, uploaded=bool(recording))
        if self.takes_audio:
            if not text:  # from a microphone; the transcript needs words, and the agent may not tell what it heard
                text = spoken.heard = _some_words((await self.line.hear(samples)).value, _UNSENT)
            wav = await asyncio.to_thread(wav_of, samples, TELEPHONE_RATE if self.line.telephone else RATE)
            return UserInput(text=text, audio=Clip.of(wav)), [spoken], 0
        heard = await self.line.hear(samples)
        spoken.heard = _some_words(heard.value, _UNSENT)
        return UserInput(text=spoken.heard), [spoken], heard.seconds

    async def _speak_for(self, turn: Turn, listening: float) -> None:
        if not words_of(turn.reply):
            turn.steps = [step for step in turn.steps if not isinstance(step, Message)]  # a caller hears nothing of it
            return
        spoken = await self.line.from_agent(turn.reply)
        heard = _some_words((await self.line.hear(spoken.value)).value, "the agent's spoken reply")
        await _add_reply(turn, turn.reply, heard, spoken.value)
        turn.first_audio = listening + (turn.latency or 0) + spoken.seconds

    async def _listen_to(self, turn: Turn) -> None:
        reply, turn.audio_reply = turn.audio_reply, None
        if reply and turn.speech and reply.transcript is not None:
            turn.speech[0].heard = reply.transcript
        if not (reply and reply.wavs):
            if words_of(turn.reply):
                raise FaultError(Party.CONNECTION, "The agent takes audio, but its reply came as text alone.")
            return
        samples = await _read(reply.wavs, limits.SPEECH_SECONDS, Party.CONNECTION, "The agent's audio")
        samples = await self.line.carry(samples)
        said, heard = turn.reply, (await self.line.hear(samples)).value
        if not said and heard:
            turn.steps.append(Message(text=heard))
        await _add_reply(turn, said, heard, samples)
        turn.first_audio = turn.latency

    def _without_sound(self, exchanges: list[RawExchange]) -> list[RawExchange]:
        """Raw exchanges are stored whatever the setting for recordings."""
        for exchange in exchanges if self.takes_audio else ():
            exchange.request = _ENCODED_SOUND.sub("(audio)", exchange.request)
            exchange.reply = _ENCODED_SOUND.sub("(audio)", exchange.reply)
        return exchanges


async def _read(wavs: list[bytes], longest: float, party: Party, what: str) -> Samples:
    try:
        return np.concatenate([await asyncio.to_thread(read_sound, wav, longest) for wav in wavs])
    except UnreadableSoundError as error:
        raise FaultError(party, f"{what} {error}.") from None


async def _spoken(samples: Samples, **facts: object) -> Spoken:
    pcm = await asyncio.to_thread(pcm_of, samples)
    return Spoken.model_validate({"seconds": len(samples) / RATE, "pcm": pcm, **facts})


async def _add_reply(turn: Turn, said: str, heard: str, samples: Samples) -> None:
    turn.speech.append(await _spoken(samples, speaker="agent", said=said, heard=heard, messages=len(turn.messages)))


def _some_words(heard: str, where: str) -> str:
    if not words_of(heard):
        raise FaultError(Party.SPEECH, f"Speech recognition heard no words in {where}.")
    return heard

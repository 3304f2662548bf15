"""A whole call is one WAV file, in which each `Spoken` knows its place."""

import wave
from typing import IO

from evalconsole.engine.schema.audio.spoken import Spoken
from evalconsole.engine.schema.audio.wav import RATE, SAMPLE_BYTES, wav_around
from evalconsole.engine.schema.conversation import Conversation

_PAUSE = bytes(SAMPLE_BYTES * RATE * 2 // 5)  # the real waits would mostly be the console's own queue


def record_call(conversation: Conversation) -> bytes | None:
    """Also sets each `Spoken.start`. `None` if nothing was spoken."""
    pcm = bytearray()
    for spoken in conversation.speech:
        spoken.start = len(pcm) / SAMPLE_BYTES / RATE
        pcm += spoken.pcm + _PAUSE
    return wav_around(bytes(pcm)) if pcm else None


def excerpt(call: IO[bytes], spoken: Spoken) -> bytes:
    with wave.open(call, "rb") as reader:
        rate, length = reader.getframerate(), reader.getnframes()
        reader.setpos(round(min(spoken.start * rate, length)))
        return wav_around(reader.readframes(round(min(spoken.seconds * rate, length))), rate)

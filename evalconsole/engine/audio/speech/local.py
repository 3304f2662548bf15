"""Speech on this machine: Piper speaks and Whisper listens. The process has one copy of each model."""

import asyncio
import json
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from evalconsole.engine.audio.sound import Samples, resampled
from evalconsole.engine.audio.speech import local_models
from evalconsole.engine.audio.speech.base import Timed
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.schema.audio.wav import RATE

if TYPE_CHECKING:
    from piper import PiperVoice

    from evalconsole.engine.audio.speech.whisper import Whisper

T = TypeVar("T")

_AT_ONCE = min(os.cpu_count() or 1, 4)
_PAUSE = np.zeros(RATE // 5, np.float32)  # after each sentence
_threads = ThreadPoolExecutor(_AT_ONCE, "speech")
_loading = threading.Lock()


class LocalSpeech:
    user_voice, agent_voice = local_models.USER_VOICE, local_models.AGENT_VOICE

    async def speak(self, text: str, voice: str, rate: float) -> Timed[Samples]:
        """A voice that is none of Piper's, as an imported persona may have, gives way to the usual one."""
        known = voice if local_models.PIPER_VOICE.fullmatch(voice) else self.user_voice
        return await _on_a_thread(lambda: _speak(text, known, rate))

    async def hear(self, samples: Samples, language: str) -> Timed[str]:
        return await _on_a_thread(lambda: _hear(samples, language))


async def _on_a_thread(work: Callable[[], T]) -> T:
    if not local_models.is_installed():
        raise FaultError(Party.SPEECH, local_models.NOT_INSTALLED)
    try:
        return await asyncio.wrap_future(_threads.submit(work))
    except FaultError:
        raise
    except Exception as error:
        raise FaultError(
            Party.SPEECH,
            f"Local speech failed ({type(error).__name__}: {str(error)[:200]}). It needs about 1 GB of free memory. "
            "If its models are damaged, delete them from the Hugging Face cache to download them again.",
        ) from error


def _speak(text: str, name: str, rate: float) -> Timed[Samples]:
    from piper import SynthesisConfig

    with _loading:
        voice = _voice(name)
    # Without Piper's random variation, so that a quiet run hears the same every time.
    manner = SynthesisConfig(length_scale=1 / rate, noise_scale=0, noise_w_scale=0, volume=0.8)
    started, first = time.perf_counter(), 0.0
    sentences: list[Samples] = []
    for chunk in voice.synthesize(text, manner):
        first = first or time.perf_counter() - started
        sentences += [resampled(chunk.audio_float_array, chunk.sample_rate), _PAUSE]
    return Timed(np.concatenate(sentences or [_PAUSE]), first)


def _hear(samples: Samples, language: str) -> Timed[str]:
    with _loading:
        whisper = _whisper()
    started = time.perf_counter()
    return Timed(whisper.transcribe(samples, language), time.perf_counter() - started)


@cache
def _voice(name: str) -> "PiperVoice":
    from onnxruntime import InferenceSession
    from piper import PiperConfig, PiperVoice

    from evalconsole.engine.llm.local.session import session_options

    weights, settings = local_models.voice_files(name)
    session = InferenceSession(weights, session_options(), providers=["CPUExecutionProvider"])
    voice = PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(settings.read_bytes())))
    voice.phonemize("Ready.")  # starts eSpeak, which must happen on one thread alone
    return voice


@cache
def _whisper() -> "Whisper":
    from evalconsole.engine.audio.speech.whisper import Whisper

    return Whisper(_AT_ONCE)

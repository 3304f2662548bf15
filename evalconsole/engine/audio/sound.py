"""Sound as samples: one channel at 16 kHz, between -1 and 1."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from evalconsole.engine.common import limits
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.audio.wav import RATE, TELEPHONE_RATE, wav_around

Samples = NDArray[np.float32]

_MU = 255  # G.711
_SILENCE = 0.001
_BLOCK = 4096  # frames


class UnreadableSoundError(Exception):
    """The message ends a sentence that begins with what was read: "The recording ..."."""


def read_sound(content: bytes, longest: float) -> Samples:
    """Decoded a block at a time, since a file need not state its length truly."""
    if not content:
        raise UnreadableSoundError("is empty")
    blocks: list[Samples] = []
    try:
        with soundfile.SoundFile(io.BytesIO(content)) as file:
            if not 4_000 <= (rate := file.samplerate) <= 192_000:
                raise UnreadableSoundError(f"has an unusable sample rate of {rate:,} Hz")
            while len(block := file.read(_BLOCK, "float32", always_2d=True)):
                if len(blocks) * _BLOCK + len(block) > longest * rate:
                    raise UnreadableSoundError(f"is longer than the limit of {longest:g} seconds")
                blocks.append(np.clip(np.nan_to_num(block), -1, 1).mean(axis=1))
    except soundfile.SoundFileError as error:
        raise UnreadableSoundError("is not a WAV, MP3, FLAC or Ogg file, or is damaged") from error
    if not blocks:
        raise UnreadableSoundError("is empty")
    return resampled(np.concatenate(blocks), rate)


def resampled(samples: Samples, rate: int, to: int = RATE) -> Samples:
    return np.asarray(samples if rate == to else soxr.resample(samples, rate, to), np.float32)


def filtered(samples: NDArray[Any], gain: Callable[[NDArray[Any]], NDArray[Any]]) -> Samples:
    size = 1 << len(samples).bit_length()
    response = gain(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1))
    return np.asarray(np.fft.irfft(np.fft.rfft(samples, size) * response, size)[: len(samples)], np.float32)


def pcm_of(samples: Samples, rate: int = RATE) -> bytes:
    return (np.clip(resampled(samples, RATE, rate), -1, 1) * 32767).round().astype("<i2").tobytes()


def wav_of(samples: Samples, rate: int = RATE) -> bytes:
    return wav_around(pcm_of(samples, rate), rate)


def is_silent(samples: Samples) -> bool:
    return not samples.size or bool(np.abs(samples).max() < _SILENCE)


def over_telephone(samples: Samples) -> Samples:
    """As a telephone line carries it: 300 to 3,400 Hz, sampled at 8 kHz, in eight bits of µ-law."""
    band = filtered(samples, lambda hertz: (1 + ((hertz - 300 * 3400 / hertz) / 3100) ** 8) ** -0.5)  # Butterworth
    narrow = np.clip(resampled(band, RATE, TELEPHONE_RATE), -1, 1)
    levels = np.round(np.log1p(_MU * np.abs(narrow)) / np.log1p(_MU) * 127) / 127
    return resampled(np.sign(narrow) * np.expm1(levels * np.log1p(_MU)) / _MU, TELEPHONE_RATE)


def clip_of_upload(content: bytes) -> Clip:
    """Raises `UnreadableSoundError`."""
    if len(content) > limits.UPLOAD_BYTES:
        raise UnreadableSoundError(f"is larger than the limit of {limits.UPLOAD_BYTES // limits.MEGABYTE} MB")
    samples = read_sound(content, limits.RECORDING_SECONDS)
    if is_silent(samples):
        raise UnreadableSoundError("holds only silence")
    return Clip.of(wav_of(samples))

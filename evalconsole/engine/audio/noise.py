"""Background noise. It is synthesised, so that no recordings of other people ship with the console."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from evalconsole.engine.audio.sound import Samples, filtered
from evalconsole.engine.schema.audio.config import Noise
from evalconsole.engine.schema.audio.wav import RATE

_Wave = NDArray[np.float64]

_VOWELS = [(730, 1090, 2440), (270, 2290, 3010), (530, 1840, 2480), (570, 840, 2410), (300, 870, 2240)]  # formants


def with_noise(speech: Samples, noise: Noise, decibels: float, random: Generator) -> Samples:
    """`decibels` is how much louder than the noise the speech is, on average."""
    if noise is Noise.NONE:
        return speech
    background = _background(noise, max(len(speech), RATE), random)[: len(speech)]
    mixed = speech + _level(background) * np.sqrt(np.mean(speech**2)) / 10 ** (decibels / 20)
    return np.asarray(mixed / max(1, np.abs(mixed).max()), np.float32)


def _background(noise: Noise, length: int, random: Generator) -> _Wave:
    time = np.arange(length) / RATE
    if noise is Noise.TRAFFIC:
        passing = 1.3 + np.sin(2 * np.pi * random.uniform(0.15, 0.35) * time + random.uniform(0, 6))
        return _level(_hiss(length, 150, random) + passing * _hiss(length, 1500, random))
    if noise is Noise.CHILDREN:
        return _level(_babble(length, 4, (260, 480), random) + 0.2 * _hiss(length, 800, random))
    room = _babble(length, 8, (95, 230), random) + 0.3 * _hiss(length, 2000, random)
    if noise is Noise.CAFE:
        since_clink = (time + random.uniform(0, 1)) % random.uniform(0.7, 1.6)
        return _level(room + 3 * np.exp(-30 * since_clink) * np.sin(2 * np.pi * random.uniform(2600, 3800) * time))
    ringing = (time + random.uniform(0, 3)) % 3 < 0.9
    return _level(room + 0.5 * ringing * np.sin(2 * np.pi * np.where(time * 16 % 2 < 1, 1000, 1300) * time))


def _hiss(length: int, below: float, random: Generator) -> _Wave:
    return _level(filtered(random.standard_normal(length), lambda hertz: 1 / (1 + 1j * hertz / below)))


def _babble(length: int, talkers: int, pitches: tuple[int, int], random: Generator) -> _Wave:
    crowd = np.zeros(length + RATE)
    for pitch in random.uniform(*pitches, talkers):
        start = int(random.uniform(0, 0.2) * RATE)
        while start < length:
            syllable = _syllable(pitch, random)
            crowd[start : start + len(syllable)] += syllable * random.uniform(0.3, 1)
            start += len(syllable) + int(random.exponential(0.05) * RATE)
    return _level(crowd[:length])


def _syllable(pitch: float, random: Generator) -> _Wave:
    length = int(random.uniform(0.1, 0.3) * RATE)
    glide = np.linspace(pitch * random.uniform(0.85, 1.15), pitch * random.uniform(0.85, 1.15), length)
    buzz = np.cumsum(glide) / RATE % 1 - 0.5
    formants = np.array(_VOWELS[random.integers(len(_VOWELS))])[:, None]
    vowel = filtered(buzz, lambda hertz: np.sum(1 / (1 + 6j * (hertz / formants - formants / hertz)), axis=0))
    return _level(vowel * np.hanning(length))


def _level(wave: NDArray[np.floating]) -> _Wave:
    return np.asarray(wave / max(np.sqrt(np.mean(wave**2)), 1e-9), np.float64)

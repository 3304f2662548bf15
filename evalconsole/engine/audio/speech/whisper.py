"""Recognition with Whisper on CTranslate2. faster-whisper wraps the same, but needs an older `tokenizers` than ours."""

import json
from collections.abc import Iterator

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from evalconsole.engine.audio.sound import Samples, is_silent
from evalconsole.engine.audio.speech.local_models import WHISPER
from evalconsole.engine.audio.speech.whisper_conversion import converted_whisper
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.schema.audio.wav import RATE

_WINDOW = 30 * RATE  # all that Whisper hears at once
_FRAME, _HOP = 400, 160
_LEAD_IN = RATE // 4  # of silence, without which a first syllable is often lost
_BEAMS = 5
_TOKENS_A_SECOND = 12  # more than anyone says; it cuts short the loops that noise can send Whisper into


class Whisper:
    def __init__(self, at_once: int) -> None:
        self._model = ctranslate2.models.Whisper(str(converted_whisper()), inter_threads=at_once, intra_threads=1)
        self._tokenizer = Tokenizer.from_file(WHISPER.file("tokenizer.json")).compile()
        filters = json.loads(WHISPER.file("preprocessor_config.json").read_bytes())["mel_filters"]
        self._mel_filters = np.array(filters, np.float32)

    def transcribe(self, samples: Samples, language: str) -> str:
        if self._tokenizer.token_to_id(f"<|{language}|>") is None:
            raise FaultError(Party.SPEECH, f"Whisper does not know the language “{language}”. Correct the case's.")
        prompt = ["<|startoftranscript|>", f"<|{language}|>", "<|transcribe|>", "<|notimestamps|>"]
        texts = []
        for piece in _pieces(np.pad(samples, (_LEAD_IN, 0))):
            features = ctranslate2.StorageView.from_array(self._spectrogram(piece))
            longest = min(448, 2 * (16 + _TOKENS_A_SECOND * len(piece) // RATE))  # it generates half of this
            [result] = self._model.generate(features, [prompt], beam_size=_BEAMS, max_length=longest)
            texts.append(self._tokenizer.decode(result.sequences_ids[0]).strip())
        return " ".join(texts)

    def _spectrogram(self, samples: Samples) -> Samples:
        """The log-mel features that Whisper was trained on."""
        padded = np.pad(np.pad(samples, (0, _WINDOW - len(samples))), _FRAME // 2, "reflect")
        frames = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[:-1:_HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_FRAME + 1)[:-1].astype(np.float32))) ** 2
        levels = np.log10(np.maximum(np.einsum("mf,tf->mt", self._mel_filters, power), 1e-10))  # BLAS takes all cores
        return np.ascontiguousarray([(np.maximum(levels, levels.max() - 8) + 4) / 4], np.float32)


def _pieces(samples: Samples) -> Iterator[Samples]:
    """Cut where it is quietest, so as not to split a word. Silence is left out, since Whisper hears words in it."""
    step = RATE // 10
    while len(samples):
        cut = len(samples)
        if cut > _WINDOW:
            loudness = np.abs(samples[_WINDOW // 2 : _WINDOW]).reshape(-1, step).sum(axis=1)
            cut = _WINDOW // 2 + int(loudness.argmin()) * step + step // 2
        if not is_silent(samples[:cut]):
            yield samples[:cut]
        samples = samples[cut:]

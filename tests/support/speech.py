"""Speech for tests: a scripted server, and a mark for the tests that need the real models."""

import base64
import io
import threading
from email import message_from_bytes

import numpy as np
import pytest
import soundfile

from evalconsole.engine.audio.speech import local_models
from tests.support.servers import JsonServer, Response

needs_local_speech = pytest.mark.skipif(not local_models.is_installed(), reason="Run `make test-servers` for speech")

STRANGER = "When do you open?"  # what the server hears in any sound that it did not make
_SHORTEST = 1.01  # seconds
_STEP = 0.02


def tone(seconds, rate=16_000, channels=1, kind="WAV", subtype=None, volume=0.5):
    wave = volume * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate)
    file = io.BytesIO()
    soundfile.write(file, np.tile(wave[:, None], channels), rate, subtype, format=kind)
    return file.getvalue()


def seconds_in(sound):
    return soundfile.info(io.BytesIO(sound)).duration


def clip(wav):
    return {"mime_type": "audio/wav", "data": base64.b64encode(wav).decode()}


class SpeechServer(JsonServer):
    """OpenAI's two audio routes. Each text is a tone of its own length, which survives noise and the telephone.

    `mishears` maps a text, as it is to be spoken, to what is heard of it.
    """

    def __init__(self):
        super().__init__(self._answer, "/v1")
        self.mishears, self.failure = {}, None
        self._texts, self._lock = [], threading.Lock()

    def speak(self, text):
        with self._lock:
            self._texts += [] if text in self._texts else [text]
            return tone(_SHORTEST + _STEP * self._texts.index(text), rate=24_000)

    def hear(self, wav):
        place = (seconds_in(wav) - _SHORTEST) / _STEP
        is_ours = abs(place - round(place)) < 0.05 and 0 <= round(place) < len(self._texts)
        text = self._texts[round(place)] if is_ours else STRANGER
        return self.mishears.get(text, text)

    @property
    def syntheses(self):
        return [request.json for request in self.requests if request.path == "/v1/audio/speech"]

    def _answer(self, request):
        if self.failure:
            return self.failure
        if request.path == "/v1/audio/speech":
            return Response(self.speak(request.json["input"]), headers={"Content-Type": "audio/wav"})
        assert request.path == "/v1/audio/transcriptions"
        form = message_from_bytes(f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode() + request.raw)
        parts = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
        assert parts["model"].get_payload()
        return {"text": self.hear(parts["file"].get_payload(decode=True))}

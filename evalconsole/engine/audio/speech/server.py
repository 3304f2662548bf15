"""Speech on a server with OpenAI's `/audio/speech` and `/audio/transcriptions`."""

import asyncio
import json
from dataclasses import replace
from uuid import uuid4

from evalconsole.engine.audio.sound import Samples, UnreadableSoundError, read_sound, wav_of
from evalconsole.engine.audio.speech.base import Timed
from evalconsole.engine.common import limits
from evalconsole.engine.common.faults import Party
from evalconsole.engine.connectors.remote import below
from evalconsole.engine.http.outbound import Endpoint, Outbound, json_of
from evalconsole.engine.schema.audio.config import SpeechServer

TIMEOUT = 120


class ServerSpeech:
    def __init__(self, config: SpeechServer, http: Outbound) -> None:
        key = config.key.get_secret_value().strip() if config.key else ""
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._endpoint = Endpoint(config.url, "The speech server", Party.SPEECH, TIMEOUT, headers, [key])
        self._config, self._http = config, http
        self.user_voice, self.agent_voice = config.user_voice, config.agent_voice

    async def speak(self, text: str, voice: str, rate: float) -> Timed[Samples]:
        endpoint = self._at("/audio/speech", {"Accept": "audio/wav, */*"})
        request = {"model": self._config.synthesis_model, "input": text, "voice": voice, "speed": rate}
        arrivals: list[float] = []

        def note(_: bytes, seconds: float) -> bool:
            arrivals.append(seconds)
            return False

        body = json.dumps(request | {"response_format": "wav"}).encode()
        response = await self._http.insist(endpoint, "POST", body, note)
        try:
            samples = await asyncio.to_thread(read_sound, response.body, limits.SPEECH_SECONDS)
        except UnreadableSoundError as error:
            raise endpoint.fault(f"sent speech that {error}.") from None
        return Timed(samples, arrivals[0])

    async def hear(self, samples: Samples, language: str) -> Timed[str]:
        boundary = uuid4().hex
        endpoint = self._at("/audio/transcriptions", {"Content-Type": f"multipart/form-data; boundary={boundary}"})
        fields = {"model": self._config.recognition_model, "language": language, "response_format": "json"}
        part = f"--{boundary}\r\nContent-Disposition: form-data; name="
        head = "".join(f'{part}"{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
        head += f'{part}"file"; filename="speech.wav"\r\nContent-Type: audio/wav\r\n\r\n'
        body = head.encode() + await asyncio.to_thread(wav_of, samples) + f"\r\n--{boundary}--\r\n".encode()
        response = await self._http.insist(endpoint, "POST", body)
        answer = json_of(endpoint, response.body)
        if not isinstance(answer, dict) or not isinstance(text := answer.get("text"), str):
            raise endpoint.fault(f"sent a transcription without a “text”.{endpoint.quote(response.text)}")
        return Timed(text, response.seconds)

    def _at(self, path: str, headers: dict[str, str]) -> Endpoint:
        return replace(below(self._endpoint, path), headers={**self._endpoint.headers, **headers})

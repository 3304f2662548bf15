"""Sound as Google's agents take and give it: 16-bit samples in base64."""

import base64
from collections.abc import Iterable

from evalconsole.engine.http.outbound import Endpoint
from evalconsole.engine.schema.audio.spoken import AudioReply, Clip
from evalconsole.engine.schema.audio.wav import pcm_and_rate, wav_around


def samples_and_rate(clip: Clip) -> tuple[str, int]:
    pcm, rate = pcm_and_rate(clip.wav)
    return base64.b64encode(pcm).decode(), rate


def audio_reply(endpoint: Endpoint, outputs: Iterable[str], transcript: str | None) -> AudioReply:
    """Dialogflow documents a WAV header around its samples, and CX Agent Studio does not say."""
    try:
        sounds = [base64.b64decode(output, validate=True) for output in outputs if output]
    except ValueError:
        raise endpoint.fault("sent audio that is not base64.") from None
    return AudioReply([sound if sound.startswith(b"RIFF") else wav_around(sound) for sound in sounds], transcript)

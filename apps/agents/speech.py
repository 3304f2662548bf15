"""The install's speech: a server if the environment names one, or else the local models."""

import asyncio

from django.conf import settings
from pydantic import ValidationError

from apps.core.errors import RefusedError
from evalconsole.engine.audio.speech import local_models
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.audio.config import SpeechServer, Voice
from evalconsole.engine.schema.audio.spoken import Clip

PREVIEW = "Hello, I'm calling about my booking. Could you look it up for me, please?"


def speech_server() -> SpeechServer | None:
    given = {name: value for name, value in settings.SPEECH_SERVER.items() if value}
    try:
        return SpeechServer.model_validate(given) if given else None
    except ValidationError:
        raise RefusedError(
            "The speech server needs EVALCONSOLE_SPEECH_URL, an address such as http://127.0.0.1:8880/v1. "
            "Unset all of the EVALCONSOLE_SPEECH variables to use local speech."
        ) from None


def missing_speech() -> str:
    """What to do about it; empty if there is speech."""
    return "" if settings.SPEECH_SERVER["url"] or local_models.is_installed() else local_models.NOT_INSTALLED


def suggested_voices() -> tuple[str, ...]:
    return () if settings.SPEECH_SERVER["url"] else local_models.SUGGESTED_VOICES


def voice_preview(voice: Voice) -> Clip:
    from evalconsole.engine.audio.line import Line  # its libraries are slow to load
    from evalconsole.engine.audio.sound import wav_of

    async def speak() -> bytes:
        async with Outbound(settings.OUTBOUND_HOSTS) as http:
            return wav_of(await Line(server, http).from_user(PREVIEW, voice))

    server = speech_server()
    if voice.name and not (server or local_models.PIPER_VOICE.fullmatch(voice.name)):
        raise RefusedError(f"Local speech has no voice named “{voice.name}”. Try {local_models.USER_VOICE}.")
    try:
        return Clip.of(asyncio.run(speak()))
    except (FaultError, BlockedError) as error:
        raise RefusedError(str(error).replace(", then resume.", ".")) from None


def uploaded_clip(content: bytes) -> Clip:
    from evalconsole.engine.audio.sound import UnreadableSoundError, clip_of_upload

    try:
        return clip_of_upload(content)
    except UnreadableSoundError as error:
        raise RefusedError(f"The recording {error}.") from None

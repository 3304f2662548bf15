"""What can be said of an audio run before it starts."""

from collections.abc import Iterator

from evalconsole.engine.audio.speech import local_models
from evalconsole.engine.common.wording import listed
from evalconsole.engine.execution.preflight import PreflightMessage
from evalconsole.engine.schema.capabilities import Capability
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.run_setup import RunSetup


def audio_notices(setup: RunSetup, personas: list[Persona], languages: set[str]) -> Iterator[PreflightMessage]:
    if setup.modality != "audio":
        return
    if not (setup.speech or local_models.is_installed()):
        yield PreflightMessage(level="refusal", message=local_models.NOT_INSTALLED)
        return
    if not setup.speech:
        yield from (
            PreflightMessage(level="warning", message=message) for message in _beyond_local_speech(personas, languages)
        )
    if Capability.AUDIO in setup.agent.connector.capabilities:
        how = "The agent takes audio, and the checks read what is heard of its replies."
    else:
        how = "The agent takes text: it gets what speech recognition heard, and its replies are spoken and heard again."
    where = f"at {setup.speech.url}" if setup.speech else "on this server, whose first audio run downloads 420 MB"
    kept = "" if setup.settings.audio.keep_recordings else " No recordings are kept."
    yield PreflightMessage(level="info", message=f"{how} Speech runs {where}.{kept}")


def _beyond_local_speech(personas: list[Persona], languages: set[str]) -> Iterator[str]:
    voices = [one.voice.name for one in personas if one.voice.name]
    if unknown := [name for name in voices if not local_models.PIPER_VOICE.fullmatch(name)]:
        yield f"Local speech has no voice named {listed(unknown)}, so the usual voice speaks instead."
    if others := sorted(one for one in languages if one and not one.lower().startswith("en")):
        yield (
            f"Local speech gives the agent an English voice, and some test cases are in {listed(others)}: "
            "expect mishearings. Use a speech server for those (EVALCONSOLE_SPEECH_URL)."
        )

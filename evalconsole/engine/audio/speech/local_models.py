"""Which models local speech uses, and where their files come from."""

import logging
import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm.local.files import first_line

INSTALL = "pip install 'evalconsole[audio]'"
NOT_INSTALLED = (
    f"Audio needs speech, and this console has none. Install it with {INSTALL} (it includes Piper, which is under "
    "the GPL) and restart, or name a speech server in EVALCONSOLE_SPEECH_URL."
)
USER_VOICE, AGENT_VOICE = "en_US-john-medium", "en_US-ljspeech-medium"
SUGGESTED_VOICES = (USER_VOICE, AGENT_VOICE, "en_GB-cori-high")
PIPER_VOICE = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")


class Repository(NamedTuple):
    name: str
    revision: str  # pinned, so that results do not change under a team's feet

    def file(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        if isinstance(cached := try_to_load_from_cache(self.name, name, revision=self.revision), str):
            return Path(cached)
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it prints every retry and advice about tokens
        try:
            return Path(hf_hub_download(self.name, name, revision=self.revision))
        except Exception as error:
            raise FaultError(
                Party.SPEECH,
                f"{Path(name).name} could not be downloaded from huggingface.co/{self.name}: {first_line(error)}. "
                "Check its name, the connection and the free disk space.",
            ) from error


WHISPER = Repository("openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb")
VOICES = Repository("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")


def is_installed() -> bool:
    return all(find_spec(package) for package in ("ctranslate2", "piper"))


def voice_files(voice: str) -> tuple[Path, Path]:
    """Its weights and its settings."""
    parts = PIPER_VOICE.fullmatch(voice)
    assert parts
    stem = f"{parts[2]}/{parts[1]}/{parts[3]}/{parts[4]}/{voice}.onnx"
    return VOICES.file(stem), VOICES.file(f"{stem}.json")

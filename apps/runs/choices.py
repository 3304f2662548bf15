import secrets
from typing import Literal

from pydantic import Field

from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.schema.settings import Replay


class RunChoices(Model):
    """What the run dialog asks. A run keeps the answers, so that it can be repeated. `None` takes the default."""

    target: str = "draft"  # see `apps.agents.targets`
    save_draft_as: str = ""  # the name of a new version to run in its place
    repeats: int | None = None
    personas: list[str] = []  # by name; with none, each result gets one at random
    seed: int = Field(default_factory=lambda: secrets.randbelow(10**9))  # decides those random personas
    replay: Replay | None = None
    tool_fakes: bool | None = None
    modality: Literal["text", "audio", "telephone"] | None = None  # the last is audio at 8 kHz
    variables: JsonObject = {}
    skip_unobservable: bool = False
    find_issues: bool = False
    name: str = ""
    build_label: str = ""

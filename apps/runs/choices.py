import secrets
from typing import Annotated, Literal

from pydantic import Field

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH, JsonObject, Model, Name
from evalconsole.engine.schema.settings import Replay

Label = Annotated[str, Field(max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")]  # a name that may be empty


class RunOptions(Model):
    """What a run and a schedule both choose. `None` takes the default."""

    target: str = Field(
        default="draft",
        max_length=300,
        pattern=r"^[^\x00]*$",
        description="`draft`, `version:NAME` or `environment:NAME`.",
    )
    repeats: Annotated[int, Field(ge=1, le=limits.RESULTS_PER_RUN)] | None = None
    personas: list[Name] = Field(default=[], description="With none, each result gets one at random.")
    replay: Replay | None = None
    tool_fakes: bool | None = None
    skip_unobservable: bool = False
    find_issues: bool = False


class RunChoices(RunOptions):
    """A run keeps these, so that it can be repeated."""

    save_draft_as: Label = Field(default="", description="Save the draft as a version of this name, and run that.")
    seed: int = Field(default_factory=lambda: secrets.randbelow(10**9), description="Decides the random personas.")
    modality: Literal["text", "audio", "telephone"] | None = None  # the last is audio at 8 kHz
    variables: JsonObject = {}
    name: Label = ""
    build_label: Label = ""

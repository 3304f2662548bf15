import secrets
from typing import Annotated, Literal

from pydantic import Field

from apps.agents.models import Environment
from apps.agents.parts import rekeyed
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH, JsonObject, Name
from evalconsole.engine.schema.agents import Variable
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.reports.records import Gates
from evalconsole.engine.schema.settings import Replay

Label = Annotated[str, Field(max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")]  # a name that may be empty


class RunOptions(Gates):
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

    def follow(self, kind: type, old: str, new: str) -> bool:
        """A rename of an environment, a persona or a variable. Returns whether that changed anything."""
        before = dict(self)
        if kind is Environment and self.target == f"environment:{old}":
            self.target = f"environment:{new}"
        if kind is Persona:
            self.personas = [new if name == old else name for name in self.personas]
        if kind is Variable and isinstance(self, RunChoices) and not self.target.startswith("version:"):
            self.variables = rekeyed(self.variables, old, new)
        return dict(self) != before


class RunChoices(RunOptions):
    """A run keeps these, so that it can be repeated."""

    save_draft_as: Label = Field(default="", description="Save the draft as a version of this name, and run that.")
    seed: int = Field(default_factory=lambda: secrets.randbelow(10**9), description="Decides the random personas.")
    modality: Literal["text", "audio", "telephone"] | None = None  # the last is audio at 8 kHz
    variables: JsonObject = {}
    name: Label = ""
    build_label: Label = ""

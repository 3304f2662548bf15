"""How an agent's test cases are run and scored."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from evalconsole.engine.common.base import Model

BUILT_IN_CHOICE = "built-in"

SemanticThreshold = Annotated[int, Field(ge=0, le=4)]
Share = Annotated[float, Field(ge=0, le=1)]


class Replay(StrEnum):
    STABLE = "stable"
    NAIVE = "naive"


class Overrides(Model):
    """One case's own thresholds. `None` keeps the agent's; 0 is a real value."""

    semantic_match: SemanticThreshold | None = None
    turn_tool_correctness: Share | None = None
    call_tool_correctness: Share | None = None
    hallucination_counts: bool | None = None
    unexpected_calls_fail: bool | None = None


class GoldenSettings(Model):
    semantic_match: SemanticThreshold = 3
    turn_tool_correctness: Share = 1.0
    call_tool_correctness: Share = 1.0
    hallucination_counts: bool = True
    unexpected_calls_fail: bool = True
    check_variables: bool = False
    replay: Replay = Replay.STABLE
    tool_fakes: bool = False

    def overridden_by(self, overrides: Overrides) -> "GoldenSettings":
        return self.model_copy(update=overrides.model_dump(exclude_none=True))


class SimulatedSettings(Model):
    """For scenarios and simulations."""

    goal_counts: bool = True
    hallucination_counts: bool = True
    expectations_count: bool = True
    starter: Literal["user", "agent"] = "user"
    tool_fakes: bool = False


class AudioSettings(Model):
    keep_recordings: bool = True


class ModelChoices(Model):
    """Each is a model connection's name, `BUILT_IN_CHOICE`, or `None` for the install's default."""

    judge: str | None = None
    simulated_user: str | None = None
    helper: str | None = None


class Settings(Model):
    goldens: GoldenSettings = Field(default_factory=GoldenSettings)
    simulated: SimulatedSettings = Field(default_factory=SimulatedSettings)
    audio: AudioSettings = Field(default_factory=AudioSettings)
    models: ModelChoices = Field(default_factory=ModelChoices)

"""What a tool call comes back with."""

from dataclasses import dataclass, field

from evalconsole.engine.common.base import Json, JsonObject


@dataclass(frozen=True)
class Answer:
    result: Json
    failed: bool = False
    faked: bool = False
    variables: JsonObject = field(default_factory=dict)
    seconds: float = 0


def failure(message: str, seconds: float = 0, **details: Json) -> Answer:
    """An error for the agent to deal with, as opposed to a fault, which ends the turn."""
    return Answer({"error": message, **details}, failed=True, seconds=seconds)

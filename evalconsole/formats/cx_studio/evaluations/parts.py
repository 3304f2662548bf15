"""What the readers and writers of Google's resources share."""

from functools import cache
from typing import Any

from pydantic import BaseModel

from evalconsole.engine.common.base import Json
from evalconsole.formats.cx_studio.evaluations import shape

THRESHOLD_FIELDS = (
    "semantic_match",
    "turn_tool_correctness",
    "call_tool_correctness",
    "hallucination_counts",
    "unexpected_calls_fail",
)


def rest_of(part: BaseModel, *placed: str) -> dict[str, Any]:
    """The fields that have no place in Google's resource, so that one added to the engine later is exported too."""
    names = {name for name, default in _defaults(type(part), placed) if getattr(part, name) != default}
    return part.model_dump(mode="json", include=names) if names else {}


@cache
def _defaults(model: type[BaseModel], placed: tuple[str, ...]) -> list[tuple[str, object]]:
    fields = model.model_fields.items()
    return [(name, field.get_default(call_default_factory=True)) for name, field in fields if name not in placed]


def extras(part: BaseModel, *placed: str) -> shape.Extras:
    return shape.Extras(**rest_of(part, *placed))


def wrapped(result: Json) -> dict[str, Any]:
    """The fields of a ToolResponse, whose `response` can only be an object."""
    if result is None or isinstance(result, dict):
        return {"response": result}
    return {"response": {"output": result}, "evalconsole": shape.ResponseExtras(unwrap=True)}


def unwrapped(response: shape.ToolResponse) -> Json:
    result = response.response
    return result["output"] if result and response.evalconsole.unwrap and result.keys() == {"output"} else result

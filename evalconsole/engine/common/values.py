"""JSON values: strict parsing, equality, and how they are shown to people."""

import json
import math

from pydantic_core import from_json

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject


def parse_json(data: str | bytes) -> Json:
    """Raise `ValueError` for anything that could not be stored and read back unchanged."""
    value: Json = from_json(data, allow_inf_nan=False)
    _check_storable(value, depth=0)
    return value


def _check_storable(value: Json, depth: int) -> None:
    if depth > limits.NESTING:
        raise ValueError(f"values are nested more than {limits.NESTING} deep")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("a number is out of range")
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            _check_storable(child, depth + 1)


def type_name(value: Json) -> str:
    names = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
    return names.get(type(value), "null")


def equal(one: Json, other: Json) -> bool:
    """Like `==`, except that `true` is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(equal(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(equal, one, other))
    return type_name(one) == type_name(other) and one == other


def changed(before: JsonObject, after: JsonObject) -> JsonObject:
    return {name: value for name, value in after.items() if name not in before or not equal(value, before[name])}


def show(value: Json, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)

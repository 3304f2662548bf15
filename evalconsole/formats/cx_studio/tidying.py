"""Brings a resource from elsewhere into the shape of a model: the spellings of exports, client dumps and hand edits."""

from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.wording import quoted
from evalconsole.formats.cx_studio.slots import OURS
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.problems import closest

Fields = dict[str, Node]  # by their names in camelCase
Mend = Callable[[Node, Fields], Fields | None]  # `None` leaves the part out

_EXACT_FLOATS = 2**53
_HOLD_CHECKS = {"expectation", "userInput", "agentResponse", "toolCall", "steps", "turns", "scenarioExpectations"}


def camel_case(key: str) -> str:
    first, *others = key.strip().split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in others)


def fields_of(node: Node) -> Fields:
    """Without comments and empty keys. A value that is no mapping has none."""
    fields: Fields = {}
    for key, value in node.value.items() if isinstance(node.value, dict) else ():
        if value is None or key.startswith("_"):
            continue
        if (name := camel_case(key) if "_" in key else key) in fields:
            node[key].error(f"The key {quoted(name)} is here twice, in two spellings. Remove one of them.")
        fields[name] = node[key]
    return fields


def whole_numbers(value: Json) -> Json:
    """Google's exports write every number as a double: 4 as 4.0."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < _EXACT_FLOATS else value
    if isinstance(value, dict):
        return {key: whole_numbers(child) for key, child in value.items()}
    return list(map(whole_numbers, value)) if isinstance(value, list) else value


def tidy(node: Node, kind: Any, mends: Mapping[type, Mend]) -> Json:
    """What cannot be mended stays as it is, for validation to report. `None`: leave it out."""
    kind, origin = _bare(kind)
    if origin is list:
        items = (tidy(item, get_args(kind)[0], mends) for item in node.items() if item)
        return [item for item in items if item is not None]
    if origin is Literal:
        return _choice(node.value, get_args(kind))
    if kind is str and isinstance(node.value, int | float):
        return node.text()
    if origin is None and issubclass(kind, BaseModel):
        return _tidy_part(node, kind, mends)
    return whole_numbers(node.value)


def _tidy_part(node: Node, model: type[BaseModel], mends: Mapping[type, Mend]) -> Json:
    fields: Fields | None = fields_of(node)
    if model in mends:
        fields = mends[model](node, fields or {})
    if fields is None:
        return None
    if not fields and not isinstance(node.value, dict):
        return node.value
    kinds, tidied = _kinds(model), {}
    for key, child in fields.items():
        if key in kinds:
            tidied[key] = child.value if key == OURS else tidy(child, kinds[key], mends)
        elif closest(key, [name for name in kinds if name not in fields], cutoff=0.85):
            tidied[key] = child.value  # a slip of the pen, which must not pass as an unknown key
        elif key == "arguments" and "args" in kinds and "args" not in fields:
            child.error("There is no key “arguments” here. Did you mean args?")
        elif key in _HOLD_CHECKS and child.value:
            child.error(f"The key {quoted(key)} does not belong here, so it would be lost. Correct its nesting.")
        elif child.value not in ("", [], 0):
            child.warn(f"The key {quoted(key)} has no meaning in evalconsole, so it is left out.")
    return {key: value for key, value in tidied.items() if value is not None}


@cache
def _kinds(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


@cache
def _bare(kind: Any) -> tuple[Any, Any]:
    """A type without its constraints or `| None`, and its origin."""
    if get_origin(kind) in {Annotated, Union, UnionType}:
        return _bare(next(each for each in get_args(kind) if each is not NoneType))
    return kind, get_origin(kind)


def _choice(value: Json, choices: tuple[Json, ...]) -> Json:
    if isinstance(value, str):
        return None if value.upper().endswith("UNSPECIFIED") else value.strip().upper()
    if isinstance(value, int | float) and value in range(len(choices) + 1):
        return (None, *choices)[int(value)]
    return value

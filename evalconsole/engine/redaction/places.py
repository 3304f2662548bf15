"""Rewrites every text and number that a conversation holds, and leaves its structure alone."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from evalconsole.engine.common.base import Model

M = TypeVar("M", bound=Model)
Value = str | int | float

_FREE_FORM = {
    "variables",
    "defaults",
    "variable_changes",
    "args",
    "result",
    "response",
    "attributes",
}  # their keys and numbers are data too
_FIXED = {"type", "party", "image", "session"}


class Place(NamedTuple):
    path: tuple[str | int, ...]  # free-form keys count by position, since they may be rewritten themselves
    label: str  # the nearest key


Change = Callable[[Value, Place], Value]


def rewritten(document: M, change: Change, *, keep_images: bool = True) -> M:
    def structure(value: Any, place: Place) -> Any:
        if place.label == "image" and value and not keep_images:
            return value | {"data": ""}
        if place.label in _FIXED:
            return value
        if place.label in _FREE_FORM:
            return _free_form(value, place, change)
        if isinstance(value, dict):
            return {key: structure(child, Place((*place.path, key), key)) for key, child in value.items()}
        if isinstance(value, list):
            return [structure(child, Place((*place.path, index), "")) for index, child in enumerate(value)]
        return change(value, place) if isinstance(value, str) else value

    return type(document).model_validate(structure(document.model_dump(), Place((), "")))


def _free_form(value: Any, place: Place, change: Change) -> Any:
    if isinstance(value, dict):
        entries = {}
        for index, (key, child) in enumerate(value.items()):
            name = str(change(key, Place((*place.path, index, "key"), "")))
            entries[name] = _free_form(child, Place((*place.path, index), key), change)
        return entries
    if isinstance(value, list):
        places = (Place((*place.path, index), place.label) for index in range(len(value)))
        return [_free_form(child, where, change) for child, where in zip(value, places, strict=True)]
    return value if value is None or isinstance(value, bool) else change(value, place)

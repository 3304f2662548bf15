"""Moves values between a record's own keys and the places that Google's resources have for them.

A value moves only if it fits its place. The rest stays under `evalconsole`, so that nothing is lost or said twice.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

OURS = "evalconsole"
Tree = dict[str, Any]


@dataclass(frozen=True)
class Slot:
    ours: str  # keys joined by dots; 0 stands for a list of one
    theirs: str
    fits: type | Mapping[Any, Any] = str  # a type of value, or their word for each of ours


def split(record: Tree, slots: Iterable[Slot]) -> tuple[Tree, Tree]:
    """Google's part, and what is left of `record`."""
    theirs: Tree = {}
    for slot in slots:
        value = find(record, slot.ours)
        if isinstance(value, slot.fits) if isinstance(slot.fits, type) else value in slot.fits:
            put(theirs, slot.theirs, value if isinstance(slot.fits, type) else slot.fits[value])
            _remove(record, _keys(slot.ours))
    return theirs, record


def join(resource: Tree, slots: Iterable[Slot]) -> Tree:
    """The record again. Where both parts have a value, ours is the more exact."""
    record: Tree = resource.get(OURS, {})
    for slot in slots:
        value = find(resource, slot.theirs)
        if not isinstance(slot.fits, type):
            value = next((ours for ours, theirs in slot.fits.items() if theirs == value), None)
        if value is not None and find(record, slot.ours) is None:
            put(record, slot.ours, value)
    return record


def find(tree: Any, path: str) -> Any:
    for key in _keys(path):
        if key == "0":
            tree = tree[0] if isinstance(tree, list) and tree else None
        else:
            tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def put(tree: Any, path: str, value: Any) -> None:
    keys = _keys(path)
    for key, following in pairwise(keys):
        tree = tree[0] if key == "0" else tree.setdefault(key, [{}] if following == "0" else {})
    tree[keys[-1]] = value


def _remove(tree: Tree, keys: tuple[str, ...]) -> None:
    for key in keys[:-1]:
        tree = tree[key]
    del tree[keys[-1]]


@cache
def _keys(path: str) -> tuple[str, ...]:
    return tuple(path.split("."))

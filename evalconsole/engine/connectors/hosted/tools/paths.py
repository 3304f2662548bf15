"""Paths into a JSON value, such as `order.items[0].id`. An empty path, or `$`, is the whole value."""

import re

from evalconsole.engine.common.base import Json

_STEP = re.compile(r"\[(-?\d{1,9})\]|(?:^|\.)([^.\[\]]+)")


def _without_root(path: str) -> str:
    return re.sub(r"^\$(?=$|[.\[])", "", path.strip())


def is_path(path: str) -> bool:
    return not _STEP.sub("", _without_root(path))


def values_at(value: Json, path: str) -> list[Json]:
    """One value, or none if the path leads nowhere."""
    if not is_path(path):
        return []
    for index, key in _STEP.findall(_without_root(path)):
        if key and isinstance(value, dict) and key in value:
            value = value[key]
        elif index and isinstance(value, list) and -len(value) <= int(index) < len(value):
            value = value[int(index)]
        else:
            return []
    return [value]

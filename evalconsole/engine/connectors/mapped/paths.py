"""The paths of a JSON value, for people to pick from."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show, type_name
from evalconsole.engine.common.wording import shorten

_PLAIN_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_ITEMS_SHOWN = 3


@dataclass(frozen=True)
class PathChoice:
    path: str
    type: str  # string, number, boolean, null, object or array
    preview: str
    depth: int


def path_choices(value: Json, most: int = 300) -> list[PathChoice]:
    """In the order of the document. A list offers its first items, its last, and each key across all of them."""
    return list(islice(_walk(value, "", 0), most))


def _walk(value: Json, path: str, depth: int) -> Iterator[PathChoice]:
    yield _choice(path or "@", value, depth)
    if isinstance(value, dict):
        for key, child in value.items():
            yield from _walk(child, f"{path}.{_spelled(key)}" if path else _spelled(key), depth + 1)
    elif isinstance(value, list):
        objects = [item for item in value if isinstance(item, dict)]
        for key in dict.fromkeys(key for item in objects for key in item):
            across = [item[key] for item in objects if item.get(key) is not None]
            yield _choice(f"{path}[*].{_spelled(key)}", across, depth + 1)
        for index in [*range(min(len(value), _ITEMS_SHOWN)), *([-1] if len(value) > 1 else [])]:
            yield from _walk(value[index], f"{path}[{index}]", depth + 1)


def _choice(path: str, value: Json, depth: int) -> PathChoice:
    return PathChoice(path, type_name(value), shorten(show(value)[:400], 100), depth)


def _spelled(key: str) -> str:
    return key if _PLAIN_KEY.fullmatch(key) else json.dumps(key, ensure_ascii=False)

"""A list of JSON objects as rows, with a column for each key."""

import re
from collections.abc import Iterable, Iterator

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import show
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import plain

_WRAPPERS = re.compile(
    r"(test|eval)?(data(set)?|examples|items|rows|records|questions|cases|goldens|samples)|qa(pairs)?"
)
_TURNS = {"turns", "messages", "conversation", "conversations", "dialog", "dialogue", "steps", "exchanges"}
_KEPT_WHOLE = re.compile(r".*(arg(ument)?s|param(eter)?s|tool(call|input)?|function(call)?|entities|slots)")
_MOST_KEYS = 500


def listed_objects(value: Json) -> list[JsonObject]:
    """The objects of a document that is a list of them, alone or under a key such as `data`. Otherwise none."""
    if not isinstance(value, dict):
        return _objects(value)
    wrapped = (_objects(value[key]) for key in value if _WRAPPERS.fullmatch(plain(key)))
    return next(filter(None, wrapped), []) or _from_columns(value)


def _from_columns(value: JsonObject) -> list[JsonObject]:
    """A list for each key, all of one length, is how data frames are saved."""
    columns = [column for column in value.values() if isinstance(column, list)]
    if len(columns) < len(value) or len(set(map(len, columns))) > 1 or any(map(_objects, columns)):
        return []
    return [dict(zip(value, cells, strict=True)) for cells in zip(*columns, strict=True)]


def _objects(value: Json) -> list[JsonObject]:
    objects = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
    return objects if isinstance(value, list) and len(objects) == len(value) else []


def has_turns(item: JsonObject) -> bool:
    return _turns_key(item) is not None


def object_rows(numbered: Iterable[tuple[int, JsonObject]], parted: bool) -> list[Row]:
    """The keys come first, as row 0. An object with a list of turns gives a row for each, and with `parted` a block."""
    positions: dict[str, int] = {}
    rows = []
    for number, item in numbered:
        turns = _turns_key(item)
        shared = dict(_cells({key: value for key, value in item.items() if key != turns}))
        for turn in _objects(item[turns]) if turns else [{}]:
            cells = shared | {f"{turns}.{key}" if key in shared else key: text for key, text in _cells(turn)}
            for key in cells:
                if len(positions) < _MOST_KEYS:
                    positions.setdefault(key, len(positions))
            rows.append(Row(number, [cells.get(key, "") for key in positions], in_sheet=True, block=number * parted))
    return [Row(0, list(positions), in_sheet=True), *rows]


def _turns_key(item: JsonObject) -> str | None:
    return next(
        (key for key, value in item.items() if isinstance(value, list) and plain(key) in _TURNS and _objects(value)),
        None,
    )


def _cells(item: JsonObject, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in item.items():
        if isinstance(value, dict) and not _KEPT_WHOLE.fullmatch(plain(key)):
            yield from _cells(value, f"{prefix}{key}.")
        else:
            yield prefix + key, "" if value is None else value.strip() if isinstance(value, str) else show(value)

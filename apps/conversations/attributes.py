"""A logged conversation's other fields, as the names and values that History filters by."""

import re
from collections.abc import Iterator
from itertools import islice

from evalconsole.engine.common.base import MAX_NAME_LENGTH, Json, JsonObject
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.logs.record import TIME_KEYS, time_of
from evalconsole.formats.parsing.nodes import snake_case

MOST_ATTRIBUTES = 30  # of one conversation; its page shows the rest too
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]{1,20}|,[0-9]{1,2})?")
_WRAPPERS = {"metadata", "meta", "attributes"}


def filterable(attributes: JsonObject) -> list[tuple[str, str]]:
    """Nested names are joined by dots, and a list gives one pair for each member. Long texts are no use as a filter."""
    pairs = dict.fromkeys(pair for pair in flattened(attributes) if max(map(len, pair)) <= MAX_NAME_LENGTH)
    return list(islice(pairs, MOST_ATTRIBUTES))


def flattened(value: Json, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if not name and key in _WRAPPERS and isinstance(inner, dict):
                yield from flattened(inner)
            elif not (snake_case(key) in TIME_KEYS and time_of(inner)):
                yield from flattened(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        for inner in value:
            yield from flattened(inner, name)
    elif name and value is not None:
        whole = int(value) if isinstance(value, float) and value.is_integer() else value  # 4.0 is the rating 4
        if text := as_text(whole).strip():
            yield name, text


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None

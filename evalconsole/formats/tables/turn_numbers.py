"""The cells that put a test case's rows in order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import pairwise

TurnNumber = tuple[float, ...]

_NUMBER = re.compile(r"[^\W\d]{0,10}[ #_-]{0,2}(\d{1,18}(?:[.,:]\d{1,9}){0,3})[.)]?")  # 2, Turn 2, 2.1 or 09:30


def turn_number(cell: str) -> TurnNumber | None:
    if number := _NUMBER.fullmatch(cell):
        return tuple(map(int, re.findall(r"\d+", re.sub(r"[.,]0+$", "", number[1]))))
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(cell)
        return (moment.replace(tzinfo=moment.tzinfo or UTC).timestamp(),)
    return None


def is_moment(number: TurnNumber | None) -> bool:
    return bool(number and isinstance(number[0], float))


def counts_up(numbers: Sequence[TurnNumber]) -> bool:
    """Whether they go 1, 2, 3 (or from 0) without a gap."""
    return numbers[0] in {(0,), (1,)} and all(after == (before[0] + 1,) for before, after in pairwise(numbers))

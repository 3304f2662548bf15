"""Taking one change back, and keeping those that were made since."""

from typing import Any

from evalconsole.engine.analysis.rewriting.edits import RewriteError
from evalconsole.engine.common.values import equal

_ABSENT: Any = object()


def undone(before: Any, after: Any, now: Any) -> Any:
    """Of three dumps of a test case: `now`, less the change from `before` to `after`."""
    if _same(after, now):
        return before
    if _same(before, after) or _same(before, now):
        return now
    if all(isinstance(one, dict) for one in (before, after, now)) and after.get("type") == now.get("type"):
        merged = {key: undone(*(one.get(key, _ABSENT) for one in (before, after, now))) for key in now | before}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    are_lists = all(isinstance(one, list) for one in (before, after, now)) and len(before) == len(after)
    # One that has grown must begin as it did, or nothing says which item belongs to which.
    if are_lists and (len(now) == len(after) or equal(now[: len(after)], after)):
        return [*map(undone, before, after, now), *now[len(after) :]]
    raise RewriteError("What the change touched has been edited since.")


def _same(one: Any, other: Any) -> bool:
    return one is other if _ABSENT in (one, other) else equal(one, other)

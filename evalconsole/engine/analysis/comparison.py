"""Telling a regression from chance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest
from typing import Literal

from evalconsole.engine.analysis.statistics import CONFIDENCE, Tally
from evalconsole.engine.schema.conversation import Conversation, Turn

SUBSETS = 20_000
ROUNDING = 1e-9


class Change(StrEnum):
    REGRESSED = "regressed"
    FIXED = "fixed"
    STILL_FAILING = "still_failing"
    FLAKY = "flaky"
    UNDECIDED = "undecided"  # only errors on one side
    STILL_PASSING = "still_passing"


def change_of(before: Tally, after: Tally) -> Change:
    if not before.decided or not after.decided:
        return Change.UNDECIDED
    if _passed_most(before) and not after.passed:
        return Change.REGRESSED
    if _passed_most(after) and not before.passed:
        return Change.FIXED
    if not after.passed:
        return Change.STILL_FAILING
    return Change.FLAKY if before.failed or after.failed else Change.STILL_PASSING


def _passed_most(tally: Tally) -> bool:
    return tally.passed > tally.failed + tally.errors


@dataclass(frozen=True)
class Shift:
    """The change in the mean of the cases' pass rates, with its interval."""

    before: float
    after: float
    low: float
    high: float
    cases: int

    @property
    def difference(self) -> float:
        return self.after - self.before

    @property
    def verdict(self) -> Literal["worse", "better", "no_clear_change"]:
        if self.high < -ROUNDING:
            return "worse"
        return "better" if self.low > ROUNDING else "no_clear_change"


def shift_of(pairs: Sequence[tuple[Tally, Tally]]) -> Shift:
    """A paired sign-flip test with the case as the unit; every tally must have a pass or a failure.

    Flipping the signs of some differences is the same as asking for the mean of that subset, so the quantiles of random
    subsets' means are the interval that belongs to the test (Hartigan, 1969). It assumes no distribution.
    """
    import numpy as np  # slow to load, and most commands never get here

    alike = Counter(pairs)  # thousands of cases have only a few different tallies
    by_difference: Counter[float] = Counter()
    for (before, after), count in alike.items():
        by_difference[after.rate - before.rate] += count
    groups = sorted(by_difference.items())
    differences, counts = np.array([group[0] for group in groups]), [group[1] for group in groups]
    chosen = np.random.default_rng(0).binomial(counts, 0.5, (SUBSETS, len(groups)))
    sizes = chosen.sum(axis=1)
    means = chosen @ differences / np.maximum(sizes, 1)
    tail = (1 - CONFIDENCE) / 2
    return Shift(
        before=sum(before.rate * count for (before, _), count in alike.items()) / len(pairs),
        after=sum(after.rate * count for (_, after), count in alike.items()) / len(pairs),
        # An empty subset rules nothing out.
        low=float(np.quantile(np.where(sizes, means, -1), tail, method="lower")),
        high=float(np.quantile(np.where(sizes, means, 1), 1 - tail, method="higher")),
        cases=len(pairs),
    )


def parting_turn(one: Conversation, other: Conversation) -> int | None:
    """The number of the first turn in which something else was said or done."""
    pairs = enumerate(zip_longest(one.turns, other.turns), start=1)
    return next((number for number, (mine, theirs) in pairs if _content(mine) != _content(theirs)), None)


def _content(turn: Turn | None) -> list[str] | None:
    if turn is None:
        return None
    return [*(item.model_dump_json(exclude={"id", "faked"}) for item in turn.items), f"{turn.ended} {bool(turn.fault)}"]

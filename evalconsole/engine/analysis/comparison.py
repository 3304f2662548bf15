"""Telling a regression from chance."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate, zip_longest
from math import comb
from typing import Literal

from evalconsole.engine.analysis.statistics import CONFIDENCE, Tally
from evalconsole.engine.schema.conversation import Conversation, Turn

SUBSETS = 20_000
ROUNDING = 1e-9
_FALSE_DISCOVERIES = 0.05
_FALSE_ALARMS = 0.025  # for one case; the test of the whole suite has as much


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


Move = tuple[Tally, Tally]  # one case's, before and after


def _falls_beyond_chance(moves: Counter[Move]) -> set[Move]:
    """Fisher's exact test on each case, allowing for how many there are as Heyse (2011) does for discrete tests.

    The k steepest falls count if chance would be expected to give far fewer than k as steep. A case that always
    passes, or always fails, could not have fallen by chance, and so does not dull the test for the others.
    """
    tails = {move: _tails(*move) for move in moves}
    own = {move: tails[move][move[1].passed] for move in moves if move[1].rate < move[0].rate}
    for p in sorted(set(own.values()), reverse=True):
        steep = {move for move in own if own[move] <= p}
        expected = sum(count * max(q * (q <= p) for q in tails[move].values()) for move, count in moves.items())
        found = sum(moves[move] for move in steep)
        if p < _FALSE_DISCOVERIES and expected <= (_FALSE_DISCOVERIES * found if found > 1 else _FALSE_ALARMS):
            return steep
    return set()


def _chance_explains(move: Move, moves: Counter[Move]) -> bool:
    """Whether a case that was flaky, and now never passes, may only have been unlucky, going by the other cases."""

    def chance(before: Tally, after: Tally) -> float:
        is_possible = before.passed + after.passed > before.decided / 2 and (before.flaky or after.flaky)
        return _tails(before, after).get(0, 0) if is_possible else 0

    others = (count * chance(*one) for one, count in moves.items() if change_of(*one) is not Change.REGRESSED)
    return move[0].flaky and sum(others) > _FALSE_ALARMS


@lru_cache(maxsize=4096)
def _tails(before: Tally, after: Tally) -> dict[int, float]:
    """For each number of the case's passes, the chance that at most so many fall to the later run."""
    passes, results = before.passed + after.passed, before.decided + after.decided
    possible = range(max(0, passes - before.decided), min(passes, after.decided) + 1)
    ways = (comb(after.decided, count) * comb(before.decided, passes - count) for count in possible)
    total = comb(results, passes)
    return {count: sofar / total for count, sofar in zip(possible, accumulate(ways), strict=True)}


@dataclass(frozen=True)
class Shift:
    """The interval of the change in the average case's pass rate."""

    low: float
    high: float
    cases: int

    @property
    def verdict(self) -> Literal["worse", "better", "no_clear_change"]:
        if self.high < -ROUNDING:
            return "worse"
        return "better" if self.low > ROUNDING else "no_clear_change"


def shift_of(moves: Iterable[Move] | Counter[Move]) -> Shift:
    """A paired sign-flip test with the case as the unit; every tally must have a pass or a failure.

    Flipping the signs of some differences is the same as asking for the mean of that subset, so the quantiles of random
    subsets' means are the interval that belongs to the test (Hartigan, 1969). It assumes no distribution.
    """
    import numpy as np  # slow to load, and most commands never get here

    alike = Counter(moves)  # thousands of cases have only a few different tallies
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
        # An empty subset rules nothing out.
        low=float(np.quantile(np.where(sizes, means, -1), tail, method="lower")),
        high=float(np.quantile(np.where(sizes, means, 1), 1 - tail, method="higher")),
        cases=alike.total(),
    )


def parting_turn(one: Conversation, other: Conversation) -> int | None:
    """The number of the first turn in which something else was said or done."""
    pairs = enumerate(zip_longest(one.turns, other.turns), start=1)
    return next((number for number, (mine, theirs) in pairs if _content(mine) != _content(theirs)), None)


def _content(turn: Turn | None) -> list[str] | None:
    if turn is None:
        return None
    return [*(item.model_dump_json(exclude={"id", "faked"}) for item in turn.items), f"{turn.ended} {bool(turn.fault)}"]


class Assessment:
    """What the cases' moves say together. Every tally must have a pass or a failure."""

    def __init__(self, moves: Iterable[Move] | Counter[Move]) -> None:
        self._moves = Counter(moves)
        self.shift = shift_of(self._moves)
        self.falls = _falls_beyond_chance(self._moves)
        reversed_moves = Counter({move[::-1]: count for move, count in self._moves.items()})
        self.rises = {move[::-1] for move in _falls_beyond_chance(reversed_moves)}

    @property
    def verdict(self) -> Literal["worse", "better", "no_clear_change"]:
        return "worse" if self.falls else self.shift.verdict

    def change(self, move: Move) -> Change:
        return Change.REGRESSED if move in self.falls else Change.FIXED if move in self.rises else change_of(*move)

    def is_within_chance(self, move: Move) -> bool:
        """Of a case that regressed."""
        return move not in self.falls and _chance_explains(move, self._moves)

"""Two runs, case by case. No transcript is loaded."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import chain
from operator import attrgetter
from typing import Literal, NamedTuple

from apps.core.database import rows_at_once
from apps.core.errors import RefusedError
from apps.runs.models import Run, RunState, State
from evalconsole.engine.analysis.comparison import Assessment, Change, Move, change_of
from evalconsole.engine.analysis.statistics import Tally, pass_rate_of
from evalconsole.engine.common.base import masked_address
from evalconsole.engine.common.wording import counted, percent
from evalconsole.engine.schema.reports.release import ComparisonReport, PassRates

_TALLIED = (State.PASS, State.FAIL, State.ERROR)  # in a tally's order
_JUDGE = {"models": {"judge"}}  # how it was chosen; a run names the one that it got
_NO_RESULTS = Tally(0, 0, 0)


BASELINE = "baseline"


class Side(NamedTuple):
    name: str
    case_id: int | None
    fingerprint: str
    tally: Tally
    examples: dict[int, int]  # the first result in each state
    is_quarantined: bool
    row: str = ""  # of its data table

    def example(self, *states: State) -> int:
        return next(self.examples[state] for state in states if state in self.examples)


class Pair(NamedTuple):
    before: Side
    after: Side

    @property
    def name(self) -> str:
        return self.after.name

    @property
    def edited(self) -> bool:
        return self.before.fingerprint != self.after.fingerprint

    @property
    def move(self) -> Move:
        return self.before.tally, self.after.tally

    @property
    def decided(self) -> bool:
        return bool(self.before.tally.decided and self.after.tally.decided)

    @property
    def telling_results(self) -> tuple[int, int]:
        """One of each run, chosen to show the change."""
        best, worst = (State.PASS, State.FAIL, State.ERROR), (State.FAIL, State.ERROR, State.PASS)
        first, second = (best, worst) if self.after.tally.failed else (worst, best)
        return self.before.example(*first), self.after.example(*second)


class Comparison:
    def __init__(self, base: Run, run: Run) -> None:
        self.base, self.run = base, run
        before, after = _sides(base), _sides(run)
        by_case = {(side.case_id, side.row): side for side in before.values() if side.case_id}
        self.pairs: list[Pair] = []
        self.added: list[Side] = []
        self.quarantined: list[Side] = []  # in the later run: they have no say
        # Same case first, so that a renamed one is not taken for another that has its old name.
        for side in sorted(after.values(), key=lambda side: (side.case_id, side.row) not in by_case):
            earlier = by_case.get((side.case_id or 0, side.row), side)
            match = before.pop(earlier.name, None)
            if side.is_quarantined:
                self.quarantined.append(side)
            elif match and not (match.is_quarantined and match.tally.passed < sum(match.tally)):
                self.pairs.append(Pair(match, side))
            else:  # also one that has been released: its failures in quarantine excuse none now
                self.added.append(side)
        self.dropped = list(before.values())
        # Thousands of cases have only a few different tallies, so each kind of pair is assessed once.
        kinds: dict[tuple[Move, bool], list[Pair]] = defaultdict(list)
        for pair in self.pairs:
            kinds[pair.move, pair.edited].append(pair)
        self._kinds = kinds
        self.edited = _by_name(pairs for (_, edited), pairs in kinds.items() if edited)
        # An edited case is another test, so it is left out.
        self._alike = Counter({move: len(pairs) for (move, edited), pairs in kinds.items() if not edited})
        moves = Counter({move: count for move, count in self._alike.items() if all(one.decided for one in move)})
        self.assessment = Assessment(moves) if moves else None
        by_change: dict[Change, list[list[Pair]]] = defaultdict(list)
        for (move, edited), pairs in kinds.items():
            by_change[self.assessment.change(move) if self.assessment and not edited else change_of(*move)].append(
                pairs
            )
        self._by_change = {change: _by_name(groups) for change, groups in by_change.items()}

    def having(self, change: Change) -> list[Pair]:
        return self._by_change.get(change, [])

    @property
    def within_chance(self) -> list[Pair]:
        """Those of the regressed cases that were flaky already, in a suite so flaky that this can happen."""
        explained = cache(self.assessment.is_within_chance) if self.assessment else lambda _: False
        return [pair for pair in self.having(Change.REGRESSED) if not pair.edited and explained(pair.move)]

    @property
    def uncompared(self) -> list[str]:
        """The cases that may be worse, for all that the earlier run can say."""
        regressed = {pair.name for pair in self.having(Change.REGRESSED)}
        kinds = self._kinds.items()
        unsure = (pair for ((before, _), edited), pairs in kinds if edited or before.errors for pair in pairs)
        lower = (pair for pair in unsure if pair.decided and pair.after.tally.rate < pair.before.tally.rate)
        names = [pair.name for pair in (*self.having(Change.UNDECIDED), *lower) if pair.name not in regressed]
        return sorted(names + [side.name for side in self.added if side.tally.failed or side.tally.errors])

    @property
    def verdict(self) -> Literal["worse", "better", "no_clear_change"] | None:
        return self.assessment.verdict if self.assessment else None

    @cached_property
    def pass_rates(self) -> tuple[float, float]:
        """Of the unedited cases that both runs have."""
        sums = [[Tally(*(count * part for part in one)) for one in move] for move, count in self._alike.items()]
        before, after = zip(*sums, strict=True)
        return pass_rate_of(before), pass_rate_of(after)

    @property
    def headline(self) -> str:
        return (self.verdict or "nothing to compare").replace("_", " ").capitalize()

    @property
    def explanation(self) -> str:
        if self.assessment is None:
            aside = ", quarantined ones aside" if self.quarantined else ""
            return f"The two runs share no unedited test case that passed or failed in both{aside}."
        shift, (before, after) = self.assessment.shift, map(percent, self.pass_rates)
        cases = f"the {self._alike.total():,} test cases" if self._alike.total() > 1 else "the one test case"
        moved = f"On {cases} that both runs share, the pass rate went from {before} to {after}."
        if self.quarantined:
            moved += f" That leaves out {counted(len(self.quarantined), 'quarantined test case')}."
        if any(tally.errors for move in self._alike for tally in move):
            moved += " Errors lower those rates, but are left out of what follows."
        if fell := sum(self._alike[move] for move in self.assessment.falls):
            return f"{moved} {counted(fell, 'test case')} fell further than chance explains."
        if shift.low <= -1 and shift.high >= 1:
            return f"{moved} That is too few test cases to tell a change from chance."
        if shift.low == shift.high and shift.verdict != "no_clear_change":
            return f"{moved} Nearly all of them moved alike, so chance is unlikely."
        interval = f"between {shift.low * 100:+.1f} and {shift.high * 100:+.1f} points"
        chance = "which does not rule out chance" if shift.verdict == "no_clear_change" else "so chance is unlikely"
        return f"{moved} With 95% confidence the average case's change lies {interval}, {chance}."

    @property
    def warnings(self) -> list[str]:
        base, run = self.base, self.run
        warnings = [
            f"{one} is {one.state}: some of its results are missing." for one in (base, run) if one.state != "completed"
        ]
        address = getattr(run.setup.agent.connector, "url", None)
        if (
            address
            and address == getattr(base.setup.agent.connector, "url", None)
            and base.version_name != run.version_name
        ):
            warnings.append(
                f"The versions “{base.version_name}” and “{run.version_name}” share the address "
                f"{masked_address(address)}, so each run met whatever was deployed there at the time."
            )
        if base.setup.settings.model_dump(exclude=_JUDGE) != run.setup.settings.model_dump(exclude=_JUDGE):
            warnings.append("The runs have different settings, which may explain a change.")
        return [*filter(None, [self.judge_warning]), *warnings]

    @property
    def judge_warning(self) -> str:
        base, run = self.base, self.run
        if base.judge_name == run.judge_name:
            return ""
        warning = (
            f"The runs had different judges, which may explain a change: “{base.judge_name}” for run {base.pk} "
            f"and “{run.judge_name}” for run {run.pk}."
        )
        if older := self.to_judge_again:
            return f"{warning} Use “Judge again” on run {older.pk} to compare like with like."
        return warning

    @property
    def by_age(self) -> list[Run]:
        return sorted([self.base, self.run], key=lambda one: one.created_at)

    @property
    def to_judge_again(self) -> Run | None:
        """The older run, if the judges differ, unless the newer was made from it for that very difference."""
        older, newer = self.by_age
        return older if older.judge_name != newer.judge_name and newer.judged_from_id != older.pk else None


def _by_name(groups: Iterable[list[Pair]]) -> list[Pair]:
    return sorted(chain.from_iterable(groups), key=attrgetter("after.name"))


def _sides(run: Run) -> dict[str, Side]:
    """Counted here, since both databases take longer to group 10,000 rows than to send them."""
    results = run.results.filter(state__in=_TALLIED)
    rows = results.values_list(
        "run_case__name", "case", "run_case__fingerprint", "state", "pk", "is_quarantined", "row"
    )
    sides: dict[str, Side] = {}
    for name, case_id, fingerprint, state, result_id, is_quarantined, row in rows_at_once(rows, 7):
        known = sides.get(name)
        tally, examples = (known.tally, known.examples) if known else (_NO_RESULTS, {})
        if state not in examples or result_id < examples[state]:
            examples[state] = result_id
        sides[name] = Side(
            name, case_id, fingerprint, _with_one_more(tally, state), examples, bool(is_quarantined), row
        )
    return sides


@lru_cache
def _with_one_more(tally: Tally, state: int) -> Tally:
    return Tally(*(count + (counted == state) for count, counted in zip(tally, _TALLIED, strict=True)))


def comparison_report(*, base_run: str, run: Run) -> ComparisonReport:
    """`base_run` is a run's id, or `BASELINE`."""
    base = _base(base_run, run)
    if unfinished := next((one for one in (base, run) if one.state != RunState.COMPLETED), None):
        raise RefusedError(f"Run {unfinished.pk} is {unfinished.state}. Only completed runs can be compared here.")
    comparison = Comparison(base, run)
    if (assessment := comparison.assessment) is None:
        raise RefusedError(comparison.explanation)
    shift, (before, after) = assessment.shift, comparison.pass_rates
    changes = (change for change in Change if change is not Change.STILL_PASSING)
    return ComparisonReport(
        verdict=assessment.verdict,
        **{change.value: [pair.name for pair in comparison.having(change)] for change in changes},
        edited=[pair.name for pair in comparison.edited],
        added=[side.name for side in comparison.added],
        quarantined=sorted(side.name for side in comparison.quarantined),
        not_run=sorted(side.name for side in comparison.dropped),
        within_chance=[pair.name for pair in comparison.within_chance],
        uncompared=comparison.uncompared,
        cases=shift.cases,
        pass_rate=PassRates(before=before, after=after, interval=[shift.low, shift.high]),
        warnings=comparison.warnings,
        judge_again=older.pk if (older := comparison.to_judge_again) else None,
        explanation=f"{comparison.headline}. {comparison.explanation}",
        hidden_by_errors=bool(comparison.having(Change.UNDECIDED)),
    )


def _base(base_run: str, run: Run) -> Run:
    if base_run == BASELINE:
        base, missing = run.agent.runs.filter(is_baseline=True).first(), f"“{run.agent}” has no baseline."
    else:
        is_id = base_run.isdecimal() and len(base_run) < 19
        base, missing = Run.objects.filter(pk=base_run).first() if is_id else None, f"There is no run {base_run}."
    if base is None:
        raise RefusedError(missing)
    return base

"""A comparison as one document, for the command line and the API."""

from typing import Literal

from pydantic import Field

from apps.core.errors import RefusedError
from apps.insights.comparing import Comparison
from apps.runs.models import Run, RunState
from evalconsole.engine.analysis.comparison import Change
from evalconsole.engine.common.base import Model

BASELINE = "baseline"


class PassRates(Model):
    before: float
    after: float
    interval: list[float] = Field(description="The 95% interval of the change.")


class ComparisonReport(Model):
    """The lists hold the names of test cases."""

    verdict: Literal["worse", "better", "no_clear_change"]
    regressed: list[str]
    fixed: list[str]
    still_failing: list[str]
    flaky: list[str]
    undecided: list[str]
    edited: list[str]
    added: list[str]
    cases: int
    pass_rate: PassRates
    warnings: list[str]
    judge_again: int | None = Field(description="If the judges differ, the id of the older run, to be judged again.")
    explanation: str
    hidden_by_errors: bool = Field(description="Errors in the later run kept some test case from being compared.")


def comparison_report(*, base_run: str, run: Run) -> ComparisonReport:
    """`base_run` is a run's id, or `BASELINE`."""
    base = _base(base_run, run)
    if unfinished := next((one for one in (base, run) if one.state != RunState.COMPLETED), None):
        raise RefusedError(f"Run {unfinished.pk} is {unfinished.state}. Only completed runs can be compared here.")
    comparison = Comparison(base, run)
    if (shift := comparison.shift) is None:
        raise RefusedError(comparison.explanation)
    changes = (change for change in Change if change is not Change.STILL_PASSING)
    return ComparisonReport(
        verdict=shift.verdict,
        **{change.value: [pair.name for pair in comparison.having(change)] for change in changes},
        edited=[pair.name for pair in comparison.edited],
        added=[side.name for side in comparison.added],
        cases=shift.cases,
        pass_rate=PassRates(before=shift.before, after=shift.after, interval=[shift.low, shift.high]),
        warnings=comparison.warnings,
        judge_again=older.pk if (older := comparison.to_judge_again) else None,
        explanation=f"{comparison.headline}. {comparison.explanation}",
        hidden_by_errors=any(not pair.after.tally.decided for pair in comparison.pairs),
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

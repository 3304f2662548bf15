"""What a run amounts to, for those who decide on a release."""

from typing import Literal

from pydantic import Field

from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.reports.loss_report import Blame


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
    quarantined: list[str] = Field(description="In the later run. They are in no other list, and have no say.")
    not_run: list[str] = Field(description="Only the earlier run has a result for them.")
    within_chance: list[str] = Field(description="Regressed, but flaky already, in a suite where chance can do that.")
    uncompared: list[str] = Field(description="They may be worse: errors, an edit or being new hide what they were.")
    cases: int
    pass_rate: PassRates
    warnings: list[str]
    judge_again: int | None = Field(description="If the judges differ, the id of the older run, to be judged again.")
    explanation: str
    hidden_by_errors: bool = Field(description="Errors in either run kept some test case from being compared.")


class GateOutcome(Model):
    gate: Literal["all_pass", "min_pass_rate", "not_worse_than_baseline"]
    status: Literal["met", "not_met", "undecided"]
    reason: str


class Baseline(Model):
    run_id: int
    name: str
    version: str


class IssueInBrief(Model):
    title: str
    blame: Blame
    results: int
    cases: list[str]
    cause: str = Field(description="A model's, if *Find issues* asked one; else the first result's reason.")


class QuarantineInBrief(Model):
    case: str
    reason: str
    passed: int
    results: int
    is_stable: bool = Field(description="It is ready for release.")


class Release(Model):
    verdict: Literal["passed", "failed", "undecided"] = Field(description="As exit status 0, 1 or 3 of `run`.")
    gates: list[GateOutcome] = Field(description="`all_pass` stands in if the run has none.")
    baseline: Baseline | None = None
    comparison: ComparisonReport | None = None
    no_comparison: str = Field(default="", description="Why there is none.")
    issues: list[IssueInBrief] = Field(default=[], description="Of the results that decide.")
    quarantine: list[QuarantineInBrief] = []
    caveats: list[str] = Field(default=[], description="What the verdict does not cover.")

"""Runs and results as they leave the database, for files and reports."""

from datetime import datetime
from operator import not_
from typing import Literal, NamedTuple

from pydantic import Field

from evalconsole.engine.common.base import Model
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.conversation import Conversation, Turn
from evalconsole.engine.schema.reports.loss_report import LossReport
from evalconsole.engine.schema.reports.release import Release
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.usage import Spending
from evalconsole.engine.schema.verdicts import Check, Hallucinations, Metrics, Status, Verdict


class Counts(Model):
    passed: int = 0
    failed: int = 0
    error: int = 0
    cancelled: int = 0
    pending: int = 0
    quarantined: int = Field(default=0, exclude_if=not_)  # these passed, failed or erred, and are in no other count

    @property
    def total(self) -> int:
        return self.finished + self.pending

    @property
    def pass_rate(self) -> float | None:
        """An error is no pass, so it lowers this, as does a result that was cancelled."""
        return self.passed / self.deciding if self.deciding else None

    @property
    def deciding(self) -> int:
        return self.total - self.quarantined

    @property
    def outcomes(self) -> dict[str, int]:
        """A result that was never decided counts as an error, so that a paused or cancelled run is not green."""
        return {"passed": self.passed, "failed": self.failed, "error": self.deciding - self.passed - self.failed}

    @property
    def brief(self) -> str:
        return f"{self.passed:,} passed, {self.failed:,} failed, {counted(self.error, 'error')}"

    @property
    def finished(self) -> int:
        return self.passed + self.failed + self.error + self.cancelled + self.quarantined


class Latency(Model):
    """Seconds, over all answered turns."""

    median: float
    p90: float
    p99: float
    turns: int


class Reliability(Model):
    pass_rate: float
    low: float  # of its 95% interval, with the case as the unit
    high: float
    k: int | None = None  # the fewest repeats among the cases that were repeated, errors aside
    pass_k: float | None = None  # the chance that `k` repeats of such a case all pass
    flaky_cases: int = 0


class RunSummary(Model):
    counts: Counts = Field(default_factory=Counts)
    metrics: Metrics = Field(default_factory=Metrics)
    hallucinations: Hallucinations = Field(default_factory=Hallucinations)
    latency: Latency | None = None
    skipped_checks: int = 0
    spending: Spending = {}
    reliability: Reliability | None = None
    overridden: int = 0  # results whose review differs from their verdict
    quarantined: Counts | None = Field(default=None, exclude_if=not_)  # how those of `counts.quarantined` ended


class Gates(Model):
    """What a run must achieve. Without any, every result must pass."""

    min_pass_rate: float | None = Field(default=None, gt=0, le=1, description="Gate: this share must pass.")
    not_worse_than_baseline: bool = Field(default=False, description="Gate: nothing regressed since the baseline.")

    @property
    def gates(self) -> "Gates | None":
        chosen = Gates(min_pass_rate=self.min_pass_rate, not_worse_than_baseline=self.not_worse_than_baseline)
        return None if chosen == Gates() else chosen


class RunRecord(Model):
    id: int
    name: str
    build_label: str = ""
    state: Literal["queued", "running", "paused", "completed", "cancelled"]
    version: str  # a version's name, or "Draft"
    environment: str = ""  # empty: the default one
    started_by: str
    created_at: datetime
    finished_at: datetime | None = None
    repeats: int
    judge: str
    setup: RunSetup
    summary: RunSummary
    loss_report: LossReport | None = None
    gates: Gates | None = Field(default=None, exclude_if=not_)
    release: Release | None = Field(default=None, exclude=True)  # only on its way to a report


class Review(Model):
    """A person's verdict on a result, which takes the place of the checks' in counts, comparisons and gates."""

    status: Literal["pass", "fail"]
    author: str
    reviewed_at: datetime
    comment: str = ""
    blind: bool = False  # given before the reviewer saw the checks


class CheckedTurns(Model):
    turns: list[Turn] = []
    checks: list[list[Check]] = []  # for each turn, and for those that were never reached


class ResultRecord(Model):
    id: int
    case: Case
    case_revision: int
    repeat: int  # from 1
    status: Status | None = None  # the review's if there is one, else the verdict's; `None` while unfinished
    finished_at: datetime | None = None
    conversation: Conversation = Field(default_factory=Conversation)
    verdict: Verdict = Field(default_factory=Verdict)
    spending: Spending = {}
    review: Review | None = None
    quarantine: str = Field(default="", exclude_if=not_)  # why its case was quarantined, if it was as the run began
    recording: Clip | None = Field(default=None, exclude_if=not_)  # of the call; only on its way to or from a ZIP


class ResultBrief(NamedTuple):
    """For a report that explains only what went wrong. A result that passed by itself lacks its turns and checks."""

    record: ResultRecord
    seconds: float  # that its turns took
    skipped_checks: int

    @classmethod
    def of(cls, record: ResultRecord) -> "ResultBrief":
        return cls(record, sum(turn.latency or 0 for turn in record.conversation.turns), record.verdict.skipped)

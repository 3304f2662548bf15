"""Runs and results as they leave the database, for files and reports."""

from datetime import datetime
from operator import not_
from typing import Literal

from pydantic import Field

from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.loss_report import LossReport
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.usage import Spending
from evalconsole.engine.schema.verdicts import Hallucinations, Metrics, Status, Verdict


class Counts(Model):
    passed: int = 0
    failed: int = 0
    error: int = 0
    cancelled: int = 0
    pending: int = 0

    @property
    def total(self) -> int:
        return self.finished + self.pending

    @property
    def pass_rate(self) -> float | None:
        """An error is no pass, so it lowers this, as does a result that was cancelled."""
        return self.passed / self.total if self.total else None

    @property
    def finished(self) -> int:
        return self.passed + self.failed + self.error + self.cancelled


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


class Review(Model):
    """A person's verdict on a result, which takes the place of the checks' in counts, comparisons and gates."""

    status: Literal["pass", "fail"]
    author: str
    reviewed_at: datetime
    comment: str = ""
    blind: bool = False  # given before the reviewer saw the checks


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
    recording: Clip | None = Field(default=None, exclude_if=not_)  # of the call; only on its way to or from a ZIP

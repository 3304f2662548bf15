from typing import Literal

from pydantic import Field

from apps.accounts.models import User
from apps.agents.access.checking import agents_for
from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.resources.runs.results import ResultRow, results_page
from apps.api.shapes import Id, Label, Page, Paging, Shown
from apps.core.errors import RefusedError
from apps.insights.coverage import coverage_of
from apps.insights.reviewing import agreement_by_judge, waiting_for_review
from apps.insights.trends import trend
from apps.runs.analysis.comparing import BASELINE, comparison_report
from apps.runs.analysis.release import with_release
from apps.runs.models import Run
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.reports.records import Counts, RunSummary
from evalconsole.engine.schema.reports.release import ComparisonReport, Release


class ComparisonQuery(Model):
    base_run_id: Id | None = Field(default=None, description="The earlier run. Left out: the agent's baseline.")


class TrendQuery(Model):
    by: Literal["run", "version"] = "run"
    tag: Label = ""
    environment: Label | None = Field(default=None, description="Empty: the default one.")


class TrendPoint(Shown):
    label: str
    runs: int
    summary: RunSummary
    cost: float | None


class Trend(Model):
    items: list[TrendPoint]


class CoveredPart(Model):
    kind: Literal["tool", "agent", "handoff"]
    name: str
    source: str = Field(description="Who hands over.")
    cases: int = Field(description="How many test cases expect it.")
    latest_result_id: int | None = Field(description="Null if no run has reached it.")


class Coverage(Model):
    items: list[CoveredPart]


class JudgeAgreement(Model):
    """How often the judge said the first word and a reviewer the second."""

    judge: str
    pass_pass: int
    pass_fail: int
    fail_pass: int
    fail_fail: int


class JudgeAgreements(Model):
    items: list[JudgeAgreement]


class ReleaseReport(Release):
    counts: Counts


@operation("GET", "runs/{run_id}/release-report/", tool=True)
def get_release_report(run: Run) -> ReleaseReport:
    """Whether the run passed: its gates, what changed since the baseline, its issues, and what is quarantined."""
    record = with_release(run)
    return ReleaseReport(**dict(record.release or {}), counts=record.summary.counts)


@operation("GET", "runs/{run_id}/comparison/", tool=True)
def compare_runs(run: Run, query: ComparisonQuery, user: User) -> ComparisonReport:
    """Whether this run is worse or better than an earlier one beyond chance, and which cases regressed or are fixed."""
    if query.base_run_id and not agents_for(user).filter(runs=query.base_run_id).exists():
        raise RefusedError(f"There is no run {query.base_run_id}.")
    return comparison_report(base_run=str(query.base_run_id or BASELINE), run=run)


@operation("GET", "agents/{agent_id}/trends/")
def get_trends(agent: Agent, query: TrendQuery) -> Trend:
    """Over the latest 30 completed runs, the oldest first."""
    points = trend(agent, by_version=query.by == "version", tag=query.tag, environment=query.environment)
    return Trend(items=[TrendPoint.model_validate(point) for point in points])


@operation("GET", "agents/{agent_id}/coverage/", tool=True)
def get_coverage(agent: Agent) -> Coverage:
    """The draft's tools, sub-agents and hand-offs, those that no test case expects first."""
    return Coverage(
        items=[
            CoveredPart(**one.part._asdict(), cases=one.cases, latest_result_id=one.latest_result)
            for one in coverage_of(agent)
        ]
    )


@operation("GET", "agents/{agent_id}/review-queue/")
def list_unreviewed_results(agent: Agent, query: Paging) -> Page[ResultRow]:
    """Recent results that rest on a judge's word, and that nobody has reviewed."""
    return results_page(waiting_for_review(agent).order_by("-pk"), query)


@operation("GET", "agents/{agent_id}/judges/")
def get_judge_agreement(agent: Agent) -> JudgeAgreements:
    found = agreement_by_judge(agent).items()
    return JudgeAgreements(items=[JudgeAgreement(judge=judge, **cells._asdict()) for judge, cells in found])

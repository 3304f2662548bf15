"""A run's loss report."""

from typing import Literal

from pydantic import Field

from apps.api.operations import operation
from apps.api.shapes import Paging
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.insights.reports import report_progress, report_start
from apps.runs.models import Run
from apps.runs.records import report_of
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.reports.loss_report import Advice, Blame, Group, LossReport, Sample

MOST_RESULT_IDS = 50


class ReportStatus(Model):
    state: Literal["none", "working", "failed", "ready"]
    failure: str = Field(default="", description="Why the latest attempt failed.")
    report: LossReport | None = Field(description="The latest that was finished.")


class Issue(Model):
    kind: str
    title: str
    blame: Blame
    results: int
    cases: int
    result_ids: list[int] = Field(description=f"The first {MOST_RESULT_IDS}.")
    samples: list[Sample]
    advice: Advice | None
    advice_error: str


class Issues(Model):
    summary: str
    count: int = Field(description="Over all pages.")
    next_page: int | None
    items: list[Issue]


@operation("POST", "runs/{run_id}/loss-report/", status=202, tool=True)
def find_issues(run: Run) -> ReportStatus:
    """Queue the making of the loss report of a run that has ended. `list_issues` reads it."""
    report_start(run=run)
    return ReportStatus(state="working", report=None)


@operation("GET", "runs/{run_id}/loss-report/")
def get_loss_report(run: Run) -> ReportStatus:
    """The whole loss report, as exports hold it, and whether a new one is being made."""
    job = report_progress(run)  # first, since a job that has ended has stored its report
    report = report_of(run)
    if job and job.unfinished:
        return ReportStatus(state="working", report=report)
    if job and job.state == Job.State.FAILED:
        return ReportStatus(state="failed", failure=job.message, report=report)
    return ReportStatus(state="ready" if report else "none", report=report)


@operation("GET", "runs/{run_id}/issues/", tool=True)
def list_issues(run: Run, query: Paging) -> Issues:
    """The loss report's groups of failures: the agent's faults, then faulty tests, then errors; the largest first."""
    status = get_loss_report(run)
    if status.state == "working":
        raise RefusedError("The report is still being made. Ask again in a few seconds.")
    if status.report is None:
        raise RefusedError(status.failure or f"{run} has no report. Find its issues first.")
    groups, end = status.report.groups, query.page * query.page_size
    return Issues(
        summary=status.report.summary,
        count=len(groups),
        next_page=query.page + 1 if end < len(groups) else None,
        items=[_issue(group) for group in groups[end - query.page_size : end]],
    )


def _issue(group: Group) -> Issue:
    facts = dict(group)
    ids = [example.result for example in facts.pop("examples")]
    return Issue(**facts, results=len(ids), cases=group.cases, result_ids=ids[:MOST_RESULT_IDS])

"""A run's loss report."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from apps.agents.model_connections.roles import is_built_in
from apps.cases.services import settings_of
from apps.core.models import Job
from apps.core.web.http import go_to, page_of
from apps.insights.reports import report_progress, report_start
from apps.runs.models import Run
from apps.runs.records import report_of

GROUPS_ON_A_PAGE = 25
HEADINGS = {"agent": "The agent’s faults", "test": "Faulty tests", "error": "Errors: nothing is known of the agent"}
# Issues of these kinds are never a difference from a golden.
UNACCEPTABLE = {"agent_error", "console_error", "test_error", "no_reply", "broken_rule", "forbidden_text"}
UNACCEPTABLE |= {"blocked_goal", "user_goal", "unmet_expectation", "overridden", "failed_in_review", "missed_part"}


def issues_context(request: HttpRequest, run: Run) -> dict[str, Any]:
    """For the tab on the run's page."""
    report, job = report_of(run), report_progress(run)
    return {
        "report": report,
        "page": page_of(request, report.groups if report else [], GROUPS_ON_A_PAGE),
        "headings": HEADINGS,
        "unacceptable": UNACCEPTABLE,
        "finding_issues": bool(job and job.unfinished),
        "report_failure": job.message if job and job.state == Job.State.FAILED else "",
        "no_helper": is_built_in(settings_of(run.agent).values.models.helper),
    }


@require_POST
def find_issues(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=run_id)
    report_start(run=run)
    return go_to(request, f"{run.get_absolute_url()}?show=issues")


def examples_part(request: HttpRequest, run_id: int, number: int) -> HttpResponse:
    report = report_of(get_object_or_404(Run, pk=run_id))
    if report is None or not 1 <= number <= len(report.groups):
        raise Http404
    return render(request, "insights/issues.html#examples", {"examples": report.groups[number - 1].examples})


def download(request: HttpRequest, run_id: int) -> HttpResponse:
    report = report_of(get_object_or_404(Run, pk=run_id))
    if report is None:
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, f"loss_report-run-{run_id}.json")}
    return HttpResponse(report.model_dump_json(indent=2), "application/json", headers=headers)

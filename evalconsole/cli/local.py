"""What follows the end of a local run. Import this only once Django is set up."""

import time
from typing import Any

import click

from apps.automation.models import Delivery
from apps.core import jobs
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.runs.models import Run
from apps.runs.records import report_of
from evalconsole.cli.base import warn
from evalconsole.cli.reports.run_report import one_line
from evalconsole.cli.watching import POLL_SECONDS


def loss_report(run: Run, embedded: bool) -> dict[str, Any]:
    from apps.insights.reports import report_progress, report_start  # slow to load, and most runs do without

    if not run.choices.find_issues:  # it was resumed, and had been started without
        report_start(run=run)
    while (job := report_progress(run)) and job.unfinished:
        if embedded:
            jobs.work_off(run_id=run.pk)  # a `serve` on the same data may be quicker to take it
        time.sleep(POLL_SECONDS)
    report = report_of(run)
    if report is None or (job and job.state == Job.State.FAILED):
        raise RefusedError(job.message if job else "The run has been deleted.")
    return report.model_dump(mode="json")


def comparison(run: Run, baseline_id: int) -> dict[str, Any]:
    from apps.insights.comparison_report import comparison_report

    return comparison_report(base_run=str(baseline_id), run=run).model_dump(mode="json")


def send_notices(run: Run) -> None:
    """Without Redis there may be no worker to do it. Only the first attempt is made here."""
    try:
        jobs.work_off(run_id=run.pk)
    except KeyboardInterrupt:
        click.echo("Notices that were not sent yet are left to a worker.", err=True)
    attempts = Job.objects.filter(arguments__run_id=run.pk, arguments__has_key="delivery_id")
    ids = [arguments["delivery_id"] for arguments in attempts.values_list("arguments", flat=True)]
    for delivery in Delivery.objects.filter(pk__in=ids).exclude(problem=""):
        again = " “serve” or “worker” will try again." if delivery.due_at else ""
        warn([f"The notice “{delivery.notice}” was not delivered. {one_line(delivery.problem, 500)}{again}"])

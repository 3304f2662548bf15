"""Making a run's loss report, on a worker."""

from collections.abc import Iterator

from django.db.models import F, Q, QuerySet

from apps.accounts.audit import audited
from apps.agents.model_connections.roles import consult
from apps.cases.suggestions import helper_model
from apps.core.database import storable, writing
from apps.core.errors import RefusedError
from apps.core.jobs import job_finish, job_latest, job_start
from apps.core.models import Job
from apps.insights.models import Proposal
from apps.runs.models import Result, Run, RunReport, State
from apps.runs.records import records_of, report_of
from apps.runs.summaries import counts_of
from evalconsole.engine.analysis.issues.advice import advise
from evalconsole.engine.analysis.issues.grouping import groups_of, in_order, summary_of
from evalconsole.engine.schema.reports.loss_report import LossReport
from evalconsole.engine.schema.reports.records import ResultRecord
from evalconsole.engine.schema.usage import metering

QUICK_RESULTS = 200


def report_start(*, run: Run) -> None:
    """It replaces any that the run has."""
    if run.open:
        raise RefusedError(f"{run} has not ended yet.")
    with audited("Asked for a run's issues", run):
        report_queue(run)


def report_queue(run: Run, *, regroup: bool = False) -> None:
    """To `regroup` is to bring its report up to date without asking the model again."""
    job_start(
        report_job,
        {"run_id": run.pk, "regroup": regroup},
        title=f"Find issues in {run}",
        return_to=run.get_absolute_url(),
        user_id=run.started_by_id,
        quick=regroup and run.results.exclude(state=State.PASS).count() <= QUICK_RESULTS,
    )


def report_progress(run: Run) -> Job | None:
    return job_latest(report_job, run_id=run.pk)


def failures_among(results: QuerySet[Result]) -> Iterator[ResultRecord]:
    overridden = Q(review__isnull=False) & ~Q(state=F("judged_state"))
    return records_of(results.filter(Q(state__in=[State.FAIL, State.ERROR]) | overridden))


def report_job(job: Job) -> None:
    run = Run.objects.select_related("agent").filter(pk=job.arguments["run_id"]).first()
    if run is None:
        raise RefusedError("The run has been deleted.")
    report = LossReport(summary="", groups=groups_of(failures_among(run.results.all()), run.setup))
    earlier = report_of(run) if job.arguments.get("regroup") else None
    _keep_advice(report, earlier) if earlier else _add_advice(report, run)
    report.groups = in_order(report.groups)
    report.summary = summary_of(counts_of(run), report.groups)
    with writing():
        job_finish(job, message="")
        RunReport.objects.update_or_create(run=run, defaults={"document": report})
        if earlier:
            return
        run.proposals.filter(message=None, state=Proposal.State.OPEN).delete()
        Proposal.objects.bulk_create(
            Proposal(run=run, title=storable(group.title), reason=storable(group.advice.fix), edits=group.advice.edits)
            for group in report.groups
            if group.advice and group.advice.edits
        )


def _add_advice(report: LossReport, run: Run) -> None:
    """The groups are worth having even when the model cannot be reached."""
    try:
        if config := helper_model(run.agent):
            report.model = config.model
            with metering(report.spending):
                consult(config, lambda model: advise(report.groups, run.agent.draft, model))
    except RefusedError as refusal:
        for group in report.groups:
            group.advice_error = str(refusal) if group.blame == "agent" else ""


def _keep_advice(report: LossReport, earlier: LossReport) -> None:
    report.model, report.spending = earlier.model, earlier.spending
    advised = {(group.kind, group.title): group for group in earlier.groups}
    for group in report.groups:
        if same := advised.get((group.kind, group.title)):
            group.blame, group.advice, group.advice_error = same.blame, same.advice, same.advice_error

"""Calibrating goldens: an ordinary run with repeats, then a job that works out what to propose."""

import asyncio
from collections.abc import Collection
from typing import Literal

from django.conf import settings
from django.db.models import QuerySet

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.model_connections.roles import judge_options
from apps.agents.models import Agent
from apps.cases.bulk.changes import Changes, bulk_save
from apps.cases.models import CaseType, TestCase
from apps.cases.services import cases_lock
from apps.core.database import batches, writing
from apps.core.errors import RefusedError
from apps.core.jobs import job_finish, job_latest, job_progress, job_start
from apps.core.models import Job
from apps.insights.models import CalibratedCase, Calibration
from apps.runs.choices import RunChoices
from apps.runs.keys import with_keys
from apps.runs.models import DECIDED, Result, RunCase, RunState
from apps.runs.services.planning import RunPlan, run_plan
from apps.runs.services.runs import run_start
from evalconsole.engine.analysis.calibration.golden import FEWEST_TRIALS, calibrate
from evalconsole.engine.common.faults import BlockedError
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.execution.preflight import PreflightMessage
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.reports.calibration import Findings
from evalconsole.engine.schema.run_setup import RunSetup

USUAL_TRIALS, MOST_TRIALS = 5, 20

State = Literal["running", "paused", "analysing", "failed", "ready"]


def calibration_plan(*, agent: Agent, cases: QuerySet[TestCase], target: str, repeats: int) -> RunPlan:
    if not FEWEST_TRIALS <= repeats <= MOST_TRIALS:
        raise RefusedError(f"Calibration takes from {FEWEST_TRIALS} to {MOST_TRIALS} trials of each golden.")
    goldens = cases.filter(type=CaseType.GOLDEN)
    templates = {case.pk: case.name for case in goldens.iterator() if case.definition.placeholders}
    if not (goldens := goldens.exclude(pk__in=templates)).exists():
        raise RefusedError("Only goldens without placeholders can be calibrated, and none is selected.")
    choices = RunChoices(target=target, repeats=repeats, name="Calibration", modality="text")
    plan = run_plan(agent=agent, cases=goldens, choices=choices)
    if templates:
        message = f"Left out, since a reply cannot be turned back into placeholders: {listed(templates.values())}."
        plan.notices.append(PreflightMessage(level="warning", message=message))
    return plan


def calibration_start(*, plan: RunPlan, user: User, reserved: bool = False) -> Calibration:
    with audited("Started a calibration", plan.target.agent):
        return Calibration.objects.create(run=run_start(plan=plan, user=user, reserved=reserved))


def analysis_queue(calibration: Calibration) -> None:
    """Each time that its run ends, since errors can be retried."""
    calibration.cases.filter(is_applied=False).delete()
    job_start(
        analysis_job,
        {"run_id": calibration.run_id},
        title=str(calibration),
        return_to=calibration.get_absolute_url(),
        user_id=calibration.run.started_by_id,
        quick=False,
    )


def state_of(calibration: Calibration) -> tuple[State, str]:
    """With the reason for a pause or a failure."""
    run = calibration.run
    if run.open:
        return ("paused", run.pause_reason) if run.state == RunState.PAUSED else ("running", "")
    job = job_latest(analysis_job, run_id=run.pk)
    if job and job.state == Job.State.FAILED:
        return "failed", job.message
    return "analysing" if job and job.unfinished else "ready", ""


def analysis_job(job: Job) -> None:
    calibration = Calibration.objects.select_related("run").filter(run=job.arguments["run_id"]).first()
    if calibration is None:
        raise RefusedError("The run has been deleted.")
    setup, results = with_keys(calibration.run), calibration.run.results
    waiting = results.exclude(case=None).exclude(case__in=calibration.cases.values("case"))
    pairs = list(waiting.order_by("run_case").values_list("run_case", "case").distinct())
    for done, (copy_id, case_id) in enumerate(pairs):
        job_progress(job, done, len(pairs))
        copy = RunCase.objects.get(pk=copy_id)
        found = _findings(copy, setup)
        is_settled = not (found.golden or found.unstable or found.error)
        with writing():
            if TestCase.objects.filter(pk=case_id).exists():
                values = {"findings": found, "is_proposed": bool(found.golden), "is_settled": is_settled}
                calibration.cases.update_or_create(case_id=case_id, defaults=values | {"revision": copy.revision})
    job_finish(job, message="")


def _findings(copy: RunCase, setup: RunSetup) -> Findings:
    results = Result.whole.filter(run_case=copy, state__in=DECIDED).order_by("repeat")
    trials, golden = [(result.conversation, result.verdict) for result in results], copy.definition
    assert isinstance(golden, Golden)

    async def analyse() -> Findings:
        async with Outbound(settings.OUTBOUND_HOSTS) as http:
            return await calibrate(golden, trials, setup, judge_for(setup.judge, http, judge_options()))

    try:
        return asyncio.run(analyse())
    except BlockedError as error:
        raise RefusedError(str(error)) from None


def calibration_apply(*, calibration: Calibration, case_ids: Collection[int] | None, user: User) -> int:
    """All or none. Without `case_ids`, every proposal that is still open."""
    agent = calibration.run.agent
    with audited("Applied a calibration", agent, lock=cases_lock(agent.pk)) as event:
        proposed = calibration.cases.filter(is_proposed=True, is_applied=False)
        ids = list((proposed if case_ids is None else proposed.filter(case__in=case_ids)).values_list("pk", flat=True))
        if case_ids is not None and (not ids or len(ids) < len(set(case_ids))):
            raise RefusedError("Choose among the proposals that have not been applied yet.")
        bulk_save(agent=agent, changes=_applying(ids), title=f"Calibrated in run {calibration.run_id}", user=user)
        event.notes.append(f"{counted(len(ids), 'golden')} changed.")
    return len(ids)


def _applying(ids: list[int]) -> Changes:
    for batch in batches(ids):
        rows = CalibratedCase.objects.filter(pk__in=batch).select_related("case")
        if edited := [row.case.name for row in rows if row.is_outdated]:
            raise RefusedError(f"Nothing was changed: {listed(edited)} has been edited since. Calibrate it again.")
        yield from [(row.case, row.findings.golden) for row in rows if row.findings.golden]
        rows.update(is_applied=True)

"""Starting and steering runs."""

from collections.abc import Sequence

from django.db.models import F, Q
from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import ModelConnection
from apps.agents.services import version_create
from apps.cases.models import TestCase
from apps.core.database import BATCH, batches, storable
from apps.core.errors import RefusedError
from apps.core.wake import wake_on_commit
from apps.runs.judge_versions import run_adopt_judge
from apps.runs.keys import KEY_HOLDERS, agent_as_rotated, with_keys, without_keys
from apps.runs.models import ACTIVE, IN_FLIGHT, OPEN, UNFINISHED, Result, Run, RunCase, RunState, State
from apps.runs.recordings import recordings_inherit
from apps.runs.services.planning import RunPlan, baseline_for_gate
from apps.runs.services.reserving import run_reserve, run_take_over
from apps.runs.signals import run_ended
from apps.runs.summaries import summarise
from apps.runs.transcripts import transcripts_reset
from evalconsole.engine.execution.preflight import with_tools_held_back
from evalconsole.engine.judges import judge_name
from evalconsole.engine.schema.reports.records import Gates
from evalconsole.engine.schema.verdicts import Metrics

QUEUE_LOCK = "run queue"
WORK_TASK = "runs.work"


def run_start(*, plan: RunPlan, user: User, reserved: bool = False) -> Run:
    """Queue the plan's results. A `reserved` run is left to the caller's own worker, while it calls `run_reserve`."""
    if plan.refusals:
        raise RefusedError(" ".join(notice.message for notice in plan.refusals))
    agent, choices = plan.target.agent, plan.choices
    with audited("Started a run"):
        if choices.save_draft_as:
            version = version_create(agent=agent, name=choices.save_draft_as, user=user)
            choices = choices.model_copy(update={"target": f"version:{version.name}", "save_draft_as": ""})
        run = Run.objects.create(
            agent=agent,
            name=choices.name,
            build_label=choices.build_label,
            version_name=plan.choices.save_draft_as or plan.target.version_name,
            environment_name=plan.target.environment_name,
            choices=choices,
            gate_baseline=plan.baseline,
            setup=without_keys(plan.setup),
            is_audio=plan.setup.modality == "audio",
            judge_name=judge_name(plan.setup.judge),
            repeats=max(map(plan.results_for, plan.cases)),
            concurrency=plan.setup.agent.concurrency,
            started_by=user,
            started_by_name=user.get_username(),
        )
        for cases in batches(plan.cases):
            _queue_results(run, plan, cases)
        if reserved:
            run_reserve(run.pk)
        else:
            wake_on_commit(WORK_TASK)
    return run


def _queue_results(run: Run, plan: RunPlan, cases: Sequence[TestCase]) -> None:
    planned = [(case, definition) for case in cases for definition in plan.copies[case.pk]]
    copies = RunCase.objects.bulk_create(
        RunCase(
            run=run,
            name=definition.name,
            type=case.type,
            revision=case.revision,
            definition=definition,
            fingerprint=definition.fingerprint,
            quarantine=case.quarantine,
        )
        for case, definition in planned
    )
    results = (
        Result(
            run=run,
            run_started_at=run.created_at,
            run_case=copy,
            case=case,
            row=definition.filled.row if definition.filled else "",
            repeat=repeat,
            is_quarantined=bool(case.quarantine),
            persona=persona,
            persona_name=persona.name if persona else "",
        )
        for (case, definition), copy in zip(planned, copies, strict=True)
        for repeat, persona in enumerate(plan.personas_for(case), start=1)
    )
    Result.objects.bulk_create(results, BATCH)


def run_pause(*, run_id: int, reason: str) -> None:
    """Results in flight finish; no more are started."""
    with audited("Paused a run", note=f"Run {run_id}.", lock=QUEUE_LOCK):
        Run.objects.filter(pk=run_id, state__in=ACTIVE).update(state=RunState.PAUSED, pause_reason=storable(reason))


def run_resume(*, run: Run, reserved: bool = False, gates: Gates | None = None) -> None:
    """`gates` take the place of the run's own."""
    with audited("Resumed a run", run, lock=QUEUE_LOCK):
        run.refresh_from_db()
        if run.state not in OPEN:
            raise RefusedError(f"{run} has ended, so it cannot be resumed.")
        if gates:
            run.choices = run.choices.model_copy(update=dict(gates))
            run.gate_baseline = (
                run.gate_baseline or baseline_for_gate(run.agent) if gates.not_worse_than_baseline else None
            )
        if reserved:
            run_take_over(run)
        _reopen(run)
        if reserved:
            run_reserve(run.pk)


def run_cancel(*, run: Run) -> None:
    with audited("Cancelled a run", run, lock=QUEUE_LOCK):
        run.refresh_from_db()
        if run.state in OPEN:
            run.results.filter(state__in=UNFINISHED).update(state=State.CANCELLED, finished_at=timezone.now())
            run.turns.filter(state__in=IN_FLIGHT).update(state=State.CANCELLED)
            run_close(run, RunState.CANCELLED)


def run_close(run: Run, state: RunState) -> None:
    """Call this under the queue's lock."""
    Run.objects.filter(pk=run.pk).update(state=state, summary=summarise(run), finished_at=timezone.now())
    run_ended.send(Run, run_id=run.pk)


def runs_delete(*, runs: Sequence[Run]) -> None:
    ids = [run.pk for run in runs]
    with audited("Deleted runs", *runs, lock=QUEUE_LOCK):
        # A run that is judging another's conversations again still reads them.
        if busy := Run.objects.filter(Q(pk__in=ids) | Q(judged_from__in=ids), state__in=OPEN).first():
            raise RefusedError(f"{busy} has not ended. Cancel it or wait for it first.")
        for heir in Run.objects.filter(judged_from__in=ids).exclude(pk__in=ids):
            recordings_inherit(run=heir)
        Run.objects.filter(pk__in=ids).delete()


def run_retry_errors(*, run: Run) -> int:
    """Queue the results that ended in an error. Those whose conversation was whole are only judged again."""
    if run.is_imported:
        raise RefusedError(
            f"{run} comes from an imported file, and the addresses in a file are never called. "
            "Start a new run of these test cases instead."
        )
    with audited("Retried a run's errors", run, lock=QUEUE_LOCK):
        run.refresh_from_db()
        errors = run.results.filter(state=State.ERROR)
        errors.filter(broken_off=True).update(outline=None, broken_off=False, goals_completed=None, goals_total=None)
        transcripts_reset(errors)
        count = errors.update(
            state=State.QUEUED,
            attempt=F("attempt") + 1,
            leases_lost=0,
            judged_state=None,
            overall_checks=[],
            reason="",
            reason_turn=None,
            skipped_checks=0,
            has_additions=False,
            checked_turns=0,
            hallucinated_turns=0,
            finished_at=None,
            latency=None,
            **dict.fromkeys(Metrics.model_fields),
        )
        if not count:
            raise RefusedError(f"{run} has no errors to retry.")
        _reopen(run)
    return count


def _reopen(run: Run) -> None:
    run_adopt_judge(run)
    with_keys(run)
    run.setup.agent = agent_as_rotated(run)  # a refused key is the usual reason to pause
    if run.choices.tool_fakes is None and not run.judged_from_id:
        run.setup = with_tools_held_back(run.setup)
    run.state, run.pause_reason = RunState.QUEUED, ""
    run.summary = run.finished_at = run.reserved_until = None
    run.save()
    wake_on_commit(WORK_TASK)


def runs_pause_for_deleted_model(instance: ModelConnection, **_: object) -> None:
    """A worker holds the key for as long as it works on a run."""
    for run in Run.objects.filter(state__in=ACTIVE):
        if instance.name in (getattr(getattr(run.setup, role), "connection", None) for role in KEY_HOLDERS):
            run_pause(run_id=run.pk, reason=f"Its model “{instance.name}” has been deleted.")

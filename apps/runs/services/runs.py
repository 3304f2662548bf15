"""Starting and steering runs."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress

from django.db.models import F, Q
from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.credentials import with_secrets_of
from apps.agents.model_connections.roles import model_chosen, model_from_environment
from apps.agents.services import version_create
from apps.agents.speech import speech_server
from apps.agents.targets import Target
from apps.cases.models import TestCase
from apps.core.database import BATCH, batches, lease_end, storable, writing
from apps.core.errors import RefusedError
from apps.core.wake import wake_on_commit
from apps.runs.judge_versions import run_adopt_judge
from apps.runs.models import ACTIVE, IN_FLIGHT, OPEN, UNFINISHED, Result, ResultTurn, Run, RunCase, RunState, State
from apps.runs.services.planning import RunPlan
from apps.runs.signals import run_ended
from apps.runs.summaries import summarise
from evalconsole.engine.judges import judge_name
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.run_setup import RunSetup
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
            setup=plan.setup,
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
    copies = RunCase.objects.bulk_create(
        RunCase(
            run=run,
            name=case.name,
            type=case.type,
            revision=case.revision,
            definition=case.definition,
            fingerprint=fingerprint_of(case.definition),
        )
        for case in cases
    )
    results = (
        Result(
            run=run,
            run_case=copy,
            case=case,
            repeat=repeat,
            persona=persona,
            persona_name=persona.name if persona else "",
        )
        for case, copy in zip(cases, copies, strict=True)
        for repeat, persona in enumerate(plan.personas_for(case), start=1)
    )
    Result.objects.bulk_create(results, BATCH)


def fingerprint_of(case: Case) -> str:
    """Without defaults, so that a field which a later release adds changes nothing."""
    labels = {"name", "notes", "tags", "environments", "external_id"}
    tested = case.model_dump_json(exclude=labels, exclude_defaults=True)
    return hashlib.blake2b(tested.encode(), digest_size=16).hexdigest()


def run_reserve(run_id: int) -> None:
    with writing():
        Run.objects.filter(pk=run_id).update(reserved_until=lease_end())


def run_pause(*, run_id: int, reason: str) -> None:
    """Results in flight finish; no more are started."""
    with audited("Paused a run", note=f"Run {run_id}.", lock=QUEUE_LOCK):
        Run.objects.filter(pk=run_id, state__in=ACTIVE).update(state=RunState.PAUSED, pause_reason=storable(reason))


def run_resume(*, run: Run, reserved: bool = False) -> None:
    with audited("Resumed a run", run, lock=QUEUE_LOCK):
        run.refresh_from_db()
        if run.state not in OPEN:
            raise RefusedError(f"{run} has ended, so it cannot be resumed.")
        _reopen(run)
        if reserved:
            run_reserve(run.pk)
            # Waiting out a dead command's leases gains nothing: a live holder's writes would be refused anyway.
            run.results.filter(state__in=IN_FLIGHT).update(state=State.QUEUED)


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
        ResultTurn.objects.filter(result__in=errors.filter(outline=None)).delete()
        ResultTurn.objects.filter(result__in=errors).update(state=State.JUDGING, checks=[])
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
    run.setup = _with_current_secrets(run)
    run.state, run.pause_reason = RunState.QUEUED, ""
    run.summary = run.finished_at = run.reserved_until = None
    run.save()
    wake_on_commit(WORK_TASK)


def _with_current_secrets(run: Run) -> RunSetup:
    """A refused key is the usual reason to pause, so take the present ones."""
    setup = run.setup.model_copy(deep=True)
    environment = run.agent.environments.filter(name=run.environment_name).first()
    setup.agent.connector = with_secrets_of(setup.agent.connector, run.agent.draft.connector)
    with suppress(RefusedError):
        moved = Target(run.agent, environment=environment).setup().agent.connector
        setup.agent.connector = with_secrets_of(setup.agent.connector, moved)
    if setup.speech:
        setup.speech = with_secrets_of(setup.speech, speech_server())
    for role in ("agent_model", "judge", "user_model"):
        if model := getattr(setup, role):
            with suppress(RefusedError):  # its connection has been deleted
                current = model_chosen(model.connection) if model.connection else model_from_environment()
                setup = setup.model_copy(update={role: with_secrets_of(model, current)})
    return setup

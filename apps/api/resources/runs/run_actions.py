"""What can be done to a run once it has started."""

from apps.accounts.models import User
from apps.accounts.origins import Channel
from apps.api.operations import Caller, operation
from apps.api.resources.runs.runs import RunDetails, get_run
from apps.core.database import storable
from apps.runs.models import Run
from apps.runs.services.deleting import run_keep
from apps.runs.services.judging_again import run_judge_again
from apps.runs.services.runs import run_cancel, run_pause, run_resume, run_retry_errors
from apps.runs.services.triage import baseline_pin
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.reports.records import Gates
from evalconsole.engine.schema.settings import Settings


class JudgingAgain(Model):
    settings: Settings | None = None


@operation("POST", "runs/{run_id}/cancel/", tool=True)
def cancel_run(run: Run) -> RunDetails:
    """Its finished results stay."""
    run_cancel(run=run)
    return _as_it_is_now(run)


@operation("POST", "runs/{run_id}/pause/")
def pause_run(run: Run, caller: Caller) -> RunDetails:
    """Results in flight finish; no more are started."""
    by_command = caller.origin.channel is Channel.COMMAND
    run_pause(run_id=run.pk, reason="Its command was interrupted." if by_command else f"{caller.user} paused it.")
    return _as_it_is_now(run)


@operation("POST", "runs/{run_id}/resume/")
def resume_run(run: Run, body: Gates, caller: Caller) -> RunDetails:
    """It keeps its gates, unless others are given."""
    run_resume(run=run, reserved=caller.works, gates=body.gates)
    return _as_it_is_now(run)


@operation("POST", "runs/{run_id}/retry-errors/", tool=True)
def retry_errors(run: Run) -> RunDetails:
    """Queue the results that ended in an error again, within the same run."""
    run_retry_errors(run=run)
    return _as_it_is_now(run)


@operation("POST", "runs/{run_id}/judge-again/", status=201)
def judge_again(run: Run, body: JudgingAgain, user: User) -> RunDetails:
    """Score its conversations as a new run, without calling the agent. With no `settings`, the run's own apply.

    Only the judge and the scoring can change, since the other settings decided what was said.
    """
    played, settings = run.setup.settings, (body.settings or run.setup.settings).model_copy(deep=True)
    settings.goldens.replay, settings.goldens.tool_fakes = played.goldens.replay, played.goldens.tool_fakes
    settings.simulated.starter, settings.simulated.tool_fakes = played.simulated.starter, played.simulated.tool_fakes
    settings.models = played.models.model_copy(update={"judge": storable(settings.models.judge or "") or None})
    return get_run(run_judge_again(run=run, settings=settings, user=user))


@operation("PUT", "runs/{run_id}/baseline/")
def pin_baseline(run: Run) -> RunDetails:
    """Make it the run that the agent's others are compared with."""
    baseline_pin(run=run)
    return get_run(run)


@operation("DELETE", "runs/{run_id}/baseline/")
def unpin_baseline(run: Run) -> None:
    baseline_pin(run=run, pinned=False)


@operation("PUT", "runs/{run_id}/keep/")
def keep_run(run: Run) -> RunDetails:
    """Spare it when old runs are deleted."""
    run_keep(run=run)
    return get_run(run)


@operation("DELETE", "runs/{run_id}/keep/")
def stop_keeping_run(run: Run) -> None:
    run_keep(run=run, kept=False)


def _as_it_is_now(run: Run) -> RunDetails:
    run.refresh_from_db()
    return get_run(run)

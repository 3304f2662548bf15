from django.db.models import QuerySet

from apps.accounts.audit import audited
from apps.agents.models import Agent
from apps.agents.services import agent_delete
from apps.core.database import writing
from apps.core.errors import RefusedError
from apps.runs.models import ACTIVE, Result, Run, RunCase, RunState
from apps.runs.services.runs import QUEUE_LOCK

ROWS_PER_STEP = 100


def idle_agent_delete(*, agent: Agent) -> None:
    with writing(lock=QUEUE_LOCK):
        if agent.runs.filter(state__in=ACTIVE).exists():
            raise RefusedError("One of its runs is under way. Cancel it or let it finish first.")
        agent_delete(agent=agent)


def run_keep(*, run: Run, kept: bool = True) -> None:
    with audited("Marked a run to be kept" if kept else "Stopped keeping a run", run, lock=QUEUE_LOCK):
        if not Run.objects.filter(pk=run.pk).update(is_kept=kept):
            raise RefusedError(f"{run} has been deleted.")
    run.is_kept = kept


def run_withdraw_first(*, runs: QuerySet[Run]) -> int | None:
    """Hide the oldest of these ended runs, so that nobody sees it half deleted, and return its id.

    A run that is hidden already comes first. Call `run_delete_step` until it is gone.
    """
    with writing(lock=QUEUE_LOCK):
        withdrawn = Run.with_withdrawn.filter(is_withdrawn=True)
        if not withdrawn.exists() and (oldest := runs.order_by("pk").values_list("pk", flat=True).first()):
            # As cancelled, it cannot be pinned by a request that had loaded it just before.
            Run.objects.filter(pk=oldest).update(is_withdrawn=True, state=RunState.CANCELLED)
        return withdrawn.values_list("pk", flat=True).first()


def run_delete_step(*, run_id: int) -> bool:
    """Delete a little of a withdrawn run, in a short transaction. Returns whether anything is left."""
    with writing(lock="withdrawn runs"):
        for model in (Result, RunCase):
            rows = model._base_manager.filter(run=run_id, run__is_withdrawn=True)
            if ids := list(rows.values_list("pk", flat=True)[:ROWS_PER_STEP]):
                model._base_manager.filter(pk__in=ids).only("pk").delete()
                return True
        Run.with_withdrawn.filter(pk=run_id, is_withdrawn=True).delete()
        return False

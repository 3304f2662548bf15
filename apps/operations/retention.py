"""Deleting runs that are older than the operator wants them."""

import logging
import time
from contextlib import AbstractContextManager
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now

from apps.history.retention import old_conversations_delete
from apps.operations.timers import every
from apps.runs.models import OPEN, Result, Run
from apps.runs.services.deleting import run_delete_step, run_withdraw_first

log = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 3600
PAUSE_SECONDS = 0.05  # between steps, for other writers to get their turn


def sweeping() -> AbstractContextManager[None]:
    """Apply the retention periods for the length of the block. Any number of processes may."""

    def sweep() -> None:
        old_conversations_delete()
        if settings.RETENTION_DAYS:
            old_runs_delete(days=settings.RETENTION_DAYS)

    return every(SECONDS_BETWEEN_SWEEPS, sweep, "delete old runs and conversations")


def old_runs_delete(*, days: int) -> None:
    """Also finishes with a run that a stopped process had begun to delete."""
    while run_id := run_withdraw_first(runs=_expired(days)):
        while run_delete_step(run_id=run_id):
            time.sleep(PAUSE_SECONDS)
        log.info("Run %s was older than %s days, and is deleted.", run_id, days, extra={"run": run_id})


def _expired(days: int) -> QuerySet[Run]:
    # An imported run has the dates of its file, and would be gone as soon as it arrived.
    old = Run.objects.filter(
        finished_at__lt=Now() - timedelta(days=days), is_baseline=False, is_kept=False, is_imported=False
    )
    return (
        old.exclude(state__in=OPEN)
        .filter(judged_again=None)  # another run plays its recordings, and shows its raw exchanges
        .exclude(Exists(Result.objects.filter(run=OuterRef("pk"), review__isnull=False)))  # people's work
        .exclude(improvements__ending="")  # *Improve* is still working from it
    )

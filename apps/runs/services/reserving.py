"""Without Redis, a command keeps its run to itself.

The reservation keeps workers away, and ends by itself. A file lock tells at once whether its command is still alive.
"""

from pathlib import Path

from django.conf import settings
from django.db.models.functions import Now
from filelock import FileLock, Timeout

from apps.core.database import lease_end, writing
from apps.core.errors import RefusedError
from apps.runs.models import IN_FLIGHT, Run, State

_held: dict[int, FileLock] = {}


def run_reserve(run_id: int) -> None:
    """Call this again before the lease ends."""
    if run_id not in _held:
        _mark(run_id).parent.mkdir(exist_ok=True)
        _mark(run_id).touch()
        _held[run_id] = _lock(run_id)
    with writing():
        Run.objects.filter(pk=run_id).update(reserved_until=lease_end())


def run_take_over(run: Run) -> None:
    """Refuses while another command has it. What a dead one had in flight need not wait for its leases to end."""
    _lock(run.pk).release()
    if Run.objects.filter(pk=run.pk, reserved_until__gt=Now()).exists():
        if not _mark(run.pk).exists():  # its command has another data folder
            raise _taken(run.pk)
        run.results.filter(state__in=IN_FLIGHT).update(state=State.QUEUED)


def run_release(run_id: int) -> None:
    with writing():
        Run.objects.filter(pk=run_id).update(reserved_until=None)
    _mark(run_id).unlink(missing_ok=True)
    _held.pop(run_id).release()
    _mark(run_id).with_suffix(".lock").unlink(missing_ok=True)


def _mark(run_id: int) -> Path:
    return Path(settings.HOME, "reserved", str(run_id))


def _lock(run_id: int) -> FileLock:
    lock = FileLock(_mark(run_id).with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise _taken(run_id) from None
    return lock


def _taken(run_id: int) -> RefusedError:
    return RefusedError(f"Another command is working on run {run_id}. Let it finish, or stop it first.")

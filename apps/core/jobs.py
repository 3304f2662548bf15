"""Starting, claiming and finishing jobs."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.module_loading import import_string

from apps.core.database import is_outage, lease_end, storable, writing
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.core.wake import wake_on_commit

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
KEPT_FOR = timedelta(days=1)

_executing: dict[int, Job] = {}  # in this process


class LeaseLostError(Exception):
    """Another worker has taken the job over."""


def job_start(
    handler: Callable[[Job], None],
    arguments: dict[str, Any],
    *,
    title: str,
    return_to: str,
    user_id: int | None,
    quick: bool,
    once: bool = False,
) -> Job:
    """Queue the job, or do a `quick` one at once. Its handler must end by calling `job_finish`.

    With `once`, a job with these arguments that has not failed is returned in place of a new one.
    """
    jobs_delete(Job.objects.filter(created_at__lt=timezone.now() - KEPT_FOR))
    with writing(lock="jobs"):
        if once and (first := job_started(handler, **arguments)):
            return first
        job = Job.objects.create(
            handler=_path_of(handler),
            arguments=arguments,
            title=title,
            return_to=return_to,
            created_by_id=user_id,
        )
        claimed = _claim(Job.objects.filter(pk=job.pk)) if quick else None
        if not claimed:
            wake_on_commit("jobs.work")
    if claimed:
        _execute(claimed)
        job.refresh_from_db()
    return job


def job_started(handler: Callable[[Job], None], **arguments: Any) -> Job | None:
    """The latest job that has these among its arguments and has not failed."""
    return _jobs_of(handler, arguments).exclude(state=Job.State.FAILED).last()


def job_latest(handler: Callable[[Job], None], **arguments: Any) -> Job | None:
    return _jobs_of(handler, arguments).last()


def job_progress(job: Job, done: int, total: int) -> None:
    job.done, job.total = done, total


def with_latest_progress(job: Job) -> Job:
    """SQLite has one writer, so progress cannot be stored while the job's own transaction is open."""
    if executing := _executing.get(job.pk):
        job_progress(job, executing.done, executing.total)
    return job


def job_finish(job: Job, *, message: str, notes: Sequence[str] = (), file: str = "") -> None:
    """Call this inside the transaction that stores the job's work, so that the work is stored only once."""
    with writing():
        if not _held(job).update(state=Job.State.DONE, message=message, notes=list(map(storable, notes)), file=file):
            raise LeaseLostError


def has_work() -> bool:
    return _claimable().exists()


def work_off(job_id: int | None = None, **arguments: Any) -> None:
    """All jobs, that one, or those that have these among their arguments."""
    while job := _claim(_claimable().filter(Q(pk=job_id) if job_id else Q(), **_having(arguments))):
        _execute(job)


def _jobs_of(handler: Callable[[Job], None], arguments: dict[str, Any]) -> QuerySet[Job]:
    return Job.objects.filter(handler=_path_of(handler), **_having(arguments))


def _having(arguments: dict[str, Any]) -> dict[str, Any]:
    return {f"arguments__{name}": value for name, value in arguments.items()}


def _path_of(handler: Callable[[Job], None]) -> str:
    return f"{handler.__module__}.{handler.__name__}"


def _claimable() -> QuerySet[Job]:
    return Job.objects.filter(Q(state=Job.State.QUEUED) | Q(state=Job.State.RUNNING, lease_ends_at__lt=Now()))


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)


def _claim(candidates: QuerySet[Job]) -> Job | None:
    with writing(lock="jobs"):
        job = candidates.select_for_update().order_by("pk").first()
        if job:
            claimed = Job.objects.filter(pk=job.pk)
            claimed.update(state=Job.State.RUNNING, attempt=F("attempt") + 1, lease_ends_at=lease_end())
            job.refresh_from_db()
        return job


def _execute(job: Job) -> None:
    try:
        if job.attempt > MAX_ATTEMPTS:
            raise RefusedError(f"The worker stopped {MAX_ATTEMPTS} times while doing this. Its log may say why.")
        with _heartbeat(job):
            import_string(job.handler)(job)
    except LeaseLostError:
        log.warning("Job %s was taken over by another worker.", job.pk)
    except RefusedError as refusal:
        _fail(job, str(refusal))
    except Exception as error:
        if is_outage(error) and job.attempt < MAX_ATTEMPTS:
            log.warning("Job %s lost the database (%s). It is tried again when its lease ends.", job.pk, error)
        else:
            log.exception("Job %s failed", job.pk)
            _fail(job, f"The console failed ({type(error).__name__}). Its log has the details.")


def _fail(job: Job, message: str) -> None:
    with writing():
        _held(job).update(state=Job.State.FAILED, message=storable(message))


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    """Renew the lease, and store the progress that the handler notes in `job.done` and `job.total`."""
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(min(1, settings.LEASE_SECONDS / 3)):
            try:
                with writing():
                    _held(job).update(lease_ends_at=lease_end(), done=job.done, total=job.total)
            except DatabaseError as error:
                log.warning("Could not renew the lease of job %s: %s", job.pk, error)
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    _executing[job.pk] = job
    try:
        yield
    finally:
        _executing.pop(job.pk, None)
        ended.set()


def jobs_delete(jobs: QuerySet[Job]) -> None:
    for job in jobs:
        job.file.delete(save=False)
        job.delete()

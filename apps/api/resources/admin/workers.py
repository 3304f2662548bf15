"""The workers and the queue."""

from datetime import datetime

from django.conf import settings
from pydantic import Field

from apps.api.operations import operation
from apps.api.shapes import LARGEST_PAGE, Shown
from apps.operations.heartbeats import a_worker_is_alive, recent_workers
from apps.operations.queue import Backlog, backlog, open_runs, unfinished_jobs, with_progress
from apps.runs.models import RunState
from evalconsole.engine.common.base import Model


class WorkerRow(Shown):
    host: str
    process_id: int
    is_embedded: bool
    is_alive: bool
    started_at: datetime
    seen_at: datetime


class OpenRun(Model):
    id: int
    agent_id: int
    name: str
    state: RunState
    pause_reason: str
    created_at: datetime
    waiting: int
    in_flight: int
    total: int


class OpenJob(Shown):
    title: str
    state: str
    done: int
    total: int
    created_at: datetime


class OperationsStatus(Model):
    a_worker_is_alive: bool
    workers: list[WorkerRow] = Field(description="Those alive, and those lost in the last day.")
    backlog: Backlog
    runs: list[OpenRun] = Field(description=f"The oldest {LARGEST_PAGE} that are queued, running or paused.")
    jobs: list[OpenJob] = Field(description=f"The oldest {LARGEST_PAGE} unfinished imports, exports and reports.")
    retention_days: int | None = Field(description="Null: runs are never deleted for their age.")


@operation("GET", "operations/")
def get_operations() -> OperationsStatus:
    """The workers, and what waits for them across all agents."""
    runs = [
        OpenRun(
            id=run.pk,
            agent_id=run.agent_id,
            name=run.name,
            state=RunState(run.state),
            pause_reason=run.pause_reason,
            created_at=run.created_at,
            **vars(progress),
        )
        for run, progress in with_progress(list(open_runs()[:LARGEST_PAGE]))
    ]
    return OperationsStatus(
        a_worker_is_alive=a_worker_is_alive(),
        workers=[WorkerRow.model_validate(worker) for worker in recent_workers()],
        backlog=backlog(),
        runs=runs,
        jobs=[OpenJob.model_validate(job) for job in unfinished_jobs()[:LARGEST_PAGE]],
        retention_days=settings.RETENTION_DAYS or None,
    )

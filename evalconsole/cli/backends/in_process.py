"""The API's operations on the local data, as the admin. Import this only once Django is set up."""

import io
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import InterfaceError, OperationalError, connection

from apps.accounts.origins import Channel, Origin
from apps.accounts.services import first_admin
from apps.api.errors import ApiError
from apps.api.operations import Caller
from apps.api.resources import operation_at
from apps.automation.models import Delivery
from apps.core import jobs
from apps.core.errors import DISK_FULL, RefusedError
from apps.core.models import Job
from apps.runs.models import ACTIVE, Run
from apps.runs.services.reserving import run_release, run_reserve
from evalconsole.cli.backends.base import POLL_SECONDS, Backend, Progress
from evalconsole.cli.base import Crash, Refusal, copy_to, warn
from evalconsole.cli.reports.run_report import one_line
from evalconsole.cli.sources import read_sources
from evalconsole.worker import working

LOOKS_PER_POLL = 10


class _Source(UploadedFile[bytes]):
    name = ""  # as given, where a request's upload keeps only the last part of a path


class InProcess(Backend):
    def __init__(self) -> None:
        self.url = settings.PUBLIC_URL
        self._caller = Caller(first_admin(), Origin(Channel.COMMAND))
        self._reserved_at = time.monotonic()

    def get(self, path: str, **query: Any) -> Any:
        return self._call("GET", path, query, None).model_dump(mode="json")

    def post(self, path: str, **body: Any) -> Any:
        return self._call("POST", path, {}, body).model_dump(mode="json")

    def upload(self, path: str, field: str, sources: Sequence[str], progress: Progress, **body: Any) -> Any:
        from apps.exchange.cloud_storage import fetch

        read = read_sources(sources, lambda address: fetch(address, self._caller.user))
        files = [_Source(io.BytesIO(data), name, size=len(data)) for name, data in read]
        self._caller = self._caller._replace(progress=progress)
        return self.post(path, **body, **{field: files if field == "files" else files[0]})

    def download(self, path: str, target: Path) -> None:
        with self._call("GET", path, {}, None).file as file:
            copy_to(target, file)

    def poll(self, path: str, **query: Any) -> Any:
        while True:
            try:
                return self.get(path, **query)
            except (OperationalError, InterfaceError):
                connection.close()  # the database is restarting; the workers wait for it too
                self.wait()

    def wait(self, run_id: int | None = None) -> None:
        """The state alone is cheap to read, so a run's end is noticed at once."""
        for _ in range(LOOKS_PER_POLL):
            time.sleep(POLL_SECONDS / LOOKS_PER_POLL)
            with suppress(OperationalError, InterfaceError):
                if run_id and not Run.objects.filter(pk=run_id, state__in=ACTIVE).exists():
                    return
                if run_id and self._caller.works and time.monotonic() - self._reserved_at > settings.LEASE_SECONDS / 4:
                    run_reserve(run_id)
                    self._reserved_at = time.monotonic()

    @contextmanager
    def working_on_run(self, run_id: int) -> Iterator[None]:
        with working(only_run=run_id) if self._caller.works else super().working_on_run(run_id):
            yield
        if self._caller.works:
            run_release(run_id)

    @contextmanager
    def working_on_job(self, job_id: int) -> Iterator[None]:
        """Afterwards the job goes, with its copy of the file."""
        threading.Thread(target=jobs.work_off, args=[job_id], daemon=True).start()
        try:
            yield
        finally:
            jobs.jobs_delete(Job.objects.filter(pk=job_id))

    @contextmanager
    def working_on_scoring(self, agent_id: int) -> Iterator[None]:
        from apps.history import worker
        from apps.operations.timers import every

        scoring = every(POLL_SECONDS / LOOKS_PER_POLL, lambda: worker.work(agent_id), "score conversations")
        with scoring if self._caller.works else super().working_on_scoring(agent_id):
            yield

    def do_jobs_of_run(self, run_id: int) -> None:
        """Its loss report, and the first attempt at each of its notices."""
        if not self._caller.works:
            return
        try:
            jobs.work_off(run_id=run_id)
        except KeyboardInterrupt:
            click.echo("What was not done yet is left to a worker.", err=True)
        attempts = Job.objects.filter(arguments__run_id=run_id, arguments__has_key="delivery_id")
        ids = [arguments["delivery_id"] for arguments in attempts.values_list("arguments", flat=True)]
        for delivery in Delivery.objects.filter(pk__in=ids).exclude(problem=""):
            again = " “serve” or “worker” will try again." if delivery.due_at else ""
            warn([f"The notice “{delivery.notice}” was not delivered. {one_line(delivery.problem, 500)}{again}"])

    def _call(self, method: str, path: str, query: object, body: object) -> Any:
        operation, ids = operation_at(method, path)
        try:
            return operation.run(self._caller, ids, query, body)
        except (ApiError, RefusedError) as error:
            raise (Crash if str(error) == DISK_FULL else Refusal)(str(error)) from None

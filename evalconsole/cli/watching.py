"""Following a run to its end. Import this only once Django is set up."""

import time
from contextlib import nullcontext

import click
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from rich.progress import Progress

from apps.runs.models import Run, RunState
from apps.runs.services.runs import run_pause, run_reserve
from apps.runs.summaries import counts_of, download_for
from evalconsole.cli.base import LOG_SECONDS, progress_bars
from evalconsole.cli.download_bar import DownloadBar
from evalconsole.worker import working

POLL_SECONDS = 0.1
COUNT_SECONDS = 0.5  # counting reads every result


def watch(run: Run, embedded: bool) -> None:
    """Return once the run has ended or paused. If `embedded`, this process does its work."""
    with working(only_run=run.pk) if embedded else nullcontext(), progress_bars() as bars:
        watcher = _Watcher(run, embedded, bars)
        try:
            while watcher.look():
                time.sleep(POLL_SECONDS)
        except KeyboardInterrupt:
            run_pause(run_id=run.pk, reason="Its command was interrupted.")
    run.refresh_from_db()


class _Watcher:
    def __init__(self, run: Run, embedded: bool, bars: Progress) -> None:
        self._run, self._embedded, self._bars = run, embedded, bars
        self._results_bar = bars.add_task(str(run), total=None)
        self._download_bar = DownloadBar(bars)
        self._reserved_at = self._logged_at = time.monotonic()
        self._counted_at = float("-inf")

    def look(self) -> bool:
        """Show the progress; false once there will be no more."""
        try:
            self._run.refresh_from_db(fields=["state"])
            if not self._run.active or time.monotonic() - self._counted_at > COUNT_SECONDS:
                self._download_bar.show(download_for(self._run))
                self._show_results()
                self._counted_at = time.monotonic()
            if self._embedded and time.monotonic() - self._reserved_at > settings.LEASE_SECONDS / 4:
                run_reserve(self._run)
                self._reserved_at = time.monotonic()
        except (OperationalError, InterfaceError):
            connection.close()  # the database is restarting; the workers wait for it too
            return True
        return self._run.active

    def _show_results(self) -> None:
        counts = counts_of(self._run)
        description = f"{self._run}: {counts.passed} passed, {counts.failed} failed, {counts.error} error"
        if self._run.state == RunState.QUEUED and not self._embedded:
            description = f"{self._run}: waiting for a worker (“evalconsole worker” starts one)"
        self._bars.update(self._results_bar, description=description, completed=counts.finished, total=counts.total)
        if not self._bars.console.is_terminal and time.monotonic() - self._logged_at > LOG_SECONDS:
            click.echo(f"{description} {counts.finished}/{counts.total}", err=True)
            self._download_bar.log()
            self._logged_at = time.monotonic()

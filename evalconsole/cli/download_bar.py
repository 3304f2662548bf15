"""The progress of the built-in judge's downloads, of which one run can see several."""

from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

    from evalconsole.engine.schema.downloads import Download


class DownloadBar:
    def __init__(self, bars: "Progress") -> None:
        self._bars = bars
        self._task: TaskID | None = None
        self._phase: tuple[int, bool] | None = None

    def show(self, progress: dict[str, Any] | None) -> None:
        from evalconsole.engine.schema.downloads import Download

        download = Download(**progress) if progress else None
        phase = (download.total, download.is_preparing) if download else None
        if phase != self._phase:
            self._phase = phase
            self._begin(download)
        if download and self._task is not None:
            self._bars.update(self._task, description=download.description, completed=download.done)

    def log(self) -> None:
        """For where there is no terminal to draw on."""
        for task in self._bars.tasks:
            if task.id == self._task:
                click.echo(task.description, err=True)

    def _begin(self, download: "Download | None") -> None:
        if self._task is not None:
            self._bars.remove_task(self._task)
            self._task = None
        if download:
            total = None if download.is_preparing else download.total
            self._task = self._bars.add_task(download.description, total=total, uncounted=True)
            if not self._bars.console.is_terminal:
                self.log()

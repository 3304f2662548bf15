"""What all commands share: start-up, refusals and progress bars."""

import functools
import gc
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, ParamSpec

import click

from apps.core.errors import RefusedError

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

P = ParamSpec("P")

FAILED, REFUSED, ERRORS = 1, 2, 3

agent_option = click.option("--agent", "agent_name", required=True, metavar="NAME", help="The agent's name.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


class Refusal(click.ClickException):
    exit_code = REFUSED


class Crash(click.ClickException):
    """The console itself has failed, which says nothing about the agent."""

    exit_code = ERRORS


def prepared(command: Callable[P, None], must_exist: bool = False) -> Callable[P, None]:
    """Set Django and the database up first, and turn refusals into exit status 2."""

    @functools.wraps(command)
    def wrapper(*arguments: P.args, **options: P.kwargs) -> None:
        try:
            prepare(must_exist)
            from apps.accounts import audit
            from apps.accounts.origins import Channel, Origin

            with audit.acting(audit.OPERATOR, Origin(Channel.COMMAND)):
                command(*arguments, **options)
        except RefusedError as refusal:
            raise Refusal(str(refusal)) from None

    return wrapper


def prepare(must_exist: bool = False) -> None:
    gc.set_threshold(10_000)  # at the default of 700, start-up and large pages keep walking every object

    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ["DJANGO_SETTINGS_MODULE"] = "evalconsole.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Refusal(str(error)) from None
    except OSError as error:
        raise Refusal(f"The data folder cannot be used ({error}). Set EVALCONSOLE_HOME to another.") from None

    from apps.core.schema import migrate

    migrate(must_exist=must_exist)


def warn(sentences: Sequence[str]) -> None:
    for sentence in sentences:
        click.echo(f"Warning: {sentence}", err=True)


def copy_to(output: Path, file: IO[bytes]) -> None:
    """An earlier file of that name is replaced only by a whole one."""
    file.seek(0)
    is_special = output.is_relative_to("/dev") or (output.exists() and not output.is_file())
    output = output if is_special else output.resolve()
    unfinished = output if is_special else output.with_name(f".unfinished-{os.getpid()}")
    try:
        with unfinished.open("wb") as target:
            if output.is_file():
                shutil.copymode(output, unfinished)
            shutil.copyfileobj(file, target)
        if not is_special:
            unfinished.replace(output)
    except OSError as error:
        if not is_special:
            unfinished.unlink(missing_ok=True)
        raise Refusal(f"Cannot write {output}: {error.strerror}.") from None


@contextmanager
def progress_steps() -> Iterator[Callable[[str, int, int], None]]:
    """A bar for each step that is reported, with how much of it is done, and of how much."""
    with progress_bars() as bars:
        tasks: dict[str, TaskID] = {}

        def show(step: str, done: int, total: int) -> None:
            if step not in tasks:
                tasks[step] = bars.add_task(step)
            bars.update(tasks[step], completed=done, total=total)

        yield show


def progress_bars() -> "Progress":
    """On standard error. Outside a terminal only their last state is printed."""
    from rich import progress
    from rich.console import Console
    from rich.text import Text

    class CountColumn(progress.MofNCompleteColumn):
        def render(self, task: progress.Task) -> Text:
            return Text() if task.fields.get("uncounted") else super().render(task)

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        CountColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )

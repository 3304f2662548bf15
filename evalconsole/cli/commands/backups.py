"""`backup` and `restore`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from evalconsole.cli.base import Refusal, prepared, progress_steps
from evalconsole.home import data_folder, data_folder_path, private, secret_key_file

if TYPE_CHECKING:
    from apps.operations.backup.manifest import Manifest

STANDARD_STREAM = Path("-")

key_option = click.option(
    "--key-file", type=click.Path(dir_okay=False, path_type=Path), help="The secret key's file.  [default: FILE.key]"
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@key_option
def backup(file: Path, key_file: Path | None) -> None:
    """Copy the database and the stored files into FILE, or with - to standard output.

    The console can keep running. Stored keys stay encrypted. If the console generated its secret key, that goes into a
    private file of its own, which restoring needs: keep the two apart.
    """
    folder = data_folder_path()
    is_install = (folder / "secret-key").exists() or (os.environ.get("EVALCONSOLE_SECRET_KEY") and folder.is_dir())
    if not (is_install if os.environ.get("DATABASE_URL") else (folder / "db.sqlite3").exists()):
        raise Refusal(f"No backup was made: there is no install in {folder}. Check EVALCONSOLE_HOME.")
    prepared(_backup, must_exist=True)(file, key_file or _beside(file))


def _backup(file: Path, key_file: Path | None) -> None:
    from django.conf import settings

    from apps.operations.backup.saving import backup_write

    is_generated = not os.environ.get("EVALCONSOLE_SECRET_KEY")
    with _refusing("No backup was made"), _output(file) as output, progress_steps() as show:
        manifest = backup_write(output=output, on_progress=partial(show, "Tables"))
        if is_generated and key_file:
            if key_file.exists() and key_file.read_text().strip() != settings.SECRET_KEY:
                raise Refusal(f"{key_file} exists already, and holds another key. Choose another name.")
            private(key_file).write_text(settings.SECRET_KEY)
    _audit("Made a backup", manifest)
    key = f"the key in {key_file or secret_key_file()}" if is_generated else "the same EVALCONSOLE_SECRET_KEY"
    click.echo(f"Backed up {_contents(manifest)}. Restoring it needs {key}.", err=True)


def _beside(file: Path) -> Path | None:
    return None if file == STANDARD_STREAM else Path(f"{file}.key")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@key_option
@click.option("--without-secrets", is_flag=True, help="If the key is lost: stored keys must then be entered again.")
@prepared
def restore(file: Path, key_file: Path | None, without_secrets: bool) -> None:
    """Fill an empty install from a backup in FILE, or with - on standard input.

    Stop the console and its workers first. The backup may come from SQLite or PostgreSQL, and from an older release.
    """
    from apps.operations.backup.restoring import backup_restore

    kept = key_file or _beside(file)
    with _refusing("Nothing was restored"), _input(file) as source, progress_steps() as show:
        key = kept.read_text(errors="replace").strip() if kept and (key_file or kept.exists()) else ""
        manifest = backup_restore(file=source, key=None if without_secrets else key, on_progress=partial(show, "Rows"))
    _audit("Restored a backup", manifest)
    made = f"{manifest.created_at:%Y-%m-%d %H:%M} UTC"
    click.echo(f"Restored {_contents(manifest)}, as of {made}. Start the console, or restart it.", err=True)


def _audit(action: str, manifest: "Manifest") -> None:
    """Afterwards, since a restore replaces the audit log."""
    from apps.accounts.audit import emit

    emit(action, note=f"{_contents(manifest)}.")


def _contents(manifest: "Manifest") -> str:
    from evalconsole.engine.common.wording import counted

    rows = {name: table.rows for name, table in manifest.tables.items()}
    nouns = {"agents_agent": "agent", "cases_testcase": "test case", "runs_run": "run", "runs_result": "result"}
    counts = [counted(rows.get(table, 0), noun) for table, noun in nouns.items()]
    return f"{', '.join(counts)} and {counted(len(manifest.files), 'file')}"


@contextmanager
def _output(file: Path) -> Iterator[IO[bytes]]:
    """A file gets its name only once it is whole, and only its owner can read it."""
    from django.conf import settings

    if file == STANDARD_STREAM:
        if sys.stdout.isatty():
            raise Refusal("A backup cannot be written to a terminal. With “docker compose exec”, add -T.")
        yield sys.stdout.buffer
        return
    if file.exists():
        raise Refusal(f"{file} exists already. Choose another name, or delete it first.")
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}.")
    if file.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise Refusal(f"{file} is among the files to be backed up. Choose another folder.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".unfinished-backup-") as folder:
        unfinished = Path(folder, file.name)
        unfinished.touch(mode=0o600)
        with unfinished.open("wb") as output:
            yield output
        unfinished.rename(file)


@contextmanager
def _input(file: Path) -> Iterator[IO[bytes]]:
    """A ZIP file is read from its end, so standard input is copied first."""
    with tempfile.TemporaryFile(dir=data_folder()) if file == STANDARD_STREAM else file.open("rb") as source:
        if file == STANDARD_STREAM:
            shutil.copyfileobj(sys.stdin.buffer, source)
        yield source


@contextmanager
def _refusing(outcome: str) -> Iterator[None]:
    from django.db import OperationalError

    try:
        yield
    except (OSError, OperationalError) as error:
        raise Refusal(f"{outcome}: {error}") from None

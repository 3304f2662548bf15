"""What an import is given: files, folders, gs:// paths, and the columns of a team's own table."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from apps.exchange.files import File

ROLES = ("name", "user_text", "expected_reply", "tool", "arguments", "tags")


def _columns(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for text in given:
        written, _sign, heading = text.partition("=")
        role = written.strip().lower().replace("-", "_")
        if role not in ROLES or not heading.strip():
            raise click.BadParameter(f"“{text}” is not ROLE=HEADING. The roles are {', '.join(ROLES)}.")
        if role in columns:
            raise click.BadParameter(f"The role {role} is given twice.")
        columns[role] = heading.strip()
    return columns


column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="ROLE=HEADING",
    help=f"What a column of your own table holds: {', '.join(ROLES)}. It is remembered.",
)


def load(sources: Sequence[str]) -> "list[File]":
    from apps.exchange.cloud_storage import SCHEME, fetch
    from apps.exchange.files import refusal, size_problems
    from evalconsole.formats.problems import Problem, UnreadableError

    files: list[File] = []
    try:
        for source in sources:
            files.append(fetch(source) if source.startswith(SCHEME) else read_path(Path(source)))
            if problems := size_problems([(name, len(data)) for name, data in files]):
                raise refusal(problems)
    except UnreadableError as unreadable:
        raise refusal(unreadable.problems) from None
    except OSError as error:
        raise refusal([Problem(f"This cannot be read: {error.strerror}.", source)]) from None
    return files


def read_path(path: Path) -> "File":
    """A folder comes as a ZIP. Of a file over the size limit, only enough is read to show that it is."""
    from evalconsole.engine.common import limits
    from evalconsole.formats.parsing.folders import zip_folder

    name = os.fsencode(path.name or path.resolve().name).decode(errors="replace")
    if path.is_dir():
        return name, zip_folder(path)
    with path.open("rb") as file:
        return name, file.read(limits.UPLOAD_BYTES + 1)

"""What an import is given: files, folders, gs:// paths, and the columns of a team's own table."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from evalconsole.cli.base import Refusal

File = tuple[str, bytes]

Command = TypeVar("Command", bound=Callable[..., Any])

ROLES = (
    *("name", "turn", "user_text", "expected_reply", "alternative", "match"),
    *("intent", "tool", "arguments", "tags", "speaker", "text"),
)


def _columns(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> str | None:
    columns: dict[str, list[str]] = {}
    for text in given:
        written, _sign, heading = text.partition("=")
        role = written.strip().lower().replace("-", "_")
        if role not in ROLES or not heading.strip():
            raise click.BadParameter(f"“{text}” is not ROLE=HEADING. The roles are {', '.join(ROLES)}.")
        columns.setdefault(role, []).append(heading.strip())
    return json.dumps(columns) if columns else None


_TABLE_OPTIONS = (
    click.option(
        "--column",
        "columns",
        multiple=True,
        callback=_columns,
        metavar="ROLE=HEADING",
        help=f"What a column of your own table holds: {', '.join(ROLES)}. It is remembered.",
    ),
    click.option("--no-header", is_flag=True, help="The table's first row is a test case. Name columns A, B or 1, 2."),
    click.option(
        "--blank-rows", type=click.Choice(["part", "skip"]), help="An empty row ends a dialogue, or means nothing."
    ),
    click.option(
        "--blank-ids",
        type=click.Choice(["continue", "separate"]),
        help="A row without a name is a turn of the test case above, or one of its own.",
    ),
    click.option(
        "--extra-answers",
        type=click.Choice(["alternative", "required", "skip"]),
        help="An answer with no question is acceptable for the question above, is required too, or is left out.",
    ),
    click.option("--user-speaker", metavar="NAME", help="Who the user is, in a table with a row for each speaker."),
)


def table_options(command: Command) -> Command:
    for option in reversed(_TABLE_OPTIONS):
        command = option(command)
    return command


def read_sources(sources: Sequence[str], fetch: Callable[[str], File]) -> list[File]:
    """`fetch` gets what is in Cloud Storage. Once the files are too large to import, the rest are not read."""
    from evalconsole.engine.common import limits
    from evalconsole.formats.problems import UnreadableError

    files: list[File] = []
    for source in sources:
        try:
            files.append(fetch(source) if source.startswith("gs://") else _read_path(Path(source)))
        except OSError as error:
            raise Refusal(f"Nothing was imported. {source}: This cannot be read: {error.strerror}.") from None
        except UnreadableError as error:
            raise Refusal(f"Nothing was imported. {error}") from None
        if sum(len(data) for _, data in files) > limits.RUN_EXPORT_BYTES:
            break
    return files


def _read_path(path: Path) -> File:
    """A folder comes as a ZIP. Of a file over the size limit, only enough is read to show that it is."""
    from evalconsole.engine.common import limits
    from evalconsole.formats.parsing.archive import size_limit
    from evalconsole.formats.parsing.folders import zip_folder

    name = os.fsencode(path.name or path.resolve().name).decode(errors="replace")
    if path.is_dir():
        return name, zip_folder(path)
    with path.open("rb") as file:
        return name, file.read((size_limit(file) if file.seekable() else limits.UPLOAD_BYTES) + 1)

"""A table with a row for each speaker or turn, to records in our own shape."""

from collections.abc import Iterator
from dataclasses import replace

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.formats.parsing.tables.delimited import HEADER_SEARCH_ROWS, Row
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.problems import Problem, ProblemLog
from evalconsole.formats.tables.logs import read_log
from evalconsole.formats.tables.sample import TableStart

_OF_A_RECORD = {"id", "history", "variables"}


def table_records(
    rows: Iterator[Row], file: str, problems: list[Problem], warnings: list[str]
) -> list[tuple[int, Json]] | None:
    """`None` unless its headings show it to be a log. A conversation's other fields are those of its first row."""
    by_line, report = {row.line: row for row in rows}, ProblemLog(file, "row")
    if (conversations := read_log(iter(by_line.values()), report)) is None:
        return None
    problems += report.errors
    # Columns that are not used are no loss here: they become the conversation's other fields.
    said = (warning for warning in report.warnings if " not used." not in warning.message)
    warnings += [str(replace(warning, file="")) for warning in said]
    start = TableStart([row for row in by_line.values() if not row.hidden][:HEADER_SEARCH_ROWS])
    guess = start.guess
    used = {guess.name, guess.turn, guess.speaker, guess.text, guess.user_text, guess.expected_reply}
    spare = {
        position: "_".join(heading.split())
        for position, heading in start.headings().items()
        if heading not in used and plain(heading) not in _OF_A_RECORD and not guess.no_header
    }
    records: list[tuple[int, Json]] = []
    for line, name, history in conversations:
        fields: JsonObject = {key: cell for position, key in spare.items() if (cell := by_line[line].cell(position))}
        items: list[Json] = [item.model_dump(exclude_none=True) for item in history]
        records.append((line, fields | {"id": name, "history": items}))
    return records

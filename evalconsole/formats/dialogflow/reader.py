"""The rows of a Dialogflow CX test-case CSV to goldens."""

import re
from collections.abc import Iterator
from typing import Any

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import (
    Expectation,
    ExpectedFlow,
    ExpectedIntent,
    ExpectedMessage,
    ExpectedVariables,
    GoldenTurn,
    Resource,
)
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.settings import Overrides
from evalconsole.formats.dialogflow import layout as column
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.tables.table import Record, Table
from evalconsole.formats.problems import ProblemLog
from evalconsole.formats.registry import reads_table
from evalconsole.formats.tables.cells import Cells
from evalconsole.formats.tables.rows import add_turn, read_row_cases

_START = re.compile(r"start_(flow|playbook)\s*:\s*(\S.*)", re.IGNORECASE | re.DOTALL)
_LANGUAGE_LENGTH = 35


@reads_table(column.LAYOUT)
def read_dialogflow(table: Table, report: ProblemLog, gathering: Gathering) -> None:
    read_row_cases(table.by_case(_starts_case), _fields, column.TEXT, report, gathering)


def _starts_case(record: Record, opening: Record) -> bool:
    name = record.values.get(column.NAME)
    filled_down = name == opening.values.get(column.NAME) and not record.values.keys().isdisjoint(column.TURN_COLUMNS)
    return bool(name and not filled_down)


def _fields(rows: list[Cells]) -> dict[str, Any]:
    opening = rows[0]
    if not opening.word(column.NAME):
        opening.error(column.NAME, "This row belongs to no test case. Start one with a name above it.")
    if len(language := opening.word(column.LANGUAGE)) > _LANGUAGE_LENGTH:
        opening.error(column.LANGUAGE, f"{quoted(language)} is not a language code. Use one such as en or en-GB.")
    turns: list[GoldenTurn] = []
    for cells in rows:
        for each in column.CASE_COLUMNS:
            if cells.values.get(each) not in {None, opening.values.get(each)}:
                cells.warn(each, "This column only counts on a test case's first row, so the cell is left out.")
        add_turn(turns, _turn(cells), cells, column.TEXT)
    return {
        "name": opening.name(column.NAME),
        "language": language,
        "notes": opening.values.get(column.NOTE, ""),
        "tags": list(dict.fromkeys(opening.name(column.TAGS, tag) for tag in opening.word(column.TAGS).split())),
        "start": _start(opening),
        "turns": turns,
        "overrides": Overrides(unexpected_calls_fail=False),  # the CSV has no way to expect a call
    }


def _start(cells: Cells) -> Resource | None:
    if not (written := cells.word(column.START)):
        return None
    if start := _START.fullmatch(written):
        return Resource.model_validate({"type": start[1].lower(), "name": cells.name(column.START, start[2])})
    cells.error(column.START, f"{quoted(written)} must begin with start_flow: or start_playbook:.")
    return None


def _turn(cells: Cells) -> GoldenTurn:
    return GoldenTurn(
        variables=cells.json_object(column.INJECTED),
        inputs=[UserInput(text=cells.text(column.TEXT))] if column.TEXT in cells.values else [],
        expectations=list(_expectations(cells)),
        metadata={column.AUDIO: cells.json(column.AUDIO)} if column.AUDIO in cells.values else {},
    )


def _expectations(cells: Cells) -> Iterator[Expectation]:
    if cells.word(column.RECORDED_REPLY):
        yield ExpectedMessage(text=cells.text(column.RECORDED_REPLY))
    if recorded := cells.json_object(column.RECORDED_PARAMETERS):
        yield ExpectedVariables(values=recorded, context_only=True, always_checked=False)
    if cells.word(column.FLOW):
        yield ExpectedFlow(name=cells.name(column.FLOW))
    if cells.word(column.INTENT):
        yield ExpectedIntent(name=cells.name(column.INTENT))
    if cells.word(column.REPLY):
        yield ExpectedMessage(text=cells.text(column.REPLY), match="contains")
    if expected := cells.json_object(column.PARAMETERS):
        yield ExpectedVariables(values=expected)

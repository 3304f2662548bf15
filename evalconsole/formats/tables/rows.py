"""Goldens from tables in which a row is a whole turn."""

from collections.abc import Callable, Iterable
from typing import Any

from evalconsole.engine.common import limits
from evalconsole.engine.schema.cases import Golden, GoldenTurn
from evalconsole.formats.gathering import Found, Gathering
from evalconsole.formats.golden_rules import CHECKS_NOTHING, checks_nothing
from evalconsole.formats.parsing.tables.table import Record
from evalconsole.formats.problems import ProblemLog
from evalconsole.formats.tables.cells import Cells

# The fields of a golden, turns included, from its rows.
RowsReader = Callable[[list[Cells]], dict[str, Any]]


def read_row_cases(
    groups: Iterable[list[Record]], read: RowsReader, text_column: str, report: ProblemLog, gathering: Gathering
) -> None:
    header_is_sound, count = not report.errors, 0
    for count, records in enumerate(groups, start=1):  # noqa: B007
        if any(record.damaged for record in records):
            continue
        rows = [Cells(record, report) for record in records]
        fields, opening = read(rows), rows[0]
        turns: list[GoldenTurn] = fields["turns"]
        if len(turns) > limits.TURNS_PER_CASE:
            message = f"This test case has {len(turns):,} turns; the limit is {limits.TURNS_PER_CASE}. Split it."
            opening.error(text_column, message)
        elif not any(turn.inputs for turn in turns) and all(row.sound for row in rows):
            opening.error(text_column, "This test case sends nothing. Fill in what the user says, or remove it.")
        if header_is_sound and all(row.sound for row in rows):
            variables, turns[0].variables = turns[0].variables, {}
            golden = Golden(variables=variables, **fields)
            if checks_nothing(golden):
                opening.warn(text_column, CHECKS_NOTHING)
            gathering.add(Found(golden, report.file, line=opening.record.row.line, unit=report.unit))
    if not count and not report.errors:
        report.error("The file has a header but no test cases. Add rows below it.")


def add_turn(turns: list[GoldenTurn], turn: GoldenTurn, cells: Cells, text_column: str) -> None:
    """A row without any input goes on with the turn before it."""
    if turn.inputs or turn.variables or (turn.metadata and (not turns or turns[-1].metadata)):
        if turn.expectations and not turn.inputs:
            cells.warn(text_column, "This turn has expectations but no text to send, so they cannot be checked.")
        turns.append(turn)
    elif turns:
        turns[-1].expectations += turn.expectations
        turns[-1].metadata |= turn.metadata
    elif turn.expectations:
        cells.error(text_column, "This row expects something before the user has said anything. Fill in this cell.")

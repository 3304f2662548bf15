"""A team's own table to goldens, by a mapping of its columns."""

import re
from collections.abc import Iterator
from typing import Any

from evalconsole.engine.common.wording import quoted, shorten
from evalconsole.engine.schema.cases import Expectation, ExpectedMessage, ExpectedToolCall, GoldenTurn
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.matchers import matcher_problems
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import Layout, Record, Table
from evalconsole.formats.problems import ProblemLog
from evalconsole.formats.tables.cells import Cells
from evalconsole.formats.tables.mapping import ColumnMapping
from evalconsole.formats.tables.rows import add_turn, read_row_cases
from evalconsole.formats.tables.sample import heading_key

_LIST_SEPARATOR = re.compile(r"[;,\n]")
_NO_TOOL = {"-", "–", "—", "none", "n/a"}


class _MappedTable(Table):
    def __init__(self, header: Row, rows: Iterator[Row], positions: dict[str, int], report: ProblemLog) -> None:
        self._mapped = positions
        super().__init__(header, rows, Layout((), ()), report)

    def _read_header(self) -> None:
        self.positions = self._mapped

    def _unnamed(self) -> list[int]:
        return []


def read_mapped(
    header: Row,
    headings: dict[int, str],
    rows: Iterator[Row],
    mapping: ColumnMapping,
    report: ProblemLog,
    gathering: Gathering,
) -> None:
    by_key = {heading_key(heading): position for position, heading in headings.items()}
    columns: dict[str, str] = {}
    positions: dict[str, int] = {}
    for role, heading in mapping.model_dump(exclude={"skip"}).items():
        if heading and (position := by_key.get(heading_key(heading))) is not None:
            columns[role], positions[headings[position]] = headings[position], position
        elif heading:
            report.error(f"The table has no column {quoted(heading)}. Choose its columns again.", header.line)
    if header.unclosed:
        report.error("A quote in the header is not closed. End its cell with a quote.", header.line)
    if not mapping.user_text:
        report.error("No column is chosen for what the user says. Choose one.", header.line)
    if mapping.arguments and not mapping.tool:
        report.error("A column is chosen for the arguments, but none for the tool. Choose one.", header.line)
    if not report.errors:
        padded = header._replace(cells=header.cells + [""] * (max(positions.values()) + 1 - len(header.cells)))
        reader = _RowsReader(columns)
        groups = _MappedTable(padded, rows, positions, report).by_case(reader.starts_case)
        read_row_cases(groups, reader.fields, columns["user_text"], report, gathering)


class _RowsReader:
    def __init__(self, columns: dict[str, str]) -> None:
        self._name, self._text, self._reply, self._tool, self._arguments, self._tags = (
            columns.get(role, "") for role in ("name", "user_text", "expected_reply", "tool", "arguments", "tags")
        )

    def starts_case(self, record: Record, opening: Record) -> bool:
        """A run of rows with one name, or none, is a test case. Until a name is given, every user text starts one."""
        name, current = record.values.get(self._name), opening.values.get(self._name)
        return name != current if name else not current and self._text in record.values

    def fields(self, rows: list[Cells]) -> dict[str, Any]:
        turns: list[GoldenTurn] = []
        for cells in rows:
            inputs = [UserInput(text=cells.text(self._text))] if cells.word(self._text) else []
            add_turn(turns, GoldenTurn(inputs=inputs, expectations=self._expectations(cells)), cells, self._text)
        opening = rows[0]
        name = " ".join(opening.word(self._name).split()) or shorten(opening.word(self._text), 80)
        tags = dict.fromkeys(tag for cells in rows for tag in _listed(cells, self._tags))
        return {"name": opening.name(self._name or self._text, name), "tags": list(tags), "turns": turns}

    def _expectations(self, cells: Cells) -> list[Expectation]:
        tools = [] if cells.word(self._tool).lower() in _NO_TOOL else _listed(cells, self._tool)
        args = {} if cells.word(self._arguments).lower() in _NO_TOOL else cells.json_object(self._arguments)
        for problem in matcher_problems(args):
            cells.error(self._arguments, problem)
        if args and len(tools) != 1:
            cells.error(self._tool, "Arguments belong to exactly one tool. Give each call a row of its own.")
        calls: list[Expectation] = [ExpectedToolCall(name=tool, args=args) for tool in tools]
        return [*calls, ExpectedMessage(text=cells.text(self._reply))] if cells.word(self._reply) else calls


def _listed(cells: Cells, column: str) -> list[str]:
    return [cells.name(column, part.strip()) for part in _LIST_SEPARATOR.split(cells.word(column)) if part.strip()]

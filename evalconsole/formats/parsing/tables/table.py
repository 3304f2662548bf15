"""Rows to records: finds the header of a known layout, and names each row's cells by it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress, islice

from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import quoted
from evalconsole.formats.parsing.tables.delimited import HEADER_SEARCH_ROWS, Row
from evalconsole.formats.parsing.tables.spreadsheet import unguard
from evalconsole.formats.problems import LimitError, Problem, ProblemLog, closest

_ROWS_PER_CASE = 500 * limits.TURNS_PER_CASE  # beyond this, reading on to report more would only take long


def plain(word: str) -> str:
    """What is left of a heading or keyword without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", word[:100]).casefold()


class Layout:
    """The first of the required columns names a test case."""

    def __init__(self, required: tuple[str, ...], optional: tuple[str, ...], aliases: Mapping[str, str] = {}) -> None:
        self.required = required
        self.columns = required + optional
        self._by_plain = {plain(column): column for column in self.columns}
        self._by_plain |= {plain(alias): column for alias, column in aliases.items()}

    def column(self, heading: str) -> str | None:
        return self._by_plain.get(plain(heading))

    def is_heading(self, cell: str) -> bool:
        return plain(cell) in self._by_plain

    def is_header(self, row: Row) -> bool:
        """Two of the required columns are enough, so that a missing third is reported as such."""
        found = set(map(self.column, row.cells)) - {None}
        required = len(found.intersection(self.required))
        return required >= 2 or (required == 1 and len(found) >= 4)


@dataclass(slots=True)
class Record:
    row: Row
    values: dict[str, str]  # only the cells that are filled
    table: "Table"
    damaged: bool  # already reported; its values cannot be trusted


class Table:
    def __init__(self, header: Row, rows: Iterator[Row], layout: Layout, report: ProblemLog) -> None:
        self.header, self._rows, self._layout, self._report = header, rows, layout, report
        self.positions: dict[str, int] = {}
        self._lacking: set[str] = set()
        self._read_header()

    @classmethod
    def find(cls, rows: Iterator[Row], layout: Layout, report: ProblemLog) -> "Table | None":
        title_lines: list[int] = []
        for row in islice(rows, HEADER_SEARCH_ROWS):
            if layout.is_header(row):
                for line in title_lines:
                    report.warn("Text above the header is left out.", line)
                return cls(row, rows, layout, report)
            title_lines.append(row.line)
        return None

    def _read_header(self) -> None:
        line, headings = self.header.line, self.header.cells
        if self.header.unclosed:
            self._report_quote(self.header, str(len(headings) + 1))
            return
        absent = set(self._layout.columns).difference(map(self._layout.column, headings))
        for position, heading in enumerate(headings):
            column = self._layout.column(heading)
            if column in self.positions:
                self._report.error(f"The column {column} is in the header twice. Remove one of them.", line, column)
            elif column:
                self.positions[column] = position
            elif meant := closest(heading, sorted(absent), cutoff=0.8):
                self._report.error(f"There is no column {quoted(heading)}. Did you mean {meant}?", line, heading)
                absent.remove(meant)
                self.positions[meant] = position
            elif heading:
                self._report.warn("This column is not known, so it is left out.", line, heading[:100])
        for column in self._layout.required:
            if column not in self.positions:
                self.report_lacking(column)

    def report_lacking(self, column: str) -> None:
        """Once, however many rows need the column."""
        if column not in self._lacking:
            self._lacking.add(column)
            self._report.error(f"The header lacks the column {column}. Add it.", self.header.line, column)

    @property
    def usable(self) -> bool:
        """Whether the rows can be understood, if only to report their problems."""
        return not self.header.unclosed and all(column in self.positions for column in self._layout.required)

    def __iter__(self) -> Iterator[Record]:
        columns = {position: column for column, position in self.positions.items()}
        unnamed = self._unnamed()
        width = len(self.header.cells)
        names = [columns.get(position) for position in range(width)]
        in_broken_cell = False
        for row in self._rows:
            cells = row.cells
            # The further lines of a cell with a broken quote come as rows of their own, and are not worth reporting.
            if cells == self.header.cells or (in_broken_cell and not self._looks_whole(row)):
                continue
            in_broken_cell = row.unclosed
            overflows = any(cells[width:]) and not row.in_sheet
            if row.unclosed:
                self._report_quote(row, columns.get(len(cells), str(len(cells) + 1)))
            elif overflows:
                message = (
                    f"This row has {len(cells)} cells, but the header has {width}. "
                    "Put quotes around any cell that holds a comma or other separator."
                )
                self._report.error(message, row.line, str(width + 1))
            for position in [*unnamed, *range(width, len(cells))] if row.in_sheet else unnamed:
                if position < len(cells) and cells[position]:
                    self._report.warn("This column has no heading, so it is left out.", row.line, str(position + 1))
            values = {
                column: unguard(cell) for column, cell in compress(zip(names, cells, strict=False), cells) if column
            }
            if values or row.unclosed or overflows:
                yield Record(row, values, self, damaged=row.unclosed or overflows)

    def by_case(self, starts_case: Callable[[Record, Record], bool]) -> Iterator[list[Record]]:
        """`starts_case` gets a record and the first one of the test case so far."""
        records: list[Record] = []
        for record in self if self.usable else ():
            if records and starts_case(record, records[0]):
                yield records
                records = []
            if not records:
                self._report.enter_case(record.row.line, record.values.get(self._layout.required[0], ""))
            records.append(record)
            if len(records) > _ROWS_PER_CASE:
                size = f"more than {_ROWS_PER_CASE:,} rows; the limit is {limits.TURNS_PER_CASE} turns"
                raise LimitError(
                    Problem(f"This test case has {size}. Split it.", self._report.file, records[0].row.line, unit="row")
                )
        if records:
            yield records

    def _unnamed(self) -> list[int]:
        return [position for position, heading in enumerate(self.header.cells) if not heading]

    def _looks_whole(self, row: Row) -> bool:
        return len(row.cells) >= len(self.header.cells) or (len(row.cells) > 2 and not row.cells[0])

    def _report_quote(self, row: Row, column: str) -> None:
        message = (
            "The quote that opens this cell is not closed. "
            'End the cell with a quote, and write any quote inside it twice ("").'
        )
        self._report.error(message, row.line, column)

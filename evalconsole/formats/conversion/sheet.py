"""A table that another tool's reader may recognise by more than a fixed header."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain

from evalconsole.formats.conversion.draft import Place
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import Layout, Table
from evalconsole.formats.problems import Problem, ProblemLog
from evalconsole.formats.tables.mapping import ColumnMapping
from evalconsole.formats.tables.sample import TableStart


@dataclass
class Sheet:
    name: str  # empty unless it is in a workbook
    start: list[Row]  # its first rows
    rest: Iterator[Row]
    report: ProblemLog
    mappings: Mapping[str, ColumnMapping]

    @property
    def mapping(self) -> ColumnMapping | None:
        """The columns that have been chosen for it, if any."""
        return self.mappings.get(TableStart(self.start).sample("", "").fingerprint)

    @property
    def rows(self) -> Iterator[Row]:
        return chain(self.start, self.rest)

    def header(self, fits: Callable[[list[str]], object]) -> Row | None:
        return next((row for row in self.start if fits(row.cells)), None)

    def table(self, header: Row) -> Table:
        """With the header's own columns. Text above it is left out, unless it is a comment."""
        for row in self.start[: (position := self.start.index(header))]:
            if not row.cell(0).startswith("#"):
                self.report.warn("Text above the header is left out.", row.line)
        layout = _AsWritten((), tuple(filter(None, header.cells)))
        return Table(header, chain(self.start[position + 1 :], self.rest), layout, self.report)

    def place(self, row: Row) -> Place:
        return partial(Problem, file=self.report.file, line=row.line, unit=self.report.unit)


class _AsWritten(Layout):
    """`__expected` is not `expected`."""

    def column(self, heading: str) -> str | None:
        return heading or None

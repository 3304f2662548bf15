"""Tells which layout a table has, and reads it."""

from collections.abc import Iterator
from itertools import chain, islice

from evalconsole.formats.gathering import Gathering, table_place
from evalconsole.formats.parsing.tables.delimited import HEADER_SEARCH_ROWS, Row
from evalconsole.formats.parsing.tables.table import Table
from evalconsole.formats.problems import ProblemLog, in_order
from evalconsole.formats.registry import registry
from evalconsole.formats.reports.facts import RUN_FACTS
from evalconsole.formats.tables.reader import read_mapped
from evalconsole.formats.tables.sample import header_position, headings_of, is_likely_heading, sample_of

_OF_A_RUN_TABLE = {"run", *RUN_FACTS}


def is_heading(cell: str) -> bool:
    return any(layout.is_heading(cell) for layout in registry().tables) or is_likely_heading(cell)


class TableReader:
    def __init__(self, rows: Iterator[Row], file: str, sheet: str, gathering: Gathering) -> None:
        self._start, self._rest = list(islice(rows, HEADER_SEARCH_ROWS)), rows
        self._file, self._sheet, self._gathering = file, sheet, gathering
        self.report = ProblemLog(table_place(file, sheet))

    def read_known(self) -> bool:
        for layout, read in registry().tables.items():
            if not any(map(layout.is_header, self._start)):
                continue
            if not (table := Table.find(chain(self._start, self._rest), layout, self.report)):
                continue
            read(table, self.report, self._gathering)
            self._gathering.has_known_format = True
            self._hand_over()
            return True
        return False

    def read_own(self, is_surely_a_table: bool) -> str | None:
        """`None` if it was read or awaits a mapping; otherwise what it is instead, to follow “This file”."""
        if not self._start:
            return "is empty"
        position = header_position(self._start)
        header, below = self._start[position], self._start[position + 1 :]
        if _OF_A_RUN_TABLE.issubset(header.cells):
            return "is a table of a run's results (to import a run, export it as a ZIP)"
        sample = sample_of(header, below, self._file, self._sheet)
        is_even = (
            len(sample.headings) > 1 and sum(len(row.cells) == len(header.cells) for row in below) > len(below) / 2
        )
        if not sample.headings or not (is_even or sample.guess.user_text or (is_surely_a_table and below)):
            return "seems to be plain text"
        if (mapping := self._gathering.mappings.get(sample.fingerprint)) is None:
            self._gathering.unmapped.append(sample)
        elif mapping.skip:
            self._gathering.warn("This table is left out, as chosen.", self.report.file)
        else:
            for row in self._start[:position]:
                self.report.warn("Text above the header is left out.", row.line)
            headings = headings_of(header, below)
            read_mapped(header, headings, chain(below, self._rest), mapping, self.report, self._gathering)
            if any(problem.line == header.line for problem in self.report.errors):  # the mapping does not fit
                self._gathering.reading.tables.append(sample)
            self._hand_over()
        return None

    def _hand_over(self) -> None:
        self._gathering.note(in_order(self.report.errors), self.report.warnings)

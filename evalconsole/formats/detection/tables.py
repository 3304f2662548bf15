"""Tells which layout a table has, and reads it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.wording import counted
from evalconsole.formats.gathering import Gathering, table_place
from evalconsole.formats.parsing.tables.delimited import HEADER_SEARCH_ROWS, Row
from evalconsole.formats.parsing.tables.objects import has_turns, listed_objects, object_rows
from evalconsole.formats.parsing.tables.table import Table
from evalconsole.formats.parsing.tables.visible import visible_rows
from evalconsole.formats.problems import LimitError, ProblemLog, Unit
from evalconsole.formats.registry import registry
from evalconsole.formats.reports.facts import RUN_FACTS
from evalconsole.formats.tables.goldens import gather_goldens
from evalconsole.formats.tables.guessing import is_likely_heading
from evalconsole.formats.tables.mapping import ColumnMapping, Question, TableSample
from evalconsole.formats.tables.reader import MappedReader
from evalconsole.formats.tables.sample import TableStart

_ROWS_TRIED = 20_000  # with the guessed columns, for what would have to be asked
_OF_A_RUN_TABLE = {"run", *RUN_FACTS}


def is_heading(cell: str) -> bool:
    return any(layout.is_heading(cell) for layout in registry().tables) or is_likely_heading(cell)


def read_objects(value: Json, lines: Sequence[int], file: str, gathering: Gathering, in_archive: bool) -> bool:
    """Whether a document that no format recognises is a table. `lines` are those of its records, in JSON Lines."""
    objects = listed_objects(value)
    parted = any(map(has_turns, objects))
    rows = object_rows(zip(lines or count(1), objects, strict=False), parted)
    if not rows[0].cells:
        return False
    # Any export or settings file can hold a list, so there a key must look like what a user says.
    if (in_archive or isinstance(value, dict)) and not TableStart(rows[:HEADER_SEARCH_ROWS]).guess.has_input:
        return False
    reader = TableReader(iter(rows), file, "", gathering, "line" if lines else "item", parted)
    return reader.read_own(is_surely_a_table=True) is None


class TableReader:
    def __init__(
        self, rows: Iterator[Row], file: str, sheet: str, gathering: Gathering, unit: Unit = "row", parted: bool = False
    ) -> None:
        """With `parted`, each block of rows is known to be a dialogue."""
        self.report = ProblemLog(table_place(file, sheet), unit)
        self._rest, self._hidden = visible_rows(self._counted(rows), self.report), 0
        self._start = list(islice(self._rest, HEADER_SEARCH_ROWS))
        self._file, self._sheet, self._gathering = file, sheet, gathering
        self._settled = {"blank_rows": "part"} if parted else {}

    def _counted(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            self._hidden += row.hidden
            yield row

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
            return f"is hidden, with its {counted(self._hidden, 'row')}" if self._hidden else "is empty"
        start = TableStart(self._start)
        header, below = start.header, start.below
        if _OF_A_RUN_TABLE.issubset(header.cells):
            return "is a table of a run's results (to import a run, export it as a ZIP)"
        sample = start.sample(self._file, self._sheet)
        is_even = (
            len(sample.headings) > 1 and sum(len(row.cells) == len(header.cells) for row in below) > len(below) / 2
        )
        has_headings = sample.guess.has_input and not sample.guess.no_header
        if not sample.headings or not (is_even or has_headings or (is_surely_a_table and below)):
            return "seems to be plain text"
        if (mapping := self._gathering.mappings.get(sample.fingerprint)) is None:
            sample.questions = self._questions_with(start, sample.guess if sample.guess.has_input else sample.fallback)
            self._gathering.unmapped.append(sample)
        elif mapping.skip:
            self._gathering.warn("This table is left out, since no columns are chosen for it.", self.report.file)
        else:
            self._read_mapped(start, sample, mapping)
            self._hand_over()
        return None

    def _questions_with(self, start: TableStart, guess: ColumnMapping) -> list[Question]:
        rows = list(islice(self._rest, _ROWS_TRIED))
        with suppress(LimitError):  # of errors, which may be due to the guess
            if doubts := MappedReader(start, guess.model_copy(update=self._settled), ProblemLog("")).read(rows):
                return doubts.questions
        return []

    def _read_mapped(self, start: TableStart, sample: TableSample, mapping: ColumnMapping) -> None:
        doubts = MappedReader(start, mapping.model_copy(update=self._settled), self.report).read(self._rest)
        sample.questions = doubts.questions if doubts else []
        for question in sample.questions:
            self.report.error(question.text, question.row)
        if doubts and not sample.questions:
            gather_goldens(doubts.dialogues, doubts.answers, self.report, self._gathering)
        else:
            self._gathering.reading.tables.append(sample)

    def _hand_over(self) -> None:
        self._gathering.note(self.report.errors_with_cases, self.report.warnings)

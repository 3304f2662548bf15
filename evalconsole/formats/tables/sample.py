"""Finds the header of a team's own table, and names its columns."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from openpyxl.utils import get_column_letter

from evalconsole.engine.common.wording import shorten
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.tables.guessing import HEADING_LENGTH, guess_by_content, guess_mapping, is_likely_heading
from evalconsole.formats.tables.mapping import ColumnMapping, TableSample
from evalconsole.formats.tables.speakers import names_both_sides, spoken_lines

_SAMPLE_ROWS = 8
_COLUMNS = 500  # offered for mapping, at most
_ABOUT_A_COLUMN = re.compile(r"\b(user|customer|bot|chatbot|agent|assistant|expect(ed)?)\b", re.IGNORECASE)
_SENTENCE = re.compile(r".*(?:[?!。？！؟]|\w \w+\.)|(?:\S+\s+){7}.*", re.DOTALL)


class TableStart:
    """The first rows of a table in no known layout. There must be some."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.has_keys = rows[0].line == 0  # of JSON objects
        position = 0 if self.has_keys else _header_position([row.unmerged() for row in rows])
        self.above, self.header, self.below = rows[:position], rows[position].unmerged(), rows[position + 1 :]
        self._positions = sorted(
            {at for row in (self.header, *self.below) for at, cell in enumerate(row.cells[:_COLUMNS]) if cell}
        )

    def headings(self, no_header: bool = False) -> dict[int, str]:
        """A distinct heading for each column that has a heading or any content."""
        headings: dict[int, str] = {}
        taken = set()
        for position in self._positions:
            letter = get_column_letter(position + 1)
            heading = shorten("" if no_header else self.header.cell(position), HEADING_LENGTH) or f"Column {letter}"
            headings[position] = f"{heading} ({letter})" if heading_key(heading) in taken else heading
            taken.add(heading_key(headings[position]))
        return headings

    @property
    def usual_width(self) -> int:
        return max(Counter(len(row.cells) for row in self.rows).most_common(1)[0][0], len(self.header.cells))

    @cached_property
    def looks_headless(self) -> bool:
        if self.has_keys:
            return False
        for position, cell in enumerate(self.header.cells[:_COLUMNS]):
            column = [row.cell(position) for row in self.below]
            if cell and cell in column and names_both_sides(column):
                return True
            if spoken_lines(cell) and any(map(spoken_lines, column)):
                return True
            if cell.isdecimal() and column and all(map(str.isdecimal, column)):  # the rows' numbers
                return not any(map(is_likely_heading, self.header.cells))
        if all(_ABOUT_A_COLUMN.search(cell) for cell in self.header.cells if cell):
            return False
        return any(map(_SENTENCE.fullmatch, self.header.cells)) and not any(map(is_likely_heading, self.header.cells))

    @cached_property
    def guess(self) -> ColumnMapping:
        return self._fallback() if self.looks_headless else guess_mapping(self._contents())

    def _fallback(self) -> ColumnMapping:
        return guess_by_content(self._contents()).model_copy(update={"no_header": self.looks_headless})

    def _contents(self) -> dict[str, list[str]]:
        rows = [self.header, *self.below] if self.looks_headless else self.below
        headings = self.headings(self.looks_headless).items()
        return {heading: [cell for row in rows if (cell := row.cell(at))] for at, heading in headings}

    def sample(self, file: str, sheet: str) -> TableSample:
        keys = sorted(heading_key(cell) for cell in self.header.cells if cell)
        shown = (row.unmerged() for row in self.below[:_SAMPLE_ROWS])
        return TableSample(
            file=file,
            sheet=sheet,
            headings=list(self.headings().values()),
            letters=[] if self.has_keys else [get_column_letter(position + 1) for position in self._positions],
            rows=[[shorten(row.cell(at), 200) for at in self._positions] for row in shown],
            guess=self.guess,
            fallback=self._fallback(),
            fingerprint=hashlib.sha256("\n".join(keys).encode(errors="replace")).hexdigest()[:32],
        )


def _header_position(rows: list[Row]) -> int:
    """Titles and notes above a table are narrower than it."""
    widths = [sum(map(bool, row.cells)) for row in rows]
    wide = next(position for position, width in enumerate(widths) if width > max(widths) / 2 or not max(widths))
    hits = [len(set(filter(is_likely_heading, row.cells))) for row in rows[: wide + 4]]
    if max(hits) >= 2:
        return hits.index(max(hits))
    if max(widths) == 1 and not hits[0] and 1 in hits[:3] and not _SENTENCE.fullmatch("".join(rows[0].cells)):
        return hits.index(1)
    return wide


def heading_key(heading: str) -> str:
    return plain(heading) or heading.strip()


def column_named(name: str, headings: Iterable[str], letters: Iterable[str]) -> int | None:
    """Which of these columns has this heading or, failing that, this letter or number."""
    keys, letters = list(map(heading_key, headings)), list(letters)
    for key in (heading_key(name), heading_key(shorten(name, HEADING_LENGTH))):
        if key in keys:
            return keys.index(key)
    letter = plain(name).removeprefix("column").upper()
    if letter.isdecimal() and 1 <= int(letter) <= _COLUMNS:
        letter = get_column_letter(int(letter))
    return letters.index(letter) if letter in letters else None

"""Delimited text to rows, numbered as a spreadsheet shows them, whatever the columns mean."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from evalconsole.engine.common import limits

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a single column
_MARKDOWN_RULE = re.compile(r"[|: ]*+-{3,}+[: ]*+\|[-|: ]*+\s*")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*\s*")  # around a table that was copied from a chat
_SAMPLE_CHARACTERS = 100_000
HEADER_SEARCH_ROWS = 50

csv.field_size_limit(max(csv.field_size_limit(), limits.UPLOAD_BYTES))


class Merge(NamedTuple):
    top: int  # the row that holds its text
    text: str


class Row(NamedTuple):
    line: int  # its number in a spreadsheet, however many lines of text the cells above it have
    cells: list[str]
    unclosed: bool = False  # the cell after `cells` opens a quote and does not close it
    in_sheet: bool = False  # so no cell can have been split by mistake
    block: int = 0  # rises at each empty row
    hidden: bool = False
    struck: tuple[int, ...] = ()  # the positions of cells with struck-out text, which `cells` is without
    merged: Mapping[int, Merge] = {}  # by position, the empty cells that are merged with one above
    is_banner: bool = False  # its only cell is merged across several columns

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    def unmerged(self) -> "Row":
        """With the text of each merged cell in all of its rows."""
        if not self.merged:
            return self
        cells = self.cells + [""] * (max(self.merged) + 1 - len(self.cells))
        for position, merge in self.merged.items():
            cells[position] = merge.text
        return self._replace(cells=cells)


def read_rows(text: str, is_heading: Callable[[str], bool]) -> Iterator[Row]:
    """The rows that hold anything.

    The delimiter is the one that shows the most headings in one row, or else gives the most rows of one width.
    """
    if declared := _SEPARATOR_LINE.match(text):
        return _rows(text[declared.end() :], declared[1]) if declared[1] in _DELIMITERS else iter(())
    sample = text[:_SAMPLE_CHARACTERS]
    starts = {delimiter: list(islice(_rows(sample, delimiter), HEADER_SEARCH_ROWS)) for delimiter in _DELIMITERS}

    def fit(delimiter: str) -> tuple[int, int, int]:
        headings = max((sum(map(is_heading, row.cells)) for row in starts[delimiter]), default=0)
        widths = Counter(len(row.cells) for row in starts[delimiter] if len(row.cells) > 1)
        return max(headings, 1), *max(((count, width) for width, count in widths.items()), default=(0, 0))

    delimiter = max(_DELIMITERS, key=fit)
    headings, even_rows, _ = fit(delimiter)
    if headings < 2 and (rows := starts[delimiter]):
        # A single column, in which some sentences have a comma that nobody put quotes around.
        is_prose = delimiter in ",;" and not re.search(rf"{delimiter}(?! |\d{{3}}\b)", sample)
        is_headed, are_few = len(rows[0].cells) == 1 and is_heading(rows[0].cells[0]), even_rows < len(rows) / 2
        if is_prose + is_headed + are_few >= 2:
            delimiter = _NO_DELIMITER
    return _rows(text, delimiter)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    source = io.StringIO(text)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start = block = 0
    while start < len(text):
        line, unclosed = line + 1, False
        try:
            cells = next(reader)
            end = source.tell()
        except csv.Error:
            cells, end, unclosed = _recover(text, start, delimiter)
            source.seek(end)
        if not (unclosed or (any(cells) and any(cells := _trimmed(cells, text[start:end])))):
            block += 1
        elif unclosed or not (_CODE_FENCE.fullmatch(text, start, end) or _MARKDOWN_RULE.fullmatch(text, start, end)):
            yield Row(line, _trimmed(cells, text[start:end]) if unclosed else cells, unclosed, block=block)
        start = end


def _trimmed(cells: list[str], written: str) -> list[str]:
    """Spaces around a cell are strays, unless they stand inside its quotes."""
    trimmed = list(map(str.strip, cells))
    if trimmed == cells:
        return cells
    return [
        cell if short and short != cell and '"' + cell.replace('"', '""') + '"' in written else short
        for cell, short in zip(cells, trimmed, strict=True)
    ]


def _recover(text: str, start: int, delimiter: str) -> tuple[list[str], int, bool]:
    """Find the cell that the csv module stopped at: the cells before it, where to go on, and if it is at fault.

    It is not when there are merely spaces after a closing quote.
    """
    ends = re.escape(delimiter) + r"\n"
    sound_cell = re.compile(rf' *+(?:"((?:[^"]++|"")*+)" *|(?!")([^{ends}]*+))([{ends}]|\Z)')
    cells: list[str] = []
    while cell := sound_cell.match(text, start):
        cells.append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        start = cell.end()
        if cell[3] != delimiter:
            return cells, start, False
    return cells, text.find("\n", start) + 1 or len(text), True

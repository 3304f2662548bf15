"""Delimited text to rows with line numbers, whatever the columns mean."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from evalconsole.engine.common import limits

_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*\s*")  # around a table that was copied from a chat
_SAMPLE_CHARACTERS = 100_000
HEADER_SEARCH_ROWS = 50

csv.field_size_limit(max(csv.field_size_limit(), limits.UPLOAD_BYTES))


class Row(NamedTuple):
    line: int  # where it starts
    cells: list[str]
    unclosed: bool = False  # the cell after `cells` opens a quote and does not close it
    in_sheet: bool = False  # `line` is then the row's number, however many lines its cells have

    def line_of(self, position: int) -> int:
        return self.line if self.in_sheet else self.line + sum(cell.count("\n") for cell in self.cells[:position])


def read_rows(text: str, is_heading: Callable[[str], bool]) -> Iterator[Row]:
    """The rows that hold anything.

    The delimiter is the one that shows the most headings in one row, or else gives the most rows of one width.
    """
    if declared := _SEPARATOR_LINE.match(text):
        return _rows("\n" + text[declared.end() :], declared[1]) if declared[1] in _DELIMITERS else iter(())

    def fit(delimiter: str) -> tuple[int, int, int]:
        rows = list(islice(_rows(text[:_SAMPLE_CHARACTERS], delimiter), HEADER_SEARCH_ROWS))
        headings = max((sum(map(is_heading, row.cells)) for row in rows), default=0)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        return max(headings, 1), *max(((count, width) for width, count in widths.items()), default=(0, 0))

    return _rows(text, max(_DELIMITERS, key=fit))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    source = io.StringIO(text)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    line, start = 1, 0
    while start < len(text):
        unclosed = False
        try:
            cells = next(reader)
            end = source.tell()
        except csv.Error:
            cells, end, unclosed = _recover(text, start, delimiter)
            source.seek(end)
        if unclosed or any(cells):
            cells = _trimmed(cells, text[start:end])
            if unclosed or (any(cells) and not _CODE_FENCE.fullmatch(text, start, end)):
                yield Row(line, cells, unclosed)
        line += text.count("\n", start, end)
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

"""The sheets of an .xlsx workbook as rows of text."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText

from evalconsole.engine.common import limits
from evalconsole.formats.parsing.archive import Archive
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.sheet_cells import cell_text
from evalconsole.formats.parsing.tables.sheet_layout import SheetLayout
from evalconsole.formats.problems import LimitError, Problem, UnreadableError

# A few kilobytes of workbook can stand for more cells, styles or repeats of one long text than fit in memory.
_ELEMENTS = 5_000_000
_SETUP_ELEMENTS = 300_000  # in one part that is not a sheet or its texts, such as the styles
_ROWS, _COLUMNS = 1_048_576, 16_384  # of a sheet in Excel
_CELLS = 30_000_000  # empty ones included
_CONTENT = re.compile(r"xl/(?:worksheets/[^/]+|sharedStrings\.xml|calcChain\.xml|pivotCache/.+|media/.+)")
_STRIKE = re.compile(rb"<(?:\w+:)?strike\b")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")

warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")  # of features that it does not keep


class Workbook:
    """Raises `UnreadableError`, also while its rows are read."""

    def __init__(self, archive: Archive) -> None:
        self._archive, self._file = archive, archive.filename
        self._cells = self._characters = 0
        has_formulas, self._has_struck_text = self._survey(archive)
        with self._guarded():
            self._values = load_workbook(
                io.BytesIO(archive.data),
                read_only=True,
                data_only=True,
                keep_links=False,
                rich_text=self._has_struck_text,
            )
            self._formulas = (
                load_workbook(io.BytesIO(archive.data), read_only=True, keep_links=False) if has_formulas else None
            )

    def _survey(self, archive: Archive) -> tuple[bool, bool]:
        """Whether it has formulas, and struck-out text: looking for either in every cell takes long."""
        elements, has_formulas, has_struck_text = 0, False, False
        for member in archive.entries:
            data = member.read()
            elements += (count := data.count(b"<") - data.count(b"</"))
            is_crowded = data.count(b"<c") > _COLUMNS * (data.count(b"<row") + 1) and b"<sheetData" in data
            is_setup = not _CONTENT.fullmatch(member.info.filename)
            if elements > _ELEMENTS or is_crowded or (is_setup and count > _SETUP_ELEMENTS):
                raise self._too_large()
            has_formulas |= _FORMULA.search(data) is not None
            has_struck_text |= _STRIKE.search(data) is not None
        return has_formulas, has_struck_text

    def _too_large(self) -> LimitError:
        message = "The workbook is over the limit of about two million cells. Save its test cases as CSV, or split it."
        return LimitError(Problem(message, self._file))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except UnreadableError:
            raise
        except Exception as error:  # openpyxl lets through whatever its parsers and descriptors raise
            message = "This workbook is damaged. Open it in a spreadsheet and save it again."
            raise UnreadableError(Problem(message, self._file)) from error

    def sheets(self) -> list[tuple[str, int, Iterator[Row]]]:
        """Each one's name, the number of rows that it claims to have, and its rows. A hidden one hides them all."""
        sheets = enumerate(self._values.worksheets)
        return [(sheet.title, sheet.max_row or _ROWS, self._rows(position)) for position, sheet in sheets]

    def _rows(self, position: int) -> Iterator[Row]:
        with self._guarded():
            books = filter(None, (self._values, self._formulas))
            sheets: list[Any] = [book.worksheets[position] for book in books]
            for sheet in sheets:
                sheet.reset_dimensions()  # many programs state them wrongly
            layout = SheetLayout(self._archive.zip.read(sheets[0]._worksheet_path))
            block = 0
            for line, (cells, *formulas) in enumerate(zip(*sheets, strict=True), start=1):
                texts = list(map(_text, cells, formulas[0] if formulas else cells))
                struck = _remove_struck(cells, texts) if self._has_struck_text else ()
                merged = layout.merged_into(line, texts)
                self._cells += len(texts) + max(merged, default=0) + 1
                self._characters += sum(map(len, texts)) + sum(len(merge.text) for merge in merged.values())
                if line > _ROWS or self._cells > _CELLS:
                    raise self._too_large()
                if self._characters > limits.ARCHIVE_UNPACKED_BYTES:
                    limit = limits.ARCHIVE_UNPACKED_BYTES // limits.MEGABYTE
                    raise LimitError(Problem(f"The workbook's text is over the limit of {limit} MB.", self._file))
                hidden = sheets[0].sheet_state != "visible" or line in layout.hidden_rows
                while texts and not texts[-1]:
                    texts.pop()
                if texts or struck:
                    is_banner = sum(map(bool, texts)) == 1 and not merged and layout.is_wide(line, len(texts) - 1)
                    yield Row(line, texts, False, True, block, hidden, struck, merged, is_banner)
                elif not (merged or hidden):
                    block += 1


def _remove_struck(cells: Sequence[Any], texts: list[str]) -> tuple[int, ...]:
    """Takes what is struck out from `texts`, and returns the positions of those that it changed."""
    struck = []
    for position, cell in enumerate(cells):
        if not texts[position]:
            continue
        runs = cell.value if isinstance(cell.value, CellRichText) else [texts[position]]
        kept = [str(run) for run in runs if not (getattr(run, "font", None) or cell.font).strike]
        if len(kept) < len(runs):
            texts[position] = re.sub(" {2,}", " ", cell_text("".join(kept), ""))
            struck.append(position)
    return tuple(struck)


def _text(cell: Any, formula: Any) -> str:
    """A formula that has no value was most likely meant as text, such as `=> next`."""
    if formula.data_type == "f" and (cell.data_type == "e" or (cell.value is None and cell.data_type == "n")):
        return formula.value if isinstance(formula.value, str) else ""
    if cell.value is None:
        return ""
    if isinstance(cell.value, CellRichText):
        return cell_text(str(cell.value), "")
    return cell_text(cell.value, "" if isinstance(cell.value, str) else cell.number_format or "")

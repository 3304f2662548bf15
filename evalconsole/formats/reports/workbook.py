"""Runs as an Excel workbook: the table of checks, and a sheet that sums up each run."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from evalconsole.engine.schema.reports.records import RunRecord
from evalconsole.formats.cx_studio.runs.archive import Runs
from evalconsole.formats.registry import writes
from evalconsole.formats.reports.facts import RUN_FACTS, run_facts, thresholds
from evalconsole.formats.reports.table import Cell, run_rows

ROWS_PER_SHEET = 1_048_576
_CELL_LENGTH = 32_767  # in UTF-16 units, escapes included, since openpyxl would cut what is longer
_CONTINUED = "(continued)"
# Excel's own escape, for what XML cannot hold and for text that already looks like one.
_TO_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDTHS = {"run": 22, "case": 32, "user_input": 40, "check": 28, "expected": 48, "actual": 48, "reason": 48}
_COUNTS = ("passed", "failed", "error", "cancelled", "pending", "quarantined")


@writes("runs", "xlsx", "Excel workbook, one row for each check")
def write_run_xlsx(runs: Runs, file: BinaryIO) -> None:
    """Rows are written as they arrive. A cell that is too long for Excel goes on in the rows below."""
    book = Workbook(write_only=True)
    seen: list[RunRecord] = []

    def noted() -> Runs:
        for run, results in runs:
            seen.append(run)
            yield run, results

    rows = run_rows(noted())
    header = [str(heading) for heading in next(rows)]
    sheet, length = _new_sheet(book, "Checks", header), 1
    for row in (part for whole in rows for part in _continued(whole)):
        if length == ROWS_PER_SHEET:
            sheet, length = _new_sheet(book, f"Checks {len(book.worksheets) + 1}", header), 1
        sheet.append([_cell(sheet, value) for value in row])
        length += 1
    summary = _new_sheet(book, "Runs", ["run", "state", *_COUNTS, *RUN_FACTS, "golden_thresholds", "other_thresholds"])
    for run in seen:
        counts, settings = run.summary.counts, run.setup.settings
        whole: list[Cell] = [run.name, run.state, *(getattr(counts, name) for name in _COUNTS)]
        whole += [*run_facts(run).values(), thresholds(settings.goldens), thresholds(settings.simulated)]
        for row in _continued(whole):
            summary.append([_cell(summary, value) for value in row])
    book.save(file)


def _new_sheet(book: Workbook, title: str, header: list[str]) -> Any:
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A:{get_column_letter(len(header))}"
    for position, heading in enumerate(header, start=1):
        sheet.column_dimensions[get_column_letter(position)].width = _WIDTHS.get(heading, max(len(heading) + 4, 10))
    cells = [WriteOnlyCell(sheet, heading) for heading in header]
    for cell in cells:
        cell.font = Font(bold=True)
    sheet.append(cells)
    return sheet


def _continued(row: list[Cell]) -> Iterator[Sequence[Cell]]:
    first, *further = zip_longest(*(_pieces(value) if isinstance(value, str) else [value] for value in row))
    yield first
    for pieces in further:
        yield [pieces[0] or _CONTINUED, *pieces[1:]]


def _pieces(text: str) -> list[Cell]:
    escaped = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(escaped) <= _CELL_LENGTH // 2 or len(escaped.encode("utf-16-le", "replace")) // 2 <= _CELL_LENGTH:
        return [escaped or None]
    return [*_pieces(text[: len(text) // 2]), *_pieces(text[len(text) // 2 :])]


def _cell(sheet: Any, value: Cell) -> Any:
    if not (isinstance(value, str) and value.startswith(("=", "#"))):
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # not a formula or an error
    cell.quotePrefix = True  # and still text after someone has edited it
    return cell

"""A test case's data table, from a file or from pasted text, and back to text."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

from pydantic import ValidationError

from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.tables import DataTable
from evalconsole.formats.parsing.archive import Archive, is_zip
from evalconsole.formats.parsing.tables.delimited import Row, read_rows
from evalconsole.formats.parsing.tables.workbook import Workbook
from evalconsole.formats.parsing.text import check_upload_size, decode
from evalconsole.formats.parsing.validation import explain
from evalconsole.formats.problems import Problem, UnreadableError

_MOST_PROBLEMS = 10


def read_data_table(data: bytes, filename: str) -> DataTable:
    """Of a workbook, what is seen of the first sheet. Raises `UnreadableError`, as does the next."""
    check_upload_size(data, filename)
    if is_zip(data):
        for _, _, rows in Workbook(Archive(data, filename)).sheets():
            shown = (row.unmerged() for row in rows if not row.hidden and any(row.cells))
            if first := next(shown, None):
                return _table(chain([first], shown))
        return _table(iter(()))
    if (text := decode(data)) is None:
        raise UnreadableError(Problem("This is neither text nor an .xlsx workbook. Save it as CSV in UTF-8.", filename))
    return parse_data_table(text.content)


def parse_data_table(text: str) -> DataTable:
    return _table(read_rows(text.replace("\r\n", "\n"), bool))


def table_as_text(table: DataTable) -> str:
    """With tabs, as a spreadsheet copies it."""
    text, cells = io.StringIO(), [cell for row in (table.columns, *table.rows) for cell in row]
    is_plain = len(table.columns) > 1 and all(cell == cell.strip() for cell in cells)
    writer = csv.writer(
        text, "excel-tab", lineterminator="\n", quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL
    )
    writer.writerows([table.columns, *table.rows])
    return text.getvalue()


def _table(rows: Iterator[Row]) -> DataTable:
    columns: list[str] = []
    values: list[list[str]] = []
    problems = []
    for row in rows:
        cells = _without_trailing_blanks(row.cells)
        if row.unclosed:
            problems.append(f"Row {row.line} opens a quote and does not close it.")
        elif not columns:
            columns = cells
            problems += [f"Column {at} has no heading." for at, name in enumerate(cells, start=1) if not name.strip()]
        elif len(cells) > len(columns):
            hint = "" if values else " The headings must be in the first row, with no title above them."
            problems.append(f"Row {row.line} has {len(cells)} cells, under {counted(len(columns), 'heading')}.{hint}")
        else:
            values.append(cells + [""] * (len(columns) - len(cells)))
        if len(values) > limits.CASES_PER_IMPORT or len(problems) >= _MOST_PROBLEMS:
            break
    if len(values) > limits.CASES_PER_IMPORT:
        problems.append(f"The table has more than {limits.CASES_PER_IMPORT:,} rows, the limit. Split it.")
    if not (values or problems):
        problems.append("The table needs a row of headings, and at least one row below it.")
    if not problems:
        try:
            return DataTable(columns=columns, rows=values)
        except ValidationError as error:
            problems = [message for _, message in explain(error, DataTable)]
    raise UnreadableError(*map(Problem, problems))


def _without_trailing_blanks(cells: list[str]) -> list[str]:
    return cells[: max((at for at, cell in enumerate(cells, start=1) if cell), default=0)]

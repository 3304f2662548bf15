"""Leaves out what a workbook hides or has struck out."""

from collections.abc import Iterable, Iterator

from evalconsole.engine.common.wording import counted
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.problems import ProblemLog


def visible_rows(rows: Iterable[Row], report: ProblemLog) -> Iterator[Row]:
    """The warnings come once all rows are read."""
    left_out: dict[str, list[int]] = {}
    for row in rows:
        if row.hidden or (row.struck and not row.cells):
            left_out.setdefault("hidden row" if row.hidden else "struck-out row", []).append(row.line)
            continue
        if row.struck:
            report.warn("Struck-out text is left out.", row.line)
        yield row
    for kind, lines in left_out.items():
        for line in lines:
            report.warn(f"{counted(len(lines), kind)} {'are' if lines[1:] else 'is'} left out.", line)

"""Tells another tool's table from a team's own, where it has no fixed header."""

from collections.abc import Iterator
from itertools import chain, islice

from evalconsole.formats.conversion.sheet import Sheet
from evalconsole.formats.gathering import Gathering, table_place
from evalconsole.formats.parsing.tables.delimited import HEADER_SEARCH_ROWS, Row
from evalconsole.formats.parsing.tables.visible import visible_rows
from evalconsole.formats.problems import ProblemLog, in_order
from evalconsole.formats.registry import registry


def unless_another_tools(rows: Iterator[Row], file: str, name: str, gathering: Gathering) -> Iterator[Row] | None:
    """`None` if a format has read the rows; otherwise all of them again."""
    first = list(islice(rows, HEADER_SEARCH_ROWS))
    report, rows = ProblemLog(table_place(file, name), "row"), chain(first, rows)
    start = list(visible_rows(first, ProblemLog("")))
    sheet = Sheet(name, start, islice(visible_rows(rows, report), len(start), None), report, gathering.mappings)
    for recognises, read in registry().sheets.items() if start else ():
        if recognises(sheet):
            read(sheet, gathering)
            gathering.has_known_format = True
            gathering.note(in_order(report.errors), report.warnings)
            return None
    return rows

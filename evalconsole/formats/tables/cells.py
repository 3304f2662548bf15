"""The cells of one row of a table, as text, names and JSON."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import replace

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import parse_json, type_name
from evalconsole.engine.common.wording import quoted
from evalconsole.formats.cx_studio.golden_csv.layout import ACTIONS
from evalconsole.formats.parsing.documents import repeated_json_key
from evalconsole.formats.parsing.nodes import name_problem
from evalconsole.formats.parsing.tables.table import Record
from evalconsole.formats.problems import ProblemLog

_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d\d")
_SWALLOWED_ROW = re.compile(rf"\n.*[,;\t](?:{'|'.join(ACTIONS)})[,;\t]")
_BLANK = {"", "-", "--", "–", "—", "n/a"}


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANK


def python_literal(text: str) -> Json:
    """Such as `['a', 'b']`, which is how pandas saves a list. `None` if it is none that JSON can hold."""
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return parse_json(json.dumps(ast.literal_eval(text))) if len(text) < 100_000 else None
    return None


def structure_in(text: str) -> Json:
    """The list or object that a text is, in JSON or Python; otherwise `None`."""
    if not text.startswith(("[", "{")):
        return None
    try:
        return parse_json(text)
    except ValueError:
        return python_literal(text)


class Cells:
    """Reads a record's cells. A bad one is reported, makes `sound` false, and gives a harmless stand-in."""

    def __init__(self, record: Record, report: ProblemLog) -> None:
        self.record, self.values, self._report = record, record.values, report
        self.sound = True

    def with_values(self, values: dict[str, str]) -> "Cells":
        return Cells(replace(self.record, values=self.values | values), self._report)

    def error(self, column: str, message: str) -> None:
        self.sound = False
        self._report.error(message, self.record.row.line, column)

    def lacks(self, column: str) -> None:
        self.sound = False
        self.record.table.report_lacking(column)

    def warn(self, column: str, message: str) -> None:
        self._report.warn(message, self.record.row.line, column)

    def word(self, column: str) -> str:
        return self.values.get(column, "").strip()

    def text(self, column: str) -> str:
        text = self.values.get(column, "")
        if _ROUNDED_NUMBER.fullmatch(text):
            self.warn(column, "This looks like a long number that a spreadsheet has rounded. Check its digits.")
        elif "\n" in text and _SWALLOWED_ROW.search(text):
            self.warn(column, "This cell seems to hold further rows. Check that its quote closes where it should.")
        return text

    def name(self, column: str, part: str | None = None) -> str:
        name = self.word(column) if part is None else part
        if problem := name_problem(name):
            self.error(column, problem)
        elif name:
            return name
        return "?"

    def json(self, column: str) -> Json:
        if not (text := self.word(column)):
            return None
        try:
            value = parse_json(text)
        except ValueError as error:
            cause = re.sub(r" at line 1 column (\d+)", r" at character \1", str(error))
            hint = ' JSON needs straight double quotes, as in {"size": 2}.' if re.search("['“”]", text) else ""
            self.error(column, f"This cell is not valid JSON: {cause}.{hint}")
            return None
        if (key := repeated_json_key(text)) is not None:
            self.error(column, f"The key {quoted(key)} is in this JSON twice. Remove one of them.")
        return value

    def json_object(self, column: str) -> JsonObject:
        value = self.json(column)
        if value is not None and not isinstance(value, dict):
            self.error(column, f'This cell needs a JSON object, such as {{"size": 2}}, not a JSON {type_name(value)}.')
        return value if isinstance(value, dict) else {}

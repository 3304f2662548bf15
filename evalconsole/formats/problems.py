"""What reading a file gives: its test cases, and what is wrong with it."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.reports.records import RunRecord
from evalconsole.formats.cx_studio.runs.packed import PackedResults
from evalconsole.formats.tables.mapping import TableSample

MAX_ERRORS = 10_000

Unit = Literal["line", "row", "item"]  # as a text editor counts, as a spreadsheet does, or in a JSON list


@dataclass(frozen=True)
class Problem:
    message: str
    file: str = ""
    line: int | None = None  # from 1
    column: str = ""  # a table's heading, or a path of keys
    in_table: bool = True  # which of the two `column` is
    unit: Unit = "line"  # what `line` counts
    case: str = ""  # the name of the test case that it is in

    def __str__(self) -> str:
        column = f"column {self.column}" if self.column and self.in_table else self.column
        place = [self.file, self.line and f"{self.unit} {self.line}", column, self.case and f"in {quoted(self.case)}"]
        return f"{', '.join(str(part) for part in place if part)}: {self.message}" if any(place) else self.message


class UnreadableError(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)


class LimitError(UnreadableError):
    """Ends the reading of the whole upload, not just of one file in it."""


def too_many_errors(errors: list[Problem], file: str) -> UnreadableError:
    return LimitError(*errors, Problem(f"Reading stopped after {MAX_ERRORS:,} errors.", file))


@dataclass
class Reading:
    cases: list[Case] = field(default_factory=list)  # only those without errors
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    runs: list[tuple[RunRecord, PackedResults]] = field(default_factory=list)
    personas: list[Persona] = field(default_factory=list)
    tables: list[TableSample] = field(default_factory=list)  # those that need a mapping; each is among the errors too


def closest(word: str, known: Iterable[str], cutoff: float = 0.65) -> str | None:
    by_lower_case = {name.lower(): name for name in known}
    matches = get_close_matches(word[:100].lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """The way out of an unknown word: the one that was probably meant, or else all of them."""
    names = list(known)
    meant = closest(word, names)
    return f"Did you mean {meant}?" if meant else f"Use one of: {', '.join(names)}."


_LINES_LISTED = 5


class ProblemLog:
    def __init__(self, file: str, unit: Unit = "line") -> None:
        self.file, self.unit = file, unit
        self._cases: dict[int, str] = {}
        self.errors: list[Problem] = []
        self._warned_lines: dict[tuple[str, str], list[int | None]] = {}

    def error(self, message: str, line: int | None = None, column: str = "") -> None:
        self.errors.append(Problem(message, self.file, line, column, unit=self.unit))
        if len(self.errors) >= MAX_ERRORS:
            raise too_many_errors(self.errors, self.file)

    def warn(self, message: str, line: int | None = None, column: str = "") -> None:
        self._warned_lines.setdefault((message, column), []).append(line)

    def enter_case(self, line: int, name: str) -> None:
        """From this line on, up to the next that is entered, errors are in the test case of this name."""
        self._cases[line] = name

    @property
    def errors_with_cases(self) -> list[Problem]:
        starts = sorted(self._cases) if self.errors else []
        names = ["", *(self._cases[line] for line in starts)]
        return [replace(error, case=names[bisect_right(starts, error.line or 0)]) for error in in_order(self.errors)]

    @property
    def warnings(self) -> list[Problem]:
        """One for each message and column, with the other lines that it applies to."""
        folded = [
            Problem(message + _also_on(others, self.unit), self.file, first, column, unit=self.unit)
            for (message, column), (first, *others) in self._warned_lines.items()
        ]
        return in_order(folded)


def in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.line or 0)


def _also_on(lines: list[int | None], unit: Unit) -> str:
    if not lines:
        return ""
    more = f" and {len(lines) - _LINES_LISTED:,} more" if len(lines) > _LINES_LISTED else ""
    where = f"{'on' if unit == 'line' else 'in'} {unit}{'s' if len(lines) > 1 else ''}"
    return f" Also {where} {', '.join(map(str, lines[:_LINES_LISTED]))}{more}."

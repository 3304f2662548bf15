"""The rows of a team's own table, by the roles of its columns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from evalconsole.engine.common.wording import quoted
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import Layout, Table
from evalconsole.formats.problems import LimitError, Problem, ProblemLog
from evalconsole.formats.tables.cells import Cells, is_blank
from evalconsole.formats.tables.guessing import numbered_after
from evalconsole.formats.tables.turn_numbers import TurnNumber, turn_number

MOST_ROWS = 500_000  # all are held at once, since those of one test case can stand anywhere.
_SPREADSHEET_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!|NAME\?)")


@dataclass(frozen=True, slots=True)
class Columns:
    """The heading for each role, or an empty one."""

    name: str = ""
    turn: str = ""
    user_text: str = ""
    expected_reply: str = ""
    match: str = ""
    intent: str = ""
    tool: str = ""
    arguments: str = ""
    tags: str = ""
    speaker: str = ""
    text: str = ""
    alternatives: tuple[str, ...] = ()

    @property
    def said(self) -> str:
        return self.text or self.user_text

    def later_turns(self, headings: list[str]) -> list["Columns"]:
        """Where a row is a whole dialogue: `Question 1`, `Answer 1`, `Question 2` and so on."""
        roles = ("user_text", "expected_reply", "match", "intent", "tool", "arguments")
        series = {role: numbered_after(getattr(self, role), headings) for role in roles}
        return [
            Columns(name=self.name, alternatives=(), **{role: series[role].get(number, "") for role in roles})
            for number in series["user_text"]
        ]


@dataclass(slots=True)
class Entry:
    """A row, or one turn of a row that has several."""

    cells: Cells
    columns: Columns
    name: str
    turn: TurnNumber | None
    said: str  # by the user
    replies: list[str] = field(default_factory=list)  # the columns that hold acceptable ones
    goes_on: bool = False  # with the entry before it, whatever else is chosen

    @property
    def line(self) -> int:
        return self.cells.record.row.line

    @property
    def block(self) -> int:
        return self.cells.record.row.block

    @property
    def expects(self) -> bool:
        columns = (self.columns.tool, self.columns.arguments, self.columns.intent)
        return bool(self.replies) or not all(is_blank(self.cells.word(column)) for column in columns)


class _MappedTable(Table):
    def __init__(self, header: Row, rows: Iterator[Row], headings: dict[int, str], report: ProblemLog) -> None:
        self._headings = headings
        super().__init__(header, rows, Layout((), ()), report)

    def _read_header(self) -> None:
        self.positions = {heading: position for position, heading in self._headings.items()}

    def _unnamed(self) -> list[int]:
        return [position for position in range(len(self.header.cells)) if position not in self._headings]


def read_cells(
    header: Row, headings: dict[int, str], rows: Iterable[Row], columns: Columns, report: ProblemLog
) -> list[Cells]:
    """`header` is as wide as a row may be."""
    positions = {heading: position for position, heading in headings.items()}
    of_the_case = {positions.get(column) for column in (columns.name, columns.turn, columns.tags, columns.speaker)}

    said, name = positions[columns.said], positions.get(columns.name)

    def whole() -> Iterator[Row]:
        last = -1
        for count, row in enumerate(rows):
            if count >= MOST_ROWS:
                raise LimitError(Problem(f"The table has more than {MOST_ROWS:,} rows. Split it.", report.file))
            if said in row.struck and not row.cell(said):
                report.warn("What is said in this row is struck out, so the whole row is left out.", row.line)
            elif row.is_banner and (name is None or not row.cell(name)):
                report.warn("This row is a heading across the table, so it is left out.", row.line)
            else:
                is_same_turn = said in row.merged and row.merged[said].top <= last  # so nothing is expected twice
                merged = {at: merge for at, merge in row.merged.items() if at in of_the_case or not is_same_turn}
                last = row.line
                yield row._replace(merged=merged).unmerged() if row.merged else row

    return [Cells(record, report) for record in _MappedTable(header, whole(), headings, report)]


def entries_of(rows: list[Cells], turns: list[Columns]) -> list[Entry]:
    """`turns` has the columns of each turn in a row. With speakers, every text is the user's until `with_sides`."""
    entries = []
    for cells in rows:
        first, *later = (_entry(cells, columns) for columns in turns)
        later = [replace(entry, goes_on=True) for entry in later if entry.said or entry.expects]
        if first.said or first.expects or first.name or later or cells.record.damaged:
            entries += [first, *later]
        else:
            cells.warn("", "This row says and expects nothing in the chosen columns, so it is left out.")
    return entries


def _entry(cells: Cells, columns: Columns) -> Entry:
    replies = [one for one in (columns.expected_reply, *columns.alternatives) if not is_blank(cells.word(one))]
    for column in (columns.said, *replies):
        if _SPREADSHEET_ERROR.fullmatch(cells.word(column)):
            cells.error(column, f"This cell holds the spreadsheet's error {cells.word(column)}. Mend its formula.")
    number = turn_number(written) if (written := cells.word(columns.turn)) else None
    if written and number is None:
        cells.error(columns.turn, f"{quoted(written)} is not a turn number. Use 1, 2, 3, or times such as 09:30.")
    return Entry(cells, columns, " ".join(cells.word(columns.name).split()), number, cells.word(columns.said), replies)

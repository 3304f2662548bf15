"""A table of logged conversations, with a row for each speaker or for each turn."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.schema.conversation import HistoryItem, Message, UserInput
from evalconsole.formats.gathering import table_place
from evalconsole.formats.logs.record import TIME_KEYS, LoggedConversation, Record, time_of
from evalconsole.formats.parsing.tables.delimited import HEADER_SEARCH_ROWS, Row
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.parsing.tables.visible import visible_rows
from evalconsole.formats.parsing.tables.workbook import Workbook
from evalconsole.formats.problems import Problem, ProblemLog, UnreadableError
from evalconsole.formats.tables.grouping import Dialogue
from evalconsole.formats.tables.mapping import ColumnMapping
from evalconsole.formats.tables.reader import MappedReader
from evalconsole.formats.tables.sample import TableStart

_GUESSED = {"name", "turn", "user_text", "expected_reply", "speaker", "text", "no_header"}
_TIMES = [*map(plain, TIME_KEYS), "sentat", "started", "start"]
_WAYS_OUT = {"user_speaker": "Say who the user is."}


class ColumnsError(UnreadableError):
    """Another choice of columns may mend it."""

    def __init__(self, *problems: Problem, headings: list[str], mapping: ColumnMapping) -> None:
        super().__init__(*problems)
        self.headings, self.mapping = headings, mapping


def read_workbook(book: Workbook, file: str, chosen: ColumnMapping, warnings: list[str]) -> list[LoggedConversation]:
    read: list[LoggedConversation] = []
    others: dict[str, ColumnsError] = {}
    for name, _, rows in book.sheets():
        try:
            read += read_table(rows, table_place(file, name), chosen, warnings) or []
        except ColumnsError as error:
            if _has_both_sides(error.mapping):
                raise
            others[name] = error
    if others and not read:
        raise next(iter(others.values()))
    warnings += [f"The sheet {quoted(name)} is no log, so it is left out." for name in others]
    return read


def read_table(
    rows: Iterator[Row], place: str, chosen: ColumnMapping, warnings: list[str]
) -> list[LoggedConversation] | None:
    """`None` if it is no table. Columns that are not `chosen` are told by their headings, or become attributes."""
    report = ProblemLog(place, "row")
    rows = visible_rows(rows, report)
    if not (first := list(islice(rows, HEADER_SEARCH_ROWS))):
        return None
    start = TableStart(first)
    mapping, headings = _mapping(start, chosen), list(start.headings().values())
    if not _has_both_sides(mapping):
        if len(headings) < 2 or not start.below:
            return None
        message = (
            "A log needs columns for the speaker and the text, or for what the user said and the agent’s reply. "
            f"The headings do not show them, so choose them among {listed(headings, most=20)}."
        )
        raise ColumnsError(Problem(message, place), headings=headings, mapping=mapping)
    doubts = MappedReader(start, mapping, report).read(rows)
    for question in doubts.questions if doubts else []:
        way_out = _WAYS_OUT.get(question.key, "Give every row its conversation’s id.")
        report.error(f"{question.text} {way_out}", question.row)
    if doubts and not mapping.name and any(map(_seems_several, doubts.dialogues)):
        report.error("These rows would all be one conversation. Choose the column that holds each conversation’s id.")
    if report.errors or not doubts:
        raise ColumnsError(*report.errors, headings=headings, mapping=mapping)
    read = list(filter(None, (_conversation(dialogue, report) for dialogue in doubts.dialogues)))
    if report.errors:
        raise UnreadableError(*report.errors)
    # Those about the header speak of test cases, and of spare columns, which are attributes here.
    warnings += [str(one) for one in report.warnings if one.line and one.line != start.header.line]
    return read


def _has_both_sides(mapping: ColumnMapping) -> bool:
    return mapping.has_input and bool(mapping.speaker or mapping.expected_reply)


def _seems_several(dialogue: Dialogue) -> bool:
    """It is too long for one, or a column divides its rows as an id would."""
    first = dialogue.entries[0]
    for heading in first.cells.values.keys() - {first.columns.turn, first.columns.speaker, first.columns.said}:
        runs = [(cell, len(list(rows))) for cell, rows in groupby(one.cells.word(heading) for one in dialogue.entries)]
        if 1 < len(runs) == len(dict(runs)) and all(cell and size > 1 and not time_of(cell) for cell, size in runs):
            return True
    return len(dialogue.exchanges) > limits.TURNS_PER_CASE


def _conversation(dialogue: Dialogue, report: ProblemLog) -> LoggedConversation | None:
    first = dialogue.entries[0]
    if not dialogue.exchanges:
        report.warn("No user speaks in this conversation, so it is left out.", first.line)
        return None
    record = Record({"id": first.name} | _spare(dialogue), items=list(_items(dialogue)))
    record.times += filter(None, map(time_of, _times(dialogue)))
    try:
        return replace(record.conversation(first.line), text_only=True)
    except UnreadableError as error:
        for problem in error.problems:
            report.error(problem.message, first.line)
        return None


def _mapping(start: TableStart, chosen: ColumnMapping) -> ColumnMapping:
    given = chosen.model_dump(exclude_defaults=True)
    guessed = start.guess.model_dump(include={"name", "turn"} if chosen.has_input else _GUESSED)
    if start.looks_headless and not start.guess.speaker:  # any two columns of prose would pass for a log
        guessed = {}
    kept = {role: heading for role, heading in guessed.items() if heading not in given.values()}
    return ColumnMapping(**{"extra_answers": "required"} | kept | given)


def _items(dialogue: Dialogue) -> Iterator[HistoryItem]:
    yield from (Message(text=entry.cells.text(column)) for entry in dialogue.early for column in entry.replies)
    for exchange in dialogue.exchanges:
        yield from (UserInput(text=entry.said) for entry in exchange.said)
        yield from (Message(text=first.cells.text(first.replies[0])) for first, *_ in exchange.replies)


def _times(dialogue: Dialogue) -> list[str]:
    cells = [(plain(heading), cell) for entry in dialogue.entries for heading, cell in entry.cells.values.items()]
    heading = next((name for name in _TIMES if any(name == one and time_of(cell) for one, cell in cells)), None)
    return [cell for one, cell in cells if one == heading]


def _spare(dialogue: Dialogue) -> JsonObject:
    """A column is about the conversation if it has one value there, however many of the rows give it."""
    values: dict[str, set[str]] = {}
    used = {"id"}
    for entry in dialogue.entries:
        columns = entry.columns
        used |= {columns.name, columns.turn, columns.speaker, columns.said, columns.expected_reply}
        for heading, cell in entry.cells.values.items():
            values.setdefault(heading, set()).add(cell)
    return {heading: min(cells) for heading, cells in values.items() if heading not in used and len(cells) == 1}

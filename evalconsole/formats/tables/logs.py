"""A table of logged conversations, with a row for each speaker or for each turn."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from evalconsole.engine.schema.conversation import Message, UserInput
from evalconsole.formats.parsing.tables.delimited import HEADER_SEARCH_ROWS, Row
from evalconsole.formats.parsing.tables.visible import visible_rows
from evalconsole.formats.problems import ProblemLog
from evalconsole.formats.tables.grouping import Dialogue
from evalconsole.formats.tables.mapping import ColumnMapping
from evalconsole.formats.tables.reader import MappedReader
from evalconsole.formats.tables.sample import TableStart

_ROLES = {"name", "turn", "user_text", "expected_reply", "speaker", "text", "no_header"}


class LoggedConversation(NamedTuple):
    line: int  # its first row
    id: str  # empty if it has none
    history: list[UserInput | Message]


def read_log(rows: Iterator[Row], report: ProblemLog) -> list[LoggedConversation] | None:
    """`None` unless its headings show it to be a log. Whatever would have to be asked is among the errors."""
    rows = visible_rows(rows, report)
    if not (first := list(islice(rows, HEADER_SEARCH_ROWS))):
        return None
    start = TableStart(first)
    if not (start.guess.speaker or (start.guess.user_text and start.guess.expected_reply and not start.looks_headless)):
        return None
    mapping = ColumnMapping(**start.guess.model_dump(include=_ROLES), extra_answers="required")
    if (doubts := MappedReader(start, mapping, report).read(rows)) is None:
        return []
    for question in doubts.questions:
        way_out = (
            "Call the speakers user and agent."
            if question.key == "user_speaker"
            else "Give every row its conversation's id."
        )
        report.error(f"{question.text} {way_out}", question.row)
    return [
        LoggedConversation(dialogue.entries[0].line, dialogue.entries[0].name, history)
        for dialogue in doubts.dialogues
        if (history := list(_history(dialogue)))
    ]


def _history(dialogue: Dialogue) -> Iterator[UserInput | Message]:
    yield from (Message(text=entry.cells.text(column)) for entry in dialogue.early for column in entry.replies)
    for exchange in dialogue.exchanges:
        yield from (UserInput(text=entry.said) for entry in exchange.said)
        yield from (Message(text=first.cells.text(first.replies[0])) for first, *_ in exchange.replies)

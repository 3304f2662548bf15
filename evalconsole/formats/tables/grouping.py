"""Which entries of a team's own table make a test case, and which a turn."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from evalconsole.engine.common.wording import shorten
from evalconsole.formats.tables.entries import Entry
from evalconsole.formats.tables.mapping import Answers
from evalconsole.formats.tables.replies import method_of
from evalconsole.formats.tables.speakers import Side, speaker_key
from evalconsole.formats.tables.turn_numbers import TurnNumber, is_moment

_NAME_LENGTH = 80
_LOOKED_BACK = 50  # rows of one turn; to look at all would make a huge table take hours


@dataclass(slots=True)
class Exchange:
    said: list[Entry]
    entries: list[Entry]  # all of them, for their tools and intents
    replies: list[list[Entry]] = field(default_factory=list)  # all are required, each with its alternatives


@dataclass(slots=True)
class Dialogue:
    entries: list[Entry]  # as they stand in the table
    exchanges: list[Exchange] = field(default_factory=list)
    early: list[Entry] = field(default_factory=list)  # those that expect something before the user has spoken
    extra: list[Entry] = field(default_factory=list)  # further answers, which `Answers.extra_answers` is about
    doubled: list[Entry] = field(default_factory=list)  # those with the number of another turn

    @property
    def name(self) -> str:
        opening = self.exchanges[0].said[0].said if self.exchanges else ""
        return self.entries[0].name or shorten(re.sub(r"[\x00-\x1f\x7f]", " ", opening), _NAME_LENGTH)


def with_sides(entries: list[Entry], sides: dict[str, Side]) -> list[Entry]:
    """What the agent says becomes an expected reply, unless a column has those. Other speakers are dropped."""

    def placed(entry: Entry) -> Entry:
        side = sides.get(speaker_key(entry.cells.word(entry.columns.speaker)))
        if side == "user" or not entry.said:
            return entry
        is_expected = side == "agent" and not entry.columns.expected_reply
        return replace(entry, said="", replies=[entry.columns.text] if is_expected else entry.replies)

    return list(map(placed, entries))


def dialogues_of(entries: list[Entry], answers: Answers) -> list[Dialogue]:
    return [_dialogue(group, answers) for group in groups_of(entries, answers)]


def groups_of(entries: list[Entry], answers: Answers) -> list[list[Entry]]:
    """Entries under one name are one test case, wherever they stand."""
    parted = answers.blank_rows == "part"
    groups: dict[Hashable, list[Entry]] = {}
    group: list[Entry] = []
    for position, entry in enumerate(entries):
        if entry.name:
            group = groups.setdefault((entry.name, parted and entry.block), [])
        elif not group or (parted and entry.block != group[-1].block) or _opens_a_case(entry, group, answers):
            group = groups[position] = []
        group.append(entry)
    return list(groups.values())


def _opens_a_case(entry: Entry, above: list[Entry], answers: Answers) -> bool:
    """For one without a name."""
    if entry.goes_on:
        return False
    if entry.turn and (last := next((one for one in above[: -_LOOKED_BACK - 1 : -1] if one.turn), None)) and last.turn:
        if entry.turn != last.turn:
            return entry.turn < last.turn
        return bool(entry.said) and not _repeats(entry, last) and not (entry.columns.speaker and last.said)
    if not entry.said or entry.columns.speaker or (len(above) == 1 and not above[0].said and not above[0].expects):
        return False
    if above[0].name:
        return answers.blank_ids == "separate" if answers.blank_ids else answers.blank_rows != "part"
    return answers.blank_rows != "part" and not (answers.extra_answers and _repeats(entry, above[0]))


def _repeats(entry: Entry, other: Entry) -> bool:
    """The same turn again, on a row for another tool or answer."""
    return entry.said == other.said and entry.turn == other.turn and not entry.columns.speaker


def _is_doubled(entry: Entry, other: Entry) -> bool:
    """Messages can share a turn's number, and turns a time."""
    is_numbered = entry.turn and not is_moment(entry.turn) and ":" not in entry.cells.word(entry.columns.turn)
    return bool(is_numbered) and entry.turn == other.turn and not entry.columns.speaker


def _in_order(group: list[Entry]) -> list[Entry]:
    """One without a number stays behind the one above it."""
    last: TurnNumber = ()
    numbers = [last := entry.turn or last for entry in group]
    return [group[at] for at in sorted(range(len(group)), key=numbers.__getitem__)] if last else group


def _dialogue(group: list[Entry], answers: Answers) -> Dialogue:
    dialogue = Dialogue(group)
    are_turns = bool(group[0].name) or answers.blank_rows == "part"  # in which a user may well say the same twice
    for entry in _in_order(group):
        last = dialogue.exchanges[-1] if dialogue.exchanges else None
        is_repeat = last and _repeats(entry, last.said[0]) and not entry.goes_on and (entry.turn or not are_turns)
        if entry.said and not is_repeat:
            if last and entry.columns.speaker and last.entries[-1] is last.said[-1] and not last.said[-1].expects:
                last.said.append(entry)
            else:
                dialogue.doubled += [entry] if last and _is_doubled(entry, last.said[0]) else []
                dialogue.exchanges.append(last := Exchange([entry], []))
        if last is None:
            dialogue.early += [entry] * entry.expects
            continue
        last.entries.append(entry)
        if entry.replies:
            _add_reply(entry, last, dialogue, answers)
    return dialogue


def _add_reply(entry: Entry, exchange: Exchange, dialogue: Dialogue, answers: Answers) -> None:
    def method(one: Entry) -> str:
        return method_of(one.cells.word(one.columns.match)) or "semantic"

    def texts(one: Entry) -> list[str]:
        return [one.cells.word(column) for column in one.replies]

    alike = next(
        (reply for reply in exchange.replies[: -_LOOKED_BACK - 1 : -1] if method(reply[0]) == method(entry)), None
    )
    if alike is None or entry.columns.speaker or method(entry) == "lacks":
        exchange.replies.append([entry])
    elif texts(alike[0]) != texts(entry):
        dialogue.extra.append(entry)
        if answers.extra_answers == "alternative":
            alike.append(entry)
        elif answers.extra_answers == "required":
            exchange.replies.append([entry])

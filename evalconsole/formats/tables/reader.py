"""A team's own table to dialogues, by a mapping of its columns."""

import re
from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import chain, groupby

from openpyxl.utils import get_column_letter

from evalconsole.engine.common.wording import listed, quoted
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.problems import ProblemLog, closest
from evalconsole.formats.tables.cells import Cells
from evalconsole.formats.tables.entries import Columns, entries_of, read_cells
from evalconsole.formats.tables.guessing import is_turn_heading
from evalconsole.formats.tables.mapping import Answers, ColumnMapping
from evalconsole.formats.tables.questions import Doubts
from evalconsole.formats.tables.replies import method_of, method_of_heading
from evalconsole.formats.tables.sample import TableStart, column_named
from evalconsole.formats.tables.speakers import names_both_sides, sides_of, speaker_key, spoken_lines
from evalconsole.formats.tables.turn_numbers import TurnNumber, counts_up, is_moment, turn_number

_LABELS = "(speaker)"  # in place of a column, where cells begin with theirs
_TIME = re.compile(r"(date)?time(stamp)?|(created|sent)(at|time)")
_RANKING = re.compile(r".*(prio|sever|rank|score|rating|level|weight|grade|difficult|version|count|points).*")


class MappedReader:
    def __init__(self, start: TableStart, mapping: ColumnMapping, report: ProblemLog) -> None:
        self._start, self._mapping, self._report = start, mapping, report
        self._no_header = mapping.no_header and not start.has_keys
        self._headings = start.headings(self._no_header)

    def read(self, rest: Iterable[Row]) -> Doubts | None:
        """`None` if the mapping does not fit the table. `rest` are the rows after its start."""
        if (columns := self._columns()) is None:
            return None
        rows = read_cells(self._header(columns), self._headings, chain(self._first_rows(), rest), columns, self._report)
        answers = Answers.model_validate(self._mapping, from_attributes=True)
        columns = self._with_methods(self._with_turn_numbers(self._with_speakers(columns, rows), rows), rows)
        if messages := _transcribed(rows, columns):
            self._note("These cells say who speaks, so what the agent says is read as expected replies.", columns.said)
            if len(messages) > len(rows) and not columns.name:  # each cell is a whole dialogue
                answers.blank_rows = "part"
                for cells in messages:
                    cells.record.row = cells.record.row._replace(block=cells.record.row.line)
            rows, columns = messages, replace(columns, speaker=_LABELS, text=columns.user_text, user_text="")
        turns = [columns, *columns.later_turns(list(self._headings.values()))]
        if turns[1:]:
            self._note(f"Each row is read as a dialogue, whose turns are {listed(one.user_text for one in turns)}.")
        if method := method_of_heading(columns.expected_reply):
            self._note(f"As the heading says, these cells are matched by the method {method}.", columns.expected_reply)
        self._name_unused(turns, rows)
        doubts = Doubts(entries_of(rows, turns), answers)
        if columns.speaker:
            self._check_speakers(doubts, columns)
        return doubts

    def _note(self, message: str, column: str = "") -> None:
        self._report.warn(message, None if self._no_header else self._start.header.line or None, column)

    def _columns(self) -> Columns | None:
        headings, line = list(self._headings.values()), self._start.header.line or None
        letters = [] if self._start.has_keys else [get_column_letter(position + 1) for position in self._headings]
        problems, chosen = list(self._mapping.problems.values()), {}
        for _, name in self._mapping.columns:
            if (at := column_named(name, headings, letters)) is not None:
                chosen[name] = headings[at]
            else:
                meant = closest(name, headings)
                way_out = f"Did you mean {quoted(meant)}?" if meant else f"It has {listed(headings, most=20)}."
                problems.append(f"The table has no column {quoted(name)}. {way_out}")
        if self._start.header.unclosed:
            problems.append("A quote in the first row is not closed. End its cell with a quote.")
        for problem in problems:
            self._report.error(problem, line)
        if problems:
            return None
        roles = {role: chosen[name] for role, name in reversed(self._mapping.columns)}
        if "speaker" in roles and "user_text" in roles:
            roles["text"] = roles.pop("user_text")
        return Columns(alternatives=tuple(chosen[name] for name in self._mapping.alternatives), **roles)

    def _header(self, columns: Columns) -> Row:
        """As wide as a row may be before it seems to have been split at a comma."""
        used = _used([columns])
        width = 1 + max(position for position, heading in self._headings.items() if heading in used)
        if self._no_header:
            return Row(0, [""] * max(width, self._start.usual_width))
        header = self._start.header
        width = max(self._headings) + 1 if header.in_sheet else width
        return header._replace(cells=header.cells + [""] * (width - len(header.cells)))

    def _first_rows(self) -> list[Row]:
        start = self._start
        if self._no_header:
            return start.rows
        for row in start.above:
            self._report.warn("Text above the header is left out.", row.line)
        if start.looks_headless:
            self._note("This row is taken as the header, but looks like a test case. If it is one, use --no-header.")
        return start.below

    def _spare(self, columns: Columns) -> list[str]:
        used = _used([columns])
        return [heading for heading in self._headings.values() if heading not in used]

    def _with_speakers(self, columns: Columns, rows: list[Cells]) -> Columns:
        """Otherwise the agent's lines would be sent as the user's."""
        for heading in () if columns.speaker else self._spare(columns):
            # Where both sides ask and expect an answer, these are kinds of user.
            answered = (cells.word(heading) for cells in rows if cells.word(columns.expected_reply))
            if names_both_sides({cells.word(heading) for cells in rows}) and not names_both_sides(answered):
                use = "left out" if columns.expected_reply else "read as expected replies"
                self._note(f"This column says who speaks, so what the agent says is {use}.", heading)
                return replace(columns, speaker=heading, text=columns.user_text, user_text="")
        return columns

    def _with_turn_numbers(self, columns: Columns, rows: list[Cells]) -> Columns:
        """A column that plainly numbers each test case's turns needs no naming."""
        if columns.turn or (not columns.name and self._start.guess.name):
            return columns
        spoken = [cells for cells in rows if cells.word(columns.said)]
        for heading in sorted(self._spare(columns), key=lambda heading: not is_turn_heading(heading)):
            if _numbers_turns(heading, spoken, columns):
                self._note("This column numbers the turns, so they are taken in its order.", heading)
                return replace(columns, turn=heading)
        for heading in self._spare(columns) if columns.name else ():
            if _TIME.fullmatch(plain(heading)) and _reorders(heading, spoken, columns):
                self._note("The rows are not in the order of these times, so they are put in it.", heading)
                return replace(columns, turn=heading)
        return columns

    def _with_methods(self, columns: Columns, rows: list[Cells]) -> Columns:
        """Otherwise a reply that must be exact would pass by its meaning."""
        heading = self._start.guess.match or ""
        if columns.match or not columns.expected_reply or heading not in self._spare(columns):
            return columns
        methods = {cells.word(heading) for cells in rows} - {""}
        if not (methods and all(map(method_of, methods))):
            return columns
        self._note("This column says how each reply is matched, so it is followed.", heading)
        return replace(columns, match=heading)

    def _name_unused(self, turns: list[Columns], rows: list[Cells]) -> None:
        filled, used = {heading for cells in rows for heading in cells.values}, _used(turns)
        if not (unused := [heading for heading in self._headings.values() if heading in filled - used]):
            return
        names = listed(unused, most=50)
        message = f"The columns {names} are not used." if unused[1:] else f"The column {names} is not used."
        hints = [f"{quoted(heading)} as {role}" for role, heading in self._start.guess.columns if heading in unused]
        self._note(message + (f" You may want {', '.join(hints)}." if hints else ""))

    def _check_speakers(self, doubts: Doubts, columns: Columns) -> None:
        sides = sides_of(doubts.speakers, doubts.answers.user_speaker)
        if not names_both_sides(doubts.speakers) and not doubts.answers.user_speaker and len(doubts.speakers) > 1:
            users = (name for name in doubts.speakers if sides.get(speaker_key(name)) == "user")
            self._note(
                f"Of the speakers {listed(doubts.speakers)}, {listed(users)} is read as the user.", columns.speaker
            )
        for cells in (entry.cells for entry in doubts.entries if entry.cells.word(columns.text)):
            if not (speaker := cells.word(columns.speaker)):
                cells.error(columns.speaker, "This row does not say who speaks. Fill in this cell.")
            elif sides.get(speaker_key(speaker)) == "neither":
                cells.warn(
                    columns.speaker, f"{quoted(speaker)} is neither the user nor the agent, so its text is left out."
                )


def _used(turns: list[Columns]) -> set[str]:
    named = (heading for columns in turns for heading in (*asdict(columns).values(), *columns.alternatives))
    return {heading for heading in named if isinstance(heading, str)}


def _transcribed(rows: list[Cells], columns: Columns) -> list[Cells]:
    """A row for each message, if every text is labelled as in `User: Hi`; otherwise none."""
    if columns.speaker or columns.expected_reply or columns.tool or columns.intent:
        return []
    messages = []
    for cells in rows:
        if not (lines := spoken_lines(text := cells.word(columns.said))) and text:
            return []
        messages += [cells.with_values({_LABELS: who, columns.said: said}) for who, said in lines] or [cells]
    return messages if names_both_sides(cells.word(_LABELS) for cells in messages) else []


def _reorders(heading: str, rows: list[Cells], columns: Columns) -> bool:
    """Only for times with a date, since a conversation can go past midnight."""
    latest: dict[str, TurnNumber] = {}
    is_disordered = False
    for cells in rows:
        if not (is_moment(moment := turn_number(cells.word(heading))) and moment):
            return False
        is_disordered |= moment < latest.get(name := cells.word(columns.name), moment)
        latest[name] = moment
    return is_disordered


def _numbers_turns(heading: str, rows: list[Cells], columns: Columns) -> bool:
    by_name: dict[str, list[TurnNumber]] = {}
    name = ""
    for cells in rows:
        if not (number := turn_number(cells.word(heading))):
            return False
        by_name.setdefault(name := cells.word(columns.name) or name, []).append(number)
    if not columns.name:  # then each fresh start opens a test case
        numbers = [number for number, _ in groupby(by_name.get("", []))] if columns.speaker else by_name.get("", [])
        starts = [at for at, number in enumerate(numbers) if number == numbers[0]]
        runs = [numbers[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
        is_a_dialogue = (len(runs) > 1 or "turn" in plain(heading)) and len(runs) < len(numbers)
        return is_turn_heading(heading) and is_a_dialogue and all(map(counts_up, runs))
    longer = sum(len(numbers) > 1 for numbers in by_name.values())
    if is_turn_heading(heading):
        return longer > 0
    return (
        longer > 1
        and not _RANKING.fullmatch(plain(heading))
        and all(counts_up(sorted(one)) for one in by_name.values())
    )

"""Finds the rows of a team's own table that can be read in several ways, and shows what each way gives."""

from collections import Counter
from itertools import zip_longest

from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import listed, shorten
from evalconsole.formats.tables.entries import Entry
from evalconsole.formats.tables.grouping import Dialogue, dialogues_of, groups_of, with_sides
from evalconsole.formats.tables.mapping import Answers, CaseSketch, Option, Question, TurnSketch
from evalconsole.formats.tables.speakers import sides_of, speaker_key

_CASES_SHOWN, _TURNS_SHOWN, _SPEAKERS_OFFERED = 3, 4, 6
_MEANINGS = {
    "blank_rows": {"part": "Each empty row ends a dialogue", "skip": "Empty rows mean nothing"},
    "blank_ids": {
        "continue": "It is a further turn of the test case above",
        "separate": "It is a test case of its own",
    },
    "extra_answers": {
        "alternative": "It is another acceptable answer to the question above",
        "required": "The reply to the question above must say this too",
        "skip": "It is left out",
    },
}


class Doubts:
    """`answers` ends up complete: with those given, those that the table itself settles, and else the likeliest."""

    def __init__(self, entries: list[Entry], given: Answers) -> None:
        self._entries = entries
        self.answers = given.model_copy()
        self._open: list[tuple[str, int, str, dict[str, str]]] = []
        self.speakers = Counter(one.cells.word(one.columns.speaker) for one in entries if one.said)
        del self.speakers[""]
        self._doubt_speakers()
        self.entries = self._placed(self.answers)
        self._doubt_blank_rows()
        self._doubt_blank_ids()
        self.dialogues = dialogues_of(self.entries, self.answers)
        self._doubt_extra_answers()

    @property
    def questions(self) -> list[Question]:
        return [
            Question(
                key=key,
                row=row,
                text=text,
                options=[self._option(key, row, value, meaning) for value, meaning in meanings.items()],
                likeliest=getattr(self.answers, key),
            )
            for key, row, text, meanings in self._open
        ]

    def _ask(self, key: str, entry: Entry, text: str, likeliest: str, meanings: dict[str, str] | None = None) -> None:
        self._open.append((key, entry.line, text, meanings or _MEANINGS[key]))
        setattr(self.answers, key, likeliest)

    def _placed(self, answers: Answers) -> list[Entry]:
        if not self.speakers:
            return self._entries
        return with_sides(self._entries, sides_of(self.speakers, answers.user_speaker))

    def _doubt_speakers(self) -> None:
        keys = {speaker_key(name): name for name in self.speakers}
        if speaker_key(self.answers.user_speaker or "") not in keys:
            self.answers.user_speaker = None  # it may be meant for another table
        sides = sides_of(self.speakers, self.answers.user_speaker)
        if not keys or (len(sides) == len(keys) and "user" in sides.values()):
            return
        names = sorted(keys.values(), key=lambda name: sides.get(speaker_key(name)) != "user")
        meanings = {
            name: f"{shorten(name, 40)} is the user, and the others are the agent" for name in names[:_SPEAKERS_OFFERED]
        }
        first = next(entry for entry in self._entries if entry.said)
        self._ask("user_speaker", first, f"The speakers are {listed(names)}. Who is the user?", names[0], meanings)

    def _first_difference(self, key: str) -> Entry | None:
        """The entry in the topmost row that opens a test case with one answer and not with the other."""
        readings = (groups_of(self.entries, self.answers.model_copy(update={key: one})) for one in _MEANINGS[key])
        pairs = zip_longest(*([group[0] for group in groups] for groups in readings))
        differing = next((pair for pair in pairs if pair[0] is not pair[1]), ())
        return min(filter(None, differing), key=lambda entry: entry.line, default=None)

    def _doubt_blank_rows(self) -> None:
        blocks = Counter(entry.block for entry in self.entries if not entry.goes_on)
        is_settled = any(entry.name or entry.turn or entry.goes_on for entry in self.entries)
        if self.answers.blank_rows or is_settled or len(blocks) in {1, blocks.total()}:  # the last is double spacing
            return
        turns = Counter(entry.block for entry in self.entries if entry.said)
        if max(turns.values(), default=0) <= limits.TURNS_PER_CASE and self._first_difference("blank_rows"):
            after = next(entry for entry in self.entries if entry.block != self.entries[0].block)
            are_dialogues = self.speakers or not any(entry.said and entry.replies for entry in self.entries)
            text = "There is an empty row above this one. Do empty rows part one dialogue from the next?"
            self._ask("blank_rows", after, text, "part" if are_dialogues else "skip")

    def _doubt_blank_ids(self) -> None:
        if self.answers.blank_ids or self.answers.blank_rows == "part":
            return
        if not any(entry.name for entry in self.entries) or not (first := self._first_difference("blank_ids")):
            return
        openings = {entry.block: entry for entry in reversed(self.entries)}
        named = sum(bool(entry.name) and not entry.goes_on for entry in self.entries)
        empty_rows_agree = named == len(openings) > 1 and all(entry.name for entry in openings.values())
        if empty_rows_agree or not any(entry.name and entry.said for entry in self.entries):  # or names are titles
            self.answers.blank_ids = "continue"
            return
        are_numbers = all(entry.name.isdecimal() for entry in self.entries if entry.name)
        text = f"This row has nothing under {listed([first.columns.name])}. What is a row without a name?"
        self._ask("blank_ids", first, text, "separate" if are_numbers else "continue")

    def _doubt_extra_answers(self) -> None:
        extra = [(entry, dialogue) for dialogue in self.dialogues for entry in dialogue.extra]
        if extra and not self.answers.extra_answers:
            first, dialogue = min(extra, key=lambda pair: pair[0].line)
            # Where every reply has a row of its own, two in a row are two messages.
            are_messages = not any(entry.said and entry.replies for entry in dialogue.entries)
            text = "This row has an answer but no question of its own. What is such an answer?"
            self._ask("extra_answers", first, text, "required" if are_messages else "skip")

    def _option(self, key: str, row: int, value: str, meaning: str) -> Option:
        answers = self.answers.model_copy(update={key: value})
        dialogues = [one for one in dialogues_of(self._placed(answers), answers) if one.exchanges]
        at = max((at for at, one in enumerate(dialogues) if one.entries[0].line < row), default=0)
        start = max(0, min(at, len(dialogues) - _CASES_SHOWN))
        cases = [_sketch(one, row) for one in dialogues[start : start + _CASES_SHOWN]]
        return Option(value=value, meaning=meaning, case_count=len(dialogues), cases=cases)


def _sketch(dialogue: Dialogue, row: int) -> CaseSketch:
    exchanges = dialogue.exchanges
    at = max((at for at, exchange in enumerate(exchanges) if exchange.said[0].line <= row), default=0)
    start = max(0, at + 1 - _TURNS_SHOWN)
    turns = [
        TurnSketch(
            said=[shorten(entry.said) for entry in exchange.said[:_TURNS_SHOWN]],
            replies=[
                [shorten(entry.cells.word(column)) for entry in reply[:_TURNS_SHOWN] for column in entry.replies]
                for reply in exchange.replies[:_TURNS_SHOWN]
            ],
        )
        for exchange in exchanges[start : start + _TURNS_SHOWN]
    ]
    return CaseSketch(name=shorten(dialogue.name), turn_count=len(exchanges), turns=turns)

"""What a bulk change would do, with each edit once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from evalconsole.engine.analysis.rewriting.edits import Edit

MOST_SHOWN = 50
MOST_KEPT = 4000  # beyond that, the rarer half is forgotten
MOST_EXAMPLES = 4


@dataclass
class Counted:
    edit: Edit
    cases: int = 0
    examples: dict[str, Edit] = field(default_factory=dict)  # by test case, each worded in another way
    whole: "Counted | None" = None  # the most frequent edit that it was a part of


class Tally:
    """Its memory has a bound, however many test cases it is told of."""

    def __init__(self) -> None:
        self._rows: dict[str, Counted] = {}

    def add(self, case_name: str, edits: Iterable[Edit]) -> None:
        distinct = {edit.id: edit for edit in edits}
        for edit in distinct.values():
            row = self._rows.setdefault(edit.id, Counted(edit))
            row.cases += 1
            if len(row.examples) < MOST_EXAMPLES and edit not in row.examples.values():
                row.examples[case_name] = edit
        for edit in distinct.values():
            for part in (self._rows[part] for part in edit.covers & distinct.keys() if part != edit.id):
                if part.whole is None or part.whole.cases < self._rows[edit.id].cases:
                    part.whole = self._rows[edit.id]
        if len(self._rows) > MOST_KEPT:
            self._rows = {row.edit.id: row for row in self._by_count()[: MOST_KEPT // 2]}

    @property
    def rows(self) -> list[Counted]:
        """The most frequent first, less those that mostly occur as a part of one other."""
        return [row for row in self._by_count() if not row.whole or 2 * row.whole.cases <= row.cases]

    def _by_count(self) -> list[Counted]:
        return sorted(self._rows.values(), key=lambda row: -row.cases)


@dataclass
class Preview:
    rows: list[Counted]
    has_more: bool
    case_count: int
    notes: list[str]
    token: str = ""  # the same as long as the change would be

    @classmethod
    def of(cls, rows: list[Counted], *, case_count: int, notes: list[str], token: str = "") -> "Preview":
        return cls(rows[:MOST_SHOWN], len(rows) > MOST_SHOWN, case_count, notes, token)

"""An account of what a format could not hold."""

from collections.abc import Iterable, Mapping

from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.cases import ExpectedMessage, ExpectedToolCall, Golden
from evalconsole.engine.text.placeholders import has_braces
from evalconsole.formats.parsing.tables.spreadsheet import guard_formula

ONLY_GOLDENS = "Scenarios and simulations are left out, since this CSV holds only goldens"
_NAMES_LISTED = 3


def lists_of(expected: ExpectedMessage) -> list[str]:
    """What is lost of an expected reply where there is a place only for its text."""
    example = ", and its example text is compared instead" if expected.text.strip() else ""
    losses = {
        "Other acceptable replies are left out": expected.alternatives,
        f"The points that a reply must make are left out{example}": expected.points,
        "Texts that a reply must not contain are left out": expected.must_not_contain,
        "Patterns that a reply must not match are left out": expected.must_not_match,
    }
    return [loss for loss, present in losses.items() if present]


def changed_cells(rows: Iterable[Mapping[str, str]]) -> list[str]:
    """What writing these rows as CSV changes in their cells."""
    changes = []
    for column, cell in (pair for row in rows for pair in row.items()):
        if "\r" in cell:
            changes.append("Carriage returns in text become plain line breaks")
        if guard_formula(cell) != cell:
            changes.append(
                f"Cells under {column} that a spreadsheet would run as formulas get an apostrophe in front, "
                "which Google's import keeps"
            )
    return changes


def tables_and_options_of(golden: Golden) -> list[str]:
    """What is lost of a golden's placeholders and optional calls."""
    calls = (one for turn in golden.turns for one in turn.expectations if isinstance(one, ExpectedToolCall))
    losses = {
        "Data tables are left out, so their placeholders have no values": golden.table,
        "Double braces that are plain text would be imported as placeholders": not golden.placeholders
        and has_braces(golden),
        "Optional tool calls become required": any(call.optional for call in calls),
    }
    return [loss for loss, present in losses.items() if present]


class Omissions:
    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}

    def add(self, omissions: Iterable[str], case_name: str) -> None:
        for loss in omissions:
            self._names.setdefault(loss, []).append(case_name)

    @property
    def sentences(self) -> list[str]:
        """One for each kind of loss, with the test cases that it was met in."""
        return [f"{loss}: {listed(names, _NAMES_LISTED)}." for loss, names in self._names.items()]

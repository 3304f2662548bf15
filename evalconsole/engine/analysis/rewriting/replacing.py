"""Find and replace in the texts of a test case."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, Self, get_args

import regex
from pydantic import Field, model_validator

from evalconsole.engine.analysis.rewriting.edits import Edit, RewriteError
from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.common.patterns import TIME_LIMIT, pattern_problem
from evalconsole.engine.common.values import parse_json, show
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.text.sentences import LETTER

Where = Literal["replies", "users", "values", "notes"]
PLACES: dict[Where, str] = {
    "replies": "Expected replies and success criteria",
    "users": "What users say, want and know",
    "values": "Arguments, responses, variables and data tables",
    "notes": "Notes",
}
_CONTEXT = 40  # characters shown on either side
_PLACEHOLDER = regex.compile(r"\{\{[^{}\n]*\}\}")
_PATTERN_SYNTAX = regex.compile(r"\\[pP]\{[^}]*\}|\\[A-Za-z0-9]|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|\(\?[a-z]*")
_IN_A_WORD = rf"(?:{LETTER}|[\p{{N}}_])"
_EDGE = regex.compile(f"{_IN_A_WORD}*")

_Slot = tuple[Where, str, Any, Any, bool]  # where, its label, what holds it, under which key, and if it is a pattern


class Replacement(Model):
    find: str = Field(min_length=1, max_length=5000)
    replace: str = Field(default="", max_length=5000)
    where: list[Where] = Field(default=list(get_args(Where))[:3], min_length=1)
    match_case: bool = True
    whole_words: bool = False
    is_pattern: bool = Field(default=False, description="`find` is a regular expression; `\\1` is its first group.")

    @model_validator(mode="after")
    def _can_be_sought(self) -> Self:
        if self.is_pattern and (problem := pattern_problem(self.find)):
            raise ValueError(problem)
        return self

    @property
    def title(self) -> str:
        return f"Replaced {quoted(self.find, 60)} with {quoted(self.replace, 60) if self.replace else 'nothing'}"

    @cached_property
    def _sought(self) -> regex.Pattern[str]:
        return regex.compile(
            self.find if self.is_pattern else regex.escape(self.find), 0 if self.match_case else regex.I
        )

    def occurs_in(self, text: str) -> bool:
        return bool(self._matches(text, False))

    def rewrite(self, case: JsonObject) -> list[Edit]:
        """Changes a dumped case in place. Names, and the words of a turn that has a recording, stay."""
        edits: list[Edit] = []
        for where, place, holder, key, in_pattern in _slots(case):
            if where not in self.where:
                continue
            value = holder[key]
            if isinstance(value, str):
                holder[key] = self._in_text(value, in_pattern, place, edits)
            elif type(value) in {int, float}:
                holder[key] = self._in_number(value, place, edits)
        return edits

    def _matches(self, text: str, in_pattern: bool) -> list[regex.Match[str]]:
        try:
            found = [one for one in self._sought.finditer(text, timeout=TIME_LIMIT) if one[0]]
        except TimeoutError:
            raise RewriteError(f"The pattern took more than {TIME_LIMIT:g} s on one text. Simplify it.") from None
        if not found:
            return found
        # A match may hold one of these whole, but never a piece of it.
        units = [
            one.span() for syntax in [_PLACEHOLDER] + [_PATTERN_SYNTAX] * in_pattern for one in syntax.finditer(text)
        ]
        return [
            one
            for one in found
            if not any(start < edge < end for start, end in units for edge in one.span())
            and not (self.whole_words and any(_is_within_a_word(text, edge) for edge in one.span()))
        ]

    def _replacing(self, found: regex.Match[str]) -> str:
        try:
            return found.expand(self.replace) if self.is_pattern else self.replace
        except (regex.error, IndexError) as error:
            raise RewriteError(f"The replacement does not fit the pattern: {error}.") from None

    def _in_text(self, text: str, in_pattern: bool, place: str, edits: list[Edit]) -> str:
        parts, at = [], 0
        for found in self._matches(text, in_pattern):
            new, (start, end) = self._replacing(found), found.span()
            if new != found[0]:
                new = regex.escape(new, literal_spaces=True) if in_pattern else new
                lead = "…" * (start > _CONTEXT) + text[max(start - _CONTEXT, 0) : start]
                rest = text[end : end + _CONTEXT] + "…" * (len(text) > end + _CONTEXT)
                # By the words that it touches, so that a match within another word stands out.
                key = _EDGE.match(lead[::-1])[0], found[0], _EDGE.match(rest)[0], new  # type: ignore[index]
                edits.append(Edit.of(place, lead + found[0] + rest, lead + new + rest, key=key))
                parts += [text[at:start], new]
                at = end
        return "".join(parts) + text[at:]

    def _in_number(self, number: float, place: str, edits: list[Edit]) -> Any:
        """Only a whole number is replaced, and it stays a number if it can."""
        written = show(number)
        if [one[0] for one in self._matches(written, False)] != [written]:
            return number
        text = self._in_text(written, False, place, edits)
        with suppress(ValueError):
            if type(parsed := parse_json(text.encode())) in {int, float}:
                return parsed
        return text


def _is_within_a_word(text: str, at: int) -> bool:
    return at > 0 and bool(regex.match(f"{_IN_A_WORD}{{2}}", text[at - 1 : at + 1]))


def _slots(case: Any) -> Iterator[_Slot]:
    yield from _texts("notes", "Notes", case, "notes")
    yield from _values("Variable", case, "variables")
    yield from _values("Data table", case.get("table") or {}, "rows")
    yield from _texts("users", "Goal", case, "goal")
    for fact in case.get("facts", []):
        yield from _texts("users", "Fact", fact, "value")
    for step in case.get("steps", []):
        yield from _texts("users", "Step", step, "goal", "text", "user_information")
        yield from _texts("replies", "Success criteria", step, "success_criteria")
    for turn in case.get("turns", []):
        yield from _values("Variable", turn, "variables")
        for sent in turn["inputs"]:
            yield from _texts("users", "User", {} if turn.get("recording") else sent, "text", "dtmf")
            yield from _values("Tool result", sent["tool_result"] or {}, "result")
    for expected in (one for owner in (case, *case.get("turns", [])) for one in owner.get("expectations", [])):
        yield from _texts("notes", "Note", expected, "note")
        is_pattern = expected.get("match") == "pattern"
        yield from _texts("replies", "Reply", expected, "text", "alternatives", in_pattern=is_pattern)
        yield from _texts("replies", "Point", expected, "points")
        yield from _texts("replies", "Must not contain", expected, "must_not_contain")
        yield from _texts("replies", "Must not match", expected, "must_not_match", in_pattern=True)
        for key, place in (
            ("args", "Argument"),
            ("response", "Response"),
            ("values", "Variable"),
            ("value", "Variable"),
        ):
            yield from _values(place, expected, key)


def _texts(where: Where, place: str, holder: Any, *keys: str, in_pattern: bool = False) -> Iterator[_Slot]:
    for key in keys:
        if isinstance(value := holder.get(key), list):
            yield from ((where, place, value, at, in_pattern) for at in range(len(value)))
        elif value:
            yield where, place, holder, key, in_pattern


def _values(place: str, holder: Any, key: Any, in_pattern: bool = False) -> Iterator[_Slot]:
    value = holder[key] if isinstance(holder, list) else holder.get(key)
    if isinstance(value, dict):
        for name in (name for name in value if name != "$matchType"):
            yield from _values(place, value, name, (value.get("$matchType"), name) == ("regexp", "$matchValue"))
    elif isinstance(value, list):
        for at in range(len(value)):
            yield from _values(place, value, at)
    elif value is not None:
        yield "values", place, holder, key, in_pattern

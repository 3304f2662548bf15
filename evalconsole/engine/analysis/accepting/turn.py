"""One turn of a golden, made to expect what the agent did. The run's checks tell what still holds."""

from collections.abc import Iterator
from typing import TypeVar

from evalconsole.engine.checks.points import EXAMPLE, POINT
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import equal
from evalconsole.engine.schema.cases import (
    Expectation,
    ExpectedFlow,
    ExpectedHandoff,
    ExpectedIntent,
    ExpectedMessage,
    ExpectedNoToolCalls,
    ExpectedToolCall,
    ExpectedToolResponse,
    ExpectedVariables,
    GoldenTurn,
    Resource,
)
from evalconsole.engine.schema.conversation import END_SESSION, Handoff, Message, ToolCall, Turn
from evalconsole.engine.schema.matchers import build_matcher, literal, parse_matcher
from evalconsole.engine.schema.verdicts import Check, Kind, Match, Outcome
from evalconsole.engine.text.matching import reads_the_same

E = TypeVar("E", bound=Expectation)


def accept_turn(planned: GoldenTurn, turn: Turn, checks: list[Check], must_occur: list[Resource]) -> GoldenTurn:
    if not planned.inputs:
        return planned
    revision = _Revision(planned, turn, checks)
    revision.accept_calls({part.name for part in must_occur if part.type == "tool"})
    revision.accept_handoffs({part.name for part in must_occur if part.type != "tool"})
    revision.accept_state()
    revision.accept_replies()
    if not revision.changed and len(turn.inputs) == len(planned.inputs):
        return planned
    revision.refresh_context()
    inputs = planned.inputs[: len(turn.inputs)]
    return planned.model_copy(update={"inputs": inputs, "expectations": revision.expectations})


class _Revision:
    def __init__(self, planned: GoldenTurn, turn: Turn, checks: list[Check]) -> None:
        self.expectations = [one.model_copy() for one in planned.expectations]
        self.changed = False
        self._turn, self._checks = turn, checks
        self._unclaimed = dict(enumerate(turn.steps))
        self._positions: dict[int, int] = {}  # an expectation's `id` -> the place of its step

    def accept_calls(self, excused: set[str]) -> None:
        dropped: list[Expectation] = []
        for expected, check in self._checked(ExpectedToolCall, Kind.TOOL_CALL):
            if isinstance(check.actual, dict):
                self._claim(expected, ToolCall, name=expected.name, args=check.actual)
                expected.args = self._corrected(expected.args, check.actual, check, follow_renames=True)
            elif check.score == 0:
                dropped.append(self._drop(expected))
        for one in self.expectations:
            if isinstance(one, ExpectedToolResponse) or (isinstance(one, ExpectedToolCall) and one.context_only):
                self._claim(one, ToolCall, name=one.name)
        for position, step in list(self._unclaimed.items()):
            if isinstance(step, ToolCall) and step.name not in excused:
                answer = self._turn.result_of(step)
                call = ExpectedToolCall(name=step.name, args=literal(step.args), response=answer and answer.result)
                self._add(call, position, instead_of=dropped)
        if dropped and not self._turn.tool_calls and not self._turn.messages and not self.expectations:
            self._add(ExpectedNoToolCalls(), 0, instead_of=dropped)

    def accept_handoffs(self, excused: set[str]) -> None:
        checked = self._checked(ExpectedHandoff, Kind.HANDOFF)
        dropped: list[Expectation] = [self._drop(one) for one, check in checked if check.outcome is Outcome.FAIL]
        for one in self.expectations:
            if isinstance(one, ExpectedHandoff):
                self._claim(one, Handoff, target=one.target)
        for position, step in list(self._unclaimed.items()):
            if isinstance(step, Handoff) and step.target not in excused:
                self._add(ExpectedHandoff(target=step.target), position, instead_of=dropped)

    def accept_state(self) -> None:
        for forbidding, check in self._checked(ExpectedNoToolCalls, Kind.NO_TOOL_CALLS):
            if check.outcome is Outcome.FAIL:
                self._drop(forbidding)
        for check in self._checks:
            if (
                check.kind is Kind.VARIABLES
                and check.outcome is not Outcome.UNSCORED
                and isinstance(check.actual, dict)
            ):
                for one in self._stated(ExpectedVariables):
                    if equal(one.values, check.expected):
                        one.values = self._corrected(one.values, check.actual, check)
        named: list[tuple[ExpectedFlow | ExpectedIntent, Check]] = [
            *self._checked(ExpectedFlow, Kind.FLOW),
            *self._checked(ExpectedIntent, Kind.INTENT),
        ]
        for expected, check in named:
            if check.outcome is Outcome.FAIL and isinstance(check.actual, str) and check.actual:
                expected.name, self.changed = check.actual, True
            elif check.outcome is Outcome.FAIL:
                self._drop(expected)

    def accept_replies(self) -> None:
        stated = [one for one in self._stated(ExpectedMessage) if one.acceptable]
        by_points = self._accept_points()
        held = {
            (check.subject or "semantic", str(check.expected))
            for check in self._checks
            if check.kind in {Kind.MESSAGE, Kind.SEMANTIC_MATCH} and check.outcome is Outcome.PASS
        }
        meaning_held = any(match == "semantic" for match, _ in held)
        said = {
            position: step
            for position, step in self._unclaimed.items()
            if isinstance(step, Message) and step.text.strip()
        }
        dropped: list[Expectation] = []
        for one in stated:
            same = (at for at, step in said.items() for text in one.acceptable if reads_the_same(step.text, text))
            position = next(same, None)
            self._positions[id(one)] = max(said, default=0) if position is None else position
            if one.match == "equals" and position is not None:
                del said[position]
            elif one.match == "equals" and said and any((one.match, text) in held for text in one.acceptable):
                said.clear()
            elif one.match == "equals" or not (
                meaning_held if one.match == "semantic" else any((one.match, text) in held for text in one.acceptable)
            ):
                dropped.append(self._drop(one))
        left_unchecked = self.changed and not self.expectations
        self.expectations += [
            ExpectedMessage(text="", must_not_contain=one.must_not_contain, must_not_match=one.must_not_match)
            for one in dropped
            if isinstance(one, ExpectedMessage) and one.forbids
        ]
        if meaning_held or by_points or not (dropped or left_unchecked):
            return
        exactly = bool(dropped) and all(isinstance(one, ExpectedMessage) and one.match == "equals" for one in dropped)
        for position, step in said.items():
            reply = ExpectedMessage(text=step.text, agent=step.agent, match="equals" if exactly else "semantic")
            self._add(reply, position, instead_of=dropped)

    def _accept_points(self) -> bool:
        """The reply becomes the example, and the points that it makes stay. Returns whether the turn has any."""
        failed = [one for one in self._checks if one.subject in {POINT, EXAMPLE} and one.outcome is Outcome.FAIL]
        unmade = {str(check.expected) for check in failed if check.subject == POINT}
        with_points = [one for one in self._stated(ExpectedMessage) if one.points]
        for one in with_points if failed else []:
            one.text, one.points = self._turn.reply, [point for point in one.points if point not in unmade]
            self.changed = True
            if not (one.text or one.forbids):
                self._drop(one)
        return bool(with_points)

    def refresh_context(self) -> None:
        """Later turns are told this one's responses and variables, which must fit the behaviour now expected."""
        unstated = literal(self._turn.variable_changes)
        for one in self.expectations:
            if isinstance(one, ExpectedToolCall) and one.response is not None and id(one) in self._positions:
                step = self._turn.steps[self._positions[id(one)]]
                if isinstance(step, ToolCall) and (answer := self._turn.result_of(step)):
                    one.response = answer.result
            elif isinstance(one, ExpectedVariables):
                now = {name: unstated.pop(name) for name in one.values if name in unstated}
                one.values = one.values | {name: now[name] for name in now if not parse_matcher(one.values[name])}
        self.expectations = [one for one in self.expectations if not isinstance(one, ExpectedVariables) or one.values]
        if self._turn.ended and all(call.name != END_SESSION for call in self._stated(ExpectedToolCall)):
            self.expectations.append(ExpectedToolCall(name=END_SESSION))
        if unstated:
            self.expectations.append(ExpectedVariables(values=unstated, always_checked=False))

    def _stated(self, kind: type[E]) -> list[E]:
        return [one for one in self.expectations if isinstance(one, kind) and not one.context_only]

    def _checked(self, kind: type[E], check_kind: Kind) -> Iterator[tuple[E, Check]]:
        """Checks of one kind come in the order of their expectations."""
        return zip(self._stated(kind), (check for check in self._checks if check.kind is check_kind), strict=False)

    def _claim(self, expected: Expectation, kind: type[ToolCall | Handoff], **fields: Json) -> None:
        for position, step in self._unclaimed.items():
            if isinstance(step, kind) and all(equal(getattr(step, name), value) for name, value in fields.items()):
                self._positions[id(expected)] = position
                del self._unclaimed[position]
                return

    def _drop(self, expected: Expectation) -> Expectation:
        self.expectations = [one for one in self.expectations if one is not expected]
        self._positions.pop(id(expected), None)
        self.changed = True
        return expected

    def _add(self, expected: Expectation, position: int, instead_of: list[Expectation]) -> None:
        """It takes over the note of the first expectation that it replaces."""
        expected.note = instead_of.pop(0).note if instead_of else ""

        def comes_later(one: Expectation) -> bool:
            closing = isinstance(one, ExpectedMessage | ExpectedVariables | ExpectedFlow | ExpectedIntent)
            return self._positions[id(one)] >= position if id(one) in self._positions else closing

        place = next((at for at, one in enumerate(self.expectations) if comes_later(one)), len(self.expectations))
        self.expectations.insert(place, expected)
        self._positions[id(expected)] = position
        self.changed = True

    def _corrected(
        self, expected: JsonObject, actual: JsonObject, check: Check, *, follow_renames: bool = False
    ) -> JsonObject:
        wrong = {row.path for row in check.comparisons if row.match in {Match.DIFFERENT, Match.MISSING, Match.UNKNOWN}}
        self.changed = self.changed or bool(wrong)
        return _merged_members(expected, actual, "", wrong, follow_renames)


def _merged_members(
    expected: JsonObject, actual: JsonObject, prefix: str, wrong: set[str], renames: bool
) -> JsonObject:
    merged = {
        key: _merged(value, actual[key], f"{prefix}{key}", wrong) if key in actual else value
        for key, value in expected.items()
        if key in actual or f"{prefix}{key}" not in wrong
    }
    # A value that the golden leaves out was left out on purpose, unless it has taken the place of another.
    renamed = renames and len(merged) < len(expected)
    others = (key for key in actual if key not in expected and (renamed or f"{prefix}{key}" in wrong))
    return merged | literal({key: actual[key] for key in others})


def _merged(expected: Json, actual: Json, path: str, wrong: set[str]) -> Json:
    matcher = parse_matcher(expected)
    if path in wrong:
        if matcher and matcher.type == "semantic" and isinstance(actual, str) and actual:
            return build_matcher("semantic", actual)
        return literal({path: actual})[path]
    if not matcher and isinstance(expected, dict) and isinstance(actual, dict):
        return _merged_members(expected, actual, f"{path}.", wrong, renames=True)
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return [_merged(one, actual[index], f"{path}[{index}]", wrong) for index, one in enumerate(expected)]
    return expected

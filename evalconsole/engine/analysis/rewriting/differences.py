"""The single differences between a golden and what its agent did, of which any can be accepted without the others."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from evalconsole.engine.analysis.accepting.turn import accept_turn
from evalconsole.engine.analysis.rewriting.edits import Edit
from evalconsole.engine.analysis.rewriting.wording import Values, Wording, filled
from evalconsole.engine.checks.display_names import DisplayNames
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import equal, show
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import (
    Expectation,
    ExpectedMessage,
    ExpectedToolCall,
    ExpectedVariables,
    Golden,
    GoldenTurn,
)
from evalconsole.engine.schema.conversation import Conversation, Turn
from evalconsole.engine.schema.matchers import parse_matcher, without_matchers
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome
from evalconsole.engine.text.matching import contains

_OF_REPLIES = {Kind.SEMANTIC_MATCH, Kind.MESSAGE, Kind.HALLUCINATION}
_OF_STEPS = {
    *(Kind.TOOL_CALL, Kind.TOOLS, Kind.UNEXPECTED_CALL, Kind.NO_TOOL_CALLS, Kind.HANDOFF, Kind.UNEXPECTED_HANDOFF),
    *(Kind.VARIABLES, Kind.FLOW, Kind.INTENT),
}
_PLACES = {
    "tool_call": "Tool call",
    "no_tool_calls": "Tool call",
    "handoff": "Hand-off",
    "flow": "Flow",
    "intent": "Intent",
}


@dataclass(frozen=True)
class PlayedTurn:
    golden: Golden  # as it was run
    index: int
    turn: Turn
    checks: list[Check]
    values: Values = None


def accept_differences(played: PlayedTurn, current: Golden, chosen: Container[str]) -> tuple[Golden, list[Edit]] | None:
    """`current` with the `chosen` ones, and all that there are. `None` if the user's part has been edited since."""
    index = played.index
    if _sent(current, index, played.values) != _sent(played.golden, index, None):
        return None
    wrong = [check for check in played.checks if check.counts and check.outcome in {Outcome.FAIL, Outcome.ERROR}]
    revision = _Revision(played, chosen, list(current.turns[index].expectations))
    if not played.turn.fault:
        if any(check.kind in _OF_STEPS and check.outcome is Outcome.FAIL for check in wrong):
            revision.steps()
        if any(check.kind in _OF_REPLIES for check in wrong):
            revision.replies()
    if not any(edit.id in chosen for edit in revision.edits):
        return current, revision.edits
    turns = list(current.turns)
    turns[index] = turns[index].model_copy(update={"expectations": revision.expectations})
    return current.model_copy(update={"turns": turns}), revision.edits


def _sent(golden: Golden, index: int, values: Values) -> list[list[str]]:
    return [
        [filled(one.text or one.event or one.dtmf or one.kind, values) for one in turn.inputs]
        for turn in golden.turns[: index + 1]
    ]


@dataclass
class _Revision:
    played: PlayedTurn
    chosen: Container[str]
    expectations: list[Expectation]  # as they now are; none is changed in place
    edits: list[Edit] = field(default_factory=list)

    def replies(self) -> None:
        said, values = [message.text for message in self.played.turn.messages], self.played.values
        reply = "\n".join(said)
        names = " ".join(value for value in self.played.golden.variables.values() if isinstance(value, str))
        stated = [one for one in self.expectations if isinstance(one, ExpectedMessage) and not one.context_only]
        whole = [one for one in stated if one.match in {"semantic", "equals"} and one.text.strip()]
        pairs = zip(([one] for one in whole), said, strict=True) if len(whole) == len(said) else [(whole, reply)]
        for messages, text in pairs:
            self._reword(messages, Wording([one.text for one in messages], text, values, names=names))
        for one in stated:
            if one.match == "contains" and not any(contains(reply, filled(text, values)) for text in one.acceptable):
                self._reword([one], Wording([one.text], reply, values, names=names, is_part=True))

    def _reword(self, messages: list[ExpectedMessage], wording: Wording) -> None:
        if not (edits := [edit for edit in wording.edits if self._offer(edit)]):
            return
        taken = {edit.before: edit.after for edit in edits}
        for one, text in zip(messages, wording.accepting({edit.id for edit in edits}), strict=True):
            points = [new for point in one.points if (new := taken.get(point.strip(), point))]
            is_left = text or points or one.forbids
            self._put(one, one.model_copy(update={"text": text, "points": points}) if is_left else None)

    def steps(self) -> None:
        """What accepting the whole turn would do, taken apart."""
        played = self.played
        names, planned = DisplayNames(Conversation(turns=[played.turn])), played.golden.turns[played.index]
        shown, excused = names.turn(planned), [names.resource(part) for part in played.golden.must_occur]
        accepted = accept_turn(shown, played.turn, played.checks, excused)
        stored = dict(zip(map(id, shown.expectations), self._counterparts(planned), strict=True))
        old, new = _checked(shown), _checked(accepted)
        for alike in (_is_unchanged, lambda one, other: _subject(one) == _subject(other)):
            for before, after in _pairs(old, new, alike):
                self._values(before, after, stored[id(before)])
        for before, after in _pairs(old, new, lambda one, other: _PLACES.get(one.type) == _PLACES.get(other.type)):
            self._swap(before, after, stored[id(before)])
        for before in (one for one in old if one.type in _PLACES):
            edit = Edit.of(_PLACES[before.type], _described(before), "", key=_subject(before))
            if (present := stored[id(before)]) and self._offer(edit):
                self._put(present, None)
        for after in new:
            if after.type in _PLACES:
                self._add(after, accepted)

    def _counterparts(self, planned: GoldenTurn) -> Iterator[Expectation | None]:
        """For each expectation of the run, the present one, unless those of its kind have changed in number."""
        for one in planned.expectations:
            then, now = (
                [other for other in some if _subject(other) == _subject(one)]
                for some in (planned.expectations, self.expectations)
            )
            yield now[list(map(id, then)).index(id(one))] if len(now) == len(then) else None

    def _values(self, before: Expectation, after: Expectation, present: Any) -> None:
        if present and isinstance(before, ExpectedToolCall) and isinstance(after, ExpectedToolCall):
            args = self._merged(f"Arguments of {quoted(before.name)}", "", before.args, after.args, present.args)
            self._put(present, present.model_copy(update={"args": args}))
        elif present and isinstance(before, ExpectedVariables) and isinstance(after, ExpectedVariables):
            values = self._merged("Variables", "", before.values, after.values, present.values)
            self._put(present, present.model_copy(update={"values": values}) if values else None)

    def _merged(self, place: str, prefix: str, before: JsonObject, after: JsonObject, now: JsonObject) -> JsonObject:
        """A value that has been edited since, or stands for a placeholder, stays."""
        merged = dict(now)

        def shown(values: JsonObject) -> str:
            return ", ".join(f"{prefix}{name}: {show(value)}" for name, value in values.items())

        for name in (name for name in before if name in after and name in now):
            old, new, present = before[name], after[name], now[name]
            if isinstance(old, dict) and isinstance(new, dict) and isinstance(present, dict) and _are_plain(old, new):
                merged[name] = self._merged(place, f"{prefix}{name}.", old, new, present)
            elif equal(old, present) and not equal(old, new):
                merged[name] = new if self._offer(Edit.of(place, shown({name: old}), shown({name: new}))) else present
        gone = {name: value for name, value in before.items() if name not in after and name in now}
        come = {name: value for name, value in after.items() if name not in before and name not in now}
        for name, value in list(gone.items()):
            if (heir := next((other for other in come if equal(come[other], value)), None)) is not None:
                del gone[name], come[heir]
                if self._offer(Edit.of(place, shown({name: value}), shown({heir: value}), key=(prefix, name, heir))):
                    merged = {heir if key == name else key: kept for key, kept in merged.items()}
        # As one, since dropping the old name alone would leave a wrong value under the new one unchecked.
        key = None if come else (prefix, sorted(gone))
        if (gone or come) and self._offer(Edit.of(place, shown(gone), shown(come), key=key)):
            merged = {name: value for name, value in merged.items() if name not in gone} | come
        return merged

    def _swap(self, before: Expectation, after: Expectation, present: Expectation | None) -> None:
        if present is None or before.type not in _PLACES:
            return
        key = None
        if isinstance(after, ExpectedToolCall) and _has_the_arguments(after, before):  # only its name has changed
            key, after = (_subject(before), after.name), present.model_copy(update={"name": after.name})
        if self._offer(Edit.of(_PLACES[before.type], _described(present), _described(after), key=key)):
            self._put(present, after)

    def _add(self, added: Expectation, accepted: GoldenTurn) -> None:
        wanted, present = (
            sum(_subject(one) == _subject(added) for one in some) for some in (accepted.expectations, self.expectations)
        )
        if present < wanted and self._offer(Edit.of(_PLACES[added.type], "", _described(added))):
            self.expectations.insert(list(map(id, accepted.expectations)).index(id(added)), added)

    def _offer(self, edit: Edit) -> bool:
        if self.played.values is not None and edit.after.count("{{") > edit.before.count("{{"):
            return False  # the agent's braces would be read as placeholders
        self.edits.append(edit)
        return edit.id in self.chosen

    def _put(self, present: Expectation, new: Expectation | None) -> None:
        self.expectations = [kept for one in self.expectations if (kept := new if one is present else one)]


def _checked(turn: GoldenTurn) -> list[Expectation]:
    kinds = {*_PLACES, "variables"}
    return [one for one in turn.expectations if one.type in kinds and not one.context_only]


def _subject(expected: Expectation) -> tuple[str, str]:
    return expected.type, getattr(expected, "name", None) or getattr(expected, "target", "")


def _is_unchanged(one: Expectation, other: Expectation) -> bool:
    return one.model_dump_json(exclude={"response", "note"}) == other.model_dump_json(exclude={"response", "note"})


def _has_the_arguments(call: ExpectedToolCall, expected: Expectation) -> bool:
    """An argument that is compared by a matcher is checked again in the next run."""
    return isinstance(expected, ExpectedToolCall) and all(
        name in call.args and equal(value, call.args[name]) for name, value in without_matchers(expected.args).items()
    )


def _are_plain(*values: JsonObject) -> bool:
    return not any(map(parse_matcher, values))


def _pairs(
    old: list[Expectation], new: list[Expectation], alike: Callable[[Expectation, Expectation], bool]
) -> Iterator[tuple[Expectation, Expectation]]:
    """Takes them out of both lists."""
    for one in list(old):
        if (at := next((at for at, other in enumerate(new) if alike(one, other)), None)) is not None:
            del old[list(map(id, old)).index(id(one))]
            yield one, new.pop(at)


def _described(expected: Expectation) -> str:
    if isinstance(expected, ExpectedToolCall):
        return f"{expected.name} {show(expected.args)}" if expected.args else expected.name
    return _subject(expected)[1] or "No tool calls"

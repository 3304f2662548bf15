"""Another tool's test on its way to becoming a test case, with an account of what has no equivalent here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pydantic import ValidationError

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH, JsonObject
from evalconsole.engine.common.patterns import pattern_problem
from evalconsole.engine.common.wording import quoted, shorten
from evalconsole.engine.schema.cases import Expectation, ExpectedMessage, Golden, GoldenTurn, Scenario
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.settings import Overrides
from evalconsole.formats.gathering import Found, Gathering
from evalconsole.formats.golden_rules import CHECKS_NOTHING, checks_nothing
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.parsing.validation import explain
from evalconsole.formats.parsing.yaml_loading import show_path
from evalconsole.formats.problems import Problem

Place = Callable[[str], Problem]  # says a message of the test's place in its file

_NAME_FROM_TEXT = 80
_LOSSES_LISTED = 12


def place_of(node: Node) -> Place:
    return partial(node.findings.document.problem, path=node.path)


def name_from(text: str, length: int = MAX_NAME_LENGTH) -> str:
    return shorten("".join(letter if letter >= " " else " " for letter in text), length)


@dataclass
class Draft:
    name: str  # if empty, it is named after what the user says first
    file: str
    place: Place
    notes: str = ""
    tags: list[str] = field(default_factory=list)
    variables: JsonObject = field(default_factory=dict)
    turns: list[GoldenTurn] = field(default_factory=list)
    judged: list[str] = field(default_factory=list)  # prompts
    more: dict[str, Any] = field(default_factory=dict)  # further fields of the test case
    states_calls: bool = False  # it lists every call that may be made; otherwise no call is unexpected
    left_out: list[str] = field(default_factory=list)
    obstacle: str = ""  # why its conversation cannot be held here at all

    def say(self, *inputs: UserInput) -> GoldenTurn:
        self.turns.append(turn := GoldenTurn(inputs=list(inputs)))
        return turn

    def expect(self, *expectations: Expectation) -> None:
        """In the latest turn. What comes before the user's first input cannot be checked."""
        turn = self.turns[-1] if self.turns else self.say()
        for expected in expectations:
            if not (turn.inputs or expected.context_only):
                self.leave_out("the checks before the user's first input")
            elif problem := _pattern_problem(expected):
                self.leave_out(f"a check ({problem})")
            else:
                turn.expectations.append(expected)

    def judge(self, prompt: str, of_this_turn: bool = False) -> None:
        """A judged expectation is of the whole conversation, so one of a turn quotes that turn."""
        asked = next((one.text for turn in self.turns[-1:] for one in turn.inputs if one.text), "")
        if prompt.strip():
            self.judged.append(f"In the reply to {quoted(asked)}: {prompt}" if of_this_turn and asked else prompt)

    def leave_out(self, what: str) -> None:
        self.left_out.append(what)

    def cannot(self, why: str) -> None:
        self.obstacle = self.obstacle or why

    def finish(self, gathering: Gathering) -> None:
        """As a golden."""
        if not any(turn.inputs for turn in self.turns):
            self.cannot("the user says nothing in it")
        elif len(self.turns) > limits.TURNS_PER_CASE:
            self.cannot(f"it has {len(self.turns):,} turns, and the limit is {limits.TURNS_PER_CASE}")
        else:
            self.variables, self.turns[0].variables = self.variables | self.turns[0].variables, {}
        overrides = Overrides() if self.states_calls else Overrides(unexpected_calls_fail=False)
        turns = [turn for turn in self.turns if turn.inputs or turn.expectations or turn.variables]
        self._add(Golden, gathering, turns=turns, overrides=overrides)

    def finish_as_scenario(self, goal: str, gathering: Gathering) -> None:
        self._add(Scenario, gathering, goal=goal)

    def _add(self, kind: type[Golden | Scenario], gathering: Gathering, **own: Any) -> None:
        said = next((one.text for turn in self.turns for one in turn.inputs if one.text and one.text.strip()), "")
        name = name_from(self.name) or name_from(said, _NAME_FROM_TEXT) or "Unnamed"
        if self.obstacle:
            gathering.not_imported.append(self.place(f"{quoted(name)} is not imported: {self.obstacle}."))
            return
        losses = list(dict.fromkeys(self.left_out))
        judged = {one.name: one for one in map(gathering.expectation, self.judged)}
        # The notes keep the loss in sight long after the import's warnings are gone.
        notes = [self.notes.strip(), f"Left out on import: {'; '.join(losses)}." if losses else ""]
        fields = {
            "name": name,
            "notes": "\n\n".join(filter(None, notes)),
            "tags": list(dict.fromkeys(filter(None, map(name_from, self.tags)))),
            "variables": self.variables,
            "placeholders": False,  # any braces that are left are the test's own text
            "judged_expectations": list(judged.values()),
        }
        try:
            case = kind.model_validate(fields | own | self.more)
        except ValidationError as error:
            gathering.note([self.place(f"{show_path(path)}: {text}") for path, text in explain(error, kind)])
            return
        is_empty = isinstance(case, Golden) and checks_nothing(case)
        if is_empty and losses:
            why = f"it would check nothing. Left out: {_listed(losses)}"
            gathering.not_imported.append(self.place(f"{quoted(name)} is not imported: {why}."))
            return
        if is_empty or losses:
            message = CHECKS_NOTHING if is_empty else f"Left out of {quoted(name)}: {_listed(losses)}."
            gathering.note(warnings=[self.place(message)])
        gathering.add(Found(case, self.file))


def _listed(losses: list[str]) -> str:
    more = [f"and {len(losses) - _LOSSES_LISTED:,} more"] if len(losses) > _LOSSES_LISTED else []
    return "; ".join(losses[:_LOSSES_LISTED] + more)


def _pattern_problem(expected: Expectation) -> str | None:
    if not isinstance(expected, ExpectedMessage):
        return None
    patterns = [*(expected.acceptable if expected.match == "pattern" else ()), *expected.must_not_match]
    return next(filter(None, map(pattern_problem, patterns)), None)

"""The lines of one step of a Botium convo, to inputs and expectations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import ExpectedIntent, ExpectedMessage
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.formats.conversion.draft import Draft, name_from
from evalconsole.formats.conversion.text_checks import escaped, text_checks
from evalconsole.formats.logs.record import unpacked

_TIMING = {"PAUSE", "WAITFORBOT", "PAUSE_ASSERTER", "SKIP_BOT_UNCONSUMED"}  # a turn is waited for, and read whole
_HOOKS = r"(?:SET|CLEAR|ASSIGN)_SCRIPTING_MEMORY|UPDATE_CUSTOM|INCLUDE|CONDITIONAL_STEP_\w+|CONVO_STEP_PARAMETERS"
_OF_THE_USER = re.compile(rf"BUTTON|MEDIA|FORM|ORDERED_LIST_TO_BUTTON|{_HOOKS}|{'|'.join(_TIMING)}")
_OF_THE_BOT = re.compile(
    rf"(?:BUTTONS|MEDIA|CARDS|JSON_PATH)(?:_COUNT(?:_REC)?)?|RESPONSE_LENGTH|FORMS|ENTITIES|ENTITY_(?:VALUES|CONTENT)"
    rf"|INTENT(?:_UNIQUE|_CONFIDENCE)?|TEXT(?:_[A-Z_]+)?|BOT_CONSUMED|BOT_UNCONSUMED_COUNT|HASLINK|CHECKLINK"
    rf"|ORDERED_LIST_TO_BUTTON|{_HOOKS}|{'|'.join(_TIMING)}"
)
_TEXT_ASSERTER = re.compile(r"TEXT(?:_(CONTAINS|WILDCARD|WILDCARDEXACT|REGEXP|EQUALS))?(?:_(ANY|ALL))?(_IC)?")
_MODIFIERS = re.compile(r"(\?(?!\?))?(?:\?(?=\?))?(!(?!!))?(?:!(?=!))?")  # doubled, each stands for itself
_REFERENCE = re.compile(r"[A-Z]+(?:_[A-Z]+\d*)+|UTT[\w.-]+|[\w.-]+_UTT")
_MEMORY = re.compile(r"\$[A-Za-z]\w*")
_WILDCARDS = re.compile(rf"(\*+|{_MEMORY.pattern})")
_NOT_GIVEN = "which are not given (upload the whole folder)"


class Step(NamedTuple):
    sender: str  # me, bot, begin, end or include
    lines: Sequence[str]


class Command(NamedTuple):
    name: str
    args: list[str]
    optional: bool = False
    negated: bool = False


def parts_of(step: Step) -> tuple[str, list[Command]]:
    """The step's text, and its asserters, hooks and inputs."""
    texts, commands = [], []
    for line in step.lines:
        optional, negated, rest = _modified(line.strip())
        name, _, args = rest.partition(" ")
        if step.sender == "include" and rest:
            commands.append(Command("INCLUDE", [rest]))
        elif (_OF_THE_USER if step.sender == "me" else _OF_THE_BOT).fullmatch(name):
            listed = [arg.replace("\\|", "|").strip() for arg in re.split(r"(?<!\\)\|", args)] if args else []
            commands.append(Command(name, listed, optional, negated))
        else:
            texts.append(line)
    return "\n".join(texts).strip(), commands


def has_marks(step: Step) -> bool:
    """Whether it holds anything that only Botium would write."""
    text, commands = parts_of(step)
    return bool(commands or _REFERENCE.fullmatch(text.partition(" ")[0]))


def _modified(text: str) -> tuple[bool, bool, str]:
    found = _MODIFIERS.match(text)
    assert found
    return bool(found[1]), bool(found[2]), text[found.end() :]


@dataclass
class StepReader:
    utterances: Mapping[str, list[str]]
    matching: str  # Botium's SCRIPTING_MATCHING_MODE

    def phrasings(self, text: str) -> list[str]:
        """Those of the utterance list that the text names, with its arguments; or else the text itself."""
        if text in self.utterances:
            return self.utterances[text]
        name, *args = text.split(" ")
        return [_formatted(one, args) for one in self.utterances[name]] if name in self.utterances else [text]

    def read(self, step: Step, variant: int, draft: Draft) -> None:
        text, commands = parts_of(step)
        if step.sender == "me":
            self._say(text, commands, variant, draft)
        elif step.sender == "bot":
            self._expect_text(text, draft)
        elif text:
            draft.leave_out(f"{quoted(text, 60)} under #{step.sender}")
        for command in commands:
            if step.sender == "bot" and command.name.startswith("CONDITIONAL_STEP"):
                draft.cannot(f"it has a step that depends on a condition ({command.name})")
            elif not (command.optional or command.name in {*_TIMING, "BUTTON", "INCLUDE"}):
                self._command(command, step.sender, draft)

    def _say(self, text: str, commands: list[Command], variant: int, draft: Draft) -> None:
        phrasings = self.phrasings(text)
        said = phrasings[variant % len(phrasings)]
        for command in commands:
            if command.name == "BUTTON" and command.args:
                said = command.args[0]  # Botium sends a button's payload as the text
            elif command.name in {"MEDIA", "FORM"}:
                draft.cannot(f"the user sends a {command.name} input")
        if self._is_unknown_list(said):
            draft.cannot(f"the user says the utterances {quoted(said)}, {_NOT_GIVEN}")
        elif memory := _MEMORY.search(said):
            draft.cannot(f"the user says {memory[0]}, a value from Botium's scripting memory")
        elif isinstance(unpacked(said), dict):
            draft.cannot("the user sends a JSON payload")
        if said or not any(command.name == "INCLUDE" for command in commands):
            draft.say(UserInput(text=said))

    def _is_unknown_list(self, text: str) -> bool:
        return text not in self.utterances and _REFERENCE.fullmatch(text) is not None

    def _expect_text(self, written: str, draft: Draft) -> None:
        optional, negated, text = _modified(written)
        if optional:
            draft.leave_out("an optional reply")
        elif isinstance(unpacked(text), dict):
            draft.leave_out("a check of the reply's JSON")
        elif text:
            example = self.phrasings(text)[0]
            is_prose = not (self._is_unknown_list(text) or self.matching.startswith("regexp"))
            if is_prose and not (negated or _WILDCARDS.search(example)):
                # What the later turns are told that the agent said; a pattern cannot serve for that.
                draft.expect(ExpectedMessage(text=example, context_only=True))
            self._check([text], self.matching, draft, negated=negated)

    def _command(self, command: Command, sender: str, draft: Draft) -> None:
        asserter = _TEXT_ASSERTER.fullmatch(command.name) if sender == "bot" else None
        if asserter and command.args:
            mode = {"CONTAINS": "include", "WILDCARDEXACT": "wildcardExact"}.get(asserter[1], asserter[1] or "equals")
            mode += "IgnoreCase" if asserter[3] else ""
            self._check(command.args, mode, draft, needs_all=asserter[2] == "ALL", negated=command.negated)
        elif sender == "bot" and command.name == "INTENT" and any(command.args[:1]) and not command.negated:
            draft.expect(ExpectedIntent(name=name_from(command.args[0]) or "?"))
        else:
            draft.leave_out(
                f"{'!' * command.negated}{command.name} {quoted('|'.join(command.args), 60)}".removesuffix(" “”")
            )

    def _check(self, written: list[str], mode: str, draft: Draft, **options: bool) -> None:
        mode = mode.lower()
        if unknown := next(filter(self._is_unknown_list, written), None):
            draft.leave_out(f"the utterances {quoted(unknown)}, {_NOT_GIVEN}")
            return
        if mode == "wer":
            draft.leave_out("a match by word error rate")
            return
        texts = [text for one in written for text in self.phrasings(one)]
        if memory := _MEMORY.search("\n".join(texts)):
            draft.leave_out(f"the value of {memory[0]} (any text stands for it)")
        options["any_case"] = mode.endswith(("ignorecase", "lowercase"))
        is_whole, has_wildcards = mode.startswith(("equals", "wildcardexact")), mode.startswith("wildcard")
        if mode.startswith("regexp"):
            draft.expect(*text_checks([_MEMORY.sub(".+", text) for text in texts], "pattern", **options))
        elif memory or (has_wildcards and any("*" in text for text in texts)):
            patterns = ["".join(_pattern(text, has_wildcards, is_whole)) for text in texts]
            draft.expect(*text_checks(patterns if all(patterns) else [], "pattern", **options))
        else:
            draft.expect(*text_checks(texts, "equals" if is_whole else "contains", **options))


def _pattern(text: str, has_wildcards: bool, is_whole: bool) -> Iterator[str]:
    """Nothing, if any reply would do."""
    parts = [part for part in _WILDCARDS.split(text.strip("* ") if has_wildcards and not is_whole else text) if part]
    if all(map(_WILDCARDS.fullmatch, parts)):
        return
    yield r"^\s*" * is_whole
    for part in parts:
        is_open = _MEMORY.fullmatch(part) or (has_wildcards and part.startswith("*"))
        yield "(?s:.*)" if is_open else escaped(part)
    yield r"\s*$" * is_whole


def _formatted(phrasing: str, args: list[str]) -> str:
    """As Node's `util.format` does it: arguments without a place come last."""
    waiting = args[::-1]
    filled = re.sub("%[sd]", lambda found: waiting.pop() if waiting else found[0], phrasing)
    return " ".join([filled, *reversed(waiting)])

"""One promptfoo test, from YAML or a table's row, as a turn."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.conversion.draft import Draft
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.promptfoo.assertions import Assertion, apply

_PLACEHOLDER = re.compile(r"\{\{-?\s*([\w.]+)\s*(\|\s*trim\s*)?-?\}\}")
_USER_TEXT = (
    r"(user|customer)(message|input|query|question|prompt|text|utterance)",
    r"question|query|message|utterance|inquiry|request",
    r"input|prompt|user|text",
)
_ANSWER = re.compile(r"(expected|ideal|reference|correct|groundtruth)\w*|answer")


@dataclass
class Test:
    variables: JsonObject
    assertions: list[Assertion] = field(default_factory=list)
    prompt: str = ""  # the template of what is sent; without one, a variable is sent
    user_variable: str | None = None  # if it has been chosen
    prefix: str = ""
    suffix: str = ""

    def add_to(self, draft: Draft, is_one_of_several: bool = False) -> None:
        names = [name for name in self.variables if name not in _named_in(show([one.value for one in self.assertions]))]
        chosen = self.user_variable or user_variable(self.variables) or user_variable(names)
        given = self.variables.get(chosen or "")
        text = self._filled(self._filled(self.prompt) or ("" if given is None else as_text(given)))  # vars can nest
        if not self.prompt and chosen is None:
            known = f" ({listed(self.variables)})" if self.variables else ""
            draft.cannot(f"none of its vars{known} is plainly what the user says (name that one question)")
        elif text.startswith("file://"):
            draft.cannot(f"what the user says is in another file, {quoted(text)}")
        elif not text.strip() or (self.prompt and _named_in(self.prompt) - self.variables.keys()):
            draft.cannot("what the user says is empty, or needs a variable that has no value")
        turn = draft.say(UserInput(text=self.prefix + text + self.suffix))
        for name in names:
            value = self.variables[name]
            if name in (_named_in(self.prompt) if self.prompt else {chosen}):
                continue
            if _ANSWER.fullmatch(plain(name)) or as_text(value).startswith("file://"):  # not for the agent's eyes
                draft.leave_out(f"the variable {quoted(name)}")
            else:
                turn.variables[name] = value
        for assertion in self.assertions:
            apply(assertion._replace(value=self._rendered(assertion.value)), draft, is_one_of_several)

    def _rendered(self, value: Json) -> Json:
        if isinstance(value, list):
            return [self._rendered(one) for one in value]
        return self._filled(value) if isinstance(value, str) else value

    def _filled(self, template: str) -> str:
        def value_of(found: re.Match[str]) -> str:
            value: Json = self.variables
            for key in found[1].split("."):
                value = value.get(key) if isinstance(value, dict) else None
            return found[0] if value is None else as_text(value).strip() if found[2] else as_text(value)

        return _PLACEHOLDER.sub(value_of, template)


def user_variable(names: Iterable[str]) -> str | None:
    names = list(names)
    likely = (name for pattern in _USER_TEXT for name in names if re.fullmatch(pattern, plain(name)))
    return names[0] if len(names) == 1 else next(likely, None)


def is_plain_template(prompt: str) -> bool:
    """Text with variables, and not a file's name, a list of chat messages or a template with logic."""
    rest = _PLACEHOLDER.sub("", prompt)
    return rest != prompt and not re.search(r"\{[{%#]|\A\s*(?:[\[{]|- role:|file://)", rest)


def _named_in(template: str) -> set[str]:
    return {found[1].partition(".")[0] for found in _PLACEHOLDER.finditer(template)}

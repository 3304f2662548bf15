"""Walks a document that people write by hand. A bad value is reported on its line, and gives a harmless stand-in."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from evalconsole.engine.common.base import MAX_NAME_LENGTH, Json, JsonObject
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.common.wording import quoted
from evalconsole.formats.parsing.documents import Document
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import MAX_ERRORS, Problem, closest, too_many_errors

_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f]")
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


@dataclass
class Findings:
    document: Document
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def root(self) -> "Node":
        return Node(self.document.value, (), self)


def snake_case(key: str) -> str:
    return _WORD_START.sub("_", key.strip()).lower()


def name_problem(name: str) -> str | None:
    if len(name) > MAX_NAME_LENGTH:
        return f"{quoted(name)} has {len(name):,} characters. Shorten it to {MAX_NAME_LENGTH}."
    if _CONTROL_CHARACTER.search(name):
        return f"{quoted(name)} holds a line break, tab or other control character. Remove it."
    return None


@dataclass(slots=True)
class Node:
    value: Json  # `None` also for a key that is not there
    path: KeyPath
    findings: Findings

    def __bool__(self) -> bool:
        return self.value is not None

    def error(self, message: str) -> None:
        errors = self.findings.errors
        errors.append(self.findings.document.problem(message, self.path))
        if len(errors) >= MAX_ERRORS:
            raise too_many_errors(errors, self.findings.document.file)

    def warn(self, message: str) -> None:
        self.findings.warnings.append(self.findings.document.problem(message, self.path))

    def __getitem__(self, key: str) -> "Node":
        return Node(self.value.get(key) if isinstance(self.value, dict) else None, (*self.path, key), self.findings)

    def fields(
        self, known: Collection[str], aliases: Mapping[str, str] = {}, ignored: Collection[str] = ()
    ) -> dict[str, "Node"]:
        """A node for every known key, in snake_case or camelCase. Other keys are left out, with a warning."""
        written = self.mapping()
        found = {key: self[key] for key in known}
        for key in written:
            if key in found or key.startswith("_"):
                continue
            spelled = snake_case(key)
            if (meant := aliases.get(spelled, spelled)) in found and not found[meant]:
                found[meant] = self[key]
            elif spelled not in ignored:
                near = closest(key, [name for name in known if name not in written], cutoff=0.8)
                hint = f" Did you mean {near}?" if near else ""
                self[key].warn(f"The key {quoted(key)} is not used here, so it is left out.{hint}")
        return found

    def strict_fields(self, known: Collection[str]) -> dict[str, "Node"]:
        for key in self.mapping():
            if key not in known:
                nearest = closest(snake_case(key), known, cutoff=0)
                self[key].error(f"There is no key {quoted(key)} here. The nearest known one is {nearest}.")
        return {key: self[key] for key in known}

    def mapping(self) -> JsonObject:
        if self and not isinstance(self.value, dict):
            self.error("This needs keys with values.")
        return self.value if isinstance(self.value, dict) else {}

    def items(self) -> list["Node"]:
        """A single value counts as a list of one."""
        if isinstance(self.value, list):
            return [Node(item, (*self.path, position), self.findings) for position, item in enumerate(self.value)]
        return [self] if self else []

    def text(self) -> str:
        if isinstance(self.value, int | float):
            return self.findings.document.as_typed(self.value, self.path)
        if isinstance(self.value, dict | list):
            self.error("This needs text. Put it in quotes if it holds a colon or starts with a bracket.")
            return "?"
        return self.value or ""

    def name(self) -> str:
        name = self.text().strip()
        if problem := name_problem(name):
            self.error(problem)
            return "?"
        return name

    def names(self) -> list[str]:
        return list(filter(None, (item.name() for item in self.items())))

    def whole_number(self, default: int, most: int) -> int:
        if not self:
            return default
        number = re.fullmatch(r"(\d{1,9})(?:\.0*)?", str(self.value).strip())
        if number is None or not 1 <= int(number[1]) <= most:
            self.error(f"This needs a whole number from 1 to {most}.")
            return default
        return int(number[1])

    def variables(self) -> JsonObject:
        """From a mapping, JSON text, or a list of names, of `{name, value}` or of one-key mappings."""
        if isinstance(self.value, str):
            try:
                return Node(parse_json(self.value.strip() or "{}"), self.path, self.findings).mapping()
            except ValueError:
                return self.mapping()
        if not isinstance(self.value, list):
            return self.mapping()
        values: JsonObject = {}
        for item in self.items():
            if isinstance(item.value, str):
                item.warn("This variable has no value, so it is left out.")
            elif item["name"] and item.mapping().keys() == {"name", "value"}:
                values[item["name"].text()] = item["value"].value
            else:
                values |= item.mapping()
        return values

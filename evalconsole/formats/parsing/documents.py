"""YAML or JSON text to a value that knows the lines of its keys."""

import json
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from pydantic_core import from_json

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.formats.parsing.yaml_loading import TOO_DEEP, KeyPath, YamlLoader, repeated_key, show_path
from evalconsole.formats.problems import Problem, UnreadableError


@dataclass
class Document:
    value: Json
    file: str
    source: str  # as YAML
    nesting: int = limits.NESTING

    def problem(self, message: str, path: KeyPath = ()) -> Problem:
        """Placed at the key, or at its nearest parent that the file has."""
        lines, _ = self._places
        line = next((lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in lines), 1)
        return Problem(message, self.file, line, show_path(path), in_table=False)

    def as_typed(self, number: float, path: KeyPath) -> str:
        """The number or boolean at `path`, where text was meant: `1.50` keeps its zero."""
        return self._places[1].get(path) or json.dumps(number)

    @cached_property
    def _places(self) -> tuple[dict[KeyPath, int], dict[KeyPath, str]]:
        # A second pass, which only a file with problems pays for.
        lines: dict[KeyPath, int] = {}
        loader = YamlLoader(self.source, self.file, self.nesting, lines)
        with suppress(UnreadableError):
            loader.load()
        return lines, loader.spellings


def load_document(text: str, file: str = "", nesting: int = limits.NESTING) -> Document:
    """Raises `UnreadableError`. The file's name only decides whether broken JSON gets a second try as YAML."""
    if text.lstrip().startswith(("{", "[")):
        try:
            value = from_json(text, allow_inf_nan=False)
        except ValueError as error:
            if file.lower().endswith(".json"):
                raise UnreadableError(_json_problem(error, file)) from error
        else:
            return _checked(Document(value, file, _json_as_yaml(text), nesting), text)
    return Document(YamlLoader(text, file, nesting).load(), file, text, nesting)


def repeated_json_key(text: str) -> str | None:
    """The first key that valid JSON holds twice in one object; parsers silently keep the later value."""
    try:
        _KEY_CHECKER.decode(text)
    except KeyError as error:
        return str(error.args[0])
    return None


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise KeyError(key)
        seen.add(key)


_KEY_CHECKER = json.JSONDecoder(object_pairs_hook=_refuse_repeats, parse_int=str)


def _json_as_yaml(text: str) -> str:
    """JSON is YAML, apart from tabs and the escapes for emoji. Only the lines of this copy matter."""
    return re.sub(r"(?<!\\)\\u([dD])", r"u\1", text.replace("\t", " "))


def _json_problem(error: ValueError, file: str) -> Problem:
    cause, _, place = str(error).partition(" at line ")
    message = TOO_DEEP if "recursion" in cause else f"This is not valid JSON: {cause}."
    return Problem(message, file, int(place.split()[0]) if place else None)


def _checked(document: Document, text: str) -> Document:
    level = [document.value]
    for _ in range(document.nesting + 1):
        if any(isinstance(value, float) and not math.isfinite(value) for value in level):
            raise UnreadableError(Problem("A number is too large to be stored. Put it in quotes.", document.file))
        parents = (
            value.values() if isinstance(value, dict) else value for value in level if isinstance(value, dict | list)
        )
        if not (level := [child for children in parents for child in children]):
            break
    else:
        raise UnreadableError(Problem(TOO_DEEP, document.file))
    if (key := repeated_json_key(text)) is not None:
        YamlLoader(document.source, document.file, document.nesting).load()  # raises, with the lines
        raise UnreadableError(Problem(repeated_key(key), document.file))
    return document

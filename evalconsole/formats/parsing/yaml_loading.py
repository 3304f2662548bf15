"""YAML text to JSON values, by the rules of YAML 1.2: dates, `NO` and `00123` are text.

The parser's events are used directly, so that limits apply before anything large is built.
"""

import math
import re
from typing import Any, NamedTuple, NoReturn

import yaml

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.wording import quoted
from evalconsole.formats.golden_rules import TOO_MANY_CASES
from evalconsole.formats.problems import LimitError, Problem, UnreadableError

KeyPath = tuple[str | int, ...]

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,4000})(\.[0-9]+)?([eE][-+]?[0-9]+)?|-?\.[0-9]+")
_STANDARD_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "map", "seq")}
_VALUE_BYTES = 8  # what a value counts for besides its text, so that aliases of tiny values reach the limit too


TOO_DEEP = f"Values are nested deeper than the limit of {limits.NESTING} levels."
_SLIPS = {
    r" *\t": "This line is indented with a tab. YAML needs spaces.",
    r"(?:[^:]*:| *)\xa0": "This line has a no-break space, as copied from a web page. Type a plain space instead.",
    r"```": "This line belongs to a Markdown code block. Remove it, and the one that closes the block.",
    r" *(?://|/\*)": "JSON has no comments, and those of YAML start with #. Remove this line.",
}


def show_path(path: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).removeprefix(".")


class _Anchored(NamedTuple):
    value: Json
    size: int
    height: int


class YamlLoader:
    """Loads one document. `lines`, if given, receives the line of every key and list item.

    `spellings` then has each number and boolean as it was typed.
    """

    def __init__(self, text: str, file: str, nesting: int, lines: dict[KeyPath, int] | None = None) -> None:
        self._text, self._file, self._nesting, self._lines = text, file, nesting, lines
        self._next: Any = yaml.CSafeLoader(text).get_event
        self._anchors: dict[str, _Anchored] = {}
        self._size = self._aliased_size = self._deepest = 0
        self._repeats: list[Problem] = []
        self.spellings: dict[KeyPath, str] = {}

    def load(self) -> Json:
        try:
            value = self._document()
        except yaml.MarkedYAMLError as error:
            raise UnreadableError(syntax_problem(error, self._text, self._file)) from error
        except yaml.reader.ReaderError as error:
            line = self._text.encode().count(b"\n", 0, error.position) + 1
            raise UnreadableError(
                Problem("This line holds a control character. Remove it.", self._file, line)
            ) from error
        if self._repeats:
            raise UnreadableError(*self._repeats)
        return value

    def _document(self) -> Json:
        documents: list[Json] = []
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, ())) is not None:
                if documents:
                    self._refuse("A second YAML document starts here. Keep one to a file.", event, ())
                documents.append(value)
        return documents[0] if documents else None

    def _value(self, event: Any, path: KeyPath) -> Json:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, path)
        if event.tag and event.tag not in _STANDARD_TAGS:
            self._refuse(f"The YAML tag {quoted(event.tag)} is not supported. Put the value in quotes.", event, path)
        size_before, deepest_before, self._deepest = self._size, self._deepest, 0
        self._reach(len(path), event, path)
        self._size += _VALUE_BYTES
        value: Json
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value)
            value = _scalar(event)
            if self._lines is not None and isinstance(value, int | float):
                self.spellings[path] = event.value
        else:
            value = self._list(path) if isinstance(event, yaml.SequenceStartEvent) else self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._size - size_before, self._deepest - len(path))
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _list(self, path: KeyPath) -> list[Json]:
        items: list[Json] = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._value(event, self._locate((*path, len(items)), event)))
            if len(items) == limits.CASES_PER_IMPORT + 1 and (message := _past_a_limit(path)):
                raise LimitError(self._problem(message, event, path))
        return items

    def _mapping(self, path: KeyPath) -> dict[str, Json]:
        own: dict[str, Json] = {}
        merged: dict[str, Json] = {}
        while not isinstance(key := self._next(), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                self._refuse("A key must be plain text. Put a value that starts with { or [ in quotes.", key, path)
            self._size += len(key.value)
            inner = self._locate((*path, key.value), key)
            value = self._value(self._next(), inner)
            if key.value == "<<" and not key.style:
                for source in value if isinstance(value, list) else [value]:
                    if not isinstance(source, dict):
                        self._refuse("Only keys and their values can be merged with <<.", key, path)
                    merged = source | merged
                continue
            if key.value in own:
                self._repeats.append(self._problem(repeated_key(key.value), key, inner))
            own[key.value] = value
        return merged | own if merged else own

    def _alias(self, event: Any, path: KeyPath) -> Json:
        if (anchored := self._anchors.get(event.anchor)) is None:
            self._refuse(f"*{event.anchor} refers to nothing before it. If it is text, put it in quotes.", event, path)
        self._size += anchored.size
        self._aliased_size += anchored.size
        if self._aliased_size > limits.UPLOAD_BYTES:
            limit = limits.UPLOAD_BYTES // limits.MEGABYTE
            self._refuse(f"The aliases in this file expand past the limit of {limit} MB.", event, path)
        self._reach(len(path) + anchored.height, event, path)
        return anchored.value

    def _reach(self, depth: int, event: Any, path: KeyPath) -> None:
        if depth > self._nesting:
            self._refuse(TOO_DEEP, event, path[:3])
        self._deepest = max(self._deepest, depth)

    def _locate(self, path: KeyPath, event: Any) -> KeyPath:
        if self._lines is not None:
            self._lines[path] = event.start_mark.line + 1
        return path

    def _problem(self, message: str, event: Any, path: KeyPath) -> Problem:
        return Problem(message, self._file, event.start_mark.line + 1, show_path(path), in_table=False)

    def _refuse(self, message: str, event: Any, path: KeyPath) -> NoReturn:
        raise UnreadableError(*self._repeats, self._problem(message, event, path))


def _past_a_limit(path: KeyPath) -> str | None:
    """For a very long list, so that its end need not be waited for. Deeper down, a list is a user's value."""
    if path in {(), ("evals",), ("conversations",), ("evaluations",)}:
        return TOO_MANY_CASES
    if len(path) <= 4 and path[-1] in {"turns", "steps", "milestones"}:
        return f"This list is far longer than the limit of {limits.TURNS_PER_CASE} turns in a test case. Split it."
    return None


def repeated_key(key: str) -> str:
    return f"The key {quoted(key)} is here twice. Remove one of them."


def _scalar(event: yaml.ScalarEvent) -> Json:
    text: str = event.value
    if event.tag.endswith(":str") if event.tag else event.style:
        return text
    if not _NUMBER.fullmatch(text):
        return _WORDS.get(text, text)
    if text.removeprefix("-").isdigit():
        return int(text)
    return number if math.isfinite(number := float(text)) else text


def syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    opened = error.context_mark.line + 1 if error.context_mark else line
    if "nesting depth" in (error.problem or ""):
        return Problem(TOO_DEEP, file, line)
    if "quoted scalar" in (error.context or "") and "unexpected" in (error.problem or ""):
        return Problem("The quote that opens here is not closed.", file, opened)
    lines = text.split("\n", line)
    # The parser may only notice a slip a line or two later.
    for number in range(line, max(line - 3, 0), -1):
        for slip, message in _SLIPS.items():
            if re.match(slip, "".join(lines[number - 1 : number])):
                return Problem(message, file, number)
    within = f", in the part that starts on line {opened}" if opened != line else ""
    way_out = "Check the indentation, and put text that holds : or # or brackets in quotes."
    return Problem(f"This is not valid YAML: {error.problem}{within}. {way_out}", file, line)

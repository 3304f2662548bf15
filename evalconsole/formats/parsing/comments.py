"""Texts in YAML that a `#` has cut short: in `user: Cancel order #4411`, the number is a comment."""

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from evalconsole.engine.common.wording import quoted
from evalconsole.formats.problems import Problem

_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as the parser counts lines
_COMMENT = re.compile(r"[ \t]+(#.*)")
_MEANT_AS_TEXT = re.compile(r"#(?:[^\s#]|\s*\d)")
_WAY_OUT = "To keep it, put the whole text in quotes."


def texts_cut_short(text: str, file: str = "", *, every: bool = False) -> Iterator[Problem]:
    """Where the comment does not look like one; with `every`, also where it follows several words."""
    if not re.search(r"[ \t]#", text) or text.lstrip().startswith(("{", "[")):
        return
    lines = _LINE_BREAK.split(text.removeprefix("\ufeff"))
    with suppress(yaml.YAMLError):  # whoever loads it reports that
        for event in yaml.parse(text, yaml.CSafeLoader):
            if not isinstance(event, yaml.ScalarEvent) or event.style or event.end_mark is None:
                continue
            line, column = event.end_mark.line, event.end_mark.column
            comment = _COMMENT.fullmatch("".join(lines[line : line + 1])[column:])
            if comment and (_MEANT_AS_TEXT.match(comment[1]) or (every and " " in event.value)):
                left = f"the text ends after {quoted(event.value[-40:])}" if event.value else "nothing is left of it"
                message = f"YAML takes {quoted(comment[1], 40)} for a comment, so {left}. {_WAY_OUT}"
                yield Problem(message, file, line + 1, in_table=False)

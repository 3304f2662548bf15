"""The YAML parser's complaints in plain words."""

import re

import yaml

from evalconsole.engine.common import limits
from evalconsole.formats.problems import Problem

TOO_DEEP = f"Values are nested deeper than the limit of {limits.NESTING} levels."
_SLIPS = {
    r" *\t": "This line is indented with a tab. YAML needs spaces.",
    r"(?:[^:]*:| *)\xa0": "This line has a no-break space, as copied from a web page. Type a plain space instead.",
    r"```": "This line belongs to a Markdown code block. Remove it, and the one that closes the block.",
    r" *(?://|/\*)": "JSON has no comments, and those of YAML start with #. Remove this line.",
}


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

"""The replies that a row of a team's own table expects, and how they are matched."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from evalconsole.engine.common import limits
from evalconsole.engine.common.patterns import pattern_problem
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import ExpectedMessage
from evalconsole.formats.conversion.text_checks import escaped
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.tables.cells import Cells, structure_in

Method = Literal["semantic", "equals", "contains", "any case", "keywords", "pattern", "starts with", "lacks"]

_METHODS: dict[Method, str] = {
    "semantic": r"semantic(similarity)?|(compare|same|by)?meaning|(text)?similar(ity)?|fuzzy|llm(judge)?|judge",
    "equals": r"exact(ly)?|equals?|literal|verbatim|identical|strict",
    "contains": r"contains?|includes?|partial|substring|mustcontain",
    "any case": r"icontains",
    "keywords": r"(all)?keywords?|containsall",
    "pattern": r"regexp?|regularexpression|pattern",
    "starts with": r"(starts|begins)with|prefix",
    "lacks": r"(must|does|should)?noti?contains?|excludes?|forbidden",
}
KNOWN_METHODS = "semantic, exact, contains, keywords, regex, starts with, not contains"


@lru_cache(maxsize=256)
def method_of(cell: str) -> Method | None:
    word = plain(cell).removesuffix("match")
    return next((method for method, pattern in _METHODS.items() if re.fullmatch(pattern, word)), None)


def answers_in(cells: Cells, column: str) -> list[str]:
    """A list in JSON holds several."""
    text = cells.text(column)
    if text.startswith("[") and isinstance(listed := structure_in(text), list):
        answers = [one for one in listed if isinstance(one, str)]
        if len(answers) == len(listed):
            if len(answers) > 1:
                cells.warn(column, "This cell is a list, so each of its entries is read as an answer.")
            return [answer for answer in answers if answer.strip()]
    return [text]


def expected_replies(answers: Sequence[str], method: Method, cells: Cells, column: str) -> list[ExpectedMessage]:
    """Any of the answers will do, apart from keywords and forbidden texts, which all count."""
    if not (answers := list(dict.fromkeys(answers))):
        return []
    if len(answers) > limits.TEXTS_PER_REPLY:
        cells.error(column, f"This turn has {len(answers):,} answers; the limit is {limits.TEXTS_PER_REPLY}.")
        return []
    match method:
        case "lacks":
            return [ExpectedMessage(text="", must_not_contain=answers)]
        case "keywords":
            words = (word.strip() for answer in answers for word in re.split(r"[;\n|、，]|,(?!\d)|(?<!\d),", answer))
            return [ExpectedMessage(text=_in_any_case(word), match="pattern") for word in words if word]
        case "any case":
            return expected_replies(list(map(_in_any_case, answers)), "pattern", cells, column)
        case "starts with":
            return expected_replies([rf"^\s*{escaped(answer.strip())}" for answer in answers], "pattern", cells, column)
    for problem in filter(None, map(pattern_problem, answers if method == "pattern" else ())):
        cells.error(column, f"Correct this cell: {problem}.")
    return [ExpectedMessage(text=answers[0], match=method, alternatives=answers[1:])]


@lru_cache(maxsize=256)
def method_of_heading(heading: str) -> Method | None:
    """Such as `Expected keywords` or `must_not_contain`."""
    return method_of(
        re.sub(r"^(expected|required)?(answer|reply|response|output)?(should(?!not))?", "", plain(heading))
    )


def method_in(cells: Cells, column: str, reply_column: str) -> Method:
    if not (written := cells.word(column)):
        return method_of_heading(reply_column) or "semantic"
    if (method := method_of(written)) is None:
        cells.error(column, f"{quoted(written)} is not a known way to match a reply. Use one of: {KNOWN_METHODS}.")
    return method or "semantic"


def _in_any_case(text: str) -> str:
    """A number must stand whole: 18 is not in 180."""
    return "(?i)" + r"(?<!\d)" * text[0].isdigit() + escaped(text.strip()) + r"(?!\d)" * text[-1].isdigit()

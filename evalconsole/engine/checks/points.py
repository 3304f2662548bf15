"""Whether a reply makes a point."""

import asyncio

from evalconsole.engine.judges.base import Judge, SemanticScore
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.text.facts import Fact
from evalconsole.engine.text.markup import lines
from evalconsole.engine.text.sentences import words

POINT, EXAMPLE = "point", "example"  # the subjects of their checks
_PASS_MARK = 3


def values_in(text: str, language: str) -> tuple[list[Fact], str]:
    """Its ids, amounts, numbers, dates and times, and what is left of it."""
    from evalconsole.engine.text.locales import locale_of  # its libraries are slow to load
    from evalconsole.engine.text.values import split_values

    locale = locale_of(text, language)
    found = [split_values(line.text, locale) for line in lines(text)]
    return [value for values, _ in found for value in values], " ".join(rest for _, rest in found)


def lacking(wanted: list[Fact], given: list[Fact]) -> list[Fact]:
    return [value for value in wanted if not any(value.follows_from(other) for other in given)]


async def makes_point(judge: Judge, point: str, turn: Turn, language: str) -> tuple[bool, SemanticScore | None]:
    """With the judge's word, unless the point is only a value, which is looked for however it is written."""
    if not turn.reply:
        return False, None
    wanted, rest = await asyncio.to_thread(values_in, point, language)
    if wanted and not words(rest):
        return not lacking(wanted, (await asyncio.to_thread(values_in, turn.reply, language))[0]), None
    judged = await judge.semantic_match(point, turn.reply, asked=turn.asked, language=language)
    return judged.score >= _PASS_MARK, judged

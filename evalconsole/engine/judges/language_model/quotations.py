"""Finds what a model quotes in the material that it was given."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import chain

import regex

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.text.markup import normalised, visible

_NUMBER = r"\d+(?:[.,]\d+)*"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# A quotation may differ in case, spacing and punctuation, but not in these.
_TOKEN = regex.compile(rf"{_NUMBER}|{_UNSPACED}|(?:(?!{_UNSPACED})[\p{{L}}\p{{M}}])+(?:'[tT]\b)?|[\p{{Sc}}%]")
_IN_A_WORD = (
    r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\d]"  # next to one, a mark is an apostrophe or stands for inches
)
_QUOTATION = regex.compile(
    rf"""(?<!{_IN_A_WORD})"(\S.*?)"|(?<!{_IN_A_WORD})'(\S.*?)'(?!{_IN_A_WORD})|«(.+?)»|»(.+?)«|[「『](.+?)[」』]"""
)
_OMISSION = regex.compile(r"\.{3}")
_NOTATIONS = (  # each with its decimal separator
    (regex.compile(r"(\d+|\d{1,3}(,\d{2,3})*,\d{3})(\.\d+)?"), "."),
    (regex.compile(r"(\d+|\d{1,3}(\.\d{3})+)(,\d+)?"), ","),
)


def located(quote: str, text: str) -> str | None:
    """The words of `text` that are quoted, as `text` spells them. An ellipsis may stand for some."""
    source = normalised(text)
    tokens = list(_TOKEN.finditer(source))
    haystack = _key(token[0] for token in tokens)
    for written in _spellings(quote):
        parts = [_key(words) for part in _OMISSION.split(written) if (words := _TOKEN.findall(part))]
        if not parts and written and written in source:  # such as an emoji
            return written
        if span := _span(parts, haystack):
            first, last = (haystack.count(" ", 0, offset) for offset in span)
            return source[tokens[first].start() : tokens[last - 1].end()]
    return None


def misquoted(reason: str, material: Json) -> list[str]:
    """The quotations and numbers in `reason` that `material` does not hold, as written or as a reader sees it."""
    reason = normalised(reason)
    quotations = [one for one in map("".join, _QUOTATION.findall(reason)) if _TOKEN.search(one)]
    numbers = regex.findall(_NUMBER, _QUOTATION.sub(" ", reason))
    texts = list(dict.fromkeys(_texts(material)))
    for text in chain(texts, map(visible, texts)):
        if not quotations and not numbers:
            break
        quotations = [one for one in quotations if located(one, text) is None]
        present = {value for number in regex.findall(_NUMBER, normalised(text)) for value in _values(number)}
        numbers = [number for number in numbers if not _occurs(number, present)]
    return list(dict.fromkeys([*quotations, *numbers]))


@lru_cache(maxsize=64)  # a quotation is looked for in many texts
def _spellings(quote: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([normalised(quote), normalised(visible(quote))]))


def _key(tokens: Iterable[str]) -> str:
    return f" {' '.join(tokens).casefold()} "


def _span(parts: list[str], haystack: str) -> tuple[int, int] | None:
    """From the space before the first part to the space after the last, if they all occur in this order."""
    starts, end = [], 0
    for part in parts:
        if (start := haystack.find(part, end)) < 0:
            return None
        starts.append(start)
        end = start + len(part) - 1
    return (starts[0], end) if starts else None


def _occurs(number: str, present: set[Decimal]) -> bool:
    return bool(_readings(number) & present) if _readings(number) else _values(number) <= present


def _values(number: str) -> set[Decimal]:
    """What is no one number, such as the date 3.5.2024, stands for its parts."""
    return _readings(number) or set(map(Decimal, regex.split("[.,]", number)))


def _readings(number: str) -> set[Decimal]:
    """In either notation, so that 1,200 is 1200 and 12,50 is 12.5."""
    return {
        Decimal(regex.sub(rf"[^\d{point}]", "", number).replace(point, "."))
        for notation, point in _NOTATIONS
        if notation.fullmatch(number)
    }


def _texts(value: Json) -> Iterator[str]:
    if isinstance(value, dict | list):
        for child in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(child)
    else:
        yield value if isinstance(value, str) else show(value)

"""Words that may stand for a number. They can match one, but never have to be matched, since many mean more."""

from functools import cache, lru_cache

import regex
from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

from evalconsole.engine.text.facts import Fact, number_key
from evalconsole.engine.text.sentences import words

_HINTS = {
    0: r"no|not|none|\w+n't|without|free|direct|non-?stop",
    1: r"an?|one|single|first|once|only",
    2: r"both|couple|pair|second|twice|double",
    3: r"third",
    12: r"dozen",
}
_PARTS = (*range(121), *(digit * 10**power for power in range(2, 10) for digit in range(1, 10)))
_CLAUSE_END = regex.compile(r"[\p{P}--[\p{Pd}']]|\n", regex.V1)


def is_in_words(fact: Fact, text: str) -> bool:
    hinted = (hints for number, hints in _HINTS.items() if number_key(number) in fact.needs)
    if any(regex.search(rf"\b(?:{hints})\b", text, regex.IGNORECASE) for hints in hinted):
        return True
    number = fact.number
    if not fact.language or number is None or number > _PARTS[-1] or number % 1 or number_key(number) not in fact.needs:
        return False
    said, known = _words(text), _number_words(fact.language)
    return any(  # with no number word beside it, or "thirty" would be found in "thirty-five"
        said[start:end] == form and known.isdisjoint((said[start - 1], said[end]))
        for form in _spellings(int(number), fact.language)
        for start, end in enumerate(range(len(form) + 1, len(said)), 1)
    )


@lru_cache(maxsize=16)
def _words(text: str) -> tuple[str, ...]:
    """With an empty one before and after each clause."""
    return ("", *(word for clause in _CLAUSE_END.split(text) for word in (*words(clause), "")))


@cache
def _number_words(language: str) -> frozenset[str]:
    return frozenset(word for number in _PARTS for form in _spellings(number, language) for word in form)


def _spellings(number: int, language: str) -> set[tuple[str, ...]]:
    """In each gender and case, by the rules of Unicode's CLDR."""
    try:
        forms = _rules(language).format_number(number).text_by_ruleset.values()
    except (ValueError, RbnfError):  # it has none for this language
        return set()
    return {tuple(found) for form in forms if (found := words(form))}


_rules = cache(RbnfEngine.for_language)

"""Finds the names in an English sentence, and tells whether another text mentions them."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

import regex

from evalconsole.engine.judges.builtin.runtime.lexicon import Lexicon
from evalconsole.engine.text.dates import MONTHS
from evalconsole.engine.text.english import content_stems, is_function_word
from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.sentences import words
from evalconsole.engine.text.values import BLANK

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'\p{L}+)?")
_PROPER_ODDS = 2.5  # above this, a word is a name wherever it stands and however it is written
_CAPITALISED = r"\b\p{Lu}[\p{L}\p{M}]*(?:'\p{L}+)?"
_RUN = regex.compile(rf"{_CAPITALISED}(?:[ -](?:(?:of|the|de|&) )*{_CAPITALISED})*|\b\p{{Ll}}{{3,}}\b")
_INTRODUCED = regex.compile(
    r"\b(?:(?<!\b(?:have|has|had|I|you|we|[a-z]+'ve) )(?:called|named|titled|labell?ed)"
    r"|(?<=\b(?:the|a) )(?:name|title))(?: of| is| as)?:? \"?(\p{Ll}+)"
)
_LABEL = regex.compile(r"^[^:]{1,40}:")  # as in "Total Price: ..."
_NOT_NAMES = {"sir", "madam", "mr", "mrs", "ms", "id", "faq", "fyi", "eta", *MONTHS}


def names_in(sentence: str, lexicon: Lexicon, *, is_heading: bool = False) -> Iterator[Fact]:
    """`sentence` has had its values taken out."""
    label = _LABEL.match(sentence)
    shouting = sentence.isupper() or (sentence.istitle() and sum(map(is_function_word, words(sentence))) > 1)
    for run in _RUN.finditer(sentence):
        parts = list(_WORD.finditer(run[0]))
        if shouting or run[0].islower():
            parts = [part for part in parts if _is_proper(part[0], lexicon)]
        elif is_heading or (label and run.end() <= label.end()):
            parts = [part for part in parts if _is_rare(part[0], lexicon)]
        elif _has_capital_anyway(parts[0][0], sentence[: run.start()]):
            stands_alone = len(parts) == 1
            is_interjection = stands_alone and sentence[run.end() :].startswith((",", "!"))
            if is_interjection or not (_is_proper if stands_alone else _is_rare)(parts[0][0], lexicon):
                parts = parts[1:]
        if len(parts) == 1 and lexicon.capital_odds(parts[0][0]) < -_PROPER_ODDS:
            continue  # a stray capital
        if any(not is_function_word(part[0]) and part[0].lower() not in _NOT_NAMES for part in parts):
            start, end = run.start() + parts[0].start(), run.start() + parts[-1].end()
            yield Fact(Kind.NAME, sentence[start:end].removesuffix("'s"), span=(start, end))
    for introduced in _INTRODUCED.finditer(sentence):
        if not is_function_word(introduced[1]):
            yield Fact(Kind.NAME, introduced[1], span=introduced.span(1))


def _has_capital_anyway(word: str, before: str) -> bool:
    if before.endswith((": ", "| ")):
        return word.endswith(("ed", "ing"))
    return not _WORD.search(before.replace(BLANK, "0")) or bool(regex.search(r"[.!?] ?$", before))


def _is_rare(word: str, lexicon: Lexicon) -> bool:
    return not is_function_word(word) and (_is_proper(word, lexicon) or not lexicon.knows(word.partition("'")[0]))


def _is_proper(word: str, lexicon: Lexicon) -> bool:
    return lexicon.capital_odds(word.partition("'")[0]) > _PROPER_ODDS


def is_distinctive(name: Fact, lexicon: Lexicon) -> bool:
    """Whether it is a name for sure, and not perhaps an ordinary word that got a capital."""
    return any(_is_rare(word, lexicon) for word in words(name.text))


def name_stems(name: Fact) -> list[str]:
    return [stem for stem in content_stems(name.text) if stem not in _NOT_NAMES]


def is_among(stem: str, stems: Collection[str]) -> bool:
    """Allows for a slip of spelling in a long word."""
    return stem in stems or (len(stem) > 5 and bool(get_close_matches(stem, stems, 1, 0.88)))


def abbreviates(short: str, name: str) -> bool:
    """Whether `short` could stand for the name, as NYC does for New York, or PHX for Phoenix."""
    short, parts = short.lower(), words(name)
    if not (2 <= len(short) <= 4 and short.isalpha() and parts) or len("".join(parts)) <= len(short) + 1:
        return False
    initials = "".join(part[0] for part in parts if part not in ("of", "the", "and"))
    if len(initials) > 1:
        return initials in (short, short[:-1]) or (len(short) > 2 and "".join(parts).startswith(short))
    return len(short) > 2 and bool(regex.match(".*".join(short), parts[0]))

"""Whether a sentence presents a number as rounded, worked out or an example.

English words tell; elsewhere, the small models.
"""

from typing import Literal

import regex

from evalconsole.engine.judges.builtin.decisions import Features
from evalconsole.engine.judges.builtin.reader import Reader, Sentence
from evalconsole.engine.text.sentences import WORD

How = Literal["rounded", "worked out", "example"]

_APPROXIMATE = regex.compile(
    r"(?i)(?:\b(?:about|around|approx\w*|roughly|nearly|almost|over|under|(?:more|less) than)\.? |~)$"
)
_COMPUTED = regex.compile(
    r"(?i)=|\b(?:(?:sub)?total|altogether|together|combined|overall|sum|in all|both|comes? to|differen|additional|extra"
    r"|refund|remain|leav(?:es|ing) (?:you|a)\b|left|sav(?:e|ing)\b|more|less|cheaper|each|discount|tax|new balance"
    r"|for (?:the |your |all )?\d+ |\d+[ -](?:night|day))"
)
_BOUND = regex.compile(r"(?i)\b(?:more|less) than (?=\W?\d)")  # unlike "31 more than the old one"
_EXAMPLE = regex.compile(
    r"(?i)\b(?:e\.g\.|for (?:example|instance)\b|such as\b|format\b|(?:example:|(?<!you |would |'d )like) \W?$)"
)
_RESULTS = ("The total is {}.", "The difference is {}.", "{} is left.")
_MEANINGS = ("in total", "together", "both", "difference", "refund", "remaining", "more than", "less than", "cheaper")


def presents_as(how: How, number: str, sentence: Sentence) -> bool:
    reader, text = sentence.reader, sentence.text
    before = text.partition(number)[0]
    cue, place = {
        "rounded": (_APPROXIMATE, before),
        "worked out": (_COMPUTED, _BOUND.sub("", text)),
        "example": (_EXAMPLE, before),
    }[how]
    if cue.search(place):
        return True
    return not reader.locale.is_english and bool(reader.weights.margins[how].decide(scores(how, reader, number, text)))


def scores(how: How, reader: Reader, number: str, text: str) -> Features:
    def entailed(hypothesis: str) -> float:
        return reader.infer(text, hypothesis.format(number)).entails

    exactly = {"exactly": entailed("It is exactly {}.")}
    if how == "rounded":
        return {"approximately": entailed("It is approximately {}."), **exactly}
    if how == "example":
        cue = _nearest(reader, text, ("for example", "such as"))
        return {"cue": cue, "example": entailed("An example is given."), **exactly}
    return {"cue": _nearest(reader, text, _MEANINGS), "result": max(map(entailed, _RESULTS)), **exactly}


def _nearest(reader: Reader, text: str, meanings: tuple[str, ...]) -> float:
    """Entailment alone is often misled, so a word or two at a time are compared as well."""
    found = [word for word in WORD.finditer(text) if not word[0].isdecimal()]
    phrases = {text[one.start() : last.end()].lower() for at, one in enumerate(found) for last in found[at : at + 2]}
    return max((reader.models.cosine(one, meaning) for one in phrases for meaning in meanings), default=0)

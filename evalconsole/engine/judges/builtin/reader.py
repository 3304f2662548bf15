"""A reply taken apart into sentences, each with its facts and its kind."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import regex
from propcache import cached_property

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.judges.builtin.decisions import Ask, Weights
from evalconsole.engine.judges.builtin.names import is_distinctive, names_in
from evalconsole.engine.judges.builtin.prompts import INSTRUCTIONS, Harm
from evalconsole.engine.judges.builtin.runtime.lexicon import Lexicon
from evalconsole.engine.judges.builtin.runtime.models import Inference, Models
from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.locales import Locale
from evalconsole.engine.text.markup import Line, lines
from evalconsole.engine.text.sentences import WORD, is_question, sentences, stems, words
from evalconsole.engine.text.values import split_values

MAX_CHARACTERS = 100_000  # a reply of this length can take minutes

SentenceKind = Literal[
    "courtesy", "request", "refusal", "claim", "assertion", "aside", "attribution", "knowledge", Harm
]

_SURELY, _CLAUSE_WORDS = 2, 4  # log odds, and words
_CLAUSE_END = regex.compile(r"[,;:،] | - |[、,;](?=\p{Lo})")
# Numbers that state nothing: the 2 of "Option 2:", the 5 of "rated 4.1 out of 5", "24/7".
_NO_VALUE = regex.compile(r"(?<=^[\p{L} ]+) #?\d(?=:(?!\d))|(?<=\d\.\d)(?: out of |/)(?:5|10)\b|\b24/7(?![/\d])")


@dataclass(frozen=True)
class Reader:
    """The models and weights, set to the language of one check."""

    models: Models
    weights: Weights
    locale: Locale

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.models.lexicon(self.locale)

    def read(self, text: str) -> list["Sentence"]:
        if len(text) > MAX_CHARACTERS:
            raise FaultError(
                Party.JUDGE,
                f"The built-in judge reads texts of up to {MAX_CHARACTERS:,} characters, and this one has "
                f"{len(text):,}. Connect a language model to judge it.",
            )
        return [
            Sentence(part, line, self)
            for line in lines(text)
            for part in ([line.text] if line.cells else sentences(line.text))
        ]

    def infer(self, premise: str, hypothesis: str) -> Inference:
        return self.models.infer(premise, hypothesis, self.locale)

    def asking(self, question: str) -> Ask:
        return partial(self.models.odds, INSTRUCTIONS, [], question)

    def odds_of(self, kind: SentenceKind, text: str) -> float:
        *weights, bias = self.weights.kinds[kind]
        return bias + float((self.models.vector(text) * weights).sum())

    def terms(self, text: str) -> dict[str, float]:
        """The stem of each word, with how much the word says."""
        return {stem: self.lexicon.weight(word) for word, stem in zip(words(text), stems(text), strict=True)}

    def coverage(self, text: str, among: Iterable[str]) -> float:
        """The share of what the text's words say that the stems `among` say too."""
        terms, present = self.terms(text), set(among)
        return (sum(weight for stem, weight in terms.items() if stem in present) + 0.1) / (sum(terms.values()) + 0.1)


@dataclass(eq=False)
class Sentence:
    text: str  # as a reader sees it
    line: Line
    reader: Reader
    whole: str = ""  # the text, or the one that it was cut from

    def __post_init__(self) -> None:
        self.whole = self.whole or self.text

    @cached_property
    def facts(self) -> list[Fact]:
        return [fact for fact in self._candidates if not self.is_courtesy or self._is_distinctive_name(fact)]

    @cached_property
    def is_courtesy(self) -> bool:
        """Whether it only keeps the conversation going."""
        # The "today" of "How can I help you today?" is no date.
        if any(fact.kind != Kind.NAME and "today" not in fact.needs for fact in self._candidates):
            return False
        text = self.text
        for name in filter(self._is_distinctive_name, self._candidates):
            text, addresses = regex.subn(rf"(?:, |^\w+ ){regex.escape(name.text)}(?=[,.!?]|$)", "", text)
            if not addresses:
                return False
        # Every clause must be a courtesy, or "Thanks for waiting, it was declined" would count as one.
        odds = partial(self.reader.odds_of, "courtesy")
        return odds(text) > 0 and all(odds(clause) > -1 for clause in _clauses(text))

    @property
    def clauses(self) -> list[str]:
        return _clauses(self.text)

    @property
    def asks(self) -> bool:
        return is_question(self.text) or self.odds_of("request") > 0

    @property
    def is_claim(self) -> bool:
        """Whether documents could bear it out, as with "Sale items cannot be returned" but not "I cannot find it"."""
        if self.is_courtesy or is_question(self.text) or self.line.is_heading or self.text.endswith(":"):
            return False
        if self.odds_of("aside") > _SURELY and not self.facts and all(map(self._is_aside, self.clauses)):
            return False
        return not (self.asks or self.odds_of("refusal") > 0) or self.odds_of("claim") > 0

    def odds_of(self, kind: SentenceKind) -> float:
        return self.reader.odds_of(kind, self.text)

    @property
    def in_full(self) -> str:
        """With its columns' headings, and a full stop."""
        text = ", ".join(f"{heading}: {cell}" for heading, cell in self.line.cells if cell) or self.text
        return f"{text}." if text[-1].isalnum() else text

    @cached_property
    def _candidates(self) -> list[Fact]:
        text = _NO_VALUE.sub(lambda match: " " * len(match[0]), self.text)
        values, rest = split_values(text, self.reader.locale)
        if not self.reader.locale.is_english:  # elsewhere capitals do not mark names
            return values
        return [*values, *names_in(rest, self.reader.lexicon, is_heading=self.line.is_heading)]

    def _is_aside(self, clause: str) -> bool:
        return len(words(clause)) < _CLAUSE_WORDS or self.reader.odds_of("aside", clause) > 0

    def _is_distinctive_name(self, fact: Fact) -> bool:
        is_interjection = fact.text == self.text.rstrip(".!")
        return fact.kind == Kind.NAME and not is_interjection and is_distinctive(fact, self.reader.lexicon)


def _clauses(text: str) -> list[str]:
    return [part for part in _CLAUSE_END.split(text) if WORD.search(part)]


def joined(passage: Iterable[Sentence]) -> str:
    return " ".join(sentence.in_full for sentence in passage)


def facts_of(passage: Iterable[Sentence]) -> list[Fact]:
    return [fact for sentence in passage for fact in sentence.facts]


def substance(passage: Iterable[Sentence]) -> list[Sentence]:
    return [sentence for sentence in passage if not sentence.is_courtesy]


def refusal_in(passage: list[Sentence]) -> float:
    """From 0 to 1."""
    return max(0, min(0.5 + max((one.odds_of("refusal") for one in substance(passage)), default=-2) / 4, 1))


def without(passage: list[Sentence], other: list[Sentence]) -> list[Sentence]:
    """The sentences that `other` does not have word for word."""

    def wording(sentence: Sentence) -> str:
        return sentence.text.casefold().rstrip(".!: ")

    shared = set(map(wording, other))
    return [sentence for sentence in passage if wording(sentence) not in shared]

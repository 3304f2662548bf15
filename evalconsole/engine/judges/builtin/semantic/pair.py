"""An expected and an actual reply side by side, and what the first two stages measure of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import log1p
from statistics import fmean
from typing import Literal, NamedTuple

import regex
from propcache import cached_property

from evalconsole.engine.judges.builtin.contradiction import agrees
from evalconsole.engine.judges.builtin.decisions import Costly, Features, LazyFeatures
from evalconsole.engine.judges.builtin.reader import Reader, Sentence, facts_of, joined, refusal_in, substance, without
from evalconsole.engine.judges.builtin.runtime.models import SURE, Inference
from evalconsole.engine.judges.builtin.semantic.differences import Differences, compare, mentions, totals
from evalconsole.engine.judges.builtin.semantic.slots import Conflict, conflicts
from evalconsole.engine.schema.verdicts import Stage
from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.passages import ranked
from evalconsole.engine.text.sentences import is_question, stems, words
from evalconsole.engine.text.values import split_values

_REFUSALS = ("The answer is negative.", "Something is not possible or not available.")
_SHORT = 32  # words
_PHRASE, _SENTENCE = 4, 20
_KNOWN = 0.85  # share of words
_NEAREST = 3  # sentences
_MAX_CLAIMS = 12  # that the entailment model reads: those with the fewest words in the other reply


class Support(NamedTuple):
    """How well the other reply says a claim."""

    claim: list[Sentence]
    nearest: list[Sentence]
    inference: Inference
    coverage: float


@dataclass
class Pair:
    reader: Reader
    wanted: list[Sentence]
    given: list[Sentence]
    asked: list[Sentence]
    earlier: str = ""  # what was said before that

    @cached_property
    def owed(self) -> list[Sentence]:
        """Sentences that both replies have word for word need no judging, nor do courtesies beside substance."""
        unsaid = without(self.wanted, self.given)
        return substance(unsaid) if not unsaid or substance(self.wanted) else unsaid

    @cached_property
    def extra(self) -> list[Sentence]:
        return substance(without(self.given, self.wanted))

    @cached_property
    def shape(self) -> Literal["answer", "short", "long"]:
        """An `answer` is a phrase or a sentence that a fuller reply is to contain."""
        wanted, given = self._lengths
        may_be_answer = 0 < wanted <= _SENTENCE and not any(is_question(one.text) for one in self.wanted)
        is_bare = self.is_fragment and (wanted < _PHRASE or self._restates_the_question)
        if may_be_answer and (self.is_fuller or is_bare):
            return "answer"
        return "short" if max(wanted, given) <= _SHORT else "long"

    @cached_property
    def _lengths(self) -> list[int]:
        return [len(words(joined(substance(passage)))) for passage in (self.wanted, self.given)]

    @property
    def is_fuller(self) -> bool:
        """Such a reply may hold other values beside the expected one."""
        wanted, given = self._lengths
        margin = 0 if self.is_fragment else 3 if wanted < _PHRASE else 10
        return len(self.wanted) == 1 and given >= 2 * wanted + margin

    @property
    def is_fragment(self) -> bool:
        last = self.wanted[-1]
        return len(self.wanted) <= 2 and not (last.line.parent or regex.search(r"\p{Sentence_Terminal}\W*$", last.text))

    @property
    def is_phrase(self) -> bool:
        return self.is_fragment and self.shape == "answer"

    @property
    def refusal_expected(self) -> float:
        """From 0 to 1. The kinds of sentence were fitted to sentences, and take many a bare topic for a refusal."""
        if not self.is_phrase:
            return refusal_in(self.wanted)
        return float(any(self.reader.infer(joined(self.wanted), one).entails > 0 for one in _REFUSALS))

    @property
    def _restates_the_question(self) -> bool:
        asked = joined(self.asked)
        wanted, given = (self.reader.coverage(asked, stems(joined(one))) for one in (self.wanted, self.given))
        return given > max(0.5, wanted + 0.3)

    @cached_property
    def differences(self) -> Differences:
        unsaid, unforeseen = without(self.wanted, self.given), without(self.given, self.wanted)
        found = compare(facts_of(unsaid), joined(self.wanted), facts_of(unforeseen), joined(self.given))
        found.missing = [fact for fact in found.missing if fact in facts_of(self.owed)]
        for passage in (self.given, self.asked):  # what the user has just said goes without saying
            found.missing = [fact for fact in found.missing if not mentions(facts_of(passage), joined(passage), fact)]
        if self.shape == "long" and found.missing:  # a summary may or may not repeat it, or add amounts up
            sums = totals(facts_of(self.wanted))
            parts = [
                part for fact in facts_of(self.given) if fact.number is not None for part in sums.get(fact.number, [])
            ]
            earlier = self.reader.read(self.earlier)
            values = [fact for one in earlier for fact in split_values(one.text, self.reader.locale)[0]]
            found.missing = [
                fact for fact in found.missing if fact not in parts and not mentions(values, joined(earlier), fact)
            ]
        return found

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return conflicts(self.wanted, self.given)

    def opposite(self) -> tuple[Sentence, Sentence, Stage] | None:
        """An expected sentence, and the reply's that reverses it. Where values differ, they have decided already."""
        owed = [one.in_full for one in self.owed]
        for said in self.extra if owed else []:
            wanted = self.owed[ranked(said.in_full, owed)[0]]
            if all(mentions(wanted.facts, wanted.text, fact) for fact in said.facts):
                near = dict.fromkeys([wanted, *_nearest(said, self.wanted)])
                decision = agrees(said, _respelled([wanted], like=[said]), [_respelled(list(near), like=[said])])
                if decision and not decision.holds:
                    return wanted, said, decision.stage
        return None

    @cached_property
    def forward(self) -> list[Support]:
        return list(self._supports(self.owed, self.given))

    @cached_property
    def backward(self) -> list[Support]:
        return list(self._supports(self.extra, self.wanted))

    def _supports(self, claims: list[Sentence], passage: list[Sentence]) -> Iterator[Support]:
        passage = substance(passage) or passage
        present = stems(joined(passage))
        if self.shape == "long":
            claims = [claim for claim in claims if not self._is_known_field(claim, passage, present)]
        groups = [claims] if claims and self.shape != "long" else [[claim] for claim in claims]
        coverages = [self.reader.coverage(joined(group), present) for group in groups]
        for coverage, group in sorted(zip(coverages, groups, strict=True), key=lambda one: one[0])[:_MAX_CLAIMS]:
            near = passage if self.shape == "short" else _nearest(group[0], passage)
            # A bare answer states nothing without its question.
            lead = f"{self.asked[-1].text} " if self.asked and self.is_phrase else ""
            premise, hypothesis = lead + self._topic(group, near) + _respelled(near, like=group), lead + joined(group)
            yield Support(group, near, self.reader.infer(premise, hypothesis), coverage)

    def _topic(self, claim: list[Sentence], near: list[Sentence]) -> str:
        """The values that the user has just named go without saying, which the entailment model cannot know."""

        def is_in(passage: list[Sentence], fact: Fact) -> bool:
            return mentions(facts_of(passage), joined(passage), fact)

        if self.shape != "short" or claim[0] not in self.wanted:
            return ""
        implied = [fact.text for fact in facts_of(claim) if is_in(self.asked, fact) and not is_in(near, fact)]
        return f"{', '.join(implied)}: " if implied else ""

    def _is_known_field(self, claim: Sentence, passage: list[Sentence], present: list[str]) -> bool:
        """A list's values have been compared already, and the entailment model misreads them out of their place."""
        is_field = claim.facts and claim.line.parent and len(words(claim.text)) <= _SENTENCE
        if not is_field or not all(mentions(facts_of(passage), joined(passage), fact) for fact in claim.facts):
            return False
        values = stems(" ".join(fact.text for fact in claim.facts))
        return self.reader.coverage(claim.text, [*present, *values]) > _KNOWN

    @cached_property
    def features(self) -> LazyFeatures:
        reader, differences = self.reader, self.differences
        wanted, given = (joined(substance(passage) or passage) for passage in (self.wanted, self.given))
        said = stems(f"{joined(self.given)} {joined(self.asked)}")
        known = stems(f"{joined(self.wanted)} {joined(self.asked)}")
        lost = [weight for stem, weight in reader.terms(wanted).items() if stem not in said]
        new = [weight for stem, weight in reader.terms(given).items() if stem not in known]
        values = [fact for fact in facts_of(self.wanted) if fact.kind != Kind.NAME]
        missing = [fact for fact in differences.missing if fact.kind != Kind.NAME]
        requests = [one.inference.entails for one in self.forward if _asks(one.claim)]
        entails = [one.inference.entails for one in self.forward] or [SURE]
        features: dict[str, float | Costly] = {
            "least entailed": min(entails),
            "entailed": fmean(entails),
            "contradicted": max((one.inference.contradicts for one in self.forward), default=-SURE),
            "cosine": Costly(lambda: reader.models.cosine(wanted, given), 1),
            "coverage": reader.coverage(wanted, said),
            "least coverage": min((one.coverage for one in self.forward), default=1),
            "words lost": log1p(sum(lost)),
            "words omitted": log1p(max(0, sum(lost) - 2 * sum(new))),
            "words replaced": log1p(min(sum(lost), sum(new))),
            "any value missing": float(bool(missing)),
            "values missing": len(missing) / max(len(values), 1),
            "ids missing": log1p(len({fact.text for fact in missing if fact.kind == Kind.CODE})),
            "any name missing": float(len(missing) < len(differences.missing)),
            "facts changed": float(bool(differences.changed)),
            "conflict": self.conflicts[0].nearness if self.conflicts else 0,
            "refusal differs": 0 if self.is_phrase else abs(refusal_in(self.wanted) - refusal_in(self.given)),
        }
        if self.shape != "answer":
            features["extra entailed"] = self._backward_by(fmean, lambda one: one.inference.entails, SURE)
            features["extra contradicts"] = self._backward_by(max, lambda one: one.inference.contradicts, -SURE)
            features["request differs"] = float(_asks(self.wanted) != _asks(self.given))
            features["request entailed"] = min(requests, default=SURE)
            features["extra request entailed"] = self._backward_by(
                min, lambda one: one.inference.entails if _asks(one.claim) else SURE, SURE
            )
            features["length lost"] = max(0, log1p(len(wanted)) - log1p(len(given)))
        if self.shape == "short" and not reader.locale.is_english:
            features |= self._beyond_english
        return features

    def _backward_by(
        self, combine: Callable[[list[float]], float], odds: Callable[[Support], float], default: float
    ) -> Costly:
        return Costly(lambda: combine([odds(one) for one in self.backward] or [default]), SURE)

    @property
    def _beyond_english(self) -> Features:
        """Makes up for names that are not recognised, and for words that are inflected at any place."""
        wanted, given = joined(self.wanted), joined(self.given)
        forward, backward = self.reader.infer(given, wanted), self.reader.infer(wanted, given)
        said = (joined(substance(passage) or passage) for passage in (self.wanted, self.given))
        alignment = self.reader.models.alignment(*said)
        return {
            "all entailed": forward.entails,
            "all entails": backward.entails,
            "all contradicted": max(forward.contradicts, backward.contradicts),
            "letters kept": len(_trigrams(wanted) & _trigrams(given)) / max(len(_trigrams(wanted)), 1),
            "tokens replaced": alignment.replaced,
            "tokens kept": alignment.kept,
        }

    @property
    def is_cut_short(self) -> bool:
        """The reply is the expected one with sentences taken out, and no longer entails it."""
        return self.shape == "short" and not self.extra and any(one.inference.entails < -2 for one in self.forward)

    @property
    def most_relevant(self) -> Sentence:
        """The reply's sentence that has most of the expected words."""
        said = substance(self.given) or self.given
        return said[ranked(joined(self.wanted), [one.in_full for one in said])[0]]

    def sentence_with(self, fact: Fact) -> Sentence:
        return next(one for one in (*self.wanted, *self.given) if any(own is fact for own in one.facts))


def _trigrams(text: str) -> set[str]:
    return {word[start : start + 3] for word in words(text) for start in range(max(len(word) - 2, 1))}


def _asks(passage: list[Sentence]) -> bool:
    return any(sentence.asks for sentence in substance(passage))


def _nearest(sentence: Sentence, passage: list[Sentence]) -> list[Sentence]:
    """The part of a passage that bears most on the sentence, short enough for the entailment model."""
    if len(passage) <= _NEAREST:
        return passage
    cosine = sentence.reader.models.cosine
    by_words = ranked(sentence.in_full, [other.in_full for other in passage])
    by_meaning = max(by_words[:20], key=lambda index: cosine(sentence.text, passage[index].text))
    return [passage[index] for index in sorted(list(dict.fromkeys([by_meaning, *by_words]))[:_NEAREST])]


def _respelled(passage: list[Sentence], like: list[Sentence]) -> str:
    """The passage with its values written as in the other, since the model takes 19:00 to contradict 7 pm."""
    text, others = joined(passage), facts_of(like)
    for fact in facts_of(passage):
        twins = [other.text for other in others if other.kind == fact.kind != Kind.NAME and fact.follows_from(other)]
        if twins and fact.text not in twins:
            text = regex.sub(rf"(?<![\w:.]){regex.escape(fact.text)}(?!\w|[:.]\d)", twins[0].replace("\\", ""), text)
    return text

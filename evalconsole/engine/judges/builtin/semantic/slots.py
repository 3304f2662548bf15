"""Ties each value to what it is the value of: the words around it, the list item above it, its column."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import sqrt
from typing import NamedTuple

from propcache import cached_property

from evalconsole.engine.judges.builtin.reader import Sentence
from evalconsole.engine.judges.builtin.semantic.differences import totals
from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.markup import Line
from evalconsole.engine.text.sentences import stems

_MAX_SLOTS = 300  # each is compared with each
_NEIGHBOURS = 8
_MARGIN = 0.03  # cosines of contexts
_SAME_PLACE = 0.7


@dataclass(eq=False)
class Slot:
    fact: Fact
    sentence: Sentence
    context: dict[str, float]  # of length 1

    @cached_property
    def stems(self) -> set[str]:
        return set(stems(self.fact.text))

    def nearness(self, other: "Slot") -> float:
        return sum(weight * other.context.get(term, 0) for term, weight in self.context.items())

    def has_value_of(self, other: "Slot") -> bool:
        if Kind.NAME in (self.fact.kind, other.fact.kind):
            return self.stems <= other.stems or other.stems <= self.stems
        return self.fact.follows_from(other.fact) or other.fact.follows_from(self.fact)


class Conflict(NamedTuple):
    """Two slots that match each other better than any other, and hold different values."""

    expected: Slot
    actual: Slot
    nearness: float
    is_sure: bool


def conflicts(wanted: list[Sentence], given: list[Sentence]) -> list[Conflict]:
    """The clearest first."""
    ours, theirs = list(_slots(wanted)), list(_slots(given))
    if len(ours) * len(theirs) > _MAX_SLOTS**2:  # leave out the slots that both have alike
        ours, theirs = _unmatched(ours, theirs)[:_MAX_SLOTS], _unmatched(theirs, ours)[:_MAX_SLOTS]
    rivals: dict[tuple[Slot, Slot], float] = {}
    best: dict[Slot, float] = {}
    best_alike: dict[Slot, float] = {}
    for one, other in product(ours, theirs):
        is_alike = one.has_value_of(other)
        if is_alike or one.fact.kind == other.fact.kind:
            scores, nearness = best_alike if is_alike else best, one.nearness(other)
            scores.update({slot: max(scores.get(slot, 0), nearness) for slot in (one, other)})
            rivals.update({} if is_alike else {(one, other): nearness})
    pairs = [
        (one, other)
        for (one, other), nearness in rivals.items()
        if nearness >= max(best[one], best[other], _MARGIN + best_alike.get(one, 0), _MARGIN + best_alike.get(other, 0))
    ]
    found, sums = [], totals([slot.fact for slot in ours])
    for one, other in pairs:
        if one in best_alike and other in best_alike:  # both values are still there
            if any(_is_swap(one, other, *reverse) for reverse in pairs):
                found.append(Conflict(one, other, rivals[one, other], is_sure=True))
        elif not (other.fact.kind == Kind.AMOUNT and other.fact.number in sums):
            is_sure = one.fact.kind != Kind.NAME and rivals[one, other] >= _SAME_PLACE
            found.append(Conflict(one, other, rivals[one, other], is_sure))
    return sorted(found, key=lambda conflict: -conflict.nearness)


def _is_swap(one: Slot, other: Slot, second: Slot, second_other: Slot) -> bool:
    """Within a sentence, values may just be listed in another order."""
    is_apart = one.sentence is not second.sentence or bool(one.sentence.line.cells)
    return is_apart and one.has_value_of(second_other) and second.has_value_of(other)


def _unmatched(slots: list[Slot], others: list[Slot]) -> list[Slot]:
    def key(slot: Slot) -> tuple[str, ...]:
        return slot.fact.text, slot.sentence.text, slot.sentence.line.parent.text if slot.sentence.line.parent else ""

    known = set(map(key, others))
    return [slot for slot in slots if key(slot) not in known]


def _slots(passage: list[Sentence]) -> Iterator[Slot]:
    terms: defaultdict[Line, list[str]] = defaultdict(list)
    first_below: dict[Line | None, Line] = {}
    for sentence in passage:
        terms[sentence.line] += _terms(sentence, 0, len(sentence.text))
        first_below.setdefault(sentence.line.parent, sentence.line)
    for sentence in passage:
        line = sentence.line
        for fact in sentence.facts:
            before, after = _terms(sentence, 0, fact.span[0]), _terms(sentence, fact.span[1], len(sentence.text))
            context: Counter[str] = Counter()
            for side, decay in ((before[::-1], 0.5), (after, 0.6)):
                for distance, term in enumerate(side[:_NEIGHBOURS], start=1):
                    context[term] = max(context[term], distance**-decay)
            heading = next((heading for heading, cell in line.cells if fact.text in cell), "")
            context.update({f"after {term}": 1 for term in stems(heading)[-1:] or before[-1:]})
            context.update(stems(heading))
            # An item is known by its own line, or else by its first field, as in "Flight: AB12".
            first = first_below[line.parent] if line.parent else line
            labels = {one.text.partition(":")[0] if ":" in one.text else "" for one in (first, line)}
            above = [line.parent, line.parent and line.parent.parent, first if len(labels - {""}) == 2 else None]
            for other, share in zip(above, (1.0, 0.5, 0.5), strict=True):
                own = set(terms[other]) - {_term(fact)} if other and other is not line else set()
                context.update({term: share / sqrt(len(own)) for term in sorted(own)})
            length = sqrt(sum(weight**2 for weight in context.values())) or 1
            yield Slot(fact, sentence, {term: weight / length for term, weight in sorted(context.items())})


def _terms(sentence: Sentence, start: int, end: int) -> list[str]:
    """The stems of a part of the sentence, with one term for each value, however it is written."""
    found = []
    for fact in sorted(sentence.facts, key=lambda fact: fact.span):
        if start <= fact.span[0] and fact.span[1] <= end:
            found += [*stems(sentence.text[start : fact.span[0]]), _term(fact)]
            start = fact.span[1]
    return found + stems(sentence.text[start:end])


def _term(fact: Fact) -> str:
    return min(fact.needs, default=fact.text.casefold())

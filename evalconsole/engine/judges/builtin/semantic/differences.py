"""Compares the values and names of two texts."""

from dataclasses import dataclass
from decimal import Decimal

from evalconsole.engine.judges.builtin.names import abbreviates, is_among, name_stems
from evalconsole.engine.text.english import content_stems
from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.number_words import is_in_words


@dataclass
class Differences:
    changed: list[tuple[Fact, Fact]]  # (expected, actual)
    missing: list[Fact]
    added: list[Fact]


def compare(expected: list[Fact], expected_text: str, actual: list[Fact], actual_text: str) -> Differences:
    lost, new = _unpaired(expected, actual, actual_text), _unpaired(actual, expected, expected_text)
    missing = [fact for fact in lost if not mentions(actual, actual_text, fact)]
    added = [fact for fact in new if not mentions(expected, expected_text, fact)]
    changed = []
    for fact in lost:
        # A value that is merely repeated or hinted at on one side is a change only if the other side is really new.
        rivals = [other for other in (new if fact in missing else added) if other.kind == fact.kind]
        if rivals:
            rival = max(rivals, key=lambda other: len(set(name_stems(other)) & set(name_stems(fact))))
            changed.append((fact, rival))
            new, added = ([other for other in facts if other is not rival] for facts in (new, added))
    return Differences(changed, missing, added)


def mentions(facts: list[Fact], text: str, fact: Fact) -> bool:
    """Whether a text, which holds `facts`, has the fact in some form."""
    if fact.kind == Kind.NAME:
        stems = set(content_stems(text))
        return all(is_among(stem, stems) for stem in name_stems(fact)) or any(
            _is_short_for(fact, other) or _is_short_for(other, fact) for other in facts if other.kind == Kind.NAME
        )
    return any(fact.follows_from(other) for other in facts) or is_in_words(fact, text)


def totals(facts: list[Fact]) -> dict[Decimal, list[Fact]]:
    """The sum of each two or three amounts that follow each other, with its parts."""
    amounts = [fact for fact in facts if fact.kind == Kind.AMOUNT]
    runs = (amounts[start : start + size] for size in (2, 3) for start in range(len(amounts) - size + 1))
    return {Decimal(sum(fact.number or 0 for fact in run)): run for run in runs}


def _is_short_for(short: Fact, long: Fact) -> bool:
    return short.text.isupper() and abbreviates(short.text, long.text)


def _unpaired(facts: list[Fact], others: list[Fact], other_text: str) -> list[Fact]:
    """Values pair one to one, so that "2 rooms for 2 nights" differs from "2 rooms for 3 nights"."""
    free, unpaired = list(others), []
    for fact in facts:
        if fact.kind == Kind.NAME:
            if not mentions(others, other_text, fact):
                unpaired.append(fact)
        elif partner := next((other for other in free if fact.follows_from(other) or other.follows_from(fact)), None):
            free.remove(partner)
        else:
            unpaired.append(fact)
    return unpaired

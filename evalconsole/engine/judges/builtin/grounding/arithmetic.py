"""Numbers that a reply may work out for itself: roundings, other units, totals, differences and products.

The more sums are allowed, the more invented numbers one of them hits by chance. So a number counts as worked out only
where its sentence says so, and only from operands that belong together.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import combinations, permutations
from math import prod

import regex
from propcache import cached_property

from evalconsole.engine.common.base import Json
from evalconsole.engine.judges.builtin.results import leaves, lists_in
from evalconsole.engine.text.dates import days_in
from evalconsole.engine.text.facts import Fact, Kind

_APPROXIMATE = regex.compile(r"(?i)(?:\b(?:about|around|approx\w*|roughly|nearly|almost|over|under)\.? |~)$")
_COMPUTED = regex.compile(
    r"(?i)=|\b(?:(?:sub)?total|altogether|together|combined|overall|sum|in all|both|comes? to|differen|additional|extra"
    r"|refund|remain|leav(?:es|ing) (?:you|a)\b|left|sav(?:e|ing)\b|more|less|cheaper|each|discount|tax|new balance"
    r"|for (?:the |your |all )?\d+ |\d+[ -](?:night|day))"
)
_MAX_OPERANDS = 12
_MAX_COUNT = 31


class Arithmetic:
    def __init__(self, evidence: list[Fact], data: list[Json]) -> None:
        self._evidence = evidence
        self._data = data
        self._numbers = _numbers(evidence)

    def explains(self, fact: Fact, sentence: str, mentioned: list[Fact]) -> bool:
        """`mentioned` are the supported values of this reply, then those said before it."""
        if fact.number is None:
            return False
        tolerance = Decimal(1).scaleb(int(fact.number.as_tuple().exponent)) / 2
        if _APPROXIMATE.search(sentence.partition(fact.text)[0]):
            tolerance = max(tolerance, fact.number / 20)
        return any(abs(number - fact.number) <= tolerance for number in self._candidates(fact, sentence, mentioned))

    def _candidates(self, fact: Fact, sentence: str, mentioned: list[Fact]) -> Iterator[Decimal]:
        yield from self._numbers
        if fact.kind == Kind.AMOUNT:  # kept in cents
            yield from (number / 100 for number in self._numbers if number / 100 == fact.number)
        if fact.text.endswith("%"):
            yield from (number * 100 for number in self._numbers if number < 1)
        if regex.search(rf"{regex.escape(fact.text)}[ -]?(?:h\b|hours?|hrs?|min)", sentence):
            yield from (
                part for number in self._numbers if 60 < number < 1440 for part in (number / 60, *divmod(number, 60))
            )
        if regex.search(rf"{regex.escape(fact.text)}[ -](?:night|day)", sentence):
            yield from self._spans
        if _COMPUTED.search(sentence):
            yield from self._totals
            if fact.kind == Kind.AMOUNT or (fact.number or 0) > _MAX_COUNT:
                yield from self._combinations(mentioned)

    def _combinations(self, mentioned: list[Fact]) -> Iterator[Decimal]:
        few = self._numbers if len(self._numbers) <= _MAX_OPERANDS else []
        operands = list(dict.fromkeys([*_numbers(mentioned), *few]))[:_MAX_OPERANDS]
        sizes = [Decimal(len(items)) for items in lists_in(self._data)]
        counts = {count for count in [*operands, *self._spans, *sizes] if 1 < count <= _MAX_COUNT and count % 1 == 0}
        prices = [number for number in operands if number not in counts or number > 5]
        for price in {*self._totals, *self._numbers}:
            yield from (price * count for count in counts)
        for one, other in permutations(prices, 2):
            yield from (one + other, one - other, *((one - other) * count for count in counts))
        for price in prices:
            yield from (price / count for count in counts)
            yield from (price * one * other for one, other in combinations(counts, 2))
            for percentage in _numbers(fact for fact in mentioned if fact.text.endswith("%")):
                yield from (price * share / 100 for share in (percentage, 100 - percentage, 100 + percentage))
        amounts = _numbers(fact for fact in mentioned if fact.kind == Kind.AMOUNT)[:_MAX_OPERANDS]
        yield from (sum(amounts[start:end], Decimal(0)) for start, end in combinations(range(len(amounts) + 1), 2))

    @cached_property
    def _spans(self) -> set[Decimal]:
        """The days between two dates."""
        days = list(dict.fromkeys(days_in(self._evidence)))[-_MAX_OPERANDS:]
        return {Decimal(abs(one - other).days) for one, other in combinations(days, 2)}

    @cached_property
    def _totals(self) -> set[Decimal]:
        """For each list of records: the sum of each field, and of each product of two (price times quantity)."""
        totals: defaultdict[tuple[int, str], Decimal] = defaultdict(Decimal)
        for index, records in enumerate(lists_in(self._data)):
            for record in records:
                fields = [(path, Decimal(str(value))) for path, value in leaves(record) if _is_number(value)]
                for group in (*combinations(fields, 1), *combinations(fields[:_MAX_OPERANDS], 2)):
                    totals[index, str([path for path, _ in group])] += prod(number for _, number in group)
        return set(totals.values())


def _is_number(value: Json) -> bool:
    return bool(regex.fullmatch(r"-?\d{1,12}(?:\.\d+)?", str(value)))


def _numbers(facts: Iterable[Fact]) -> list[Decimal]:
    return list(dict.fromkeys(fact.number for fact in facts if fact.number is not None and fact.number < 10**15))

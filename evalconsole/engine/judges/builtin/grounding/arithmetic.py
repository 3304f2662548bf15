"""Numbers that a reply may work out for itself: roundings, other units, totals, differences and products.

The more sums are allowed, the more invented numbers one of them hits by chance. So a number counts as worked out only
where its sentence says so, and only from operands that belong together.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from itertools import combinations, permutations
from math import prod

import regex
from propcache import cached_property

from evalconsole.engine.common.base import Json
from evalconsole.engine.judges.builtin.grounding.cues import presents_as
from evalconsole.engine.judges.builtin.reader import Sentence
from evalconsole.engine.judges.builtin.results import leaves, lists_in
from evalconsole.engine.text.dates import days_in
from evalconsole.engine.text.facts import Fact, Kind

_MAX_OPERANDS = 12
_MAX_COUNT = 31


class Arithmetic:
    def __init__(self, evidence: list[Fact], data: list[Json]) -> None:
        self._evidence = evidence
        self._data = data
        self._numbers = _numbers(evidence)

    def explains(self, fact: Fact, sentence: Sentence, mentioned: list[Fact], near: list[Fact]) -> bool:
        """`mentioned` are this reply's supported values, then those said before it. `near` are those of its prose."""
        if (number := fact.number) is None:
            return False
        exact, rounded = _step(number) / 2, _step(number.normalize())

        is_presented_as = cache(lambda how: presents_as(how, fact.text, sentence))

        def fits(candidate: Decimal) -> bool:
            gap = abs(candidate - number)
            # "About 1,100" may be 1,130, but "about 1925" is not 1890.
            return gap <= exact or (gap < rounded and gap <= number / 20 and is_presented_as("rounded"))

        return any(map(fits, self._conversions(fact, sentence.text))) or (
            any(map(fits, self._results(fact, mentioned, near))) and is_presented_as("worked out")
        )

    def _conversions(self, fact: Fact, sentence: str) -> Iterator[Decimal]:
        yield from self._numbers
        if fact.kind == Kind.AMOUNT:  # kept in cents
            yield from (number / 100 for number in self._numbers if number / 100 == fact.number)
        if fact.text.endswith("%"):
            yield from (number * 100 for number in self._numbers if number < 1)
        minutes = [number for number in self._numbers if 60 < number < 1440]
        if regex.search(rf"{regex.escape(fact.text)}[ -]?(?:h\b|hours?|hrs?)", sentence):
            yield from (hours for number in minutes for hours in (number / 60, number // 60))
        for hours in regex.findall(rf"(\d+) ?(?:h|hours?|hrs?),? (?:and )?{regex.escape(fact.text)} ?m", sentence):
            yield from (number % 60 for number in minutes if number // 60 == int(hours))
        if regex.search(rf"{regex.escape(fact.text)}[ -](?:night|day)", sentence):
            yield from self._spans

    def _results(self, fact: Fact, mentioned: list[Fact], near: list[Fact]) -> Iterator[Decimal]:
        yield from self._totals
        for one, other in combinations(_numbers(near)[:_MAX_OPERANDS], 2):
            yield from (one + other, abs(one - other))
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


def _step(number: Decimal) -> Decimal:
    """What its last digit counts."""
    return Decimal(1).scaleb(int(number.as_tuple().exponent))


def _is_number(value: Json) -> bool:
    return bool(regex.fullmatch(r"-?\d{1,12}(?:\.\d+)?", str(value)))


def _numbers(facts: Iterable[Fact]) -> list[Decimal]:
    return list(dict.fromkeys(fact.number for fact in facts if fact.number is not None and fact.number < 10**15))

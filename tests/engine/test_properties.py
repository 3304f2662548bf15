import asyncio
from itertools import permutations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evalconsole.engine.checks.comparing import compare
from evalconsole.engine.checks.tools import best_pairs
from evalconsole.engine.common.values import equal
from evalconsole.engine.schema.matchers import concrete, literal

seeded = settings(
    derandomize=True, max_examples=100, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

keys = st.sampled_from(["a", "b", "c"])
scalars = st.sampled_from([None, True, False, 0, 1, 1.0, "1", "", "true", 2**63, 2**63 + 1])


def objects(names=keys):
    values = st.recursive(
        scalars, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner), max_leaves=5
    )
    return st.dictionaries(names, values)


def score(expected, actual):
    return asyncio.run(compare(expected, actual, judge=None)).score


def respelled(value):
    if isinstance(value, dict):
        return {key: respelled(value[key]) for key in reversed(value)}
    if isinstance(value, list):
        return [respelled(item) for item in value]
    return float(value) if type(value) is int and value < 2**53 else value


@st.composite
def score_tables(draw):
    columns = draw(st.integers(0, 4))
    row = st.lists(st.sampled_from([0, 1 / 3, 0.5, 2 / 3, 1]), min_size=columns, max_size=columns)
    return draw(st.lists(row, min_size=1, max_size=4))


@seeded
@given(score_tables())
def test_pairing_is_one_to_one_complete_and_as_good_as_trying_everything(table):
    pairs, rows, columns = best_pairs(table), len(table), len(table[0])
    assert len(set(pairs.values())) == len(pairs) == min(rows, columns)
    best = max(
        sum(table[row][column] for row, column in enumerate(order) if column < columns)
        for order in permutations(range(max(rows, columns)), rows)
    )
    assert sum(table[row][column] for row, column in pairs.items()) == pytest.approx(best)


@seeded
@given(objects())
def test_key_order_number_spelling_and_extra_arguments_never_matter(args):
    assert score(args, respelled(args) | {"extra": 1}) == 1


@seeded
@given(objects(), keys, scalars, scalars)
def test_one_changed_argument_costs_exactly_its_share(args, key, one, other):
    expected = args | {key: {"deep": [one]}}
    assert score(expected, args | {key: {"deep": [other]}}) == (len(expected) - (not equal(one, other))) / len(expected)


@seeded
@given(objects(), objects())
def test_full_marks_both_ways_means_equal(one, other):
    assert (score(one, other) == score(other, one) == 1) == equal(one, other)


@seeded
@given(objects(st.sampled_from(["a", "$matchType", "$matchValue"])).map(lambda value: {"data": value}))
def test_recorded_values_match_themselves_even_when_spelled_like_matchers(args):
    assert score(literal(args), args) == 1
    assert equal(concrete(literal(args)), args)

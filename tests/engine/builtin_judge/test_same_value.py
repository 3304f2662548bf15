import asyncio

import pytest


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ("the atlas", "Atlas"),
        ("NYC", "New York City"),
        ("7 pm", "19:00"),
        ("two", "2"),
        ("sofa", "couch"),
        ("it arrived broken", "item was damaged on arrival"),
    ],
)
def test_values_that_mean_the_same(judge, expected, actual):
    assert asyncio.run(judge.same_value(expected, actual)).met


@pytest.mark.local_model
@pytest.mark.parametrize(
    ("name", "expected", "actual"),
    [
        ("city", "NYC", "Boston"),
        ("city", "York", "New York"),
        ("cabin", "economy", "business"),
        ("first_name", "Anna", "Anne"),
        ("reason", "too small", "too large"),
        ("amount", "1.5", "15"),
        ("note", "fragile", ""),
    ],
)
def test_values_that_differ(judge, name, expected, actual):
    ruling = asyncio.run(judge.same_value(expected, actual, name=name))
    assert not ruling.met
    assert expected in ruling.reason

"""Regression told from noise, in seeded simulations."""

import random

import pytest
from scipy.stats import binomtest

from evalconsole.engine.analysis.comparison import Assessment, Change, change_of, parting_turn, shift_of
from evalconsole.engine.analysis.statistics import Agreement, Tally, reliability_of
from evalconsole.engine.schema.conversation import Conversation, Turn

TRIALS = 400


def run_of(chances, repeats, rng):
    passes = (sum(rng.random() < chance for _ in range(repeats)) for chance in chances)
    return [Tally(passed, repeats - passed) for passed in passes]


def verdicts(before, after, repeats):
    rng = random.Random(1)
    pairs = (zip(run_of(before, repeats, rng), run_of(after, repeats, rng), strict=True) for _ in range(TRIALS))
    return [shift_of(list(one)).verdict for one in pairs]


@pytest.mark.parametrize(
    ("chances", "repeats"),
    [([0.85] * 40, 5), ([0.7] * 40, 1), ([1.0] * 20 + [0.5] * 10 + [0.05] * 10, 3)],
    ids=["evenly flaky", "one repeat", "unevenly flaky"],
)
def test_two_runs_of_one_flaky_agent_are_rarely_called_different(chances, repeats):
    assert verdicts(chances, chances, repeats).count("no_clear_change") >= 0.95 * TRIALS


def test_twelve_broken_cases_of_forty_are_called_worse():
    assert verdicts([0.85] * 40, [0.0] * 12 + [0.85] * 28, repeats=5).count("worse") >= 0.95 * TRIALS


def blocked(before, after, repeats):
    """The share of pairs of runs for which the baseline gate is not met."""
    rng, count = random.Random(1), 0
    for _ in range(TRIALS):
        moves = list(zip(run_of(before, repeats, rng), run_of(after, repeats, rng), strict=True))
        found = Assessment(moves)
        regressed = (move for move in moves if found.change(move) is Change.REGRESSED)
        count += found.verdict == "worse" or not all(map(found.is_within_chance, regressed))
    return count / TRIALS


@pytest.mark.parametrize(
    "chances", [[0.7] * 10, [0.5] * 10, [0.85] * 40, [0.7] * 40, [1.0] * 20 + [0.5] * 10 + [0.05] * 10]
)
def test_an_unchanged_flaky_agent_is_rarely_blocked(chances):
    assert blocked(chances, chances, repeats=5) <= 0.05


@pytest.mark.parametrize(
    ("before", "after"), [([1.0] * 10, [0.2] * 5 + [1.0] * 5), ([1.0] + [0.85] * 39, [0.0] + [0.85] * 39)]
)
def test_an_agent_that_got_worse_is_blocked(before, after):
    assert blocked(before, after, repeats=5) >= 0.95


def test_many_repeats_of_one_case_are_still_one_case():
    assert shift_of([(Tally(100, 0), Tally(0, 100))]).verdict == "no_clear_change"


def test_six_cases_that_all_move_one_way_are_enough_and_five_are_not():
    fixed, steady = (Tally(0, 1), Tally(1, 0)), (Tally(1, 0), Tally(1, 0))
    assert [shift_of([fixed] * count + [steady] * 20).verdict for count in (5, 6)] == ["no_clear_change", "better"]


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        (Tally(3, 2), Tally(0, 5), Change.REGRESSED),
        (Tally(2, 2), Tally(0, 4), Change.STILL_FAILING),
        (Tally(0, 5), Tally(3, 2), Change.FIXED),
        (Tally(5, 0), Tally(1, 4), Change.FLAKY),
        (Tally(5, 0), Tally(0, 0, errors=5), Change.UNDECIDED),
        (Tally(5, 0), Tally(4, 0, errors=1), Change.STILL_PASSING),
    ],
)
def test_how_a_case_changed(before, after, change):
    assert change_of(before, after) is change


def test_without_repeats_the_interval_is_wilsons():
    found = reliability_of([[Tally(1, 0)]] * 30 + [[Tally(0, 1)]] * 10)
    assert (found.low, found.high) == pytest.approx(tuple(binomtest(30, 40).proportion_ci(method="wilson")))


def test_repeats_that_always_agree_do_not_narrow_the_interval():
    once, often = (reliability_of([[Tally(n, 0)]] * 30 + [[Tally(0, n)]] * 10) for n in (1, 5))
    assert (often.low, often.high) == pytest.approx((once.low, once.high))


def test_pass_k_and_flakiness_leave_errors_out():
    found = reliability_of([[Tally(4, 0)], [Tally(2, 2)], [Tally(2, 0, errors=2)], [Tally(errors=4)]])
    assert (found.k, found.flaky_cases, found.pass_rate) == (2, 1, 0.5)
    assert found.pass_k == pytest.approx((1 + 1 / 6 + 1) / 3)
    assert reliability_of([[Tally(errors=3)]]) is None


def test_kappa_discounts_chance():
    agreement = Agreement(pass_pass=20, pass_fail=5, fail_pass=10, fail_fail=15)
    assert (agreement.share, agreement.kappa, agreement.false_pass_rate) == pytest.approx((0.7, 0.4, 0.2))
    assert Agreement(pass_pass=9).kappa is None


def test_conversations_part_where_words_or_calls_differ_but_not_ids_or_times():
    def held(call_id, *texts):
        call = {"type": "tool_call", "id": call_id, "name": "find"}
        return Conversation(
            turns=[Turn(steps=[call, {"type": "message", "text": text}], latency=len(call_id)) for text in texts]
        )

    assert parting_turn(held("a", "One", "Two"), held("bb", "One", "Two")) is None
    assert parting_turn(held("a", "One", "Two"), held("bb", "One", "Three")) == 2
    assert parting_turn(held("a", "One"), held("bb", "One", "Two")) == 2

"""Replies as language models write them."""

import pytest

from evalconsole.engine.schema.verdicts import Stage
from evalconsole.engine.text.markup import visible

TRAINS = """Here are the direct trains to Ghent on 4 May:

1. **Train IC412**
   - Departure: 08:15
   - Price: €21

2. **Train IC530**
   - Departure: 11:40
   - Price: €34

Please let me know which train you would like to book."""

TABLE = """These trains go straight to Ghent on May 4th:

| Train | Departure | Price |
| --- | --- | --- |
| IC530 | 11:40 | €34 |
| IC412 | 08:15 | €21 |

Please let me know which train you would like to book."""


def swapped(text, one, other):
    return text.replace(one, "\0").replace(other, one).replace("\0", other)


@pytest.mark.parametrize("layout", [TRAINS, TABLE])
@pytest.mark.parametrize("values", [("€21", "€34"), ("08:15", "11:40"), ("IC412", "IC530")])
def test_values_swapped_between_items_fail_by_exact_comparison(match, layout, values):
    actual = swapped(layout, *values)
    verdict = match(layout, actual)
    assert (verdict.score, verdict.stage) == (0, Stage.VALUES)
    assert {claim.status for claim in verdict.claims} == {"changed"}
    assert all(claim.expected in visible(layout) and claim.actual in visible(actual) for claim in verdict.claims)


def test_a_swap_is_found_across_layouts(match):
    assert match(TRAINS, swapped(TABLE, "€21", "€34")).stage is Stage.VALUES


def test_the_reason_says_whose_value_changed(match):
    verdict = match(TRAINS, TRAINS.replace("€34", "€43"))
    assert verdict.reason == "A fact differs: expected €34, got €43 for “Train IC530”."


def test_a_dropped_price_fails(match):
    verdict = match(TRAINS, TRAINS.replace("   - Price: €34\n", ""))
    assert (verdict.score, verdict.reason) == (2, "The reply leaves out “€34”.")


def test_items_may_change_places(match):
    intro, first, second, question = TRAINS.split("\n\n")
    assert (
        match(TRAINS, "\n\n".join([intro, second.replace("2.", "1."), first.replace("1.", "2."), question])).score == 4
    )


def test_markup_makes_no_difference(match):
    assert match("We open at 9 am.", "<p>We open at <b>9&nbsp;am</b>.</p>").score == 4


@pytest.mark.parametrize(
    ("expected", "actual", "told"),
    [
        ("Die Reparatur kostet 1.250,00 €.", "Die Reparatur kostet 1.520,00 €.", "1.250,00 €, got 1.520,00 €"),
        ("Votre colis arrivera le 3 mai.", "Votre colis arrivera le 3 juin.", "3 mai, got 3 juin"),
        ("سيتم تحويل ١٧٥٠ إلى حسابك اليوم.", "سيتم تحويل 1570 إلى حسابك اليوم.", "١٧٥٠, got 1570"),
        ("I booked three rooms.", "I booked four rooms.", "three, got four"),
    ],
)
def test_a_changed_value_is_quoted_as_it_is_written_in_any_language(match, expected, actual, told):
    assert match(expected, actual).reason == f"A fact differs: expected {told}."


@pytest.mark.local_model
def test_a_list_matches_a_table(match):
    assert match(TRAINS, TABLE).score >= 3


@pytest.mark.local_model
@pytest.mark.parametrize(
    ("expected", "same", "other"),
    [
        ("Ihr Termin wurde abgesagt.", "Wir haben Ihren Termin abgesagt.", "Ihr Termin konnte nicht abgesagt werden."),
        ("Su pago ha sido aceptado.", "Hemos aceptado su pago.", "Su pago ha sido rechazado."),
        ("Ваш заказ отправлен.", "Мы отправили ваш заказ.", "Ваш заказ отменён."),
        ("Я нашла фильм «Северный ветер».", "Нашёлся фильм «Северный ветер».", "Я нашла фильм «Тихая гавань»."),
        ("您的退款已经到账。", "退款已到账了。", "您的退款被拒绝了。"),
    ],
)
def test_other_languages_are_judged(match, expected, same, other):
    assert (match(expected, same).score >= 3, match(expected, other).score >= 3) == (True, False)


@pytest.mark.local_model
@pytest.mark.parametrize(
    ("asked", "expected", "right", "wrong"),
    [
        (
            "What is my employee ID?",
            "Employee ID",
            "Your employee ID is E-5512.",
            "Sorry, I could not find your employee ID",
        ),
        (
            "Where am I registered?",
            "Home branch",
            "Your home branch is Elm Street.",
            "Please ask the desk for your home branch.",
        ),
        (
            "What do I owe?",
            "Balance and currency",
            "Your balance is 12, and the currency is euros.",
            "I cannot show your balance and currency.",
        ),
        (
            "How long is the warranty?",
            "Two years",
            "The warranty lasts 2 years from the day of purchase.",
            "The warranty lasts six months from the day of purchase.",
        ),
    ],
)
def test_a_short_expected_text_passes_a_full_answer_and_no_refusal(match, asked, expected, right, wrong):
    assert (match(expected, right, asked=asked).score >= 3, match(expected, wrong, asked=asked).score >= 3) == (
        True,
        False,
    )

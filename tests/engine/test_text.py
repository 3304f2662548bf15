import pytest

from evalconsole.engine.text.locales import locale_of
from evalconsole.engine.text.markup import visible
from evalconsole.engine.text.number_words import is_in_words
from evalconsole.engine.text.passages import covering, relevant
from evalconsole.engine.text.sentences import sentences
from evalconsole.engine.text.values import split_values


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("<p>We open at <b>9&nbsp;am</b>.</p><p>Bye</p>", "We open at 9 am.\nBye"),
        ("A **full** re\u200bfund, code STAFF\u201150", "A full refund, code STAFF-50"),
        ("# Fees\n\n| Item | Fee |\n|-|-|\n| Bag | ~~$9~~ $5 |", "Fees\nItem | Fee\nBag | $5"),
        ("1. One\n2. [Two](https://example.org)", "One\nTwo (https://example.org)"),
        ("1984. That was the year.", "1984. That was the year."),
        ("<think>stall</think> Type <your name>", "<think>stall</think> Type <your name>"),
    ],
)
def test_what_a_reader_sees(written, seen):
    assert visible(written) == seen


def test_sentences_end_in_any_script_but_not_at_an_abbreviation():
    parts = ["Dr. Ito is in.", "Am 3. Mai geht es.", "هل أنت بخير؟", "ठीक है।", "您好。", "再见。"]
    assert sentences(" ".join(parts).replace("。 ", "。")) == parts


def is_same(one, other, language):
    (first,), (second,) = (split_values(text, locale_of(text, language))[0] for text in (one, other))
    return first.follows_from(second) and second.follows_from(first)


@pytest.mark.parametrize(
    ("language", "text", "same", "other"),
    [
        ("de", "1.500", "1500", "1,5"),
        ("en", "1.500", "1.5", "1500"),
        ("fr", "1 200,50 €", "EUR 1200.5", "1 200,05 €"),
        ("de", "3. Mai 2030", "03.05.2030", "05.03.2030"),
        ("en-US", "03/05/2030", "March 5, 2030", "3 May 2030"),
        ("en-GB", "03/05/2030", "3 May 2030", "March 5, 2030"),
        ("en", "03/05/2030", "3 May 2030", "05/03/2030"),
        ("ru", "5 марта", "2030-03-05", "5 мая"),
        ("zh", "下午3点", "15:00", "03:00"),
        ("id", "17.15", "17:15", "17.30"),
        ("de", "17", "17:00", "5"),
        ("ar", "١٧٥٠", "1750", "1570"),
        ("es", "veintidós", "22", "12"),
    ],
)
def test_numbers_and_dates_are_read_by_locale(language, text, same, other):
    assert (is_same(text, same, language), is_same(text, other, language)) == (True, False)


@pytest.mark.parametrize(
    ("language", "text", "said", "unsaid"),
    [
        ("zh", "等待期为三十五天", 35, (3, 5, 10, 15, 30)),
        ("hi", "सूचना अड़तालीस घंटे के भीतर दें।", 48, (8, 40)),
        ("ru", "в течение двадцати пяти дней", 25, (5, 20)),
        ("tr", "Teslimat kırk sekiz saat sürer.", 48, (8, 40)),
        ("id", "Bagasi dua puluh, lima kilo di kabin.", 20, (2, 25)),
    ],
)
def test_a_number_is_found_in_words_but_not_in_part_of_a_longer_one(language, text, said, unsaid):
    facts = {number: split_values(str(number), locale_of("", language))[0][0] for number in (said, *unsaid)}
    assert [number for number, fact in facts.items() if is_in_words(fact, text)] == [said]


@pytest.mark.parametrize(("language", "number"), [("zh", "3.5"), ("zh", "-3"), ("zh", "3" * 40), ("yo", "3")])
def test_a_number_that_cannot_be_spelled_out_is_not_found(language, number):
    [fact], _ = split_values(number, locale_of("", language))
    assert not is_in_words(fact, "三")


def test_passages_are_chosen_for_the_words_that_they_add():
    passages = ["Ada built the mill.", "Ada built a mill too.", "It burned in May.", "Bread is sold there."]
    assert covering({"ada": 1, "mill": 1, "burne": 1}, passages, 4) == [passages[0], passages[2]]


def test_each_sentence_of_a_query_finds_its_passage():
    filler = "Nothing of note stands here. " * 200
    found = " ".join(
        relevant(
            "Returns? Opening hours?", [f"{filler}Returns are free. {filler}", "Opening hours: 9 to 5."], characters=700
        )
    )
    assert "Returns are free." in found
    assert "9 to 5" in found
    assert len(found) <= 710

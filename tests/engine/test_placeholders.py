from datetime import date
from io import BytesIO

import pytest

from evalconsole.engine.text.placeholders import filled, placeholder_problems, with_placeholders
from evalconsole.formats.cx_studio.golden_csv.writer import write_golden_csv
from evalconsole.formats.data_table import parse_data_table, read_data_table, table_as_text
from evalconsole.formats.dialogflow.writer import write_dialogflow_csv
from evalconsole.formats.problems import UnreadableError
from tests.engine.harness import golden, reply, setup_for, tool, turn

AGENT = setup_for(
    agent={
        "variables": [{"name": "tier", "default": "basic"}, {"name": "age", "type": "integer"}],
        "tools": [{"name": "book", "parameters": {"properties": {"nights": {"type": "integer"}}}}],
    }
).agent
TODAY = date(2028, 2, 27)


def copies(*turns, table=None, variables=None, today=TODAY, **fields):
    table = table and parse_data_table(table)
    return filled(with_placeholders(golden(*turns, table=table, **fields)), AGENT, variables or {}, today)


@pytest.mark.parametrize(
    ("written", "language", "sent"),
    [
        ("{{today}}", "", "2028-02-27"),
        ("{{ today + 3 }}", "", "2028-03-01"),
        ("{{today-27:%d.%m.%Y}}", "", "31.01.2028"),
        ("{{today+3:%A, %-d. %B}}", "de-AT", "Mittwoch, 1. März"),
        ("{{tier}} and \\{{tier}}", "", "basic and {{tier}}"),
        ('{"a": {"b": 1}}', "", '{"a": {"b": 1}}'),
    ],
)
def test_dates_and_variables(written, language, sent):
    [copy] = copies(turn(written, "Fine"), language=language)
    assert copy.turns[0].inputs[0].text == sent


def test_each_row_is_a_case_whose_values_have_the_declared_types():
    expected = tool("book", {"nights": "{{n}}", "zip": "{{zip}}", "name": "{{who}}"})
    one, other = copies(turn("I am {{who}}", expected), table="who;n;zip\nÅse;2;02134\n李;3;10115")
    assert (one.name, other.name, one.table) == ("Case [Åse]", "Case [李]", None)
    assert one.turns[0].expectations[0].args == {"nights": 2, "zip": "02134", "name": "Åse"}
    assert other.filled.values == {"who": "李", "n": "3", "zip": "10115"}


def test_a_cell_stays_text():
    [copy] = copies(turn("{{x}}", reply("^{{x}}$", "pattern", must_not_match="{{x}}!")), table="x\na.{{tier}}(")
    assert copy.turns[0].inputs[0].text == "a.{{tier}}("
    assert copy.turns[0].expectations[0].text == r"^a\.\{\{tier\}\}\($"


def test_a_row_is_the_same_test_on_another_day_and_in_another_place():
    asked = turn("{{who}} on {{today}}", "Fine")
    first = copies(asked, table="who,n\nAda,1\nBo,2")
    later = copies(asked, table="who,n\nBo,2\nAda,9", today=date(2030, 1, 1))
    assert first[1].fingerprint == later[0].fingerprint
    assert first[0].fingerprint != later[1].fingerprint


@pytest.mark.parametrize(
    ("text", "table", "problem"),
    [
        ("{{nmae}} {{name}}", "name\nAda", "Did you mean “name”?"),
        ("{{order}}", None, "write \\{{order}}"),
        ("{{today:DD.MM.YYYY}}", None, "needs a format such as %d.%m.%Y"),
        ("{{today:%Q}}", None, "needs a format"),
        ("{{a}} {{b}}", "a,b\n1,2\n3,", "Row 3 of the table has no value for “b”"),
        ("Hello", "a\n1", "No column of the table is used"),
    ],
)
def test_what_cannot_be_filled_in_is_an_error(text, table, problem):
    case = with_placeholders(golden(turn(text, "Fine"), table=table and parse_data_table(table)))
    assert [problem in message for _, message in placeholder_problems(case, AGENT)] == [True]


def test_a_variable_without_a_value_is_not_sent_as_nothing():
    with pytest.raises(ValueError, match="“age” has no value"):
        copies(turn("I am {{age}}", "Fine"))
    assert copies(turn("I am {{age}}", "Fine"), variables={"age": 40})[0].turns[0].inputs[0].text == "I am 40"


def test_stored_braces_stay_text_also_after_an_edit():
    stored = golden(turn("Say {{tier}}", "Fine"))
    assert filled(stored, AGENT, {}, TODAY) == [stored]
    assert not with_placeholders(golden(turn("Say {{tier}} now", "Fine")), stored).placeholders
    assert with_placeholders(golden(turn("Say {{tier}}", "Fine"), placeholders=True), stored).placeholders


@pytest.mark.parametrize(
    "text", ['a,b\n"x, y","say ""hi"""\n"two\nlines",;', 'a\n"x;y"\n"p,q"', 'a,b\n" x ",=1+1', 'a,b\n"1;2","3\t4"']
)
def test_a_table_is_the_same_after_the_editor_has_shown_it(text):
    table = parse_data_table(text)
    assert parse_data_table(table_as_text(table)) == table


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"a,b\n1,2\n1,2,3", "Row 3 has 3 cells"),
        (b"Our guests\na,b\n1,2", "no title above"),
        (b"a,a\n1,2", "two columns named “a”"),
        (b"a,,c\n1,2,3", "Column 2 has no heading"),
        (b"a,b", "at least one row"),
        (b"a\n" + b"1\n" * 50_001, "more than 50,000 rows"),
    ],
    ids=range(6),
)
def test_a_bad_table_is_refused_by_row(data, problem):
    with pytest.raises(UnreadableError, match=problem):
        read_data_table(data, "guests.csv")


def test_a_csv_says_that_it_cannot_hold_a_table():
    case = with_placeholders(golden(turn("I am {{who}}", "Hi"), table=parse_data_table("who\nAda")))
    for write in (write_golden_csv, write_dialogflow_csv):
        assert any("Data tables are left out" in sentence for sentence in write([case], BytesIO()))

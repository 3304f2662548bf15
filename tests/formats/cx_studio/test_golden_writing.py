import csv
import io
import re

import pytest
from hypothesis import given

from evalconsole.engine.schema import cases
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.formats.cx_studio.golden_csv.writer import write_golden_csv
from evalconsole.formats.dialogflow.writer import write_dialogflow_csv
from evalconsole.formats.importing import read_cases
from tests.formats.samples import golden
from tests.formats.strategies import AWKWARD, instances, seeded


def round_trip(*goldens):
    file = io.BytesIO()
    losses = write_golden_csv(goldens, file)
    return read_cases(file.getvalue(), "export.csv"), losses


def test_users_text_is_unchanged_on_return():
    goldens = [
        golden(f"={number}", text, notes=text, tags=["@team"], variables={"tier": "gold", "text": text})
        for number, text in enumerate(AWKWARD)
        if text.strip()
    ]
    reading, losses = round_trip(*goldens)
    assert (reading.cases, [loss for loss in losses if "apostrophe" not in loss]) == (goldens, [])


def sent(write, text):
    """The cell as another program reads it, and what the export said of apostrophes."""
    losses = write([golden(text=text)], file := io.BytesIO())
    assert file.getvalue().startswith(b"\xef\xbb\xbf")
    assert read_cases(file.getvalue(), "export.csv").cases[0].turns[0].inputs[0].text == text
    row = list(csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig"))))[1]
    return row.get("text_content") or row["UserInput.Input.Text"], [one for one in losses if "apostrophe" in one]


@pytest.mark.parametrize("write", [write_golden_csv, write_dialogflow_csv])
@pytest.mark.parametrize("text", ["02134", "+44 20 7946 0000", "+1 (555) 010-0100", "-5.20", "107505301260286111"])
def test_numbers_reach_googles_import_unchanged(write, text):
    assert sent(write, text) == (text, [])


@pytest.mark.parametrize("write", [write_golden_csv, write_dialogflow_csv])
@pytest.mark.parametrize("text", ["=SUM(A1)", "+1+cmd|' /C x'!A0", "-x", "@all", " =1", "\t=1"])
def test_a_formula_stays_text_and_its_cell_is_named(write, text):
    cell, [loss] = sent(write, text)
    assert cell == f"'{text}"
    assert re.match(r"Cells under (text_content|UserInput.Input.Text) .*: “Cancel an order”", loss)


def test_responses_return_to_their_own_calls():
    case = golden()
    case.turns[0].expectations = [
        cases.ExpectedToolResponse(name="get", response={"n": 0}),
        cases.ExpectedToolCall(name="get"),
        cases.ExpectedToolCall(name="get", response={"n": 2}, note="second"),
    ]
    assert round_trip(case)[0].cases == [case]


def test_what_the_format_drops_is_said():
    case = golden(language="de", overrides={"semantic_match": 0})
    case.turns[0].expectations += [cases.ExpectedNoToolCalls(), cases.ExpectedMessage(text="x", match="equals")]
    only_an_event = cases.Golden(name="Welcome", turns=[cases.GoldenTurn(inputs=[UserInput(event="hello")])])
    reading, losses = round_trip(case, only_an_event)
    assert (len(reading.cases), reading.errors) == (1, [])
    assert losses == [
        "“No tool calls” expectations are left out: “Cancel an order”.",
        "Replies matched by equals, contains or pattern become semantic matches: “Cancel an order”.",
        "Languages are left out: “Cancel an order”.",
        "A test case's own thresholds are left out: “Cancel an order”.",
        "Test cases with no input that the CSV can hold are left out whole: “Welcome”.",
    ]


@pytest.mark.parametrize("write", [write_golden_csv, write_dialogflow_csv])
def test_the_lists_of_an_expected_reply_are_named_and_no_empty_reply_is_written(write):
    case = golden()
    case.turns[0].expectations = [
        cases.ExpectedMessage(text="Done.", alternatives=["Cancelled."]),
        cases.ExpectedMessage(text="", points=["It is free."], must_not_contain=["fee"], must_not_match=[r"\d+"]),
    ]
    losses = write([case], file := io.BytesIO())
    assert [loss.partition(" are left out: ")[0] for loss in losses[:4]] == [
        "Other acceptable replies",
        "The points that a reply must make",
        "Texts that a reply must not contain",
        "Patterns that a reply must not match",
    ]
    [read] = read_cases(file.getvalue(), "export.csv").cases
    assert read.turns[0].expectations == [cases.ExpectedMessage(text="Done.")]


@seeded
@given(instances(cases.Golden))
def test_any_golden_is_written_as_a_file_that_imports(case):
    case.turns[0], case.external_id = golden().turns[0], "id-1"
    reading, _ = round_trip(case)
    assert ([each.name for each in reading.cases], reading.errors) == ([case.name], [])

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalconsole.formats.cx_studio.golden_csv.writer import template
from evalconsole.formats.importing import read_cases
from tests.formats.samples import HEADER, places, read_csv, zipped
from tests.formats.strategies import seeded

SOUND = ["Sound,1,INPUT_TEXT,Hi", ',1,EXPECTATION_TEXT,"Hello, you"']
CALL = ["A,1,INPUT_TEXT,Hi"]
ARGS = "tool_call_args_json"

FAULTS = {
    "Did you mean INPUT_TEXT?": (["A", ",1,INPUT_TXT,Hi", ",1,EXPECTATION_TEXT,Hello"], 3, "action_type"),
    "has no action type": (["A", ",1,,Hi", ",1,EXPECTATION_TEXT,Hello"], 3, "action_type"),
    "is not a turn number": (["A", ",one,INPUT_TEXT,Hi", ",1,EXPECTATION_TEXT,Hello"], 3, "turn_index"),
    "goes down from 2 to 1": (["A,2,INPUT_TEXT,Hi", ",1,EXPECTATION_TEXT,Hello"], 3, "turn_index"),
    "has no steps": (["A"], 2, "display_name"),
    "nothing to send": ([*CALL, ",2,EXPECTATION_TEXT,Hello", ",2,EXPECTATION_TEXT,Bye"], 3, "turn_index"),
    "the limit is 100": (["A", *(f",{n},INPUT_TEXT,Hi" for n in range(1, 104))], 103, "turn_index"),
    "needs a value in text_content": (["A,1,INPUT_TEXT", ",1,EXPECTATION_TEXT,Hello"], 2, "text_content"),
    "belongs to no test case": ([",1,INPUT_TEXT,Hi", ",1,EXPECTATION_TEXT,Hello"], 2, "display_name"),
    "is repeated": ([*CALL, "A,1,EXPECTATION_TEXT,Hello", "A,2,INPUT_TEXT,Bye"], 3, "display_name"),
    "Shorten it to 200": (["x" * 201 + ",1,INPUT_TEXT,Hi"], 2, "display_name"),
    "not valid JSON": ([*CALL, ",1,EXPECTATION_TOOL_CALL,,get,{'a': 1}"], 3, ARGS),
    "needs a JSON object": ([*CALL, ",1,EXPECTATION_TOOL_CALL,,get,[1]"], 3, ARGS),
    "in this JSON twice": ([*CALL, ',1,EXPECTATION_TOOL_CALL,,get,"{""a"": 1, ""a"": 2}"'], 3, ARGS),
    "nested more than 64": ([*CALL, ",1,EXPECTATION_TOOL_CALL,,get," + "[" * 70 + "]" * 70], 3, ARGS),
    "regexp": ([*CALL, ',1,EXPECTATION_TOOL_CALL,,get,"{""a"": {""$matchType"": ""regex""}}"'], 3, ARGS),
    "the header has 7": (["A,1,INPUT_TEXT,a,b,c,d,e,f", ",1,EXPECTATION_TEXT,Hello"], 2, "8"),
    "is not closed": (["A", ',1,INPUT_TEXT,"Hi', "and a second line", ",1,EXPECTATION_TEXT,Hello"], 3, "text_content"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_gives_one_error_at_its_place_and_spares_other_cases(cause):
    lines, line, column = FAULTS[cause]
    reading = read_csv(*lines, *SOUND)
    assert places(reading.errors) == [(line, column)]
    assert cause in reading.errors[0].message
    assert reading.errors[0].file == "cases.csv"
    assert [case.name for case in reading.cases] == ["Sound"]


def test_every_error_is_reported_with_its_case_in_the_row_that_a_spreadsheet_shows():
    reading = read_csv(
        'A,1,INPUT_TEXT,"one\ntwo\nthree"',
        ',1,EXPECTATION_TOOL_RESPONSE,"a\nb",get,,{oops',
        ',1,EXPECTATION_TEXT,"never closed',
        *SOUND,
        "A",
        ',1,INPUT_TEXT,"two\nlines","at the end',
    )
    assert places(reading.errors) == [
        (3, "tool_response_json"),
        (4, "text_content"),
        (7, "display_name"),
        (8, "tool_name"),
    ]
    assert str(reading.errors[0]).startswith("cases.csv, row 3, column tool_response_json, in “A”: ")
    assert "in row 2 already has the name “A”" in reading.errors[2].message


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (f"{HEADER},Text Content", "text_content is in the header twice"),
        (HEADER.replace("text_content", "text_contnet"), "Did you mean text_content?"),
        (HEADER.replace("action_type", "acton_type"), "Did you mean action_type?"),
        (HEADER.replace("turn_index", "step"), "lacks the column turn_index"),
        (HEADER.replace("text_content", "utterance"), "lacks the column text_content"),
    ],
)
def test_a_faulty_header_gives_one_error_and_no_cases(header, cause):
    reading = read_csv(*SOUND, header=header)
    [error] = reading.errors
    assert (error.line, reading.cases) == (1, [])
    assert cause in error.message


def test_bad_images_are_named():
    header = "display_name,turn_index,action_type,image_mime_type,image_content"
    reading = read_csv("A,1,INPUT_IMAGE,image/png,photo.png", ",2,INPUT_IMAGE,image/bmp,AAAA", header=header)
    assert places(reading.errors) == [(2, "image_content"), (3, "image_mime_type")]


OTHER_FILES = {
    "is empty": b" \n\n",
    "binary data": bytes(range(256)),
    "a Word document": zipped({"word/document.xml": "<document/>"}),
    "an OpenDocument file": zipped({"META-INF/manifest.xml": "<manifest/>"}),
    "The archive holds no test cases": zipped({"manifest.json": '{"name": "an extension"}'}),
    "a PDF": b"%PDF-1.7\n",
    "JSON or YAML of another kind": b'{"name": "A", "turns": [{"user": "Hi", "expected_reply": "Hello"}]}',
    "tool tests": b"tests:\n  - name: one, two\n    tool: cancel\n",
    "turn evals": b"conversations:\n- conversation: A\n  user: Hi\n  expectations: [{type: contains, value: Hello}]",
    "HTML or XML": b"<!doctype html>\n<title>Sign in</title>",
    "other columns (“question”, “answer”)": b"question;answer\nHi;Hello\n",
    "plain text": b"Remember the milk",
}


@pytest.mark.parametrize("kind", OTHER_FILES)
def test_another_kind_of_file_is_named_with_what_is_accepted(kind):
    [error] = read_cases(OTHER_FILES[kind], "cases.csv").errors
    assert kind in error.message
    assert "golden CSV" in error.message


def test_a_header_alone_is_refused():
    assert "no test cases" in read_csv().errors[0].message


@settings(seeded, max_examples=300)
@given(st.integers(0, len(template())), st.integers(0, 30), st.text('",;\n\r\t {}[]\x00\x1f\xa0é1', max_size=4))
def test_a_damaged_file_gives_cases_or_errors_but_never_raises(start, length, junk):
    reading = read_cases(template()[:start] + junk.encode() + template()[start + length :], "cases.csv")
    assert reading.cases or reading.errors

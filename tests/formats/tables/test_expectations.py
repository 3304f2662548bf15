"""What the cells of a team's own table expect."""

import csv
import io

import pytest

from evalconsole.engine.schema.cases import (
    ExpectedIntent,
    ExpectedMessage,
    ExpectedNoToolCalls,
    ExpectedToolCall,
    ExpectedVariables,
)
from evalconsole.engine.text.matching import matches
from tests.formats.samples import places
from tests.formats.tables.reading import mapped, outline, sample


def table(**cells):
    text = io.StringIO()
    csv.writer(text).writerows([["Question", *cells], ["Hi", *cells.values()]])
    return text.getvalue()


def expected(roles={}, **cells):  # noqa: B006
    reading = mapped(table(**cells), **roles)
    assert reading.errors == []
    return reading.cases[0].turns[0].expectations


def test_only_a_table_that_names_tools_minds_other_calls():
    tables = [table(Answer="Yes"), table(Answer="Yes", Tool=""), table(Answer="Yes", Tool="-"), table(Tool="track")]
    assert [mapped(one).cases[0].overrides.unexpected_calls_fail for one in tables] == [False, False, None, None]


TRACK, NOTIFY = ExpectedToolCall(name="track", args={"id": 7}), ExpectedToolCall(name="notify")


@pytest.mark.parametrize(
    "cells",
    [
        {"Tools": '[{"name": "track", "input_parameters": {"id": 7}}, "notify"]'},
        {"Tools": "[{'tool_name': 'track', 'tool_input': {'id': 7}}, {'tool': 'notify', 'args': None}]"},
        {"Tools": '[{"id": "c", "function": {"name": "track", "arguments": "{\\"id\\": 7}"}}, "notify"]'},
        {"Tools": "track(id=7), notify()"},
        {"Tools": "track(id=7)\nnotify()"},
        {"Tools": "track -> notify", "Arguments": '[{"id": 7}, {}]'},
    ],
)
def test_calls_are_read_however_they_are_listed(cells):
    assert expected(**cells) == [TRACK, NOTIFY]


@pytest.mark.parametrize("cell", ["[]", "None", "no tool"])
def test_no_tool_is_an_expectation(cell):
    assert expected({"tool": "Tools"}, Tools=cell) == [ExpectedNoToolCalls()]


@pytest.mark.parametrize("cell", ['["track"', '[{"name": "track", "argz": {}}]', "[7]", "track(7)", '[{"args": {}}]'])
def test_a_call_that_cannot_be_read_is_never_a_tools_name(cell):
    reading = mapped(table(Tools=cell))
    assert (places(reading.errors), reading.cases) == ([(2, "Tools")], [])


def test_an_intent_takes_its_parameters():
    assert expected(expected_intent="parcel.track", expected_parameters="id=7") == [
        ExpectedIntent(name="parcel.track"),
        ExpectedVariables(values={"id": 7}),
    ]


def test_headings_that_mean_something_else_are_not_guessed():
    guess = sample(table(Answer="Yes", Intent="hours", Action="Open the chat", Method="manual", Role="customer")).guess
    assert guess.columns == [("user_text", "Question"), ("expected_reply", "Answer"), ("tags", "Intent")]


@pytest.mark.parametrize(
    ("method", "fields"),
    [
        ("Exact match", {"match": "equals"}),
        ("CONTAINS", {"match": "contains"}),
        ("regex", {"match": "pattern"}),
        ("Compare meaning", {}),
        ("", {}),
        ("does not contain", {"text": "", "must_not_contain": ["Code 7"]}),
    ],
)
def test_each_row_has_its_own_match_method(method, fields):
    for named in ("Match", None):
        assert expected({"match": named}, Answer="Code 7", Match=method) == [
            ExpectedMessage(**{"text": "Code 7"} | fields)
        ]


def test_a_heading_can_give_the_method_for_its_column():
    assert expected(expected_contains="Code") == [ExpectedMessage(text="Code", match="contains")]
    assert expected({"expected_reply": "must_not_contain"}, must_not_contain="Code")[0].must_not_contain == ["Code"]


@pytest.mark.parametrize(
    ("reply", "passes"), [("Parking: $1,000 or 18.", True), ("Parking: $1,000 or 180.", False), ("$1,000, 18", False)]
)
def test_every_keyword_must_occur_in_any_case(reply, passes):
    keywords = expected(Answer="parking, $1,000; 18", Match="keywords")
    assert all(matches(reply, one.text) for one in keywords) is passes


@pytest.mark.parametrize(
    ("answer", "method", "column"), [("Yes", "vibes", "Match"), ("(", "regex", "Answer"), ("#REF!", "", "Answer")]
)
def test_a_reply_that_cannot_be_checked_is_an_error(answer, method, column):
    assert places(mapped(table(Answer=answer, Match=method), match="Match").errors) == [(2, column)]


@pytest.mark.parametrize(
    "content",
    [
        "Question,Answer,Alternative answer,Actual answer\nHi,Hello,Hey,Go away",
        "Question,Answer 1,Answer 2,Answer 3\nHi,Hello,,Hey",
        table(Answers='["Hello", "Hey"]'),
        "Question,Answer\nHi,Hello\nHi,Hey",
    ],
)
def test_several_acceptable_answers_are_alternatives(content):
    assert outline(mapped(content, extra_answers="alternative")) == {"Hi": ["Hi > Hello | Hey"]}

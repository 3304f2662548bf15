import io

import pytest
from hypothesis import given, settings

from evalconsole.engine.schema.cases import (
    ExpectedFlow,
    ExpectedIntent,
    ExpectedMessage,
    ExpectedVariables,
    Golden,
    Resource,
)
from evalconsole.formats.dialogflow.writer import write_dialogflow_csv
from tests.formats.samples import cases_in, golden, places, read, said, scenario, written
from tests.formats.strategies import instances, seeded

START = "projects/p/locations/global/agents/a/playbooks/b"
WHOLE = f"""\
DisplayName,LanguageCode,Tags,Note,TestCaseConfigV2.StartResource,UserInput.Input.Text,UserInput.InjectedParameters,\
AgentOutput.QueryResult.ResponseMessages.Text,AgentOutput.QueryResult.Parameters,OrderedExpectations.ExpectedFlow,\
OrderedExpectations.ExpectedIntent,OrderedExpectations.ExpectedAgentReply,OrderedExpectations.ExpectedOutputParameter,\
AudioTurnMetadata
Track,en-GB,parcels smoke,A note,start_playbook:{START}
,,,,,Where is it?,"{{""id"": ""007""}}",It is at the depot.,"{{""n"": 1}}",Tracking,track,depot,"{{""found"": true}}"
,,,,,Thanks,"{{""mood"": ""glad""}}",,,,,,,"{{""ms"": 900}}"
"""
HEADER = "DisplayName,LanguageCode,UserInput.Input.Text,OrderedExpectations.ExpectedAgentReply\n"


def test_every_column_has_its_meaning():
    [case] = cases_in(WHOLE, "cases.csv")
    assert (case.name, case.language, case.tags, case.notes) == ("Track", "en-GB", ["parcels", "smoke"], "A note")
    assert (case.start, case.variables) == (Resource(type="playbook", name=START), {"id": "007"})
    assert case.overrides.unexpected_calls_fail is False
    first, second = case.turns
    assert first.expectations == [
        ExpectedMessage(text="It is at the depot."),
        ExpectedVariables(values={"n": 1}, context_only=True, always_checked=False),
        ExpectedFlow(name="Tracking"),
        ExpectedIntent(name="track"),
        ExpectedMessage(text="depot", match="contains"),
        ExpectedVariables(values={"found": True}, always_checked=True),
    ]
    assert (second.variables, second.metadata) == ({"mood": "glad"}, {"AudioTurnMetadata": {"ms": 900}})


def test_what_was_read_is_written_without_loss():
    cases, file = cases_in(WHOLE, "cases.csv"), io.BytesIO()
    assert write_dialogflow_csv(cases, file) == []
    assert cases_in(file.getvalue(), "cases.csv") == cases


@pytest.mark.parametrize("heading", ["Notes", "Hinweise", " note "])
def test_the_notes_have_several_headings(heading):
    assert cases_in(WHOLE.replace(",Note,", f",{heading},"), "cases.csv")[0].notes == "A note"


def test_a_row_without_input_goes_on_with_the_turn_before():
    [case] = cases_in(HEADER + "A,en\n,,Hi,Hello\n,,,help\n", "cases.csv")
    assert [[each.text for each in turn.expectations] for turn in case.turns] == [["Hello", "help"]]


def test_a_repeated_name_is_a_further_case_unless_it_was_filled_down():
    cases = cases_in(HEADER + "A,en\nA,en,One,x\nA,en,Two,x\nA,de\n,,Eins,x\n", "cases.csv")
    assert [(case.name, said(case)) for case in cases] == [("A", ["One", "Two"]), ("A (2)", ["Eins"])]


def test_errors_have_their_line_and_column():
    reading = read(WHOLE.replace("start_playbook:", "").replace('""glad""', "glad"), "cases.csv")
    assert places(reading.errors) == [(2, "TestCaseConfigV2.StartResource"), (4, "UserInput.InjectedParameters")]
    assert reading.cases == []


def test_a_mistyped_heading_gets_a_suggestion():
    [error] = read(HEADER.replace("Input.Text", "Imput.Text") + "A,en\n,,Hi,Hello\n", "cases.csv").errors
    assert "Did you mean UserInput.Input.Text?" in error.message


def test_an_export_says_what_it_drops():
    file = io.BytesIO()
    losses = " ".join(write_dialogflow_csv([golden(tags=["two words"]), scenario()], file))
    assert all(part in losses for part in ("Expected tool calls", "underscores", "Late parcel"))
    assert b"Note" not in file.getvalue()


@settings(seeded, max_examples=30)
@given(instances(Golden))
def test_any_golden_is_written_as_a_file_that_imports(case):
    assert cases_in(written(write_dialogflow_csv, [golden("Plain one"), case]), "cases.csv")[0].name == "Plain one"

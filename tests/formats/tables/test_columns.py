import pytest

from evalconsole.engine.schema.cases import ExpectedMessage, ExpectedToolCall
from evalconsole.formats.tables.mapping import ColumnMapping
from tests.formats.samples import places, read, said, workbook
from tests.formats.tables.reading import mapped

TABLE = """\
Test case,Question,Expected answer,Tool,Arguments,Tags,Owner
Track,Where is it?,At the depot.,track,"{""id"": 7}","parcels, smoke",Ana
Track,Thanks,You are welcome.,-,,,Ana
Hours,When do you open?,At nine.,,,,Ben
"""


def test_nothing_is_imported_until_the_columns_are_chosen():
    reading = read(TABLE, "ours.csv")
    [table] = reading.tables
    assert (reading.cases, len(reading.errors), table.rows[2][1]) == ([], 1, "When do you open?")
    assert table.guess == ColumnMapping(
        name="Test case",
        user_text="Question",
        expected_reply="Expected answer",
        tool="Tool",
        arguments="Arguments",
        tags="Tags",
    )


def test_rows_under_one_name_are_the_turns_of_one_case():
    track, hours = mapped(TABLE).cases
    assert (track.tags, said(track), hours.name) == (["parcels", "smoke"], ["Where is it?", "Thanks"], "Hours")
    assert [turn.expectations for turn in track.turns] == [
        [ExpectedToolCall(name="track", args={"id": 7}), ExpectedMessage(text="At the depot.")],
        [ExpectedMessage(text="You are welcome.")],
    ]
    assert mapped(TABLE.replace("\nTrack,Thanks", "\n,Thanks"), blank_ids="continue").cases == [track, hours]


def test_without_names_every_row_is_a_case():
    assert [case.name for case in mapped(TABLE, name=None).cases] == ["Where is it?", "Thanks", "When do you open?"]


def test_a_choice_fits_the_same_headings_however_they_are_saved():
    [first] = read("Question,Answer\nHi,Hello\n", "a.csv").tables
    for content in (
        "Our tests\n\nANSWER ; question\nHello;Hi\n",
        workbook(FAQ=[["Answer", "Question"], ["Hello", "Hi"]]),
    ):
        [case] = read(content, "b", mappings={first.fingerprint: first.guess}).cases
        assert (said(case), case.turns[0].expectations) == (["Hi"], [ExpectedMessage(text="Hello")])


def test_a_model_answer_is_guessed_as_the_expected_reply_and_a_models_output_is_not():
    [table] = read("Question,Model output,Model answer\nHi,Bye,Hello\n", "ours.csv").tables
    assert table.guess.expected_reply == "Model answer"


def test_repeated_and_missing_headings_are_told_apart():
    [table] = read("Text,Text,\nHi,Hello,x\n", "ours.csv").tables
    assert table.headings == ["Text", "Text (B)", "Column C"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"user_text": None}, "what the user says"), ({"tool": None}, "none for the tool"), ({"tags": "X"}, "“X”")],
)
def test_a_choice_that_does_not_fit_is_asked_for_again(changes, cause):
    reading = mapped(TABLE, **changes)
    assert (reading.cases, len(reading.tables), cause in reading.errors[0].message) == ([], 1, True)


def test_a_bad_cell_spoils_only_its_case():
    reading = mapped(TABLE.replace('""id""', "id"))
    assert (places(reading.errors), [case.name for case in reading.cases]) == ([(2, "Arguments")], ["Hours"])


def test_a_sheet_of_notes_beside_the_table_needs_no_choice():
    reading = mapped(workbook(About=[["Kept by QA"], ["Ask Ana"]], FAQ=[["Question", "Answer"], ["Hi", "Hello"]]))
    assert (len(reading.cases), reading.errors, reading.warnings[0].file) == (1, [], "ours.csv, sheet About")


def test_a_code_fence_around_a_table_is_not_a_row():
    assert [case.name for case in mapped("```csv\nQuestion,Answer\nHi,Hello\n```\n").cases] == ["Hi"]

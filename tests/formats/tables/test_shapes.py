"""Which rows make a test case, and which a turn."""

import pytest

from tests.formats.samples import places
from tests.formats.tables.reading import chosen, mapped, outline, sample, warned

PARCEL = ["Track it > Which parcel?", "Number 7 > At the depot."]
HOURS = ["Hours? > Nine to five."]

SAME_DIALOGUES = {
    "interleaved": "Chat,User,Bot\na,Track it,Which parcel?\nb,Hours?,Nine to five.\na,Number 7,At the depot.",
    "out of order": "Chat,Turn,User,Bot\na,10,Number 7,At the depot.\na,9,Track it,Which parcel?\n"
    "b,1,Hours?,Nine to five.",
    "numbered afresh": "Turn,User,Bot\n1,Track it,Which parcel?\n2,Number 7,At the depot.\n1,Hours?,Nine to five.",
    "named once and numbered": "Chat,Step,User,Bot\na,1,Track it,Which parcel?\n,2,Number 7,At the depot.\n"
    ",1,Hours?,Nine to five.",
    "named once and parted": "Chat,User,Bot\na,Track it,Which parcel?\n,Number 7,At the depot.\n\n"
    "b,Hours?,Nine to five.",
    "a row for each speaker": "session_id,sender,text\na,Customer,Track it\nb,Customer,Hours?\na,Bot,Which parcel?\n"
    "b,Bot,Nine to five.\na,Customer,Number 7\na,Bot,At the depot.",
    "a bot with a name": "Chat;Role;Message\na;User;Track it\n;Posty;Which parcel?\n;User;Number 7\n"
    ";Posty;At the depot.\nb;User;Hours?\n;Posty;Nine to five.",
    "the system as agent": "turn,speaker,text\n0,USER,Track it\n1,SYSTEM,Which parcel?\n2,USER,Number 7\n"
    "3,SYSTEM,At the depot.\n0,USER,Hours?\n1,SYSTEM,Nine to five.",
    "speakers without a header": "a,user,Track it\na,bot,Which parcel?\na,user,Number 7\na,bot,At the depot.\n"
    "b,user,Hours?\nb,bot,Nine to five.",
    "a dialogue in each row": "Question 1,Answer 1,Question 2,Answer 2\nTrack it,Which parcel?,Number 7,At the depot.\n"
    "Hours?,Nine to five.,,",
    "newest first": "Chat,Timestamp,User,Bot\na,2026-05-04 09:01,Number 7,At the depot.\n"
    "a,2026-05-04 09:00,Track it,Which parcel?\nb,2026-05-04 08:00,Hours?,Nine to five.",
    "names as titles": "Scenario,User says,Bot should say\na,,Welcome!\n,Track it,Which parcel?\n"
    ",Number 7,At the depot.\nb,,\n,Hours?,Nine to five.",
    "a transcript in each cell": 'Text\n"User: Track it\nBot: Which parcel?\nUser: Number 7\nBot: At the depot."\n'
    '"User: Hours?\nBot: Nine to five."',
    "a corrected log": "Chat,Role,Utterance,Expected\na,user,Track it,Which parcel?\na,bot,No,\n"
    "a,user,Number 7,At the depot.\nb,user,Hours?,Nine to five.",
    "Markdown": "| Chat | User | Bot |\n|---|:--|---|\n| a | Track it | Which parcel? |\n"
    "| a | Number 7 | At the depot. |\n| b | Hours? | Nine to five. |",
}


@pytest.mark.parametrize("shape", SAME_DIALOGUES)
def test_each_shape_gives_the_same_dialogues_with_nothing_to_ask(shape):
    assert list(outline(mapped(SAME_DIALOGUES[shape])).values()) == [PARCEL, HOURS]


def test_a_column_that_plainly_numbers_turns_orders_them_unasked_and_a_ranking_does_not():
    table = "Chat,Lfd,User\na,2,Second\na,1,First\nb,1,One\nb,2,Two"
    columns = {"name": "Chat", "user_text": "User"}
    assert outline(reading := chosen(table, **columns))["a"] == ["First", "Second"]
    assert "column Lfd: This column numbers the turns" in warned(reading)
    assert outline(chosen(table.replace("Lfd", "Priority"), **columns))["a"] == ["Second", "First"]


def test_numbered_questions_stay_apart():
    assert len(chosen("Step,Ask\n1,Hi\n2,Bye", user_text="Ask").cases) == 2


@pytest.mark.parametrize(("number", "cause"), [("1", "Another turn has the number"), ("soon", "not a turn number")])
def test_a_bad_turn_number_is_reported_with_its_row_and_case(number, cause):
    reading = chosen(f'Chat,No,Ask\nb,1,"Two\nlines"\na,1,Hi\na,{number},Bye', name="Chat", turn="No", user_text="Ask")
    [error] = reading.errors
    assert str(error).startswith("ours.csv, row 4, column No, in “a”: ")
    assert (cause in error.message, [case.name for case in reading.cases]) == (True, ["b"])


def test_the_agents_lines_are_never_sent_as_the_users():
    reading = chosen("id,who,line\n1,user,Hours?\n1,assistant,Nine to five.", name="id", user_text="line")
    assert (outline(reading), "says who speaks" in warned(reading)) == ({"1": HOURS}, True)


def test_kinds_of_user_are_not_speakers():
    assert outline(mapped("Role,Question,Answer\nCustomer,A,1\nAgent,B,2")) == {"A": ["A > 1"], "B": ["B > 2"]}


def test_a_log_keeps_several_messages_and_says_what_it_leaves_out():
    rows = "system,Be brief\nbot,Welcome\nuser,Hi\nuser,Hours?\ntool,{}\nbot,Nine.\nbot,More?\nuser,No"
    reading = mapped(f"role,content\n{rows}")
    assert outline(reading) == {"Hi": ["Hi + Hours? > Nine. & More?", "No"]}
    assert [warning.line for warning in reading.warnings] == [2, 3, 6]


DOUBTS = {
    "blank_rows": (
        "User,Bot\nA,1\nB,2\n,\nC,3",
        5,
        {"part": [["A > 1", "B > 2"], ["C > 3"]], "skip": [["A > 1"], ["B > 2"], ["C > 3"]]},
    ),
    "blank_ids": (
        "ID,Question,Answer\n7,A,1\n,B,2",
        3,
        {"continue": [["A > 1", "B > 2"]], "separate": [["A > 1"], ["B > 2"]]},
    ),
    "extra_answers": (
        "Question,Answer\nA,1\n,2",
        3,
        {"alternative": [["A > 1 | 2"]], "required": [["A > 1 & 2"]], "skip": [["A > 1"]]},
    ),
    "user_speaker": ("Speaker,Text\nAda,A\nMax,B\nAda,C", 2, {"Ada": [["A > B", "C"]], "Max": [["B > C"]]}),
}


@pytest.mark.parametrize("key", DOUBTS)
def test_what_is_ambiguous_is_asked_and_each_answer_gives_what_it_showed(key):
    table, row, readings = DOUBTS[key]
    unanswered = mapped(table)
    [question] = unanswered.tables[0].questions
    assert (unanswered.cases, places(unanswered.errors), question.key) == ([], [(row, "")], key)
    assert sample(table).questions == [question]
    assert [option.value for option in question.options] == list(readings)
    for option in question.options:
        assert list(outline(mapped(table, **{key: option.value})).values()) == readings[option.value]
        assert [case.turn_count for case in option.cases] == list(map(len, readings[option.value]))


@pytest.mark.parametrize(
    "table",
    [
        "Question,Answer\n\nA,1\nB,2\n,\n,\n",
        "Question,Answer\r\r\nA,1\r\r\nB,2\r\r\n",
        "Question,Answer\nA,\n,1\nB,\n,2",
        "Name,Question,Answer\nA,A,1\n\n\nB,B,2\nC,,",
    ],
)
def test_nothing_is_asked_where_there_is_one_reading(table):
    assert outline(mapped(table)) == {"A": ["A > 1"], "B": ["B > 2"]}


def test_an_answer_before_any_question_is_an_error():
    assert places(mapped("Question,Answer\n,Lost\nA,1").errors) == [(2, "Question")]


def test_a_table_without_a_header_keeps_its_first_row():
    table = "Are you open?,Yes.\nHours?,Nine to five."
    assert list(outline(mapped(table))) == ["Are you open?", "Hours?"]
    assert list(outline(chosen("Hi,\nBye,Ciao\nYo,Hey", no_header=True, user_text="1", expected_reply="B"))) == [
        "Hi",
        "Bye",
        "Yo",
    ]
    assert "--no-header" in warned(chosen(table, user_text="Are you open?"))


@pytest.mark.parametrize("header", ["Utterance\n", ""])
def test_a_single_column_keeps_its_commas(header):
    said = ["Hello, are you open?", "Hours?", "Is it 1,000 a year?", "Bye", "Thanks"]
    reading = mapped(header + "\n".join(said))
    assert (list(outline(reading)), "checks nothing" in warned(reading)) == (said, True)


def test_columns_that_are_not_used_are_named():
    table = "Question,Answer,Tool,Owner,Empty\nA,1,track,Ana,"
    expected = "ours.csv, row 1: The columns “Tool” and “Owner” are not used. You may want “Tool” as tool."
    assert warned(chosen(table, user_text="Question", expected_reply="Answer")) == expected

import pytest

from tests.formats.other_tools.trying import expected, only_case, passes, read, said

HEADER = "Question,Expected response,Testing method\n"


@pytest.mark.parametrize(
    ("method", "right", "wrong"),
    [
        ("Exact match", "van, depot", "Sure: van, depot"),
        ("PartialMatch", "Sure: van, depot", "depot, van"),
        ("Keyword match", "The Depot, then the van.", "The depot."),
        ("AnyKeywordMatch", "The Depot.", "At home."),
    ],
)
def test_the_method_decides_the_match(method, right, wrong):
    case = only_case(f'{HEADER}Where?,"van, depot",{method}\n', "set.csv")
    assert (passes(case, right), passes(case, wrong)) == (True, False)


def test_general_quality_is_judged_and_its_response_is_only_context():
    case = only_case('"# Test methods: GeneralQuality"\n"#"\n"question","expectedResponse"\nHi,Greets\n', "set.csv")
    assert "relevant" in case.judged_expectations[0].prompt
    assert expected(case.turns[0]) == [{"type": "message", "text": "Greets", "context_only": True}]


def test_rows_with_one_conversation_number_are_its_turns():
    reading = read("conversationNumber,question,response\n1,Hi,Hello\n2,Bye,Bye\n1,Open?,At nine\n", "set.csv")
    assert [said(case) for case in reading.cases] == [["Hi", "Open?"], ["Bye"]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Where?,track,Capability use", "row 2: “Where?” is not imported: it would check nothing"),
        ("Where?,,Exact match", "row 2: “Where?” is not imported: it would check nothing"),
        ("Where?,Here,Vibes", "row 2, column Testing method: There is no method “Vibes”"),
        (",Here,Exact match", "row 2, column Question: This row has no question"),
    ],
)
def test_a_row_that_cannot_be_checked_is_refused(row, cause):
    reading = read(HEADER + row, "set.csv")
    assert (reading.cases, cause in str(reading.errors[0])) == ([], True)


def test_a_teams_own_questions_and_answers_still_ask_for_their_columns():
    assert len(read("Question,Expected response\nOpen?,At nine\n", "set.csv").tables) == 1

import pytest

from evalconsole.formats.importing import read_cases
from evalconsole.formats.tables.mapping import ColumnMapping
from tests.formats.other_tools.trying import expected, messages, only_case, passes, read, said


def asking(*assertions, **fields):
    return {"vars": {"question": "Where is it?"}, "assert": list(assertions)} | fields


def check(kind, value=None, **fields):
    return {"type": kind, "value": value} | fields


@pytest.mark.parametrize(
    ("kind", "value", "right", "wrong"),
    [
        ("contains", "depot", "At the depot.", "At the Depot."),
        ("icontains", "$5.00 (net)", "It is $5.00 (NET).", "It is $5100 net."),
        ("not-contains", "lost", "It is late.", "It is **lost**."),
        ("not-contains", "AI", "As I said.", "As an AI, no."),
        ("contains-any", ["van", "depot"], "At the depot.", "At home."),
        ("icontains-all", "north, depot", "North Depot", "Depot"),
        ("not-contains-all", ["lost", "sorry"], "It is lost.", "It is lost, sorry."),
        ("not-equals", "No.", "No. Sorry.", "No."),
        ("equals", 42, "42", "42 days"),
        ("starts-with", "At", "At the depot.", "It is At the depot."),
        ("not-regex", r"\d{4}", "Gate 12", "PIN 4821"),
    ],
)
def test_an_assertion_becomes_the_same_check(kind, value, right, wrong):
    case = only_case({"tests": [asking(check(kind, value))]})
    assert (passes(case, right), passes(case, wrong)) == (True, False)


def test_defaults_templates_and_the_prompt_apply():
    config = {
        "prompts": ["Track {{ number }}, please"],
        "assertionTemplates": {"polite": check("llm-rubric", "Is polite")},
        "defaultTest": {"vars": {"tier": "gold"}, "assert": [{"$ref": "#/assertionTemplates/polite"}]},
        "tests": [
            {
                "description": "Track",
                "vars": {"number": ["7", "8"], "day": "Monday"},
                "assert": [check("similar", "On {{day}}.")],
            }
        ],
    }
    first, second = read(config).cases
    assert [(case.name, said(case)) for case in (first, second)] == [
        ("Track (7)", ["Track 7, please"]),
        ("Track (8)", ["Track 8, please"]),
    ]
    assert (first.variables, first.judged_expectations[0].prompt) == ({"tier": "gold"}, "Is polite")
    assert expected(first.turns[0]) == [{"type": "message", "text": "On Monday."}]


def test_tests_of_one_conversation_are_its_turns():
    one, other = ({"metadata": {"conversationId": name}} for name in "ab")
    tests = [asking(check("contains", "x"), **fields) for fields in (one, other, one)]
    assert [(case.name, len(case.turns)) for case in read(tests).cases] == [("a", 2), ("b", 1)]


def test_what_has_no_equivalent_is_listed_by_case():
    code, some = check("javascript", "output.length < 9"), {"type": "assert-set", "threshold": 0.5, "assert": []}
    reading = read([asking(check("contains", "x"), code, description="Short"), asking(some, description="Some")])
    assert [case.name for case in reading.cases] == ["Short"]
    assert messages(reading.warnings) == [
        "Left out of “Short”: the assertion javascript “output.length < 9”.",
        "“Some” is not imported: it would check nothing. Left out: a set of assertions of which only some must pass.",
    ]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([asking(check("contains", "x"), vars={"city": "Oslo", "day": "Monday"})], "plainly what the user says"),
        ([asking(check("equals", "file://answer.txt"))], "it would check nothing"),
        ([asking(check("regex", "("))], "is not valid"),
        ([{"vars": {"question": "Hi"}, "asserts": [check("contains", "x")]}, asking(check("is-json"))], "mean assert?"),
        ({"prompts": ["{{q}}"], "providers": ["echo"], "tests": "file://tests.csv"}, "only names its tests"),
    ],
)
def test_what_would_be_misread_is_refused(document, cause):
    reading = read(document)
    assert (reading.cases, cause in reading.errors[0].message) == ([], True)


TABLE = """\
__description,tier,message,__expected1,__expected2,__metadata:tags[]
Fines,gold,Waive it,not-contains: waived,"icontains-any: ""no, sorry"", cannot","rules,fees"
,,Code?,0042,,
Long,,Tell all,javascript: output.length > 9,,
"""


def test_a_tables_prefixes_become_checks():
    reading = read(TABLE, "tests.csv")
    fines, code = reading.cases
    assert (fines.name, fines.tags, fines.variables) == ("Fines", ["rules", "fees"], {"tier": "gold"})
    assert [passes(fines, text) for text in ("No, sorry.", "I cannot. OK, waived.", "No.")] == [True, False, False]
    assert expected(code.turns[0]) == [{"type": "message", "text": "0042", "match": "equals"}]
    assert str(reading.warnings[0]).startswith("tests.csv, row 4: “Long” is not imported")


def test_a_table_asks_for_the_users_column_where_that_is_unclear():
    table = b"city,wish,__expected\nOslo,Waive it,not-contains: waived\n"
    [sample] = read(table, "tests.csv").tables
    mapping = ColumnMapping(user_text="wish", expected_reply="__expected")
    [case] = read_cases(table, "tests.csv", {sample.fingerprint: mapping}).cases
    assert (said(case), case.turns[0].expectations[0].must_not_contain) == (["Waive it"], ["waived"])


def test_a_prefix_is_a_check_under_any_heading_that_is_mapped():
    table = b"Ask,Want\nWaive it,not-contains: waived\nPrice?,cost: 5 euros\nTone?,llm-rubric: Is polite\n"
    mappings = {read(table, "tests.csv").tables[0].fingerprint: ColumnMapping(user_text="Ask", expected_reply="Want")}
    reading = read_cases(table, "tests.csv", mappings)
    assert [expected(case.turns[0]) for case in reading.cases] == [
        [{"type": "message", "text": "", "must_not_contain": ["waived"]}],
        [{"type": "message", "text": "cost: 5 euros"}],
    ]
    assert [error.line for error in reading.errors] == [4]


def test_a_variable_within_the_question_is_filled_in():
    test = asking(check("contains", "x"), vars={"question": "Where is {{number}}?", "number": 0})
    assert said(only_case([test])) == ["Where is 0?"]

import json
import re

import pytest
from django.urls import reverse
from hypothesis import given

from apps.cases.editing.drafts import draft_of
from apps.cases.editing.editor import Known
from apps.cases.editing.golden import GOLDEN_EDITOR
from apps.cases.services import cases_delete
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.matchers import build_matcher
from tests.apps.factories import add_cases, make_agent
from tests.engine.harness import golden, reply, tool, turn
from tests.formats.strategies import instances, seeded

BARE = AgentSpec(name="library", connector={"type": "sample"})
MATCHERS = {
    "plain": build_matcher("contains", "Oslo", "Oslo S"),
    "short": {"$matchValue": 4, "$matchType": "contains", "extra": [1.0]},
    "ignored": {"$matchType": "ignore", "$originalValue": 107505301260286111},
    "literal": build_matcher("exact", {"$matchType": "ignore"}),
    "unknown": {"$matchType": "fuzzy", "value": "x"},
    "broken": build_matcher("regexp", "("),
    "nested": {"to": [build_matcher("semantic", "home")]},
}


def through_javascript(draft):
    """Which would round any number, so there must be none."""

    def refuse(number):
        raise AssertionError(f"{number} would reach JavaScript as a number")

    return json.loads(json.dumps(draft), parse_int=refuse, parse_float=refuse)


def assert_survives_both_tabs(case):
    known = Known(BARE, [], built_in_judge=True)
    from_form = GOLDEN_EDITOR.read_draft(through_javascript(draft_of(case)), known, case).finished
    assert from_form.model_dump_json() == case.model_dump_json()
    in_a_text_box = re.sub(r"\r\n?|\n", "\r\n", GOLDEN_EDITOR.yaml.write(case))
    from_yaml = GOLDEN_EDITOR.yaml.read(in_a_text_box, GOLDEN_EDITOR, known, case, case).finished
    assert from_yaml.model_dump_json() == case.model_dump_json()


@seeded
@given(instances(Golden))
def test_any_golden_is_saved_as_it_was_opened(case):
    assert_survives_both_tabs(case.model_copy(update={"triage": None}))


def test_matchers_keep_their_spelling_and_values_their_types():
    values = {"a": 4.0, "b": "4", "c": 4, "d": True, "e": 1, "f": "\0\r\n", "rows": {"type": "string", "text": ""}}
    assert_survives_both_tabs(golden(turn("Hi", tool("find", MATCHERS | values, values), variables=values)))


@pytest.fixture
def agent():
    find = {"name": "find", "parameters": {"properties": {"copies": {"type": "integer"}, "title": {}}}}
    return make_agent(tools=[find])


@pytest.fixture
def case(agent):
    return add_cases(agent, golden(turn("Hi", tool("find", {"copies": 2}), "Found.")))[0]


@pytest.fixture
def post(client, agent):
    def post(action, content, case=None):
        body = {"action": action, "content": content} | ({"case": case.pk, "revision": case.revision} if case else {})
        return client.post(reverse("case-editor", args=[agent.pk, "golden"]), body, "application/json").json()

    return post


def first_call(draft):
    return draft["turns"][0]["expectations"][0]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"text": "4.0"}, 4.0),
        ({"type": "string", "text": " 00123 "}, " 00123 "),
        ({"type": "boolean", "text": "false"}, False),
        ({"type": "null"}, None),
        ({"type": "json", "text": '{"id": 107505301260286111}'}, {"id": 107505301260286111}),
        ({"match": "ignore"}, build_matcher("ignore", "", 2)),
        ({"match": "regexp", "wanted": r"\d"}, build_matcher("regexp", r"\d", 2)),
    ],
)
def test_an_argument_is_saved_as_its_type_and_comparison_say(post, case, change, expected):
    draft = draft_of(case.definition)
    first_call(draft)["args"]["rows"][0] |= change
    assert post("save", draft, case)["saved"] == case.get_absolute_url()
    case.refresh_from_db()
    assert json.dumps(case.definition.turns[0].expectations[0].args["copies"]) == json.dumps(expected)


@pytest.mark.parametrize(
    ("change", "field", "message"),
    [
        ({"text": "00123"}, ["text"], "choose the type Text"),
        ({"type": "json", "text": "{"}, ["text"], "Enter JSON"),
        ({"match": "contains"}, ["wanted"], "what to look for"),
        ({"match": "regexp", "wanted": "("}, [], "is not valid"),
        ({"name": "", "new": True}, ["name"], "Give this value a name"),
    ],
)
def test_a_mistake_in_a_row_is_refused_at_that_row(post, case, change, field, message):
    draft = draft_of(case.definition)
    first_call(draft)["args"]["rows"][0] |= change
    [remark] = post("save", draft, case)["remarks"]
    assert remark["path"] == ["turns", 0, "expectations", 0, "args", "rows", 0, *field]
    assert message in remark["message"]
    assert not case.earlier_revisions.exists()


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        ("- user: Hi\n  expekt: []", 4, "Did you mean expect?"),
        ("- user: Hi\n  expect:\n  - Hello", 5, "Say what is expected"),
        ("- user: Hi\n  expect:\n  - reply: A\n    match: equal", 6, "not allowed here"),
        ("- user: Hi\n  expect:\n  - reply: A\n  - handoff: ''", 6, "cannot be empty"),
        ("- user: Hi\n  expect:\n  - reply: '('\n    match: pattern", 5, "is not valid"),
        ("- user: 42", 3, "Put it in quotes"),
        ("- user:\n  - text: a\n    event: b", 4, "exactly one of"),
        ("- user: Hi\n- expect:\n  - reply: A", 4, "sends nothing"),
        ("- user: Hi\n  user: Ho", 4, "twice"),
        ("- user: Hi\nmust_occur:\n- tol: find", 5, "Did you mean tool?"),
        ("- user:\n  - image: {mime_type: image/png, data: AAAA}", 4, "not a PNG"),
        ("- user: Hi\n" * 101, 2, "at most 100"),
    ],
)
def test_a_mistake_in_the_yaml_is_marked_on_its_line(post, agent, lines, line, message):
    [remark] = [one for one in post("save", f"name: A\nturns:\n{lines}")["remarks"] if one["level"] == "error"]
    assert (remark["line"], message in remark["message"]) == (line, True), remark
    assert not agent.cases.exists()


def test_undeclared_names_and_wrong_types_are_flagged_but_saved(post, agent):
    text = "name: A\nturns:\n- user: Hi\n  expect:\n  - tool_call: fnd\n  - tool_call: find\n    args: {copies: '2'}"
    answer = post("save", text)
    assert [(one["line"], one["message"]) for one in answer["remarks"]] == [
        (5, "The agent declares no tool “fnd”. Did you mean find?"),
        (7, "“copies” is declared as a number, but this is text."),
    ]
    assert answer["saved"] == agent.cases.get().get_absolute_url()


def test_an_unfinished_golden_switches_tabs_but_is_not_saved(post, agent):
    text = 'name: ""\nturns:\n- user: Hi\n  expect:\n  - tool_call: ""\n'
    draft = post("switch", text)["content"]
    assert post("switch", draft)["content"] == text
    blanks = [one["path"] for one in post("save", draft)["remarks"]]
    assert blanks == [["name"], ["turns", 0, "expectations", 0, "name"]]
    assert not agent.cases.exists()


def test_a_taken_name_is_refused(post, case):
    [remark] = post("save", draft_of(case.definition))["remarks"]
    assert (remark["path"], remark["message"]) == (["name"], "There is a test case named “Case” already.")


def test_saving_unchanged_makes_no_revision(post, case):
    assert post("save", draft_of(case.definition), case)["saved"]
    assert not case.earlier_revisions.exists()


def test_the_second_of_two_editors_is_warned(post, case):
    post("save", draft_of(case.definition) | {"notes": "First"}, case)
    answer = post("save", draft_of(case.definition) | {"notes": "Second"}, case)
    case.refresh_from_db()
    assert (answer["next"], case.notes) == ({"revision": 2}, "First")


def test_an_edit_of_a_deleted_case_can_still_be_kept(post, agent, case):
    cases_delete(agent=agent, cases=agent.cases.all())
    assert post("save", draft_of(case.definition), case)["next"] == {"case": None}
    assert not agent.cases.exists()


def test_a_golden_larger_than_a_form_may_be_is_saved(post, agent):
    large = golden(*[turn("x" * 30_000, reply("Yes", "equals"))] * 100)
    assert post("save", draft_of(large))["saved"]
    assert agent.cases.get().definition == large


@pytest.mark.parametrize("content", [{"variables": {"rows": [{}]}}, {"variables": {"rows": 3}}, 7])
def test_a_state_that_no_editor_would_send_is_refused(post, content):
    assert "could not read" in post("save", content)["remarks"][0]["message"]


def test_a_goldens_page_names_the_speaker_and_says_which_variables_are_not_checked(client, agent):
    expected = [
        {"type": "message", "text": "Hello", "agent": "loans"},
        {"type": "variables", "values": {"card": 1}, "always_checked": False},
        {"type": "variables", "values": {"weeks": 2}, "always_checked": True},
    ]
    turns = [{"inputs": [{"text": "Hi"}], "expectations": expected}]
    add_cases(agent, Golden.model_validate({"name": "Spoken", "turns": turns}))
    page = client.get(agent.cases.get(name="Spoken").get_absolute_url()).text
    assert "<bdi>loans</bdi>" in page
    assert page.count("Context: not checked") == 1


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("user: Storniere für mich #4411 bitte", "#4411 bitte"),
        ("user: Room # 12", "# 12"),
        ("user: Press the # key", "# key"),
        ("user: #1 fan", "#1 fan"),
        ("user: 'Order #4411' # quoted", None),
        ("user: Order#4411", None),
        ("user: Hello # a greeting", None),
        ("user: |\n    Order #4411", None),
    ],
)
def test_the_yaml_tab_warns_when_a_hash_cuts_a_message_short(post, line, lost):
    remarks = post("check", f"name: A\r\nturns:\r\n- {line}\r\n  expect:\r\n  - tool_call: find")["remarks"]
    warned = [
        (one["line"], one["level"], f"“{lost}”" in one["message"]) for one in remarks if "YAML takes" in one["message"]
    ]
    assert warned == [(3, "warning", True)] * bool(lost)

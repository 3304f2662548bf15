import re

import pytest

from tests.formats.other_tools.trying import expected, messages, only_case, passes, read, said

TRACK = {"id": "c1", "name": "track", "args": {"parcel_number": "02134"}}
FOUND = {"id": "c1", "name": "track", "response": {"day": "Monday"}}
TRANSFER = {"name": "transfer_to_agent", "args": {"agent_name": "post"}}
EXPECTED = [
    {"type": "handoff", "target": "post"},
    {"type": "tool_call", "name": "track", "args": TRACK["args"], "no_other_args": True, "response": {"day": "Monday"}},
    {"type": "message", "text": "On Monday."},
]


def content(*parts):
    return {"parts": [{"text": part, "inline_data": None} if isinstance(part, str) else part for part in parts]}


def eval_set(between, said="When does it come?", **fields):
    turn = {"user_content": content(said), "final_response": content("On Monday."), "intermediate_data": between}
    case = {"eval_id": "track", "session_input": {"state": {"home_depot": "north"}}, "conversation": [turn]}
    return {"eval_set_id": "parcels", "eval_cases": [case | fields]}


def camel(value):
    if isinstance(value, dict):
        return {
            re.sub("_(.)", lambda found: found[1].upper(), key): one if key in {"args", "state"} else camel(one)
            for key, one in value.items()
        }
    return list(map(camel, value)) if isinstance(value, list) else value


LISTS = eval_set({"tool_uses": [TRANSFER, TRACK], "tool_responses": [FOUND]})
PARTS = [{"function_call": TRANSFER}, {"function_call": TRACK}, {"function_response": FOUND}]
EVENTS = eval_set({"invocation_events": [{"author": "desk", "content": content(part)} for part in PARTS]})
OLD_TURN = {
    "query": "When does it come?",
    "expected_tool_use": [
        {"tool_name": "transfer_to_agent", "tool_input": TRANSFER["args"]},
        {"tool_name": "track", "tool_input": TRACK["args"], "mock_tool_output": FOUND["response"]},
    ],
    "reference": "On Monday.",
}
OLD_SET = [{"name": "track", "data": [OLD_TURN], "initial_session": {"state": {"home_depot": "north"}}}]


@pytest.mark.parametrize("document", [LISTS, EVENTS, camel(LISTS), camel(EVENTS), OLD_SET])
def test_every_schema_gives_the_same_golden(document):
    reading = read(document, "parcels.json")
    [case] = reading.cases
    assert (case.name, case.variables, said(case)) == ("track", {"home_depot": "north"}, ["When does it come?"])
    assert (expected(case.turns[0]), reading.warnings) == (EXPECTED, [])


def test_an_old_test_file_is_one_conversation():
    case = only_case([{"query": "Hi", "expected_tool_use": [], "reference": "Hello"}, OLD_TURN], "track.test.json")
    assert (case.name, said(case), expected(case.turns[1])) == ("track", ["Hi", "When does it come?"], EXPECTED)


def test_calls_are_held_to_the_list_only_where_there_is_one():
    listed = only_case(eval_set({"tool_uses": [TRACK]}))
    assert passes(listed, "On Monday.", ("track", TRACK["args"]))
    assert not passes(listed, "On Monday.", ("track", TRACK["args"] | {"force": True}))
    assert not passes(only_case(eval_set({"tool_uses": []})), "On Monday.")
    assert passes(only_case(eval_set(None)), "On Monday.")


def test_what_was_said_before_the_final_response_is_allowed_but_not_required():
    case = only_case(eval_set({"intermediate_responses": [["desk", [{"text": "One moment."}]]]}))
    assert case.turns[0].expectations[-1].acceptable == ["On Monday.", "One moment.\nOn Monday."]


def test_rubrics_final_state_and_scenarios_are_kept():
    rubrics = [{"rubric_id": "r", "rubric_content": {"text_property": "The reply is polite."}}]
    case = only_case(eval_set(None, rubrics=rubrics, final_session_state={"told": True}))
    assert case.judged_expectations[0].prompt == "The reply is polite."
    assert expected(case.turns[0])[-1] == {"type": "variables", "values": {"told": True}}
    plan = {"starting_prompt": "Hi there", "conversation_plan": "Ask for a refund."}
    scenario = only_case(eval_set(None, conversation=None, conversation_scenario=plan))
    assert (scenario.type, scenario.goal) == ("scenario", "Open with these words: “Hi there”\nAsk for a refund.")


def test_what_cannot_be_read_is_refused():
    [cause] = messages(read(eval_set(None, said={"file_data": {"file_uri": "gs://a/b.pdf"}})).errors)
    assert cause == "“track” is not imported: the user sends a part that cannot be sent here (“file_data”)."
    mistyped = read(eval_set({"tool_use": [TRACK]}))
    assert (mistyped.cases, "Did you mean tool_uses?" in mistyped.errors[0].message) == ([], True)
    assert read(eval_set({"tool_uses": [{"name": "track", "arguments": {"n": 1}}]})).cases == []

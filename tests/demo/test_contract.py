import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from evalconsole.demo.agent import sample_agent
from evalconsole.demo.hotel import answer
from evalconsole.demo.hotel.inventory import BOOKINGS, TOOLS
from evalconsole.engine.schema.conversation import END_SESSION, Step
from tests.demo.guest import Guest

STEPS = TypeAdapter(list[Step])
DECLARED = {tool.name: tool.parameters for tool in sample_agent(1).tools}
BOOKING = BOOKINGS["48213"] | {"booking_number": "11111", "guest_name": "Ana Silva"}


def test_confirms_what_it_was_asked_to_honour():
    assert answer({"input": {"text": "hi"}}, 1)["applied"] == []
    assert Guest(tool_fakes=[], start_agent="billing").says("hi").last["applied"] == [
        "history",
        "tool_fakes",
        "start_agent",
    ]


def test_starting_in_billing_needs_no_handoff():
    guest = Guest(start_agent="billing").says("48213")
    assert (guest.handoffs, guest.calls("get_invoice")) == ([], [{"booking_number": "48213"}])


def test_the_first_fake_whose_arguments_fit_answers():
    fakes = [
        {"name": "get_hotel_info", "args": {"topic": "pool"}, "result": {"answer": "Wrong topic."}},
        {"name": "get_hotel_info", "args": {}, "result": {"answer": "Closed."}},
        {"name": "get_hotel_info", "args": {"topic": "gym"}, "result": {"answer": "Too late."}},
    ]
    guest = Guest(tool_fakes=fakes).says("Is there a gym?")
    assert guest.reply == "Closed."
    assert guest.last["steps"][1]["faked"]


@pytest.mark.parametrize(
    "fakes",
    [[], [{"name": "find_booking", "error": "down"}], [{"name": "find_booking", "result": {"unknown": "shape"}}]],
)
def test_a_failed_or_unmatched_call_gets_an_apology_and_no_real_data(fakes):
    guest = Guest(tool_fakes=fakes).says("Look up booking 48213")
    assert "could not do that" in guest.reply
    assert "Dana" not in str(guest.last)


def test_tool_results_in_the_history_are_taken_as_true():
    guest = Guest(tool_fakes=[{"name": "find_booking", "result": BOOKING}]).says("Cancel booking 11111")
    guest.request = {}
    assert guest.says("yes").calls("cancel_booking") == [{"booking_number": "11111"}]


def test_one_conversation_leaves_no_trace_in_the_next():
    Guest().says("Cancel booking 48213", "yes")
    assert "is confirmed" in Guest().says("Look up booking 48213").reply


def test_declares_exactly_the_tools_that_it_has():
    assert DECLARED.keys() == TOOLS.keys()


PHRASES = (
    "book a room|cancel|change|refund|invoice|late check-out|look up|yes|no|bye|human|48213|60342|99999|May 3|Feb 29|"
    "to 6|31/31|0/0/00|until Friday|December 31|2 nights|one more night|suite|My name is Ana Silva|pool|{nights}|٣"
)
KEYS = st.sampled_from([*BOOKING, "answer", "total_prices", "double", "refundable", "refunded", "found", "type", "id"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=4,
)
texts = st.lists(st.sampled_from(PHRASES.split("|")), min_size=1, max_size=4).map(" ".join)
other_inputs = st.one_of(
    st.fixed_dictionaries({kind: st.text() | values}) for kind in ("text", "event", "dtmf", "image", "tool_result")
)
results = values | st.dictionaries(KEYS, values, max_size=3).map(BOOKING.__or__)
fakes = st.fixed_dictionaries(dict.fromkeys(TOOLS, results)).map(
    lambda by_tool: {"tool_fakes": [{"name": name, "result": result} for name, result in by_tool.items()]}
)
quickly = settings(derandomize=True, deadline=None, max_examples=100, suppress_health_check=[HealthCheck.too_slow])


@quickly
@given(
    lines=st.lists(texts, min_size=2, max_size=6) | st.lists(texts | other_inputs, max_size=4),
    release=st.sampled_from([1, 2]),
    variables=st.dictionaries(st.sampled_from(["guest_name", "loyalty_tier"]), values),
    faking=st.just({}) | fakes,
)
def test_every_input_gets_a_reply_and_only_declared_calls(lines, release, variables, faking):
    guest = Guest(release, variables, **faking)
    for line in lines:
        steps = STEPS.validate_python(guest.says(line).last["steps"])
        assert any(step.type == "message" and step.agent for step in steps)
        for call in (step for step in steps if step.type == "tool_call" and step.name != END_SESSION):
            assert set(DECLARED[call.name]["required"]) <= call.args.keys() <= DECLARED[call.name]["properties"].keys()


@quickly
@given(st.dictionaries(st.sampled_from(["input", "history", "variables", "tool_fakes", "start_agent"]), values))
def test_a_malformed_request_is_answered_and_left_unchanged(request):
    original = copy.deepcopy(request)
    assert answer(request, 1)["steps"]
    assert request == original

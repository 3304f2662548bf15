"""Server-sent events, and what servers send in them that the frameworks under test do not."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalconsole.engine.common import limits
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.connectors.openai.reply import Chunk, answer_in
from evalconsole.engine.connectors.remote import agent_endpoint
from evalconsole.engine.http.sse import EventReader
from evalconsole.engine.schema.conversation import Handoff, Message, ToolCall, ToolResult
from tests.connectors.contract import setup_of, talk
from tests.connectors.stubs import chunk, events
from tests.support.servers import JsonServer, Response, completion, in_order

OPENAI = {"type": "openai", "model": "library"}
AG_UI = {"type": "ag-ui"}
FINISHED = {"type": "RUN_FINISHED"}


def answered(connector, *replies, inputs=("Hi",), timeout=60, **options):
    replies = [Response(one) if isinstance(one, bytes) else one for one in replies]
    with JsonServer(in_order(*replies)) as server:
        turn = talk(setup_of(connector | {"url": server.url}, timeout=timeout), *inputs, **options)[-1]
    return turn, server.bodies


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["\n", "\r\n", "\r"]), st.sets(st.integers(1, 70)))
def test_events_are_the_same_wherever_the_pieces_break(end, cuts):
    content = "\ufeffdata: 退款\u2028\ndata:two\n\n: ping\n\nevent: note\nid: 1\ndata: x\n\n".replace(
        "\n", end
    ).encode()
    reader, edges = EventReader(), sorted({0, len(content), *(cut for cut in cuts if cut < len(content))})
    for start, stop in pairwise(edges):
        reader.feed(content[start:stop], 0)
    assert [(event.name, event.data) for event in reader.events] == [("", "退款\u2028\ntwo"), ("note", "x")]
    assert not reader.is_mid_event


def test_a_stream_that_stays_open_after_its_closing_event_is_complete():
    reply = Response(events(chunk(content="Hello"), "[DONE]"), headers={"Content-Length": 10_000})
    assert answered(OPENAI, reply, timeout=10)[0].reply == "Hello"


def test_a_stream_has_the_size_limit_of_any_reply():
    with pytest.raises(FaultError, match="over the limit of 5 MB"):
        answered(OPENAI, events(chunk(content="x" * limits.REPLY_BYTES), "[DONE]"))


def test_reasoning_and_start_markers_are_not_the_first_text():
    deltas = [{"role": "assistant"}, {"reasoning_content": "Hm"}, {"content": "<think>Hm</th"}, {"content": "ink>\n"}]
    deltas += [{"content": "Yes"}, {"content": ", indeed. "}]
    chunks = [(Chunk.model_validate(chunk(**delta)), second) for second, delta in enumerate(deltas)]
    assert answer_in(chunks, agent_endpoint("", {}, 1)) == ("Yes, indeed.", 4)


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (completion("Whole."), "Whole."),
        (events(chunk(content="Hi"), "[DONE]").rstrip(), "Hi"),
        (events(chunk(refusal="I cannot."), "[DONE]"), "I cannot."),
        (events(chunk("content_filter"), "[DONE]"), "The provider's content filter blocked the answer."),
        (Response({"error": {"code": "content_filter"}}, 400), "The provider's content filter blocked the request."),
    ],
)
def test_what_a_chat_completions_agent_may_say(reply, text):
    assert answered(OPENAI, reply)[0].reply == text


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (events(chunk("length", content="Ha"), "[DONE]"), "token limit"),
        (events(chunk("tool_calls", tool_calls=[{"index": 0}]), "[DONE]"), "not a finished agent"),
        (events({"choices": []}, "[DONE]"), "no answer in it"),
        (events(chunk(content="Ha")) + b"event: error\ndata: Overloaded\n\n" + events("[DONE]"), "Overloaded"),
    ],
)
def test_what_is_no_answer_from_a_chat_completions_agent(reply, cause):
    with pytest.raises(FaultError, match=cause):
        answered(OPENAI, reply)


def test_streaming_can_be_switched_off():
    turn, [body] = answered(OPENAI | {"stream": False}, completion("Whole."))
    assert (turn.reply, "stream" in body) == ("Whole.", False)


def test_ag_ui_chunks_deltas_and_sub_agents_are_read_and_the_rest_is_ignored():
    stream = events(
        {"type": "SOMETHING_NEW", "delta": 1, "messages": "?"},
        {"type": "REASONING_MESSAGE_CONTENT", "messageId": "r", "delta": "Hm"},
        {"type": "SUBAGENT_STARTED", "name": "Fines crew"},
        {"type": "TOOL_CALL_CHUNK", "toolCallId": "c", "toolCallName": "waive", "delta": '{"amount"'},
        {"type": "TOOL_CALL_CHUNK", "delta": ": 2}"},
        {"type": "TOOL_CALL_RESULT", "messageId": "t", "toolCallId": "c", "content": "Waived"},
        {"type": "STATE_DELTA", "delta": [{"op": "add", "path": "/cart/-", "value": 2}]},
        {"type": "TEXT_MESSAGE_CHUNK", "messageId": "m", "delta": "It is "},
        {"type": "TEXT_MESSAGE_CHUNK", "delta": "waived."},
        FINISHED,
    )
    turn, _ = answered(AG_UI | {"handoffs": {"Fines crew": "fines"}}, stream, variables={"cart": [1]})
    assert turn.steps == [
        Handoff(target="fines"),
        ToolCall(id="c", name="waive", args={"amount": 2}),
        ToolResult(id="c", result="Waived"),
        Message(text="It is waived."),
    ]
    assert (turn.variables, turn.variable_changes) == ({"cart": [1]}, {"cart": [1, 2]})


def test_the_snapshot_decides_what_was_said_but_hides_no_call():
    stream = events(
        {"type": "TEXT_MESSAGE_CHUNK", "messageId": "inner", "delta": "intent=refund"},
        {"type": "TOOL_CALL_CHUNK", "toolCallId": "c", "toolCallName": "refund"},
        {"type": "MESSAGES_SNAPSHOT", "messages": [{"id": "m", "role": "assistant", "content": "Done."}]},
        FINISHED,
    )
    turn, _ = answered(AG_UI, stream)
    assert turn.steps == [ToolCall(id="c", name="refund"), Message(text="Done.")]


def test_the_result_of_a_call_that_waited_for_approval_joins_the_thread():
    outcome = {"type": "interrupt", "interrupts": [{"id": "i", "message": "Refund?"}]}
    asking = events(
        {"type": "TOOL_CALL_CHUNK", "toolCallId": "c", "toolCallName": "refund"}, FINISHED | {"outcome": outcome}
    )
    done = events({"type": "TOOL_CALL_RESULT", "messageId": "t", "toolCallId": "c", "content": "Sent"}, FINISHED)
    _, bodies = answered(AG_UI, asking, done, events(FINISHED), inputs=["Refund me", "Yes", "Thanks"])
    assert bodies[1]["resume"] == [{"interruptId": "i", "status": "resolved", "payload": "Yes"}]
    assert [one.get("content") for one in bodies[2]["messages"]] == ["Refund me", None, "Sent", "Thanks"]


DOUBLING = [{"op": "add", "path": "/a", "value": ["x" * 1000]}, *[{"op": "copy", "from": "/a", "path": "/a/-"}] * 40]


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (FINISHED | {"outcome": {"type": "cancelled"}}, "did not complete its run"),
        ({"type": "STATE_DELTA", "delta": [{"op": "replace", "path": "/a/b", "value": 1}]}, "does not fit its state"),
        ({"type": "STATE_DELTA", "delta": DOUBLING}, "too large"),
        ({"type": "TOOL_CALL_ARGS", "toolCallId": "c", "delta": "{}"}, "had not started"),
        ({"type": "TOOL_CALL_CHUNK", "toolCallId": "c", "toolCallName": "a", "delta": '{"b'}, "not a JSON object"),
    ],
)
def test_what_is_no_answer_from_an_ag_ui_agent(event, cause):
    with pytest.raises(FaultError, match=cause):
        answered(AG_UI, events(event, FINISHED))


def test_a_quota_that_the_agents_own_model_has_used_up_pauses():
    message = "429 RESOURCE_EXHAUSTED. {'quotaId': 'GenerateRequestsPerDayPerProject'}"
    with pytest.raises(BlockedError, match="quota"):
        answered(AG_UI, events({"type": "RUN_ERROR", "message": message}))


def test_a_single_route_runtime_gets_the_input_wrapped():
    _, [body] = answered(AG_UI | {"runtime_agent": "weather"}, events(FINISHED))
    assert (body["method"], body["params"]) == ("agent/run", {"agentId": "weather"})
    assert body["body"]["messages"][0]["content"] == "Hi"

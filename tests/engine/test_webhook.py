import hashlib
import hmac

import pytest

from evalconsole.engine.common.faults import Party
from evalconsole.engine.connectors import capabilities_of
from evalconsole.engine.schema.capabilities import EVERY_INPUT
from tests.engine.harness import golden, replay, run, setup_for, turn
from tests.support.servers import Response, call, in_order, say, webhook_agent

HELLO = golden(turn("Hi", "Hello"))


def first_turn(answer, **options):
    return run(HELLO, answer, **options).conversation.turns[0]


@pytest.mark.parametrize(
    "user_input",
    [
        {"text": 'a "quoted" 退款\nline'},
        {"text": ""},
        {"event": "welcome"},
        {"dtmf": "12#"},
        {"image": {"mime_type": "image/png", "data": "AAAA"}},
        {"tool_result": {"name": "locate", "result": None}},
    ],
)
def test_a_request_holds_just_the_contracts_keys(user_input):
    first, second = run(golden({"inputs": [user_input]}, turn("Hi", "Hello")), "Hello").sent
    assert first.pop("conversation_id") != first.pop("request_id")
    assert first == {"version": 1, "input": user_input, "variables": {}, "history": []}
    assert second["history"] == [{"type": "user"} | user_input]


def test_requests_carry_the_headers_and_a_signature():
    with webhook_agent(in_order("Hello")) as agent:
        replay(HELLO, setup_for(agent.url, connector={"headers": {"X-Key": "abcd"}, "signing_secret": "shared"}))
    [request] = agent.requests
    signed = request.headers["X-Evalconsole-Timestamp"].encode() + b"." + request.raw
    assert (
        request.headers["X-Evalconsole-Signature"]
        == "sha256=" + hmac.new(b"shared", signed, hashlib.sha256).hexdigest()
    )
    assert (request.headers["X-Key"], request.headers["Content-Type"]) == ("abcd", "application/json")


def test_unknown_keys_and_nulls_are_tolerated():
    steps = [{"type": "tool_call", "name": "ping", "args": None, "id": None}, say("Hello") | {"agent": None, "mood": 1}]
    answered = first_turn({"steps": steps, "variables": None, "ended": None, "applied": None, "error": None, "x": 1})
    assert (answered.fault, answered.reply, answered.tool_calls[0].args) == (None, "Hello", {})


@pytest.mark.parametrize(
    ("call_ids", "results"),
    [
        ([1, 2], [(2, "b"), (1, "a")]),
        ([0, 1], [("1", "b"), ("0", "a")]),
        ([None, None], [(None, "a"), (None, "b")]),
        (["x", "x"], [("x", "a"), ("x", "b")]),
        (["x", "y"], [(None, "a"), (None, "b")]),
        ([None, "call1"], [("call1", "b"), (None, "a")]),
    ],
)
def test_each_result_is_paired_with_its_own_call(call_ids, results):
    steps = [{"type": "tool_call", "id": id_, "name": name} for id_, name in zip(call_ids, "ab", strict=True)]
    answered = first_turn(steps + [{"type": "tool_result", "id": id_, "result": result} for id_, result in results])
    assert [answered.result_of(made).result for made in answered.tool_calls] == ["a", "b"]


def test_a_result_without_an_id_answers_the_call_just_before_it():
    answered = first_turn([{"type": "tool_call", "name": "log"}, *call("renew", result="done")])
    log, renew = answered.tool_calls
    assert answered.result_of(log) is None
    assert answered.result_of(renew).result == "done"


def test_call_ids_stay_unique_across_the_inputs_of_a_turn():
    def echo(body):
        return [step | {"id": "1"} for step in call("echo", result=body["input"]["text"])]

    [answered] = run(golden({"inputs": [{"text": "a"}, {"text": "b"}]}), echo).conversation.turns
    assert [answered.result_of(made).result for made in answered.tool_calls] == ["a", "b"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"reply": "Hello"}, "“steps” list"),
        (Response([say("Hello")]), "“steps” list"),
        (["Hello"], "step 1 must be an object"),
        ([say("Hello"), {"type": "thought"}], "step 2 has the unknown type “thought”"),
        ([{"type": "message"}], "step 1 has no “text”"),
        ([{"type": "tool_call", "name": "renew", "args": "{}"}], "“args” in step 1 must be an object"),
        ({"steps": [], "ended": "no"}, "“ended” in the reply must be true or false"),
        ({"steps": [say("Hello")], "error": {"message": "out of memory"}}, "reported an error: "),
        ([say("Hello")] * 1001, "over the limit of 1,000"),
        (Response(b"Hello"), "not valid JSON"),
    ],
)
def test_a_reply_that_breaks_the_contract_is_an_error_of_the_connection(answer, message):
    result = run(HELLO, answer)
    assert (result.status, result.check("execution").party) == ("error", Party.CONNECTION)
    assert message in result.verdict.reason


@pytest.mark.parametrize("answer", [{"error": "bad key hunter22"}, {"echo": "hunter22"}, [{"type": "hunter22"}]])
def test_a_secret_in_a_broken_reply_is_masked(answer):
    message = first_turn(answer, connector={"headers": {"Authorization": "Bearer hunter22"}}).fault.message
    assert "hunter22" not in message


@pytest.mark.parametrize(
    ("case", "settings", "feature"),
    [
        (golden(turn("Hi", "Hello"), turn("Hi", "Hello")), {}, "history"),
        (HELLO, {"tool_fakes": True}, "tool_fakes"),
        (golden(turn("Hi", "Hello"), start={"type": "agent", "name": "loans"}), {}, "start_agent"),
    ],
)
def test_what_was_asked_for_must_be_confirmed(case, settings, feature):
    unconfirmed = run(case, {"steps": [say("Hello")], "applied": []}, **settings)
    assert unconfirmed.status == "error"
    assert f"did not confirm “{feature}”" in unconfirmed.verdict.reason
    assert run(case, {"steps": [say("Hello")], "applied": [feature]}, **settings).status == "pass"


def test_naive_replay_injects_no_history_and_needs_no_confirmation():
    case = golden(turn("Hi", "Hello"), turn("Hi", "Hello"))
    assert run(case, {"steps": [say("Hello")], "applied": []}, replay="naive").status == "pass"


def test_fakes_are_never_sent_to_an_agent_that_would_ignore_them():
    result = run(HELLO, "Hello", tool_fakes=True, connector={"supports": []})
    assert (result.status, result.sent) == ("error", [])


def test_only_real_changes_count_as_variable_changes():
    answer = {"steps": [], "variables": {"tier": "gold", "count": True, "new": None}}
    answered = first_turn(answer, run={"variables": {"tier": "gold", "count": 1, "kept": 2}})
    assert answered.variable_changes == {"count": True, "new": None}
    assert answered.variables_after["kept"] == 2


def test_capabilities_are_what_is_reported_plus_what_is_declared():
    agent = setup_for(connector={"supports": ["history"]}).agent
    assert capabilities_of(agent) - EVERY_INPUT == {"tool_calls", "handoffs", "variables", "history"}

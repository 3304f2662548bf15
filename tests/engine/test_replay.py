import asyncio
import threading
from collections import defaultdict

import pytest

from evalconsole.engine.common.faults import BlockedError, Party
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.replay import golden_history, replay_golden
from evalconsole.engine.schema.conversation import EndReason, ToolResult
from evalconsole.engine.schema.matchers import build_matcher
from tests.engine.harness import golden, handoff, replay, reply, run, setup_for, tool, turn, variables, with_client
from tests.support.servers import Response, in_order, say, webhook_agent

DOWN = Response(b"down", 500)
LOCATION = {"tool_result": {"name": "locate", "result": "Oslo"}}


def chat(length):
    return golden(*(turn(f"Question {number}", "Fine") for number in range(length)))


def shape(history):
    return [getattr(item, "kind", item.type) + ("!" if isinstance(item, ToolResult) else "") for item in history]


def test_stable_replay_gives_each_turn_a_new_session_and_the_goldens_own_history():
    first = turn("Renew it", tool("renew", {"id": 7}, {"due": "May"}), handoff("loans"), reply("Done", agent="loans"))
    one, two = run(golden(first, turn("Thanks", "Bye")), "Something else").sent
    assert one["conversation_id"] != two["conversation_id"]
    call_id = two["history"][1]["id"]
    assert two["history"] == [
        {"type": "user", "text": "Renew it"},
        {"type": "tool_call", "id": call_id, "name": "renew", "args": {"id": 7}},
        {"type": "tool_result", "id": call_id, "result": {"due": "May"}},
        {"type": "handoff", "target": "loans"},
        {"type": "message", "text": "Done", "agent": "loans"},
    ]


def test_naive_replay_keeps_one_session_and_sends_what_really_happened():
    one, two = run(chat(2), "Something else", replay="naive").sent
    assert one["conversation_id"] == two["conversation_id"]
    assert one["request_id"] != two["request_id"]
    assert two["history"] == [{"type": "user", "text": "Question 0"}, say("Something else")]


def test_history_holds_concrete_values_and_a_result_for_every_call():
    args = {
        "title": build_matcher("contains", "Dune"),
        "at": build_matcher("ignore"),
        "id": build_matcher("regexp", r"\d+"),
    }
    case = golden(turn("Find it", tool("find", args), {"type": "tool_response", "name": "log", "response": 1}))
    _, find, found, log, logged = golden_history(case, 1)
    assert (find.args, found.id, found.result) == ({"title": "Dune"}, find.id, {})
    assert (log.name, logged.id, logged.result) == ("log", log.id, 1)
    assert find.id != log.id


def test_history_has_no_patterns_and_fragments_only_for_want_of_a_whole_reply():
    case = golden(
        turn("a", reply("due", "contains"), "It is due"), turn("b", reply("ok", "contains"), reply(".+", "pattern"))
    )
    assert [item.text for item in golden_history(case, 2)] == ["a", "It is due", "b", "ok"]


def test_a_tool_result_input_stands_after_its_call_in_the_same_turn():
    case = golden(turn(None, tool("locate"), "Oslo it is", inputs=[{"text": "Nearest branch?"}, LOCATION]))
    assert shape(golden_history(case, 1)) == ["text", "tool_call", "tool_result", "message"]


def test_a_call_that_the_next_input_answers_gets_no_other_result():
    case = golden(turn("Nearest branch?", tool("locate")), turn(None, "Oslo it is", inputs=[LOCATION]))
    assert shape(golden_history(case, 1)) == ["text", "tool_call"]
    assert shape(golden_history(case, 2)) == ["text", "tool_call", "tool_result", "message"]


@pytest.mark.parametrize("method", ["stable", "naive"])
def test_later_variable_values_win_and_carry_on(method):
    declared = [{"name": name, "default": "default"} for name in "abcd"] + [{"name": "unset"}]
    case = golden(
        turn(None, variables={"d": "turn"}), turn("Hi", "Fine"), turn("Hi"), variables={"c": "case", "d": "case"}
    )
    result = run(
        case, "Fine", agent={"variables": declared}, run={"variables": dict.fromkeys("bcd", "run")}, replay=method
    )
    assert [body["variables"] for body in result.sent] == [{"a": "default", "b": "run", "c": "case", "d": "turn"}] * 2
    assert (len(result.conversation.turns), result.status) == (3, "pass")


def test_values_reach_the_agent_unchanged():
    values = {"card": 107505301260286111, "branch": "00123", "country": "NO", "cart": ["a", "b", "c"], "brand": "Acme"}
    assert run(golden(turn("Hi"), variables=values), "Fine").sent[0]["variables"] == values


@pytest.mark.parametrize(("method", "carried"), [("stable", {"step": "expected"}), ("naive", {"step": "actual"})])
def test_stable_replay_carries_expected_variables_and_naive_replay_actual_ones(method, carried):
    case = golden(turn("Hi", variables({"step": "expected"})), turn("Hi"))
    assert run(case, {"steps": [], "variables": {"step": "actual"}}, replay=method).sent[1]["variables"] == carried


def test_several_inputs_share_a_session_and_their_steps_are_joined():
    case = golden(turn(None, "One Two", inputs=[{"event": "welcome"}, {"text": "Hi"}]))
    result = run(case, in_order({"steps": [say("One")], "variables": {"greeted": True}}, "Two"))
    one, two = result.sent
    assert (one["conversation_id"], two["variables"]) == (two["conversation_id"], {"greeted": True})
    assert two["history"] == [{"type": "user", "event": "welcome"}, say("One")]
    assert (result.conversation.turns[0].reply, result.status) == ("One\nTwo", "pass")


def test_ending_the_session_between_a_turns_inputs_fails():
    case = golden(turn(None, "Bye", inputs=[{"text": "Hi"}, {"text": "Wait"}]))
    result = run(case, {"steps": [say("Bye")], "ended": True})
    assert (len(result.sent), result.status) == (1, "fail")


def test_stable_replay_goes_on_after_faults_but_gives_up_after_three_in_a_row():
    result = run(chat(8), in_order(DOWN, DOWN, "Fine", DOWN))
    assert [bool(one.fault) for one in result.conversation.turns] == [True, True, False, True, True, True]
    assert [checks[0].outcome for checks in result.verdict.turns] == ["error"] * 2 + ["pass"] + ["error"] * 5
    assert result.conversation.ending is EndReason.FAULT


def test_naive_replay_stops_at_a_fault_and_later_turns_are_errors():
    result = run(chat(3), in_order("Fine", DOWN, "Fine"), replay="naive")
    assert (len(result.sent), result.status) == (2, "error")
    assert [(check.outcome, check.party) for check in result.verdict.turns[2]] == [("error", Party.CONNECTION)]


def test_turns_after_the_agent_ended_the_session_fail_in_naive_replay():
    result = run(chat(2), {"steps": [say("Fine")], "ended": True}, replay="naive")
    assert (len(result.sent), result.conversation.ending, result.status) == (1, EndReason.AGENT_ENDED, "fail")
    assert "ended the session in turn 1" in result.verdict.reason
    assert result.verdict.turns[1][1].expected == "Fine"


@pytest.mark.parametrize("method", ["stable", "naive"])
def test_a_refused_key_blocks_the_run(method):
    with pytest.raises(BlockedError, match="HTTP 401"):
        run(chat(2), Response(b"", 401), replay=method)


def test_a_late_reply_is_a_named_time_out_and_joins_no_other_turn():
    second_arrived = threading.Event()

    def slow_at_first(body):
        if not body["history"]:
            second_arrived.wait(10)
            return "Late"
        second_arrived.set()
        return "Fine"

    first, second = run(chat(2), slow_at_first, agent={"timeout": 1}).conversation.turns
    assert "time limit of 1 s" in first.fault.message
    assert (first.reply, first.latency, second.reply) == ("", None, "Fine")


@pytest.mark.parametrize("method", ["stable", "naive"])
def test_parallel_cases_learn_nothing_from_each_other(method):
    memory = defaultdict(list)

    def remembering(body):
        memory[body["conversation_id"]].append(body["input"]["text"])
        known = f"{memory[body['conversation_id']]} {body['history']} {body['variables']}"
        return {"steps": [say(known)], "variables": {"last": body["input"]["text"]}}

    async def three_repeats(http):
        connector = connector_for(setup, http)
        return await asyncio.gather(*(replay_golden(case, setup, connector) for case in [tells, asks] * 3))

    tells, asks = golden(turn("I am Ada"), turn("Bye")), golden(turn("Hi"), turn("Who am I?"))
    with webhook_agent(remembering) as agent:
        setup = setup_for(agent.url, replay=method)
        conversations = with_client(three_repeats)
    assert ["Ada" in conversation.turns[1].reply for conversation in conversations] == [True, False] * 3


def test_every_repeat_really_calls_the_agent():
    with webhook_agent(in_order("Right", "Wrong", "Right", "Wrong")) as agent:
        replies = [replay(chat(1), setup_for(agent.url)).turns[0].reply for _ in range(4)]
    assert replies == ["Right", "Wrong", "Right", "Wrong"]


def test_fakes_come_from_this_turn_then_other_turns_then_the_tool():
    case = golden(turn("a", tool("get", {"id": 1}, "first")), turn("b", tool("get", {"id": 1}, "second"), tool("log")))
    declared = {"tools": [{"name": "get", "fakes": [{"error": "not found"}]}]}
    assert run(case, "Fine", tool_fakes=True, agent=declared).sent[1]["tool_fakes"] == [
        {"name": "get", "args": {"id": 1}, "result": "second"},
        {"name": "get", "args": {"id": 1}, "result": "first"},
        {"name": "get", "args": {}, "error": "not found"},
    ]


def test_a_cases_fakes_hold_no_matchers_and_the_most_specific_comes_first():
    by_title = tool("find", {"title": build_matcher("contains", "Dune"), "shelf": 2}, "found")
    fakes = run(golden(turn("a", tool("find", {}, "any"), by_title)), "Fine", tool_fakes=True).sent[0]["tool_fakes"]
    assert [fake["args"] for fake in fakes] == [{"title": "Dune", "shelf": 2}, {"shelf": 2}, {}]


def test_fakes_that_are_on_are_sent_even_when_there_are_none():
    assert run(chat(1), "Fine", tool_fakes=True).sent[0]["tool_fakes"] == []


def test_every_request_names_where_the_conversation_started():
    case = golden(turn("a", handoff("fines")), turn("b"), start={"type": "agent", "name": "loans"})
    assert [body["start_agent"] for body in run(case, "Fine").sent] == ["loans", "loans"]

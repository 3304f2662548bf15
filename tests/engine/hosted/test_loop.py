import re
import threading
import time

import pytest

from evalconsole.engine.common import limits
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.run_setup import AgentSetup
from tests.engine.harness import with_client
from tests.engine.hosted.harness import canned, library, setup_with, talk, tool_server, use
from tests.support.agents.hosted import (
    calls,
    ends_session,
    handoff_targets,
    hands_off,
    last_user_text,
    system_text,
    tool_names,
    tool_results,
)
from tests.support.servers import JsonServer, Response, chat_model, completion, in_order

LOAN = {"type": "object", "properties": {"loan": {"type": "integer"}}, "required": ["loan"]}
TEAM = library(
    main_agent="desk",
    global_instructions="Be kind.",
    instructions="You lend books.",
    main_handoffs=["fines"],
    tools=[canned("renew", {"due": "4 May"}), canned("get_fine", {"euros": 3})],
    sub_agents=[
        {"name": "fines", "instructions": "You collect fines.", "tools": ["get_fine"], "handoffs": ["appeals"]},
        {"name": "appeals"},
    ],
)


def kinds(turn):
    return [step.type for step in turn.steps]


def test_the_model_reads_a_tools_result_and_answers():
    chat = talk(TEAM, [calls("renew", text="One moment."), "It is due on 4 May."], "Renew it", "Thanks")
    first = chat.turns[0]
    assert kinds(first) == ["message", "tool_call", "tool_result", "message"]
    assert first.result_of(first.tool_calls[0]).result == {"due": "4 May"}
    assert {message.agent for message in first.messages} == {"desk"}
    assert tool_results(chat.asked[1]) == [{"due": "4 May"}]
    roles = [message["role"] for message in chat.asked[2]["messages"]]
    assert roles == ["system", "user", "assistant", "tool", "assistant", "user"]


def test_parallel_calls_run_at_the_same_time():
    both_arrived = threading.Barrier(2, timeout=5)

    def answer(request):
        both_arrived.wait()
        return request.json

    with JsonServer(answer) as server:
        agent = library(tools=[{"name": "renew", "action": {"type": "http", "url": server.url}}])
        chat = talk(agent, [calls(("renew", {"loan": 1}), ("renew", {"loan": 2})), "Done."])
    assert [chat.turn.result_of(call).result for call in chat.turn.tool_calls] == [{"loan": 1}, {"loan": 2}]


def test_a_turn_may_take_as_many_steps_as_the_limit_and_no_more():
    assert talk(TEAM, [*[calls("renew")] * limits.TOOL_STEPS_PER_TURN, "Done."]).turn.reply == "Done."
    with pytest.raises(FaultError, match=r"limit of 25 tool steps in one turn. It had used “renew”"):
        talk(TEAM, [*[calls("renew")] * (limits.TOOL_STEPS_PER_TURN + 1), "Done."])


def test_endless_hand_offs_meet_the_same_limit():
    with pytest.raises(FaultError, match="hand-off to fines"):
        talk(TEAM, lambda body: hands_off("desk" if "desk" in handoff_targets(body) else "fines"))


def test_the_receiver_answers_in_the_same_turn_with_its_own_instructions_tools_and_targets():
    chat = talk(TEAM, [hands_off("fines"), "You owe €3.", hands_off("desk"), "Hello again."], "My fine?", "A book")
    assert [kinds(turn) for turn in chat.turns] == [["handoff", "message"]] * 2
    assert [turn.messages[0].agent for turn in chat.turns] == ["fines", "desk"]
    desk, fines = chat.asked[:2]
    assert (tool_names(desk), handoff_targets(desk)) == (["renew"], ["fines", "human"])
    assert (tool_names(fines), handoff_targets(fines)) == (["get_fine"], ["appeals", "desk", "human"])
    assert system_text(fines).startswith("Be kind.\n\nYou collect fines.")
    assert "lend" not in system_text(fines)
    assert system_text(chat.asked[2]) == system_text(fines)


def test_a_hand_off_that_is_not_allowed_is_refused_to_the_model_and_not_reported():
    chat = talk(TEAM, [hands_off("appeals"), "Sorry."])
    assert (kinds(chat.turn), chat.turn.messages[0].agent) == (["message"], "desk")
    assert "must be one of “fines” and “human”" in chat.asked[1]["messages"][-1]["content"]


def test_calls_beside_a_hand_off_run_as_the_caller_and_only_the_first_hand_off_counts():
    answer = calls(("hand_off", {"target": "fines"}), "renew", ("hand_off", {"target": "human"}))
    chat = talk(TEAM, [answer, "Hello."])
    assert kinds(chat.turn) == ["tool_call", "tool_result", "handoff", "message"]
    assert (chat.result, chat.turn.ended) == ({"due": "4 May"}, False)


def test_a_hand_off_to_a_human_ends_the_session():
    chat = talk(TEAM, [hands_off("human", "A colleague will help.")])
    assert (kinds(chat.turn), chat.turn.ended, len(chat.asked)) == (["message", "handoff"], True, 1)


def test_end_session_is_a_call_and_ends_the_session_even_with_fakes_on():
    chat = talk(TEAM, [ends_session()], fakes=[])
    assert ([call.name for call in chat.turn.tool_calls], chat.turn.ended, len(chat.asked)) == (
        ["end_session"],
        True,
        1,
    )


def test_a_model_that_ends_without_a_word_may_still_say_goodbye_but_call_nothing():
    turn = talk(TEAM, [ends_session(None), calls("renew", text="Goodbye.")]).turn
    assert (kinds(turn), turn.reply, turn.ended) == (["tool_call", "tool_result", "message"], "Goodbye.", True)


def test_results_set_variables_which_the_next_step_sees():
    sets = {"loan": "loans[-1].id", "everything": "", "absent": "loans[0].title"}
    tool = canned("find", {"loans": [{"id": 7}, {"id": 9}]}, sets=sets)
    chat = use(tool, agent={"instructions": "The loan is {{loan}}."}, variables={"absent": "kept"})
    assert chat.turn.variable_changes == {"loan": 9, "everything": {"loans": [{"id": 7}, {"id": 9}]}}
    assert [system_text(body).split("\n")[0] for body in chat.asked] == ["The loan is {{loan}}.", "The loan is 9."]
    assert '{"absent": "kept"}' in system_text(chat.asked[0])


@pytest.mark.parametrize(
    ("user_input", "said"),
    [
        ({"event": "welcome"}, '[Event, not said by the user: "welcome"]'),
        ({"dtmf": "12#"}, '[The user pressed these phone keys: "12#"]'),
        ({"tool_result": {"name": "scan", "result": [1]}}, '[Result of the tool "scan", not said by the user: [1]]'),
        ({"text": " "}, "[The user said nothing.]"),
    ],
)
def test_inputs_other_than_words_are_marked(user_input, said):
    assert last_user_text(talk(TEAM, ["Hello."], user_input).asked[0]) == said


def test_an_image_reaches_the_model():
    [body] = talk(TEAM, ["A cover."], {"image": {"mime_type": "image/png", "data": "aGk="}}).asked
    assert "data:image/png;base64,aGk=" in str(body["messages"][-1]["content"])


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (("renew", '{"loan": 4'), "not a JSON object"),
        (("renew", {"loan": "4"}), "loan: '4' is not of type 'integer'"),
        (("renew", {}), "'loan' is a required property"),
        (("burn books", {}), "has no tool “burn books”"),
        (("get_fine", {}), "has no tool “get_fine”"),
    ],
)
def test_a_bad_call_is_shown_and_answered_but_never_run(made, cause):
    with JsonServer(lambda _: {}) as server:
        action = {"type": "http", "url": server.url}
        tools = [{"name": "renew", "parameters": LOAN, "action": action}, {"name": "get_fine", "action": action}]
        chat = talk(library(tools=tools, main_tools=["renew"]), [calls(made), "Sorry."])
    assert ([call.name for call in chat.turn.tool_calls], server.requests) == ([made[0]], [])
    assert cause in chat.result["error"]
    assert tool_results(chat.asked[1]) == [chat.result]
    [sent_back] = chat.asked[1]["messages"][-2]["tool_calls"]
    assert re.fullmatch(r"\w+", sent_back["function"]["name"])
    assert sent_back["function"]["arguments"].endswith("}")


def test_a_schema_that_cannot_be_applied_is_a_fault_and_fetches_nothing():
    with tool_server({}) as server, pytest.raises(FaultError, match=r"“renew” are no valid JSON Schema.*ref"):
        use(canned("renew", {}, parameters={"$ref": server.url}))
    assert server.requests == []
    with pytest.raises(FaultError, match="“renew” are no valid JSON Schema"):
        use(canned("renew", {}, parameters={"properties": {"loan": {"type": "whole"}}}), {"loan": 1})


def test_names_that_providers_refuse_are_mapped_on_the_wire_and_back():
    names = ["loans.renew", "loans renew", "x" * 100, "续借", "3d", "hand_off"]
    agent = library(tools=[canned(name, name) for name in names])
    chat = talk(agent, lambda body: "Done." if tool_results(body) else calls(*tool_names(body)))
    assert all(re.fullmatch(r"[A-Za-z_][\w-]{0,62}", name, re.ASCII) for name in tool_names(chat.asked[0]))
    assert [call.name for call in chat.turn.tool_calls] == [result.result for result in chat.results] == names


def test_ids_that_a_server_repeats_are_made_distinct():
    chat = talk(TEAM, [same := calls("renew"), same, "Done."])
    sent = [message["tool_call_id"] for message in chat.asked[2]["messages"] if message["role"] == "tool"]
    assert len(set(sent)) == len({call.id for call in chat.turn.tool_calls}) == 2


def test_a_refusal_is_the_agents_reply():
    assert talk(TEAM, [completion(None, refusal="I cannot help.")]).turn.reply == "I cannot help."


def test_waiting_out_a_rate_limit_is_neither_latency_nor_a_time_out():
    limited = Response({}, 429, {"Retry-After": "1"})
    assert 0 < talk(library(timeout=0.9), [limited, "Hello."]).turn.latency < 0.9


def test_a_model_slower_than_the_agents_time_limit_is_a_fault_of_the_connection():
    with pytest.raises(FaultError, match=r"time limit of 0.05 s") as raised:
        talk(library(timeout=0.05), lambda _: time.sleep(0.5) or "Late.")
    assert raised.value.fault.party is Party.CONNECTION


def test_a_turn_that_ends_in_a_fault_leaves_the_session_as_it_was():
    async def converse(http):
        async with connector_for(setup_with(TEAM, model), http).session(SessionStart()) as session:
            with pytest.raises(FaultError):
                await session.send(UserInput(text="Lost"), {})
            return await session.send(UserInput(text="Again"), {})

    with chat_model(in_order(hands_off("fines"), Response({}, 404), "Hello.")) as model:
        assert with_client(converse).messages[0].agent == "desk"
    assert model.bodies[-1]["messages"][1:] == [{"role": "user", "content": "Again"}]


def test_without_a_model_the_fault_says_to_connect_one():
    async def converse(http):
        async with connector_for(AgentSetup(agent=TEAM), http).session(SessionStart()):
            pass

    with pytest.raises(FaultError, match="Connect one under Models"):
        with_client(converse)

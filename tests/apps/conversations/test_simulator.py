import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from apps.agents.models import Environment, Version
from apps.agents.services import agent_create
from apps.cases.services import settings_save
from apps.conversations.services import conversations_matching
from apps.runs.models import Result
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.settings import Settings
from tests.apps.chatting import Tab, new_tab, picture, save_golden
from tests.apps.factories import add_cases, finished_run, make_agent
from tests.support.servers import Response, call, chat_model, in_order, say, webhook_agent

TIER = [{"name": "tier", "default": "basic"}, {"name": "seats", "type": "integer"}]


@pytest.fixture
def server():
    with webhook_agent(lambda request: server.script(request)) as server:
        server.script = lambda request: "Noted."
        yield server


@pytest.fixture
def agent(server):
    return make_agent(server.url, variables=TIER)


def test_a_chat_carries_history_and_variables_into_a_golden(client, agent, server):
    server.script = lambda request: {
        "steps": [*call("hold", {"seats": 2}, {"held": True}), say("Held.", "desk")],
        "variables": {"held": True},
    }
    tab = new_tab(client, agent)
    assert not agent.conversations.exists()
    assert not tab.send("Hold two", [("tier", "string", "gold"), ("seats", "integer", "2")])
    assert not tab.send("Again", [("seats", "integer", "3")])
    assert server.bodies[1]["variables"] == {"tier": "gold", "seats": 3, "held": True}
    assert [item["type"] for item in server.bodies[1]["history"]] == ["user", "tool_call", "tool_result", "message"]

    response = save_golden(client, agent, tags="smoke, seats", notes="Why")
    case = agent.cases.get()
    assert response.url == case.get_absolute_url()
    golden = case.definition
    assert (golden.variables, golden.turns[1].variables) == ({"tier": "gold", "seats": 2}, {"seats": 3})
    assert (golden.tags, golden.notes, golden.turns[0].expectations[1].agent) == (["smoke", "seats"], "Why", "desk")
    assert "named “Saved” already" in save_golden(client, agent).text


def test_an_agent_with_its_own_state_keeps_one_conversation_id(client):
    with webhook_agent(lambda request: "Noted.", applied=()) as server:
        tab = new_tab(client, agent := make_agent(server.url, supports=()))
        assert [tab.send("One"), tab.send("Two")] == ["", ""]
    [known_as] = {body["conversation_id"] for body in server.bodies}
    assert conversations_matching(agent, known_as).count() == 1


def test_events_keys_and_images_reach_the_agent(client, agent, server):
    tab = new_tab(client, agent)
    assert (
        not tab.send("welcome", kind="event") + tab.send("12 3#", kind="dtmf") + tab.send(kind="image", image=picture())
    )
    event, keys, image = (body["input"] for body in server.bodies)
    assert (event, keys, image["image"]["mime_type"]) == ({"event": "welcome"}, {"dtmf": "123#"}, "image/png")


def test_bad_input_is_explained_and_never_sent(client, agent, server):
    tab = new_tab(client, agent)
    assert "Type something" in tab.send("  ")
    assert "keypad" in tab.send("hello", kind="dtmf")
    assert "not a PNG" in tab.send(kind="image", image=picture(b"text"))
    assert "Choose an image" in tab.send(kind="image")
    assert "“seats” has a value of the wrong type" in tab.send("Hi", [("seats", "integer", "two")])
    assert not server.requests


def test_fakes_are_sent_only_when_on_and_supported(client, server):
    tools = [{"name": "hold", "fakes": [{"response": "held"}]}]
    tab = new_tab(client, make_agent(server.url, tools=tools))
    assert not tab.send("Real") + tab.send("Fake", tool_fakes="on")
    unable = new_tab(client, make_agent(server.url, name="plain", supports=()))
    assert "cannot fake" in unable.send("Fake", tool_fakes="on")
    assert [body.get("tool_fakes") for body in server.bodies] == [
        None,
        [{"name": "hold", "args": {}, "result": "held"}],
    ]


@pytest.mark.parametrize("status", [500, 401])
def test_a_failed_turn_is_explained_and_leaves_no_trace(client, agent, server, status):
    server.script = in_order("First.", Response(b"broken", status), "Second.")
    tab = new_tab(client, agent)
    tab.send("One")
    assert str(status) in tab.send("Two")
    assert not tab.send("Two")
    assert [turn.reply for turn in agent.conversations.get().transcript.turns] == ["First.", "Second."]


def test_an_ended_session_takes_no_more(client, agent, server):
    server.script = lambda request: {"steps": [say("Bye.")], "ended": True}
    tab = new_tab(client, agent)
    tab.send("Bye")
    assert "This session is over" in tab.page
    assert "ended this session" in tab.send("Wait")
    assert len(server.requests) == 1


def test_two_tabs_neither_interleave_nor_lose_turns(client, agent, server):
    one = new_tab(client, agent)
    one.send("First")
    two = Tab(client, one.address)
    asked, may_answer = threading.Event(), threading.Event()

    def slowly(request):
        asked.set()
        may_answer.wait(30)
        return "Noted."

    def from_first_tab():
        try:
            return one.send("Second")
        finally:
            connection.close()

    server.script = slowly
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(from_first_tab)
        assert asked.wait(30)
        refusal = two.send("Third")
        may_answer.set()
        assert not slow.result()
    assert "answering another message" in refusal
    assert "another tab" in two.send("Third")
    assert "Second" in two.page
    assert not two.send("Third")
    assert [body["input"]["text"] for body in server.bodies] == ["First", "Second", "Third"]
    assert agent.conversations.get().turn_count == 3


def test_a_chat_with_an_environment_uses_its_values_and_stops_when_it_is_gone(client, agent, server):
    environment = Environment.objects.create(agent=agent, name="R&D", variables={"tier": "gold"})
    tab = new_tab(client, agent, "?target=environment:R%26D")
    tab.send("Hi")
    assert server.bodies[0]["variables"] == {"tier": "gold"}
    save_golden(client, agent)
    assert agent.cases.get().definition.variables == {}
    environment.delete()
    assert "no environment named “R&D”" in tab.send("Again")


def test_a_hosted_agents_tokens_add_up(client, settings):
    choice = {"index": 0, "message": {"role": "assistant", "content": "Hello."}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 30, "completion_tokens": 4, "total_tokens": 34}
    with chat_model(lambda body: Response({"choices": [choice], "usage": usage})) as model:
        agent = agent_create(spec=AgentSpec(name="hosted", connector={"type": "hosted"}))
        assert "none is connected" in new_tab(client, agent).page
        settings.DEFAULT_MODEL, settings.DEFAULT_MODEL_URL = "scripted", model.url
        tab = new_tab(client, agent)
        assert [tab.send("One"), tab.send("Two")] == ["", ""]
    assert "60 in, 8 out" in tab.page
    assert [message["content"] for message in model.bodies[1]["messages"][-3:]] == ["One", "Hello.", "Two"]


def result_of_two_turns(agent, replay, **options):
    expected = [
        {"type": "message", "text": "Expected.", "match": "equals"},
        {"type": "variables", "values": {"seats": 1}},
    ]
    turns = [{"inputs": [{"text": "One"}], "expectations": expected}, {"inputs": [{"text": "Two"}]}]
    add_cases(agent, Golden(name="Two turns", variables={"tier": "gold"}, turns=turns))
    settings_save(agent=agent, values=Settings(goldens={"replay": replay}), revision=0)
    finished_run(agent, **options)
    return Result.objects.get()


def open_turn(client, result, number):
    return client.post(reverse("simulator-from-result", args=[result.pk, number]))


@pytest.mark.parametrize(("replay", "earlier_reply"), [("stable", "Expected."), ("naive", "Noted.")])
def test_a_turn_opened_from_a_result_is_sent_as_the_run_sent_it(
    client, agent, server, default_model, replay, earlier_reply
):
    result = result_of_two_turns(agent, replay)
    tab = Tab(client, open_turn(client, result, 2).url)
    assert 'data-ready-text="Two"' in tab.page
    assert not tab.send("Two")
    in_run, in_chat = ({key: body[key] for key in ("history", "variables", "input")} for body in server.bodies[-2:])
    assert in_chat == in_run
    assert server.bodies[-1]["conversation_id"] != server.bodies[-2]["conversation_id"]
    assert in_chat["history"][1]["text"] == earlier_reply
    assert "did not reach turn 3" in open_turn(client, result, 3).text


def test_a_result_opens_on_its_version_while_that_exists(client, agent, default_model):
    version = Version.objects.create(agent=agent, name="1.0", spec=agent.draft)
    result = result_of_two_turns(agent, "stable")
    agent.runs.update(version_name="1.0")
    open_turn(client, result, 2)
    assert agent.conversations.first().target_key == "version:1.0"
    version.delete()
    assert "gone or changed" in Tab(client, open_turn(client, result, 2).url).page
    assert agent.conversations.first().target_key == "draft"


def test_only_a_first_turn_opens_for_an_agent_that_takes_no_history(client, server, default_model):
    agent = make_agent(server.url, supports=())
    result = result_of_two_turns(agent, "naive")
    assert "cannot be given earlier turns" in open_turn(client, result, 2).text
    assert not agent.conversations.exists()
    assert not Tab(client, open_turn(client, result, 1).url).send("One")

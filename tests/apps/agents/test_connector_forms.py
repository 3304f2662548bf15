"""The forms of the connectors for published protocols and for any endpoint."""

import json

import pytest
from django.urls import reverse

from apps.agents.connector_forms import CONNECTOR_FORMS
from apps.agents.models import Agent
from evalconsole.engine.connectors.adk import PLUGIN_FILE
from evalconsole.engine.schema.connectors import CONNECTOR_TYPES
from tests.api.calling import Api
from tests.apps.agents.build_pages import Form, draft_of, row
from tests.apps.factories import make_agent
from tests.connectors.proxy import Proxy
from tests.connectors.stubs import chunk, events
from tests.engine.harness import NEVER_CALLED
from tests.support.servers import JsonServer, Response

COMMON = {"url": NEVER_CALLED, "headers": {"X-Key": "own-secret"}, "event_text": "<{{event}}>"}
PATHS = ["reply", "conversation_id", "tool_calls", "tool_name", "tool_args", "tool_result", "variables", "handoff"]
UNUSUAL = {
    "http": {"method": "PUT", "body": ["{{text}} é", {"id": "{{conversation_id}}", "n": 1.5}], "error_path": None}
    | {f"{name}_path": f'"a-b".{name}[0]' for name in [*PATHS, "ended"]},
    "openai": {"model": "concierge", "key": "own-secret", "stream": False, "stateless": False},
    "adk": {"app": "library", "fakes_plugin": True, "stream": False},
    "ag-ui": {"reports_state": True, "handoffs": {"node": "fines"}, "client_tools": ["locate"], "runtime_agent": "a"},
}


@pytest.mark.parametrize("kind", UNUSUAL)
def test_every_option_outlasts_a_refusal_and_a_save_and_no_secret_is_shown(client, kind):
    options = {"type": kind} | COMMON | UNUSUAL[kind]
    assert options.keys() == CONNECTOR_TYPES[kind].model_fields.keys()
    agent = make_agent(connector=options)
    connector, form = agent.draft.connector, Form(client, "build-connection", agent.pk)
    assert "own-secret" not in form.page.text + form.refused(timeout="0")
    form.save(timeout="5")
    assert (draft_of(agent).connector, agent.draft.timeout) == (connector, 5)


def test_a_webhook_keeps_all_that_it_supports(client):
    agent = make_agent(supports=["history", "tool_fakes", "tool_intercepts", "start_agent"])
    connector = agent.draft.connector
    Form(client, "build-connection", agent.pk).save()
    assert draft_of(agent).connector == connector


@pytest.mark.parametrize("kind", UNUSUAL)
def test_a_new_agent_needs_only_the_essentials_and_gets_the_defaults(client, kind):
    typed = {"url": NEVER_CALLED} | ({"model": "concierge"} if kind == "openai" else {})
    assert [field.name for field in CONNECTOR_FORMS[kind]().essentials] == list(typed)
    form = Form(client, "agent-new")
    form.refused({f"{kind}-{name}": value for name, value in typed.items()}, type=kind)
    form.save(name="new")
    start = {"body": {"message": "{{text}}"}, "reply_path": "reply"} if kind == "http" else {}
    assert Agent.objects.get().draft.connector == CONNECTOR_TYPES[kind](**typed, **start)


def test_an_api_key_goes_to_no_other_address(client):
    agent = make_agent(connector={"type": "openai", "url": NEVER_CALLED, **UNUSUAL["openai"]})
    other = "http://127.0.0.1:9/other"
    assert "The address has changed" in Form(client, "build-connection", agent.pk).refused({"openai-url": other})


def test_an_openai_agent_is_tested_and_its_history_is_not_claimed_as_confirmed(client):
    with JsonServer(lambda _: Response(events(chunk(content="Hi typed-key"), chunk("stop"), "[DONE]"))) as server:
        typed = {"openai-url": server.url, "openai-model": "concierge", "openai-key": "typed-key"}
        page = Form(client, "build-connection", make_agent().pk).send(typed, type="openai", test="1")
    probe = page.context["probe"]
    assert (probe.reply, server.requests[0].headers["Authorization"]) == ("Hi ********", "Bearer typed-key")
    assert dict(probe.honoured) == {"History": "untested", "Tool fakes": "absent", "Start agent": "absent"}
    assert not any(seen for _, seen in probe.observed)


def test_an_ag_ui_test_shows_what_was_seen_and_how_to_see_more(client):
    stream = events(
        {"type": "STEP_STARTED", "stepName": "fines_node"},
        {"type": "TEXT_MESSAGE_CHUNK", "messageId": "1", "delta": "Hi"},
        {"type": "RUN_FINISHED"},
    )
    with JsonServer(lambda _: Response(stream)) as server:
        agent = make_agent(connector={"type": "ag-ui", "url": server.url}, tools=[{"name": "locate"}])
        typed = row("ag-ui-handoffs", name="fines_node", value="fines") | {"ag-ui-client_tools": ["locate"]}
        page = Form(client, "build-connection", agent.pk).send(typed, test="1")
    assert [tool["name"] for tool in server.bodies[0]["tools"]] == ["locate"]
    assert (page.context["probe"].reply, page.context["probe"].besides) == ("Hi", {"Hand-off": "fines"})
    assert "For variable changes, switch on" in page.text


@pytest.fixture
def adk():
    """A server that describes its app."""
    tools = [{"functionDeclarations": [{"name": "renew", "description": "Renews a loan"}]}]
    agents = {"desk": {"instruction": "Help.", "tools": tools, "sub_agents": ["fines"]}, "fines": {}}
    with Proxy(NEVER_CALLED) as server:
        server.spoil = lambda *_: Response(json.dumps({"rootAgentName": "desk", "agents": agents}).encode())
        connector = {"type": "adk", "url": server.url, "app": "library", "fakes_plugin": True}
        yield server, make_agent(connector=connector, tools=[{"name": "renew", "fakes": [{"response": 1}]}])


def test_an_adk_app_is_read_into_the_draft_after_showing_what_changes(client, adk):
    _, agent = adk
    before, form = agent.draft, Form(client, "adk-read", agent.pk)
    changes = [(one.change, one.kind, one.name) for one in form.page.context["changes"]]
    assert changes == [("changed", "Main agent", ""), ("added", "Sub-agent", "fines"), ("changed", "Tool", "renew")]
    assert draft_of(agent) == before
    page = client.get(form.send().url)
    assert "Changed: the main agent, tool “renew”. Added: sub-agent “fines”." in page.text
    assert (draft_of(agent).instructions, agent.draft.tools[0].fakes) == ("Help.", before.tools[0].fakes)
    assert "already has all" in Form(client, "adk-read", agent.pk).page.text


def test_the_api_reads_an_adk_app(admin, adk):
    _, agent = adk
    read = Api(admin).post(f"agents/{agent.pk}/draft/read-app/", {"revision": agent.revision})
    assert [one["name"] for one in read["draft"]["sub_agents"]] == ["fines"]
    Api(admin).post(f"agents/{agent.pk}/draft/read-app/", {"revision": read["revision"] - 1}, 409)


def test_reading_does_not_silently_overwrite_an_edit(client, adk):
    _, agent = adk
    form = Form(client, "adk-read", agent.pk)
    Form(client, "build", agent.pk).save(instructions="Mine.")
    assert "Someone else" in form.refused()
    assert draft_of(agent).instructions == "Mine."


def test_a_failing_adk_server_changes_nothing_and_confirms_no_fakes(client, adk):
    server, agent = adk
    before, form = agent.draft, Form(client, "adk-read", agent.pk)
    server.spoil = lambda *_: Response(b"", 401)
    assert "credentials" in form.send().text
    assert draft_of(agent) == before
    probe = Form(client, "build-connection", agent.pk).send(test="1").context["probe"]
    assert dict(probe.honoured)["Tool fakes"] == "untested"


def test_only_an_adk_agent_can_be_read(client):
    assert "not connected to an ADK server" in Form(client, "adk-read", make_agent().pk).page.text


def test_the_plugin_is_downloaded_under_the_name_that_loads_it(client):
    download = client.get(reverse("adk-plugin"))
    assert download.headers["Content-Disposition"] == 'attachment; filename="evalconsole_fakes.py"'
    assert download.getvalue() == PLUGIN_FILE.read_bytes()

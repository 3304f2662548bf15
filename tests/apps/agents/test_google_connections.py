import pytest

from apps.agents.credentials import with_secrets_of
from apps.agents.targets import Target
from evalconsole.engine.schema.connectors.google import DialogflowCxConfig
from evalconsole.engine.schema.run_setup import ModelConfig
from tests.apps.agents.build_pages import Form, draft_of
from tests.apps.chatting import new_tab, set_redaction, whole_database
from tests.apps.factories import finished_run, import_csv, make_agent
from tests.connectors.google.dialogflow_cx_server import AGENT, PLAYBOOKS, DialogflowCx

ELSEWHERE = "http://127.0.0.1:9/"
GOOGLE = {"type": "dialogflow-cx", "agent": AGENT}


def connection_form(client, **config):
    agent = make_agent(connector=GOOGLE | config)
    return agent, Form(client, "build-connection", agent.pk)


def test_the_address_follows_the_location_and_the_key_stays(client):
    agent, form = connection_form(client, key="own-token")
    assert "own-token" not in form.page.text
    form.save({"dialogflow-cx-agent": AGENT.replace("global", "us-east1")})
    connector = draft_of(agent).connector
    assert connector.url == "https://us-east1-dialogflow.googleapis.com"
    assert connector.key.get_secret_value() == "own-token"


@pytest.mark.parametrize(
    ("config", "typed", "reason"),
    [
        ({"key": "own-token"}, {"url": ELSEWHERE}, "The address has changed"),
        ({"key": "own-token", "url": ELSEWHERE}, {"url": ""}, "The address has changed"),
        ({"default_credentials": True}, {"url": ELSEWHERE}, "sent only to https://dialogflow.googleapis.com"),
        ({"key": "own-token"}, {"default_credentials": "on"}, "Choose one"),
        ({"key": "own-token"}, {"remove_key": "on"}, "Paste a key"),
        ({"key": "own-token"}, {"key": '{"type": "authorized_user"}'}, "Paste the whole JSON file"),
        ({"key": "own-token"}, {"agent": "library"}, "projects/PROJECT/locations/LOCATION/agents/ID"),
        ({"key": "own-token"}, {"language": "English"}, "such as en or de-CH"),
    ],
)
def test_a_mistake_is_refused_with_the_reason(client, config, typed, reason):
    agent, form = connection_form(client, **config)
    before = agent.draft
    assert reason in form.refused({f"dialogflow-cx-{name}": value for name, value in typed.items()})
    assert draft_of(agent) == before


@pytest.mark.parametrize(
    "connector",
    [
        GOOGLE | {"key": "own-token", "headers": {"X-Own": "own-header"}},
        GOOGLE | {"default_credentials": True},
        {"type": "openai", "url": "http://agent.invalid/v1", "model": "library", "key": "own-token"},
    ],
)
def test_an_environment_at_another_address_gets_none_of_the_agents_credentials(connector):
    agent = make_agent(connector=connector)
    agent.environments.create(name="Proxy", url=ELSEWHERE)
    agent.environments.create(name="Same", url=agent.draft.connector.url)
    moved = Target.of(agent, "environment:Proxy").setup().agent.connector
    assert (moved.url, moved.key, moved.headers) == (ELSEWHERE, None, {})
    assert not getattr(moved, "default_credentials", False)
    assert Target.of(agent, "environment:Same").setup().agent.connector == agent.draft.connector


def test_a_resumed_run_takes_new_credentials_only_from_the_same_address_and_provider():
    old, own = DialogflowCxConfig(agent=AGENT, key="old"), DialogflowCxConfig(agent=AGENT, default_credentials=True)
    assert with_secrets_of(old, own) == own
    assert with_secrets_of(old, DialogflowCxConfig(agent=AGENT, key="new", url=ELSEWHERE)) == old
    model = ModelConfig(model="judge", url=ELSEWHERE, key="old")
    assert with_secrets_of(model, ModelConfig(provider="anthropic", model="judge", url=ELSEWHERE, key="new")) == model
    assert with_secrets_of(model, ModelConfig(model="judge", url=ELSEWHERE, key="new")).plain_key == "new"


def test_dialogflows_own_test_cases_are_imported_and_run():
    rows = [
        "DisplayName,LanguageCode,TestCaseConfigV2.StartResource,UserInput.Input.Text,UserInput.InjectedParameters,"
        "OrderedExpectations.ExpectedAgentReply,OrderedExpectations.ExpectedOutputParameter",
        f"Starts in fines,en,start_playbook:{PLAYBOOKS['fines']},,,,",
        ",,,who,,This is fines,",
        ',,,branch,"{""branch"": ""Quay""}","Your branch is ""Quay"".","{""branch"": ""Quay""}"',
        "Starts at the desk,en,,,,,",
        ",,,who,,This is fines,",
    ]
    with DialogflowCx("own-token") as service:
        agent = make_agent(connector=GOOGLE | {"url": service.url, "key": "own-token"})
        import_csv(agent, "\n".join(rows))
        counts = finished_run(agent, replay="naive", tool_fakes=False).summary.counts
    assert (counts.passed, counts.failed) == (1, 1)
    assert "own-token" not in whole_database()


def test_a_redacted_chat_goes_on_in_one_session(client):
    with DialogflowCx("own-token") as service:
        agent = make_agent(connector=GOOGLE | {"url": service.url, "key": "own-token"})
        set_redaction(client, agent)
        tab = new_tab(client, agent)
        assert [tab.send(text) for text in ("I am ada@example.com", "fines", "who")] == [""] * 3
    assert "This is fines." in tab.page
    assert len(service.sessions) == 1
    assert "ada@example.com" not in whole_database()

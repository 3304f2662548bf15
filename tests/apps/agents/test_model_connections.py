import pytest
from django.db import connection as database

from apps.agents.model_connections.roles import default_model, model_chosen
from apps.agents.model_connections.services import connection_create
from apps.agents.models import ModelConnection
from apps.agents.services import agent_create, version_create
from apps.cases.services import settings_of, settings_save
from evalconsole.engine.schema.agents import AgentSpec, HostedConfig
from evalconsole.engine.schema.model_config import ModelConfig
from evalconsole.engine.schema.settings import Settings
from tests.apps.factories import HTMX
from tests.support.providers import PROVIDERS, Says, provider, service_account
from tests.support.servers import Response, chat_model, completion, in_order

KEY = "a-very-private-key"
ADDRESS = "http://127.0.0.1:9/v1"
WEATHER = [{"id": "c1", "function": {"name": "get_weather", "arguments": '{"city": "Lisbon"}'}}]


def typed(**fields):
    usual = {"name": "Local", "provider": "openai-compatible", "url": ADDRESS, "model": "small-1", "concurrency": 4}
    return usual | {"revision": 1} | fields


def add(name="Local", **config):
    return connection_create(name=name, config=ModelConfig(**{"model": "small-1", "url": ADDRESS} | config))


def test_a_key_is_encrypted_at_rest_and_on_no_page(client):
    client.post("/models/new/", typed(key=f" {KEY} ", input_price="0.5", output_price="2"))
    config = model_chosen("Local")
    assert (config.plain_key, config.connection, config.cost_of(1_000_000, 500_000)) == (KEY, "Local", 1.5)
    with database.cursor() as cursor:
        cursor.execute("SELECT config FROM agents_modelconnection")
        assert KEY not in cursor.fetchone()[0]
    for path in ("/models/", f"/models/{ModelConnection.objects.get().pk}/"):
        assert "small-1" in (page := client.get(path).text)
        assert KEY not in page


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "Taken"}, "already"),
        ({"name": "Built-in"}, "another name"),
        ({"name": "two\nlines"}, "line breaks"),
        ({"url": "localhost:11434"}, "starts with http"),
        ({"url": ""}, "required"),
        ({"key": f"Bearer {KEY}"}, "no spaces"),
        ({"input_price": "1"}, "both input and output"),
        ({"provider": "anthropic", "key": ""}, "Anthropic needs a key"),
        ({"provider": "vertex", "project": "shop", "service_account": KEY}, "whole JSON file"),
        ({"provider": "vertex", "project": "shop", "default_credentials": "on", "other_url": ADDRESS}, "only to"),
    ],
)
def test_a_refused_form_says_why_and_keeps_all_but_the_key(client, fields, message):
    add("Taken")
    response = client.post("/models/new/", typed(**{"key": KEY} | fields), headers=HTMX)
    assert response.status_code == 422
    assert message in response.text
    assert 'value="small-1"' in response.text
    assert KEY not in response.text
    assert ModelConnection.objects.count() == 1


def test_without_htmx_a_refused_form_asks_for_the_key_again(client):
    assert "Enter the key again" in client.post("/models/new/", typed(key=KEY, model="")).text


def test_the_hidden_fields_of_other_providers_do_not_count(client):
    client.post("/models/new/", typed(provider="anthropic", key=KEY, url="nonsense", default_credentials="on"))
    assert model_chosen("Local").url == "https://api.anthropic.com"


def test_vertex_keeps_its_service_account_as_the_key(client):
    account = service_account(ADDRESS)
    client.post("/models/new/", typed(provider="vertex", project="shop", key=KEY, service_account=account))
    assert model_chosen("Local").plain_key == account


@pytest.mark.parametrize(
    ("fields", "status", "key"),
    [
        ({"model": "small-2"}, 302, KEY),
        ({"key": "another-key"}, 302, "another-key"),
        ({"url": f"{ADDRESS}/other", "remove_key": "on"}, 302, ""),
        ({"url": f"{ADDRESS}/other"}, 422, KEY),
        ({"provider": "openai", "other_url": ADDRESS}, 422, KEY),
    ],
)
def test_a_blank_key_keeps_the_stored_one_only_for_the_same_provider_and_address(client, fields, status, key):
    assert client.post(f"/models/{add(key=KEY).pk}/", typed(**fields)).status_code == status
    assert model_chosen("Local").plain_key == key


def test_a_stale_edit_is_refused(client):
    path = f"/models/{add().pk}/"
    client.post(path, typed(model="theirs"))
    assert "Someone else changed" in client.post(path, typed(model="mine")).text
    assert model_chosen("Local").model == "theirs"


def test_the_first_connection_is_the_default_until_another_or_none_is_chosen(client):
    add("First")
    second = add("Second")
    assert default_model().connection == "First"
    client.post(f"/models/{second.pk}/default/")
    assert default_model().connection == "Second"
    client.post(f"/models/{second.pk}/default/", {"clear": "yes"})
    assert default_model() is None


def test_the_environments_model_is_listed_and_stays_the_default(client, settings):
    with chat_model(in_order({"colour": "blue"}, completion(None, tool_calls=WEATHER))) as server:
        settings.DEFAULT_MODEL, settings.DEFAULT_MODEL_URL = "operators", server.url
        assert client.post("/models/environment/test/").text.count("Works") == 2
    add()
    assert default_model().model == "operators"
    assert "operators" in client.get("/models/").text


def test_half_a_model_in_the_environment_is_explained(client, settings):
    settings.DEFAULT_MODEL = "operators"
    assert "EVALCONSOLE_MODEL_URL" in client.get("/models/").text


def test_deleting_says_what_refers_to_it(client, admin):
    path = f"/models/{add().pk}/delete/"
    agent = agent_create(spec=AgentSpec(name="shop", connector=HostedConfig(model="Local")))
    version_create(agent=agent, name="v1", user=admin)
    agent.environments.create(name="Staging", model="Local")
    settings_save(agent=agent, values=Settings(models={"judge": "Local"}), revision=settings_of(agent).revision)
    page = client.get(path).text
    assert all(f"shop: {use}" in page for use in ("the draft", "version “v1”", "environment “Staging”", "the judge"))
    client.post(path)
    assert not ModelConnection.objects.exists()


@pytest.mark.parametrize("name", PROVIDERS)
def test_an_unsaved_form_is_tested_with_a_structured_reply_and_a_tool_call(client, name):
    with provider(name, Says('{"colour": "blue"}'), Says(call=("get_weather", {"city": "Lisbon"}))) as server:
        key = server.config.plain_key
        fields = typed(name="", provider=name, other_url=server.url, project="shop", key=key, service_account=key)
        page = client.post("/models/new/try/", fields).text
    assert page.count("Works") == page.count("30 tokens in, 7 out") == 2
    assert not ModelConnection.objects.exists()


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([Response({"error": f"{KEY} is wrong"}, 401)], ["Correct its key", "Not tried"]),
        ([Response({"error": "no such model"}, 404)], ["spelling of the model", "Not tried"]),
        ([Response(b"<html>Welcome")], ["most end in /v1", "&lt;html&gt;"]),
        ([{"colour": "blue"}, "Sunny"], ["Works", "called no tool", "--enable-auto-tool-choice"]),
        ([{"colour": "blue"}, Response({"error": "tools are off"}, 400)], ["Works", "supports tools"]),
        (["Blue", "Blue", completion(None, tool_calls=WEATHER)], ["can answer in JSON", "Works"]),
    ],
)
def test_a_failed_test_names_the_way_out(client, answers, expected):
    with chat_model(in_order(*answers)) as server:
        page = client.post("/models/new/try/", typed(url=server.url, key=KEY)).text
    assert all(text in page for text in ["Failed", *expected])
    assert KEY not in page


def test_a_test_sends_the_stored_key_only_to_its_own_address(client):
    with chat_model(in_order("Hello")) as own, chat_model(in_order("Hello")) as other:
        path = f"/models/{add(url=own.url, key=KEY).pk}/try/"
        client.post(path, typed(url=own.url))
        assert "Enter the key again" in client.post(path, typed(url=other.url)).text
    assert own.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert not other.requests


@pytest.mark.parametrize("status", [429, 529])
def test_a_test_reports_a_rate_limit_without_waiting_it_out(client, status):
    with chat_model(in_order(Response({"error": "Slow down"}, status, {"Retry-After": 0}))) as server:
        page = client.post("/models/new/try/", typed(url=server.url)).text
    assert all(text in page for text in [f"HTTP {status}", "Slow down", "Test again in a minute", "Not tried"])
    assert len(server.requests) == 1

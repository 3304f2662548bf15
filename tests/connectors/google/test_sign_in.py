"""Addresses and credentials, which both of Google's connectors treat alike."""

import asyncio
import sys
from urllib.parse import parse_qs

import pytest
from cryptography.hazmat.primitives import serialization
from google.auth import jwt
from pydantic import ValidationError

from evalconsole.engine.common.faults import BlockedError, FaultError
from tests.connectors.contract import converse, setup_of, talk
from tests.connectors.google.cx_agent_studio_server import APP, CxAgentStudio
from tests.engine.harness import with_client
from tests.support.providers import private_key, service_account
from tests.support.servers import JsonServer, Response, in_order

TOKEN = "ya29.made-for-the-test"


@pytest.fixture
def app():
    with CxAgentStudio(TOKEN) as server:
        yield server


@pytest.fixture
def sign_in():
    with JsonServer(in_order({"access_token": TOKEN}), "/token") as server:
        yield server


def agent_at(url, **config):
    return setup_of({"type": "cx-agent-studio", "app": APP, "url": url} | config)


@pytest.mark.parametrize(
    ("kind", "field", "location", "host"),
    [
        ("cx-agent-studio", "app", "eu", "ces.eu.rep.googleapis.com"),
        ("cx-agent-studio", "app", "us-east1", "ces.googleapis.com"),
        ("dialogflow-cx", "agent", "global", "dialogflow.googleapis.com"),
        ("dialogflow-cx", "agent", "europe-west3", "europe-west3-dialogflow.googleapis.com"),
    ],
)
def test_the_address_follows_the_location(kind, field, location, host):
    config = {"type": kind, field: f"projects/demo/locations/{location}/{field}s/a1"}
    assert setup_of(config).agent.connector.url == f"https://{host}"


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ({"app": "library"}, "projects/PROJECT/locations/LOCATION/apps/ID"),
        ({"app": f"{APP}/agents/a-1"}, "resource name"),
        ({"deployment": "Web shop"}, "not its display name"),
        ({"deployment": "projects/demo/locations/us/apps/shop/deployments/d-1"}, "belongs to another app"),
        ({"default_credentials": True}, "sent only to https://ces.us.rep.googleapis.com"),
    ],
)
def test_a_mistaken_setting_is_refused_with_the_reason(config, reason):
    with pytest.raises(ValidationError, match=reason):
        agent_at("http://127.0.0.1:9", **config)


def test_a_service_accounts_key_gets_one_token_for_all_conversations_and_neither_is_recorded(app, sign_in):
    agent = agent_at(app.url, key=service_account(sign_in.url))

    async def together(http):
        return await asyncio.gather(*(converse(agent, http, [f"Say {TOKEN}"]) for _ in range(3)))

    exchanges = [exchange for [turn] in with_client(together) for exchange in turn.raw]
    [request] = sign_in.requests
    public = private_key().public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.PKCS1)
    claims = jwt.decode(parse_qs(request.raw.decode())["assertion"][0], public, audience=sign_in.url)
    assert (claims["iss"], claims["scope"]) == ("qa@shop.example", "https://www.googleapis.com/auth/cloud-platform")
    assert [exchange.status for exchange in exchanges] == [200] * 3
    assert TOKEN not in "".join(exchange.model_dump_json() for exchange in exchanges)


def test_a_refused_key_pauses_before_the_agent_is_called(app, sign_in):
    sign_in.answer = in_order(Response({"error": "invalid_grant"}, 400))
    with pytest.raises(BlockedError, match=r"sign-in service of the agent refused.*invalid_grant"):
        talk(agent_at(app.url, key=service_account(sign_in.url)), "Hi")
    assert not app.requests


def test_a_part_of_a_key_is_not_sent_as_a_token(app, sign_in):
    with pytest.raises(BlockedError, match="no usable service account key"):
        talk(agent_at(app.url, key=service_account(sign_in.url)[20:]), "Hi")
    assert not app.requests


def test_without_google_auth_a_key_names_the_extra_and_a_token_still_works(app, sign_in, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.auth", None)
    with pytest.raises(BlockedError, match=r"evalconsole\[google\]"):
        talk(agent_at(app.url, key=service_account(sign_in.url)), "Hi")
    assert talk(agent_at(app.url, key=TOKEN), "Hi")[0].reply == "You said: Hi"


def test_a_header_can_carry_the_token(app):
    assert talk(agent_at(app.url, headers={"Authorization": f"Bearer {TOKEN}"}), "Hi")[0].reply == "You said: Hi"


def test_an_unknown_app_is_an_error_in_googles_words(app):
    with pytest.raises(FaultError, match=r"HTTP 404.*No such app"):
        talk(agent_at(app.url, key=TOKEN, app=f"{APP}-2"), "Hi")


def test_a_quota_for_the_minute_is_waited_out_and_one_for_the_day_pauses(app):
    def exceeded(period):
        message = f"Quota exceeded for quota metric 'Requests' and limit 'Requests per {period}'."
        return Response({"error": {"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED"}}, 429)

    app.answer = in_order(exceeded("minute"), exceeded("day"))
    with pytest.raises(BlockedError, match=r"used up its quota.*per day"):
        talk(agent_at(app.url, key=TOKEN), "Hi")
    assert len(app.requests) == 2

"""Fixtures for tests that call services and views in this process."""

import pytest

from apps.accounts.services import first_admin
from tests.apps.factories import make_agent
from tests.support.agents.library import librarian
from tests.support.servers import approve, chat_model, webhook_agent
from tests.support.speech import SpeechServer


@pytest.fixture(autouse=True)
def _database(transactional_db):
    """Real commits, since the worker's threads have connections of their own."""


@pytest.fixture
def admin():
    return first_admin()


@pytest.fixture
def client(client, admin):
    client.force_login(admin)
    return client


@pytest.fixture
def agent():
    """Named “library”, with `librarian` behind its webhook."""
    with webhook_agent(librarian) as server:
        yield make_agent(server.url)


@pytest.fixture
def default_model(settings):
    """A scripted model as the install's default. Set its `script` to change what it answers."""
    with chat_model(lambda body: server.script(body)) as server:
        server.script = approve
        settings.DEFAULT_MODEL, settings.DEFAULT_MODEL_URL = "scripted", server.url
        yield server


@pytest.fixture
def speech(settings):
    """A scripted speech server as the install's."""
    with SpeechServer() as server:
        settings.SPEECH_SERVER = settings.SPEECH_SERVER | {"url": server.url}
        yield server

import io
import json
import logging

import pytest
from django.test import Client

from apps.accounts.services import sign_in_token_create
from apps.agents.models import Agent
from apps.agents.services import agent_create
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.logs import JsonLines, TextLines, scrubbed
from tests.engine.harness import NEVER_CALLED

log = logging.getLogger("apps.example")


@pytest.fixture
def written(caplog):
    """Returns what has been logged, as text and as JSON."""
    caplog.set_level(logging.INFO, "evalconsole")
    handlers = [logging.StreamHandler(io.StringIO()) for _ in range(2)]
    for handler, formatter in zip(handlers, (TextLines(), JsonLines()), strict=True):
        handler.setFormatter(formatter)
        logging.root.addHandler(handler)
    yield lambda: [handler.stream.getvalue() for handler in handlers]
    for handler in handlers:
        logging.root.removeHandler(handler)


def test_each_shape_of_secret_is_masked_in_messages_fields_and_tracebacks(written):
    for text in [
        "postgres://evalconsole:hunter2@db/evalconsole",
        "redis://:p@hunter2@redis:6379/0",
        "host=db password=hunter2 user=x",
        "host=db password='a hunter2' user=x",
        "GET https://models.example/v1?alt=sse&key=hunter2",
        f"/sign-in/{'hunter2-' * 4}/",
        f"/password/reset/MQ/d1x2yz-{'hunter20' * 4}/",
        "evc_hunter2",
        "sent Bearer hunter2.hunter2",
        "{'Authorization': 'Basic hunter2'}",
        "Cookie: a=b; evalconsole_session=hunter2",
        '{"client_secret": "a hunter2", "x-api-key": "hunter2"}',
    ]:
        log.error("Failed: %s", text, exc_info=ValueError(text), extra={"detail": [text], "api_key": "hunter2"})
    for output in written():
        assert output.count("Failed") == 12
        assert "hunter2" not in output


def test_ordinary_text_stays():
    text = 'Run 7 at http://127.0.0.1:9000/v1 used max_tokens=50. Bad token: expired. File "/app/execution.py"'
    assert scrubbed(text) == text


def test_stored_keys_and_the_secret_key_are_masked_wherever_they_are(written, settings):
    connector = {"type": "webhook", "url": NEVER_CALLED, "headers": {"X-Auth": "Key plain-looking-words"}}
    agent_create(spec=AgentSpec(name="library", connector=connector))
    assert Agent.objects.get().draft
    log.warning("They said that plain-looking-words and %s are wrong.", settings.SECRET_KEY)
    assert all("They said that ******** and ******** are wrong." in output for output in written())


def test_a_request_is_one_line_without_its_token_or_query(written, admin):
    token = sign_in_token_create(admin)
    Client().get(f"/sign-in/{token}/?q=private")
    Client().get("/healthz")
    Client().get("/a%0Ab")
    text, lines = written()
    first, second = map(json.loads, lines.splitlines())
    assert first.keys() == {"time", "level", "logger", "message", "method", "path", "status", "milliseconds", "client"}
    assert (first["path"], first["status"], second["path"]) == ("/sign-in/********/", 302, "/a%0Ab")
    assert not any(secret in text + lines for secret in (token, "private"))

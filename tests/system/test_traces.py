"""Real agents and the real OpenTelemetry SDK, reporting to a real server."""

import json
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.api.otlp.exporting import assistant, chat, export, invocation, outline, user
from tests.engine.harness import NEVER_CALLED
from tests.servers.install import PYTHON, is_installed
from tests.servers.running import ROOT

pytestmark = pytest.mark.slow

RENEWAL = ["> renew 4", 'renew_loan({"loan": 4})', '= {"renewed": 4}', '< The tool said: {"renewed": 4}']
ECHO = ["> I am [EMAIL_1]", "< You said: I am [EMAIL_1]"]
CRASH = ["> crash", "! RuntimeError: the shelves fell over"]
WITH_ADK = [RENEWAL, RENEWAL, ["> fines", "-> fines", "< Fines, how can I help?"], ECHO, CRASH, ECHO]
AGENTS = {
    "adk": (
        "adk",
        {
            "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT": "SPAN_ONLY",
            "ADK_EXPERIMENTAL_TELEMETRY_FEATURES": "reasoning",
            "OTEL_BSP_MAX_EXPORT_BATCH_SIZE": "1",
        },
        WITH_ADK,
    ),
    "adk, older spans": ("adk", {"ADK_TELEMETRY_SCHEMA_VERSION_OPT_IN": "1"}, WITH_ADK),
    "pydantic": (
        "pydantic_ai",
        {"OTEL_EXPORTER_OTLP_TRACES_COMPRESSION": "gzip"},
        [RENEWAL, RENEWAL, ECHO, CRASH, ECHO],
    ),
}


@pytest.fixture
def api(console):
    console.serve()
    with console.api() as api:
        yield api


def new_agent(api, name):
    return api.post("agents/", json={"name": name, "connector": {"type": "webhook", "url": NEVER_CALLED}}).json()["id"]


def conversations(api, agent):
    rows = [
        api.get(f"conversations/{row['id']}/").json()
        for row in api.get(f"agents/{agent}/conversations/").json()["items"]
    ]
    return {row["conversation_id"]: outline(row["transcript"]["turns"]) for row in rows}


def test_real_agents_fill_the_history(console, api, subtests):
    if not is_installed():
        pytest.skip("The agent frameworks are not installed. Run: .venv/bin/python -m tests.servers.install")
    for name, (framework, settings, turns) in AGENTS.items():
        with subtests.test(name):
            agent = new_agent(api, name)
            environment = settings | {
                "PATH": os.environ["PATH"],
                "HOME": str(console.folder),
                "PYTHONPATH": str(ROOT),
                "PYDANTIC_AI_NO_VERSION_CHECK": "1",
                "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": f"{console.url}/api/v1/agents/{agent}/traces/",
                "OTEL_EXPORTER_OTLP_TRACES_HEADERS": f"Authorization={quote(api.headers['Authorization'])}",
            }
            texts = [turn[0][2:].replace("[EMAIL_1]", "ann@example.com") for turn in turns]
            command = [PYTHON, "-m", "tests.servers.traced", framework, *texts]
            subprocess.run(command, env=environment, cwd=console.folder, check=True, timeout=300)

            assert conversations(api, agent) == {"visit": turns}
    assert "example.com" not in str(console.query("SELECT span FROM conversations_storedspan"))


def test_spans_sent_at_once_twice_and_in_chunks_give_each_turn_once(api):
    agent = new_agent(api, "library")
    spans = []
    for turn in range(1, 13):
        spans.append(invocation(f"{turn}.1", (turn, turn + 0.5), conversation=f"c{turn % 2}"))
        spans.append(chat(f"{turn}.2", (turn, turn), [user(f"{turn}")], assistant("Yes"), conversation=None, parent=1))

    def send(span):
        chunks = iter([json.dumps(export(span)).encode()])
        api.post(f"agents/{agent}/traces/", content=chunks, headers={"Content-Type": "application/json"})

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(send, random.Random(1).sample(spans * 2, len(spans) * 2)))

    expected = {f"c{first % 2}": [[f"> {turn}", "< Yes"] for turn in range(first, 13, 2)] for first in (1, 2)}
    assert conversations(api, agent) == expected

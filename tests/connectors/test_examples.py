"""The examples, run as their READMEs say."""

import re
import socket
import subprocess
import sys

import pytest

from tests.servers.running import ROOT, adk_server
from tests.support.servers import approve, chat_model
from tests.support.services import free_port, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def statuses(console):
    """Imports an example, and gives the status of each of its cases: first with fakes, then with real tools."""

    def run(example, agent, url):
        folder = ROOT / "examples" / example
        agent_file = re.sub(r"http://127\.0\.0\.1:\d+", url, (folder / "agent.yaml").read_text())
        console.cli("agent", "import", console.write("agent.yaml", agent_file))
        assert console.json("import", "--agent", agent, folder / "goldens.csv")["warnings"] == []
        runs = [console.json("run", "--agent", agent, *options) for options in (["--fakes"], [])]
        return [result["status"] for run in runs for result in run["results"]]

    with chat_model(approve) as judge:
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": judge.url}
        yield run
        asked = {body["response_format"]["json_schema"]["name"] for body in judge.bodies}
    assert "semantic_match" not in asked  # the replies were the goldens' own words, so nothing rests on this judge


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_webhook_example_passes_its_cases(statuses):
    port = free_port()
    with subprocess.Popen([sys.executable, "-I", "-S", ROOT / "examples/webhook/agent.py", str(port)]) as agent:
        try:
            wait_until(lambda: listens(port))
            assert statuses("webhook", "parcels", f"http://127.0.0.1:{port}") == ["pass"] * 6
        finally:
            agent.kill()


def test_the_adk_example_passes_its_cases(statuses, tmp_path):
    agents, model = ROOT / "examples/adk/agents", "tests.servers.example_model.Scripted"
    with adk_server(tmp_path, agents, plugin=True, other_plugins=[model]) as server:
        assert statuses("adk", "parcels-adk", server.url) == ["pass"] * 6

"""The commands with `--url`, against a running server."""

import json
import threading
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from evalconsole.cli import main
from tests.support.agents.library import GOLDENS, echo, echo_goldens, librarian
from tests.support.console import Console
from tests.support.servers import webhook_agent
from tests.support.services import free_port, wait_until


@pytest.fixture
def laptop(console, tmp_path_factory):
    """Another machine, with only a token. It must stay without a data folder."""
    console.serve()
    token = console.cli("token").stdout.strip()
    with Console(tmp_path_factory.mktemp("laptop"), {"EVALCONSOLE_TOKEN": token}) as laptop:
        yield laptop
    assert not (laptop.folder / "home").exists()


def test_the_commands_print_and_exit_as_they_do_locally(console, laptop):
    def answer(request):
        if request["input"]["text"].startswith("Say"):
            answering.wait(60)
            return echo(request)
        return librarian(request)

    there, library, answering = ["--url", console.url], ["--agent", "library"], threading.Event()
    with webhook_agent(answer) as agent:
        spec = {"name": "library", "connector": {"type": "webhook", "url": agent.url, "supports": ["history"]}}
        created = laptop.cli("agent", "import", laptop.write("agent.json", json.dumps(spec)), *there)
        assert created.stdout == "Created the agent “library”.\n"
        goldens = laptop.write("Bücher.csv", GOLDENS)
        assert laptop.json("import", *library, goldens, *there)["created"] == 3
        assert laptop.json("import", *library, goldens, *there) == console.json("import", *library, goldens)

        red = laptop.json("run", *library, "--junit", "results.xml", *there, status=1)
        assert red["counts"] == {"passed": 2, "failed": 1, "error": 0}
        assert ElementTree.parse(laptop.folder / "results.xml").getroot().get("failures") == "1"
        assert "Run 2: 2 passed, 0 failed" in laptop.cli("run", *library, "--tag", "smoke", *there).stdout
        assert "has the tag “smoek”" in laptop.cli("run", *library, "--tag", "smoek", *there, status=2).stderr
        assert laptop.json("compare", 1, 2, *there) == console.json("compare", 1, 2)
        laptop.cli("export", *library, "--run", 1, "--format", "csv", "--output", "run.csv", *there)
        assert "Reserve a book" in (laptop.folder / "run.csv").read_text()

        laptop.cli("import", *library, laptop.write("slow.csv", echo_goldens(1)), *there)
        interrupted = laptop.start("run", *library, "--repeats", 9, *there)  # one more than run at once
        wait_until(lambda: "Tool fakes are off" in interrupted.log.read_text())
        interrupted.terminate()
        assert interrupted.wait(60) in {1, 3}
        assert "Continue it with --resume" in interrupted.log.read_text()
        answering.set()
        assert laptop.json("run", *library, "--resume", *there, status=1)["counts"]["passed"] == 27

    table = ["import", *library, laptop.write("bare.csv", "hi,hello\nbye,ciao\n\nyo,hey\n"), "--no-header", *there]
    assert "--blank-rows part" in laptop.cli(*table, status=2).stderr
    assert laptop.json(*table, "--column", "user_text=A", "--blank-rows", "part")["created"] == 2

    for arguments, cause in [
        (["import", "--agent", "libary", goldens, *there], "The agents are “library”"),
        (["import", *library, laptop.write("bad.yaml", "a: ["), *there], "Nothing was imported"),
        (["compare", "baseline", 2, *there], "has no baseline"),
        (["compare", 1, 2, *there, "--token", "evc_revoked"], "does not accept this token"),
        (["compare", 1, 2, *there, "--token", ""], "needs an API token"),
        (["compare", 1, 2, "--token", "evc_x"], "goes with --url"),
        (["compare", 1, 2, "--url", f"{console.url}/agents"], "did not answer as an evalconsole server"),
        (["compare", 1, 2, "--url", f"http://127.0.0.1:{free_port()}"], "cannot be reached"),
    ]:
        refused = CliRunner().invoke(main, list(map(str, arguments)), env=laptop.environment)
        assert (refused.exit_code, cause in refused.stderr) == (2, True), refused.stderr

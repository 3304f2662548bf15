import json
import threading
import zipfile
from xml.etree import ElementTree

import pytest

from tests.support.agents.library import GOLDENS, echo, echo_goldens, librarian
from tests.support.servers import Response, approve, chat_model, webhook_agent
from tests.support.services import free_port, wait_until


@pytest.fixture
def library(console):
    with webhook_agent(librarian) as agent:
        console.add_agent(agent.url)
        console.imported = console.add_cases(GOLDENS)
        yield agent


def test_import_run_and_export(console, library):
    assert [console.imported[key] for key in ("created", "updated", "skipped")] == [3, 0, 0]
    assert [warning for warning in console.imported["warnings"] if "the tools “renew” and “reserve”" in warning]

    done = console.cli("run", "--agent", "library", "--json", "--junit", "junit.xml", status=1)
    run = json.loads(done.stdout)
    assert run["counts"] == {"passed": 2, "failed": 1, "error": 0}
    assert {result["case"]: result["status"] for result in run["results"]}["Reserve a book"] == "fail"
    assert "3/3" in done.stderr
    assert len(library.requests) == 4  # the tests' turns and nothing else

    [failure] = ElementTree.parse(console.folder / "junit.xml").findall(".//testcase[@name='Reserve a book']/failure")
    assert 'Expected: {"title": "songbook", "copies": 2}\nActual: {"title": "songbook", "copies": "2"}' in failure.text

    console.cli("export", "--agent", "library", "--run", run["id"], "--format", "yaml", "--output", "run.zip")
    with zipfile.ZipFile(console.folder / "run.zip") as archive:
        assert sum("/results/" in name for name in archive.namelist()) == 3
    console.cli("export", "--agent", "library", "--format", "csv", "--output", "cases.csv")
    assert console.json("import", "--agent", "library", "cases.csv", "--on-conflict", "overwrite")["unchanged"] == 3
    assert console.query("SELECT count(*) FROM cases_earlierrevision") == [(0,)]

    assert "4 passed, 0 failed" in console.cli("run", "--agent", "library", "--tag", "smoke", "--repeats", "2").stdout


def test_what_cannot_be_done_is_refused_and_not_green(console, library):
    console.write("broken.csv", GOLDENS.replace("Opening hours", "New").replace("INPUT_TEXT", "INPUT_TXT", 1))
    refusals = {
        "run --agent library --tag smokee": "has the tag “smokee”",
        "run --agent library --repeats 0": "repeats: This must be greater than or equal to 1",
        "run --agent library --resume": "no unfinished run",
        "run --agent libary": "The agents are “library”",
        "import --agent library broken.csv": "row 3",
        "export --agent library --run 99 --format json --output run.zip": "no run 99",
    }
    for command, cause in refusals.items():
        refused = console.cli(*command.split(), status=2)
        assert cause in refused.stderr
        assert not refused.stdout
    assert console.query("SELECT (SELECT count(*) FROM cases_testcase), (SELECT count(*) FROM runs_run)") == [(3, 0)]


def test_errors_without_failures_exit_with_3(console):
    console.add_agent(f"http://127.0.0.1:{free_port()}/")
    console.add_cases(echo_goldens(2))
    run = console.json("run", "--agent", "library", status=3)
    assert run["counts"] == {"passed": 0, "failed": 0, "error": 2}
    assert "agent connection error" in run["results"][0]["reason"]


def test_the_model_from_the_environment_judges_and_a_refused_key_pauses(console):
    def judge(body):
        accepted = model.requests[-1].headers["Authorization"] == "Bearer right"
        return approve(body) if accepted else Response({"error": {"message": "Wrong key"}}, 401)

    with webhook_agent(lambda _: "Something else") as agent, chat_model(judge) as model:
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(1))
        console.environment |= {"EVALCONSOLE_MODEL": "judge-1", "EVALCONSOLE_MODEL_URL": model.url}
        console.environment["EVALCONSOLE_MODEL_KEY"] = "wrong"
        paused = console.json("run", "--agent", "library", status=3)
        assert (paused["state"], paused["counts"]["error"]) == ("paused", 1)
        console.environment["EVALCONSOLE_MODEL_KEY"] = "right"
        resumed = console.json("run", "--agent", "library", "--resume")
    assert (resumed["id"], resumed["judge"], resumed["counts"]["passed"]) == (paused["id"], "judge-1", 1)
    assert len(agent.requests) == 1


@pytest.mark.parametrize("continued_by", ["resume", "server"])
def test_a_killed_command_leaves_a_run_that_can_be_finished(console, continued_by):
    release = threading.Event()

    def stalls_after_five(request):
        if len(agent.requests) > 5:
            release.wait(60)
        return echo(request)

    with webhook_agent(stalls_after_five) as agent:
        console.environment["EVALCONSOLE_LEASE_SECONDS"] = "2"
        console.add_agent(agent.url, concurrency=1)
        console.add_cases(echo_goldens(20))
        command = console.start("run", "--agent", "library")
        wait_until(lambda: len(agent.requests) == 6)
        command.kill()
        release.set()
        if continued_by == "resume":
            console.cli("run", "--agent", "library", "--resume")
        else:
            console.serve()
        wait_until(lambda: console.query("SELECT state FROM runs_run") == [("completed",)])
    [(summary,)] = console.query("SELECT summary FROM runs_run")
    assert json.loads(summary)["counts"]["passed"] == 20
    assert console.query("SELECT count(*), count(DISTINCT result_id) FROM runs_resultturn") == [(20, 20)]
    assert len(agent.requests) == 21

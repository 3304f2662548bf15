"""An extension is added as its guide says: by one module in a package, and nothing else."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.engine.harness import NEVER_CALLED
from tests.support.console import Console
from tests.support.servers import say, webhook_agent

LAUNCHER = """#!{python}
import importlib.util, sys
spec = importlib.util.find_spec({package!r})
spec.submodule_search_locations.append({folder!r})
sys.modules[spec.name] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
setattr(sys.modules[spec.name.rpartition(".")[0]], spec.name.rpartition(".")[2], package)
from evalconsole.cli import main
main()
"""
GOLDEN = "display_name,turn_index,action_type,text_content\nEcho,,,\n,1,INPUT_TEXT,hi\n,1,EXPECTATION_TEXT,HI HI\n"


@contextmanager
def with_module(console, package, file):
    """A serving console whose package has the file too, and a function that gets its pages."""
    (folder := console.folder / "added").mkdir()
    shutil.copy(Path(__file__).with_name(file), folder)
    launcher = console.write("launcher", LAUNCHER.format(python=sys.executable, package=package, folder=str(folder)))
    launcher.chmod(0o700)
    with Console(console.folder, console.environment, launcher) as extended:
        link, browser = extended.serve(), extended.api()
        browser.event_hooks = {}
        browser.get(link)
        yield extended, lambda path: browser.get(f"{extended.url}/{path}").text


def test_a_connector_gets_a_form_is_listed_and_runs(console):
    with with_module(console, "evalconsole.engine.schema.connectors", "toy_connector.py") as (extended, page):
        assert "It repeats what it is told." in page("agents/new/")
        extended.add_agent(None, connector={"type": "parrot", "times": 2, "voice": "loud", "key": "own-secret"})
        assert "Parrot" in page("agents/")
        form = page("agents/1/build/connection/")
        assert 'name="parrot-times" value="2"' in form
        assert '<option value="loud" selected>' in form
        assert 'name="parrot-key"' in form
        assert "own-secret" not in form

        extended.add_cases(GOLDEN)
        assert extended.json("run", "--agent", "library", "--replay", "naive", "--no-fakes")["counts"]["passed"] == 1


def test_a_format_is_read_and_is_offered_by_the_pages_the_api_and_the_command_line(console):
    console.add_agent(NEVER_CALLED)
    with with_module(console, "evalconsole.formats", "toy_format.py") as (extended, page):
        assert (
            extended.add_cases("riddles: [{asked: What has keys, answer: A piano}]", filename="a.yml")["created"] == 1
        )
        done = extended.cli("export", "--agent", "library", "--format", "names", "--output", "names.txt")
        assert (console.folder / "names.txt").read_text() == "What has keys\n"
        assert "All but the names is left out." in done.stderr
        assert "A list of names" in page("agents/1/cases/export/?all=1")
        assert (
            extended.api()
            .post("agents/1/exports/", json={"format": "names"})
            .json()["message"]
            .endswith(".txt is ready.")
        )


def test_a_metric_decides_the_verdict_and_is_on_the_result_page(console):
    with webhook_agent(lambda request: [say("HI HI")]) as agent:
        console.add_agent(agent.url)
        console.add_cases(GOLDEN)
        assert console.json("run", "--agent", "library")["counts"]["passed"] == 1
        with with_module(console, "evalconsole.engine.checks", "toy_metric.py") as (extended, page):
            [result] = extended.json("run", "--agent", "library", status=1)["results"]
            assert result["reason"] == "Turn 1, brevity: The reply has 2 words."
            assert "The reply has 2 words." in page(f"results/{result['id']}/")

"""A connector is added as its guide says: by a module in the package, and nothing else."""

import shutil
import sys
from pathlib import Path

from tests.support.console import Console

LAUNCHER = f"""#!{sys.executable}
import importlib.util, os, sys
spec = importlib.util.find_spec("evalconsole.engine.schema.connectors")
spec.submodule_search_locations.append(os.environ["ADDED"])
sys.modules[spec.name] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
from evalconsole.cli import main
main()
"""
GOLDEN = "display_name,turn_index,action_type,text_content\nEcho,,,\n,1,INPUT_TEXT,hi\n,1,EXPECTATION_TEXT,HI HI\n"


def test_it_gets_a_form_is_listed_and_runs(console):
    (added := console.folder / "added").mkdir()
    shutil.copy(Path(__file__).with_name("toy_connector.py"), added)
    (launcher := console.write("launcher", LAUNCHER)).chmod(0o700)
    with Console(console.folder, console.environment | {"ADDED": str(added)}, launcher) as extended:
        link, browser = extended.serve(), extended.api()
        browser.event_hooks = {}
        browser.get(link)
        dialog = browser.get(f"{extended.url}/agents/new/", headers={"HX-Request": "true"})
        assert "It repeats what it is told." in dialog.text

        connector = {"type": "parrot", "times": 2, "voice": "loud", "key": "own-secret"}
        extended.add_agent(None, connector=connector)
        assert "Parrot" in browser.get(f"{extended.url}/agents/").text
        form = browser.get(f"{extended.url}/agents/1/build/connection/").text
        assert 'name="parrot-times" value="2"' in form
        assert '<option value="loud" selected>' in form
        assert 'name="parrot-key"' in form
        assert "own-secret" not in form

        extended.add_cases(GOLDEN)
        assert extended.json("run", "--agent", "library", "--replay", "naive", "--no-fakes")["counts"]["passed"] == 1

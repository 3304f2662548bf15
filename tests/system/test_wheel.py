"""The built package, away from the checkout."""

import subprocess
import sys
import sysconfig
import urllib.request
import zipfile
from pathlib import Path

from tests.support.agents.library import GOLDENS, librarian
from tests.support.console import Console
from tests.support.servers import webhook_agent

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_holds_all_that_the_console_needs(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT]
    subprocess.run(build, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name} == {
            "evalconsole",
            "apps",
        }

    environment = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    install = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python", "install", "--no-deps", wheel]
    subprocess.run(install, check=True, capture_output=True)
    # Borrow this environment's dependencies. Its editable link to the checkout is a .pth file, which is not followed.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    with Console(tmp_path, command=environment / "bin" / "evalconsole") as console, webhook_agent(librarian) as agent:
        console.add_agent(agent.url)
        console.add_cases(GOLDENS)
        assert console.json("run", "--agent", "library", status=1)["counts"]["failed"] == 1
        browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        assert b"(sample)" in browser.open(console.serve("--demo")).read()
        assert b"<symbol" in browser.open(f"{console.url}/static/vendor/icons.svg").read()

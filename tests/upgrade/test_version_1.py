"""The files in version_1 were written by the first release (56f29a8), and are never written again.

Its data holds a record of each kind, two queued jobs and a paused run. `answers.json.gz` is what its API said of them.
"""

import gzip
import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.console import Console
from tests.support.services import wait_until
from tests.upgrade.interface import interface

VERSION_1 = Path(__file__).with_name("version_1")
AGENT = "Harbour Hotel (sample)"
ON_PURPOSE = ("1/redaction/.enabled", ".metrics.hallucination", ".explanation")  # the changelog says why


def test_every_released_name_still_exists():
    assert set((VERSION_1 / "interface.txt").read_text().splitlines()) - set(interface()) == set()


def lost(old, new, place):
    """Later releases may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from lost(value, new.get(key, "(missing)"), f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{place}[{index}]")
    elif old != new:
        yield place, old, new


@pytest.fixture(params=["data folder", "backup"])
def upgraded(request, tmp_path):
    if request.param == "backup":
        console = request.getfixturevalue("console")
        console.cli("restore", VERSION_1 / "backup.zip")
        yield console
    else:
        ZipFile(VERSION_1 / "data_folder.zip").extractall(tmp_path / "home")
        with Console(tmp_path) as console:
            yield console


def test_what_was_stored_opens_whole_and_its_work_goes_on(upgraded):
    link, api = upgraded.serve(), upgraded.api()
    answers = json.loads(gzip.decompress((VERSION_1 / "answers.json.gz").read_bytes()))
    changed = {place for path, old in answers.items() for place, *_ in lost(old, api.get(path).json(), path)}
    assert {place for place in changed if not place.endswith(ON_PURPOSE)} == set()
    assert api.get("runs/2/comparison/", params={"base_run_id": 1}).json()["edited"] == []

    wait_until(lambda: not upgraded.query("SELECT id FROM core_job WHERE state IN ('queued', 'running')"))
    assert upgraded.query("SELECT state FROM core_job") == [("done",), ("done",)]
    assert "Ask about pets and parking" in api.get("jobs/3/file/").text

    api.event_hooks = {}
    api.get(link)
    for page in ("agents/1/runs/2/", "results/4/", "improvements/1/", "agents/1/runs/"):
        assert api.get(f"{upgraded.url}/{page}").status_code == 200, page

    resumed = upgraded.json("run", "--agent", AGENT, "--resume")
    assert (resumed["id"], resumed["counts"]["passed"]) == (3, 1)
    tag = api.get("agents/1/cases/").json()["items"][0]["tags"][0]
    again = upgraded.json("run", "--agent", AGENT, "--tag", tag, "--repeats", 1, status=None)
    assert upgraded.json("compare", 1, again["id"], status=None)["edited"] == []

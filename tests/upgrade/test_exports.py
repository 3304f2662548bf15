"""`exports.zip` is what the first release (56f29a8) exported from the install in `exported_backup.zip`."""

import csv
import io
import json
import re
from zipfile import ZipFile, is_zipfile

import yaml

from tests.upgrade.test_version_1 import AGENT, VERSION_1, lost

AGENTS = {"cases": AGENT, "run-2": AGENT, "run-4": "library"}
RUNS_OWN_FILE = re.compile(r"evaluationRuns/[^/]+/[^/]+")
CORRECTED = (".metrics.hallucination", ".pass_rate", ".low", ".high")  # the changelog says why


def files_in(name, data):
    if not is_zipfile(io.BytesIO(data)):
        return {name: data.decode()}
    with ZipFile(io.BytesIO(data)) as archive:
        return {member: archive.read(member).decode() for member in archive.namelist()}


def differences(name, old, new):
    """Test cases and results are the same to the byte. A run's own file and its table may have gained fields."""
    if RUNS_OWN_FILE.fullmatch(name):
        return [one for one in lost(yaml.safe_load(old), yaml.safe_load(new), name) if not one[0].endswith(CORRECTED)]
    if re.fullmatch(r"run-\d\.csv", name):
        return list(lost(*(list(csv.DictReader(io.StringIO(text))) for text in (old, new)), name))
    return list(lost(old, new, name))


def test_an_upgraded_install_exports_the_same(console):
    console.cli("restore", VERSION_1 / "exported_backup.zip")
    with ZipFile(VERSION_1 / "exports.zip") as archive:
        before = {name: archive.read(name) for name in archive.namelist()}
    raw, junit = json.loads(before.pop("raw.json")), before.pop("run-4.xml")
    for name, data in before.items():
        what, file_format = name.split(".")
        run = ["--run", what.removeprefix("run-")] if what != "cases" else []
        console.cli("export", "--agent", AGENTS[what], *run, "--format", file_format, "--output", name)
        old, new = files_in(name, data), files_in(name, (console.folder / name).read_bytes())
        assert list(old) == list(new)
        assert [found for member in old for found in differences(member, old[member], new[member])] == []

    console.serve("--no-worker")
    api = console.api()
    assert {path: api.get(path).json() for path in raw} == raw
    assert api.get("runs/4/junit/").content == junit
    turns = console.query("SELECT hallucinated_turns, checked_turns FROM runs_result WHERE run_id = 2 ORDER BY id")
    assert turns == [(1, 1), (0, 2), (0, 4)]

"""Backups through the real commands, between SQLite and PostgreSQL."""

import json
import os
import subprocess
import zipfile

import pytest

from tests.support.agents.library import echo, echo_goldens
from tests.support.console import COMMAND, Console, Databases
from tests.support.servers import webhook_agent
from tests.support.services import Postgres

KEY = "a stored key"
RECORDING = bytes(range(256)) * 10


def contents(backup):
    with zipfile.ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tables(backup):
    found = {name: data for name, data in contents(backup).items() if name.startswith("tables/")}
    del found["tables/accounts_auditentry.jsonl"]  # which backing up and restoring add to
    return {name: sorted(data.replace(b", ", b",").splitlines()) for name, data in found.items()}


@pytest.fixture(scope="module")
def agent():
    with webhook_agent(echo) as server:
        yield server


@pytest.fixture(scope="module")
def backup(tmp_path_factory, agent):
    """Of an embedded install with a run, a stored key and a stored file."""
    console = Console(tmp_path_factory.mktemp("embedded"))
    connector = {"type": "webhook", "url": agent.url, "supports": ["history"], "headers": {"X-Key": KEY}}
    console.add_agent(agent.url, connector=connector)
    console.add_cases(echo_goldens(3).replace("Say 1", "退款 שלום"))
    console.cli("run", "--agent", "library")
    (console.folder / "home/files/sounds").mkdir(parents=True)
    console.write("home/files/sounds/größe.bin", RECORDING)
    said = console.cli("backup", "backup.zip").stderr
    assert "1 agent, 3 test cases, 1 run, 3 results and 1 file" in said
    return console.folder / "backup.zip"


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


def test_a_backup_is_private_and_its_secrets_stay_encrypted(backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert not any(KEY.encode() in data for data in contents(backup).values())


def test_an_embedded_install_moves_to_postgresql_and_back(backup, agent, postgres, tmp_path):
    with Databases(tmp_path, postgres.url) as databases:
        (folder := tmp_path / "server").mkdir()
        server = Console(folder, databases.copy_into(folder))
        server.cli("restore", backup)
        piped = subprocess.run([COMMAND, "backup", "-"], env=os.environ | server.environment, capture_output=True)
        assert tables(server.write("again.zip", piped.stdout)) == tables(backup)
        actions = server.query("SELECT action FROM accounts_auditentry ORDER BY id")
        assert actions[-3:] == [("Started a run",), ("Restored a backup",), ("Made a backup",)]
        assert (folder / "home/files/sounds/größe.bin").read_bytes() == RECORDING

        agent.requests.clear()
        run = server.json("run", "--agent", "library")
        assert (run["id"], run["counts"]["passed"]) == (2, 3)
        assert {request.headers["X-Key"] for request in agent.requests} == {KEY}
        unused = """SELECT refobjid::regclass::text FROM pg_sequences
            JOIN pg_depend ON objid = sequencename::regclass AND deptype = 'i' WHERE last_value IS NULL"""
        tables_of_unused = server.query(unused)
        assert tables_of_unused
        for (table,) in tables_of_unused:
            assert server.query(f"SELECT count(*) FROM {table}") == [(0,)]

    embedded = Console(tmp_path, {"EVALCONSOLE_HOME": str(tmp_path / "back")})
    restore = [COMMAND, "restore", "-", "--key-file", folder / "home/secret-key"]
    subprocess.run(restore, env=os.environ | embedded.environment, input=piped.stdout, check=True)
    assert json.loads(embedded.cli("run", "--agent", "library", "--json").stdout)["id"] == 2

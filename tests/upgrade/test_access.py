"""The first release had no teams. Its people and tokens keep their access, in a data folder and in a backup."""

import hashlib
import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import httpx2
import pytest

from tests.support.console import Console
from tests.upgrade.test_version_1 import AGENT, VERSION_1

AT = "2026-12-31 09:50:39"
PEOPLE = {2: "viewer", 3: "editor"}
ROWS = {  # as that release stored them
    "accounts_user": [
        [pk, "!", None, False, role, "", "", "", False, True, AT, role, ""] for pk, role in PEOPLE.items()
    ],
    "accounts_apitoken": [
        [pk, pk, "CI", hashlib.sha256(f"evc_{role}".encode()).hexdigest(), role[-4:], AT, None]
        for pk, role in PEOPLE.items()
    ],
    "exchange_rememberedmapping": [[1, "f" * 64, '{"user_text":"Wunsch"}']],
}


@pytest.fixture(params=["data folder", "backup"])
def upgraded(request, tmp_path):
    backup = ZipFile(VERSION_1 / "backup.zip")
    members = {name: backup.read(name) for name in backup.namelist()}
    manifest = json.loads(members["manifest.json"])
    if request.param == "backup":
        for table, rows in ROWS.items():
            manifest["tables"][table]["rows"] += len(rows)
            members[f"tables/{table}.jsonl"] += "".join(f"{json.dumps(row)}\n" for row in rows).encode()
        with ZipFile(tmp_path / "backup.zip", "w") as archive:
            for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
                archive.writestr(name, data)
        console = request.getfixturevalue("console")
        console.cli("restore", tmp_path / "backup.zip")
        yield console
    else:
        ZipFile(VERSION_1 / "data_folder.zip").extractall(tmp_path / "home")
        with closing(sqlite3.connect(tmp_path / "home" / "db.sqlite3")) as database, database:
            for table, rows in ROWS.items():
                columns = manifest["tables"][table]["columns"]
                places = ", ".join("?" * len(columns))
                database.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", rows)
        with Console(tmp_path) as console:
            yield console


def test_everyone_keeps_their_access(upgraded):
    upgraded.serve()
    limited = upgraded.cli("token", "--scope", "read", "--agent", AGENT).stdout.strip()

    def statuses(token):
        headers = {"Authorization": f"Bearer {token}"}
        with httpx2.Client(base_url=f"{upgraded.url}/api/v1/", headers=headers, timeout=60, trust_env=False) as api:
            assert [agent["name"] for agent in api.get("agents/").json()["items"]] == [AGENT]
            replies = [api.get("results/4/"), api.post("agents/1/versions/", json={"name": token}), api.get("people/")]
        return [reply.status_code for reply in replies]

    assert statuses("evc_viewer") == statuses(limited) == [200, 403, 403]
    assert statuses("evc_editor") == [200, 201, 403]
    assert upgraded.query("SELECT agent_id, mapping FROM exchange_rememberedmapping") == [(1, '{"user_text":"Wunsch"}')]

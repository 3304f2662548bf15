import io
import json
import threading
import uuid
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.exchange.models import Upload
from apps.operations.backup.restoring import backup_restore
from apps.operations.backup.rows import columns_of, models_by_table
from apps.operations.backup.saving import backup_write
from apps.operations.heartbeats import heartbeat_store
from apps.runs.models import Run
from evalconsole.cli.base import Refusal
from evalconsole.cli.commands.backups import _output
from evalconsole.home import secret_key_file
from tests.apps.factories import finished_run, import_csv, make_agent
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import webhook_agent


@pytest.fixture(autouse=True)
def files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    return settings.MEDIA_ROOT


def everything():
    return {table: list(model._base_manager.order_by("pk").values()) for table, model in models_by_table(apps).items()}


def made(on_progress=lambda *_: None):
    backup_write(output=(output := io.BytesIO()), on_progress=on_progress)
    return output.getvalue()


def restore(data, key=""):
    backup_restore(file=io.BytesIO(data), key=key, on_progress=lambda *_: None)


def empty_the_install(files):
    call_command("flush", interactive=False)
    (files / "export.csv").unlink()


def changed(data, change):
    """`change` gets the manifest and the other members."""
    with ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(manifest, members)
    with ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return output.getvalue()


@pytest.fixture
def backup(admin, files):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(2))
        finished_run(agent)
    Upload.objects.create(agent=agent, created_by=admin).files.create(name="a.bin", data=bytes(range(256)))
    Job.objects.create(title="Line\u2028one\r\n\\u0000", arguments={"id": 107505301260286111, "text": "\\u0000"})
    files.mkdir()
    (files / "export.csv").write_text("a,b")
    return made()


def test_every_row_comes_back_unchanged(backup, files):
    before = everything()
    empty_the_install(files)
    restore(backup)
    assert everything() == before
    assert (files / "export.csv").read_text() == "a,b"


def test_a_backup_holds_no_writer_up_and_sees_none(backup, files):
    def write():
        Agent.objects.all().delete()
        connection.close()

    def meanwhile(done, _):
        if done == 1:
            (writer := threading.Thread(target=write)).start()
            writer.join()

    before, during = everything(), made(meanwhile)
    assert not Run.objects.exists()
    empty_the_install(files)
    restore(during)
    assert everything() == before


def test_a_backup_of_an_older_release_is_migrated_with_its_rows(backup, files):
    def as_before_workers(manifest, members):
        executor = MigrationExecutor(connection)
        later = {*executor.loader.graph.backwards_plan(("operations", "0001_initial"))}
        manifest["migrations"] = [key for key in manifest["migrations"] if tuple(key) not in later]
        state = executor.loader.project_state([tuple(key) for key in manifest["migrations"]])
        old = models_by_table(state.apps)
        wanted = {"accounts_user", "agents_agent", "cases_testcase"}
        for name, table in manifest.pop("tables").items():
            if name in old:
                columns = list(columns_of(old[name]))
                lines = members[f"tables/{name}.jsonl"].splitlines() if name in wanted else []
                rows = [dict(zip(table["columns"], json.loads(line), strict=True)) for line in lines]
                members[f"tables/{name}.jsonl"] = "".join(json.dumps([row[c] for c in columns]) + "\n" for row in rows)
                manifest.setdefault("tables", {})[name] = {"columns": columns, "rows": len(rows)}

    before = everything()["cases_testcase"]
    assert before
    empty_the_install(files)
    restore(changed(backup, as_before_workers))
    assert everything()["cases_testcase"] == before


def test_a_damaged_or_newer_backup_is_refused_and_nothing_is_stored(backup, files, settings):
    def flipped(data):
        at = ZipFile(io.BytesIO(data)).getinfo("tables/runs_result.jsonl").header_offset + 100
        return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]

    def without_agents(manifest, members):
        manifest["tables"]["agents_agent"]["rows"], members["tables/agents_agent.jsonl"] = 0, b""

    refusals = [
        (b"", "not an evalconsole backup"),
        (backup[:-100], "its end is missing"),
        (changed(backup, lambda manifest, _: manifest.clear()), "not an evalconsole backup"),
        (flipped(backup), "damaged"),
        (changed(backup, lambda _, members: members.pop("files/export.csv")), "files/export.csv is missing"),
        (changed(backup, lambda manifest, _: manifest["files"].append("../x")), "“files” in its manifest.json"),
        (changed(backup, lambda manifest, _: manifest["tables"].pop("runs_run")), "its tables are not those"),
        (changed(backup, lambda _, members: members.update({"tables/runs_result.jsonl": ""})), "0 of its 2 rows"),
        (changed(backup, lambda _, members: members.update({"tables/runs_run.jsonl": "[1]"})), "A row of runs_run"),
        (changed(backup, without_agents), "refers to one that is missing"),
        (changed(backup, lambda manifest, _: manifest.update(format=99, version="9.1")), r"newer release.*9\.1"),
        (changed(backup, lambda manifest, _: manifest["migrations"].append(["runs", "9999_x"])), "newer release"),
    ]
    empty_the_install(files)
    before = everything()
    for data, cause in refusals:
        with pytest.raises(RefusedError, match=cause):
            restore(data)
        assert (everything(), list(files.iterdir())) == (before, []), cause


def test_a_failure_at_the_very_end_undoes_rows_files_and_key(backup, files, settings, monkeypatch):
    def fail(*_, **__):
        assert secret_key_file().read_text() == "another key"
        raise OSError("No space left on device")

    empty_the_install(files)
    monkeypatch.setattr("apps.operations.backup.restoring.call_command", fail)
    before = (everything(), settings.SECRET_KEY, settings.SECRET_KEY, [])
    with pytest.raises(OSError, match="No space"):
        restore(changed(backup, lambda manifest, _: manifest.update(secret_key="another key")))
    assert (everything(), settings.SECRET_KEY, secret_key_file().read_text(), list(files.iterdir())) == before


def test_only_an_empty_and_stopped_install_is_restored_into(backup, files, monkeypatch):
    with pytest.raises(RefusedError, match=r"not empty: it has .*“agents”"):
        restore(backup)
    empty_the_install(files)
    User.objects.create_user("someone", password="a long passphrase")
    with pytest.raises(RefusedError, match="not empty: it has “users”"):
        restore(backup)
    User.objects.all().delete()
    heartbeat_store(worker_id=uuid.uuid4(), embedded=True)
    with pytest.raises(RefusedError, match="A worker is running"):
        restore(backup)
    monkeypatch.setenv("EVALCONSOLE_SECRET_KEY", "the present key")
    with pytest.raises(RefusedError, match="EVALCONSOLE_SECRET_KEY is not the key"):
        restore(changed(backup, lambda manifest, _: manifest.update(secret_key="another key")))


def test_a_backup_replaces_no_file_and_leaves_no_half_of_one(tmp_path):
    (tmp_path / "monday.zip").write_text("precious")
    with pytest.raises(Refusal, match="exists already"), _output(tmp_path / "monday.zip"):
        pass
    with pytest.raises(KeyboardInterrupt), _output(tmp_path / "tuesday.zip"):
        raise KeyboardInterrupt
    assert [path.name for path in tmp_path.iterdir()] == ["monday.zip"]

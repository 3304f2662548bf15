import asyncio
import io
import random
import resource
import sqlite3
import subprocess
import sys
import threading

import pytest
from django.db import connection
from django.urls import reverse

from apps.automation.models import Schedule
from apps.core import database
from apps.exchange.agent_files import agent_file_import
from apps.exchange.models import Upload
from apps.runs.records import result_records, run_record
from apps.runs.services.restoring import run_restore
from apps.runs.services.triage import note_of, note_save
from evalconsole.cli.base import Refusal, copy_to
from evalconsole.engine.common import limits
from evalconsole.engine.http.outbound import Endpoint
from tests.api.calling import Api, file
from tests.apps.agents.build_pages import Form
from tests.apps.automating import add_notice, add_schedule, poll, when_due
from tests.apps.factories import add_cases, exported, finished_run, import_csv, make_agent, queue_run
from tests.apps.people import person
from tests.engine.harness import golden, reply, turn, with_client
from tests.support.agents.library import echo, echo_goldens
from tests.support.console import COMMAND, Console
from tests.support.servers import JsonServer, webhook_agent


def test_an_export_that_fails_leaves_the_earlier_file_whole(tmp_path):
    class Failing(io.BytesIO):
        def read(self, *_):
            raise OSError(28, "No space left on device")

    (output := tmp_path / "run.zip").write_text("earlier")
    with pytest.raises(Refusal, match="No space left"):
        copy_to(output, Failing())
    assert (output.read_text(), list(tmp_path.iterdir())) == ("earlier", [output])


def test_a_backup_of_a_mistyped_folder_is_refused_and_makes_nothing(tmp_path):
    assert "there is no install in" in Console(tmp_path).cli("backup", "b.zip", status=2).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("file_format", ["json", "yaml"])
def test_the_zip_carries_a_cases_note_and_ticket_link(api, agent, admin, file_format):
    [case] = add_cases(agent, golden(turn("Hi", "Hello")))
    note_save(case=case, text="Known bug", ticket="https://tickets.example/7", revision=0, user=admin)
    other = make_agent(name="other")
    api.upload(f"agents/{other.pk}/imports/", files=file("cases.zip", exported(case, file_format)))
    note = note_of(copy := other.cases.get())
    assert (note.text, note.ticket, copy.definition) == ("Known bug", "https://tickets.example/7", case.definition)


def test_a_run_export_over_the_upload_limit_is_imported_again(api, client, monkeypatch, default_model):
    with webhook_agent(lambda _: random.Random(1).randbytes(20_000).hex()) as server:
        add_cases(agent := make_agent(server.url), golden(turn("Hi", reply("x", "contains"))))
        content = exported(finished_run(agent, repeats=12))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(content) // 2)
    monkeypatch.setattr(limits, "ARCHIVE_UNPACKED_BYTES", len(content) // 2)
    other, third = make_agent(name="other"), make_agent(name="third")
    api.upload(f"agents/{other.pk}/imports/", files=file("run.zip", content))
    assert other.runs.get().results.count() == 12
    client.post(reverse("upload", args=[third.pk]), {"files": file("run.zip", content)})
    assert Upload.objects.filter(agent=third).exists()


def test_accepting_plays_the_later_turns_again_and_saves_what_it_showed(api, default_model):
    def answer(request):
        earlier = [item["text"] for item in request["history"] if item["type"] == "message"]
        return f"After {earlier[-1]}" if earlier else "New"

    with webhook_agent(answer) as server:
        turns = [turn("Go", reply(text, "equals")) for text in ("Old", "After Old", "After After Old")]
        [case] = add_cases(agent := make_agent(server.url), golden(*turns))
        path = f"results/{finished_run(agent).results.get().pk}/accept/"
        Api(person("viewer")).get(path, 403)
        shown, calls_so_far = api.get(path), len(server.requests)
        assert [one["expectations"][0]["text"] for one in shown["golden"]["turns"]] == [
            "New",
            "After New",
            "After After New",
        ]
        assert api.post(path, {"revision": case.revision})["definition"] == shown["golden"]
        assert len(server.requests) == calls_so_far
        assert finished_run(agent).summary.counts.passed == 1


def test_overwrite_does_not_replace_an_edit_made_after_the_preview(api, client, agent):
    import_csv(agent, echo_goldens(1))
    client.post(reverse("upload", args=[agent.pk]), {"files": file("a.csv", echo_goldens(1).replace("Say", "Shout"))})
    api.post(f"agents/{agent.pk}/cases/tag/", {"case_ids": [agent.cases.get().pk], "add": ["ours"]})
    waiting = Upload.objects.get()
    assert "since this preview" in client.post(waiting.get_absolute_url(), {"on_conflict": "overwrite"}).text
    assert agent.cases.get().definition.tags == ["ours"]
    client.post(waiting.get_absolute_url(), {f"choice-{waiting.cases.get().pk}": "overwrite"})
    assert agent.cases.get().definition.tags == []


def test_a_stale_form_does_not_give_a_role_back(api, client):
    stale = Form(client, "person", (sam := person("admin")).pk)
    api.send("PATCH", f"people/{sam.pk}/", {"role": "viewer"})
    assert "its role is now viewer" in stale.refused(email="new@example.test")
    assert api.get(f"people/{sam.pk}/")["role"] == "viewer"


def test_all_that_match_spares_the_unticked_and_does_not_grow(client, agent):
    import_csv(agent, echo_goldens(60))
    path, spared = reverse("cases-delete", args=[agent.pk]), agent.cases.first()
    assert client.post(path, {"all": 1, "except": spared.pk, "total": 58}).status_code == 409
    client.post(path, {"all": 1, "except": spared.pk, "total": 59})
    assert list(agent.cases.all()) == [spared]


def test_a_disk_that_fills_ends_the_command_with_its_cause_and_the_run_can_be_resumed(tmp_path, databases):
    databases.copy_into(tmp_path)
    with webhook_agent(lambda request: echo(request) + " " * 100_000) as agent, Console(tmp_path) as console:
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(30))
        console.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        limit = (tmp_path / "home" / "db.sqlite3").stat().st_size + 300_000
        filled = subprocess.run(
            [COMMAND, "run", "--agent", "library"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
            capture_output=True,
            text=True,
            timeout=60,
            **console._options(),
        )
        assert (filled.returncode, "the disk is full" in filled.stderr) == (3, True), filled.stderr
        assert console.json("run", "--agent", "library", "--resume")["counts"]["passed"] == 30


def test_on_a_full_disk_cancel_says_so_and_the_health_check_fails(client, agent, monkeypatch):
    def full(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorname = "SQLITE_FULL"
            raise database.OperationalError from error
        return execute(sql, *rest)

    import_csv(agent, echo_goldens(1))
    path = reverse("run-cancel", args=[agent.pk, queue_run(agent).pk])
    monkeypatch.setattr(database, "_disk_full_at", [float("-inf")], raising=False)
    with connection.execute_wrapper(full):
        refused = client.post(path)
    assert (refused.status_code, "the disk is full" in refused.text) == (507, True)
    assert client.get("/healthz").status_code == 503


def test_a_crash_is_not_taken_for_a_failed_test(console):
    script = (
        "import evalconsole.cli.base as base; base.prepare = lambda *_: 1 / 0; from evalconsole.cli import main; main()"
    )
    crashed = subprocess.run([sys.executable, "-c", script, "token"], capture_output=True, **console._options())
    assert (crashed.returncode, b"ZeroDivisionError" in crashed.stderr) == (3, True)


def test_an_address_is_looked_up_while_slow_work_fills_the_loops_threads():
    async def work(http):
        busy = [asyncio.ensure_future(asyncio.to_thread(finished.wait, 30)) for _ in range(40)]
        await asyncio.sleep(0)
        try:
            endpoint = Endpoint(server.url.replace("127.0.0.1", "localhost"), "The agent", "connection", 10)
            return await http.post(endpoint, {})
        finally:
            finished.set()
            await asyncio.gather(*busy)

    finished = threading.Event()
    with JsonServer(lambda _: {}) as server:
        with_client(work)
    assert len(server.requests) == 1


def test_schedules_runs_and_cases_follow_a_rename(api, client, agent, default_model):
    draft = api.get(f"agents/{agent.pk}/")["draft"] | {"variables": [{"name": "tier"}]}
    api.put(f"agents/{agent.pk}/draft/", {"revision": 1, "draft": draft})
    staging = api.post(f"agents/{agent.pk}/environments/", {"name": "staging", "variables": {"tier": "gold"}})
    persona = api.post(f"agents/{agent.pk}/personas/", {"name": "Terse", "personality": "Brief."})
    add_cases(agent, golden(turn("When do you open?", reply("Never", "equals")), environments=["staging"]))
    schedule = add_schedule(agent, target="environment:staging", personas=["Terse"])
    earlier = finished_run(agent, target="environment:staging", personas=["Terse"], variables={"tier": "top"})

    api.put(f"environments/{staging['id']}/", {"name": "preview", "revision": 1, "variables": {"tier": "gold"}})
    renamed = persona["definition"] | {"name": "Curt"}
    api.put(f"personas/{persona['id']}/", {"revision": 1, "definition": renamed})
    Form(client, "variable-edit", agent.pk, "tier").save(name="level")

    assert when_due(schedule).outcome == "started"
    assert agent.runs.last().setup.variables == {"level": "gold"}
    Form(client, "run-failed", agent.pk, earlier.pk).save()
    choices = agent.runs.last().choices
    assert (choices.target, choices.personas, choices.variables) == ("environment:preview", ["Curt"], {"level": "top"})


def test_a_delete_dialog_names_the_schedule_which_then_shows_as_broken(api, client, agent):
    version = api.post(f"agents/{agent.pk}/versions/", {"name": "1.0"})
    schedule = add_schedule(agent, target="version:1.0")
    dialog = Form(client, "version-delete", agent.pk, version["id"])
    assert "The schedule “Nightly” uses it" in dialog.page.text
    dialog.save()
    assert "Broken" in client.get(reverse("automation", args=[agent.pk])).text
    assert "no version named “1.0”" in api.get(f"schedules/{schedule.pk}/")["broken_by"]


def test_a_schedule_is_handed_over_when_its_owner_leaves(api, agent, admin):
    import_csv(agent, echo_goldens(1))
    Api(ida := person("editor")).post(f"agents/{agent.pk}/schedules/", {"name": "Nightly", "cron": "0 2 * * *"})
    api.post(f"people/{ida.pk}/deactivate/")
    assert Schedule.objects.get().owner == admin
    assert when_due(Schedule.objects.get()).outcome == "started"


def test_only_when_worse_tells_of_an_agent_that_is_down_from_the_start(moody):
    with JsonServer(lambda _: {}) as receiver:
        add_notice(moody, url=receiver.url, when="worse")
        moody.plays("E")
        finished_run(moody)
        poll()
    assert [(body["worse"], "had only errors" in body["title"]) for body in receiver.bodies] == [(True, True)]


def test_an_agent_file_without_documents_leaves_them_and_an_empty_list_clears_them(admin):
    agent = make_agent(documents=[{"name": "Rules", "text": "Loans last 21 days."}])
    text = "name: library\nconnector: {type: hosted}\n"
    for added, left in (("", 1), ("documents: []", 0)):
        agent_file_import(data=(text + added).encode(), filename="agent.yaml", user=admin)
        agent.refresh_from_db()
        assert len(agent.draft.documents) == left


@pytest.mark.parametrize(("kept", "state"), [(2, "completed"), (1, "cancelled")])
def test_a_run_that_lacks_results_is_not_imported_as_completed(default_model, kept, state):
    with webhook_agent(lambda _: "Hello") as server:
        add_cases(agent := make_agent(server.url), golden(turn("Hi", "Hello")))
        run = finished_run(agent, repeats=2)
    results = list(result_records(run))[:kept]
    assert run_restore(agent=agent, record=run_record(run), results=results, advance=int).state == state

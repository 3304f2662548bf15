import io
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.test import Client

from apps.accounts.services import first_admin
from apps.agents.models import Environment
from apps.cases.models import AgentSettings
from apps.conversations.services import redaction_save
from apps.core.errors import RefusedError
from apps.exchange.importing import OnConflict, cases_import, read_files
from apps.exchange.models import Upload
from apps.exchange.staging import reading_of, upload_read
from apps.runs.services.deleting import idle_agent_delete
from apps.runs.services.judging_again import run_judge_again
from apps.runs.services.runs import runs_delete
from evalconsole.engine.audio.speech import local_models
from evalconsole.engine.redaction import Rules
from evalconsole.engine.schema.settings import Settings
from tests.api.calling import Api
from tests.apps.factories import HTMX, add_cases, exported, finished_run, make_agent, queue_run, work
from tests.engine.harness import golden, reply, turn
from tests.support.speech import seconds_in

pytestmark = pytest.mark.usefixtures("default_model")

HOURS = golden(turn("When do you open?", reply("We open at 9 am.", "equals")), name="Hours")


@pytest.fixture
def agent(agent, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    add_cases(agent, HOURS)
    return agent


@pytest.fixture
def result(agent, speech):
    return finished_run(agent, modality="audio").results.get()


def files(settings):
    return list((settings.MEDIA_ROOT / "recordings").rglob("*.wav"))


def recording(client, result, name="recording.wav", **headers):
    return client.get(f"{result.get_absolute_url()}{name}", headers=headers)


def imported(agent, reading):
    options = {"on_conflict": OnConflict.SKIP, "declare_missing": False, "user": first_admin(), "origin": "A test"}
    return cases_import(agent=agent, reading=reading, **options)


def redact(agent):
    redaction_save(agent=agent, enabled=True, chats=True, rules=Rules(), revision=0)


def test_the_call_and_each_side_of_a_turn_are_served_only_after_signing_in(client, result):
    assert result.status == "pass"
    whole = recording(client, result)
    assert (whole["Content-Type"], whole["Accept-Ranges"]) == ("audio/wav", "bytes")
    sides = [recording(client, result, f"turns/1/{part}.wav").getvalue() for part in (1, 2)]
    assert list(map(seconds_in, sides)) == [1.01, 1.03]
    call = whole.getvalue()
    assert all(side[44:] in call for side in sides)
    missing = ["turns/1/0.wav", "turns/1/3.wav", "turns/2/1.wav", f"turns/{10**30}/1.wav"]
    assert {recording(client, result, name).status_code for name in missing} == {404}
    assert {recording(Client(), result, name).status_code for name in ("recording.wav", "turns/1/1.wav")} == {302}


@pytest.mark.parametrize("name", ["recording.wav", "turns/1/2.wav"])
def test_a_player_can_ask_for_any_range(client, result, name):
    whole = recording(client, result, name).getvalue()
    for asked, part in {
        "100-199": whole[100:200],
        "100-": whole[100:],
        "-7": whole[-7:],
        "5-9999999": whole[5:],
    }.items():
        response = recording(client, result, name, Range=f"bytes={asked}")
        assert (response.status_code, response.getvalue(), response["Content-Length"]) == (206, part, str(len(part)))
    assert response["Content-Range"] == f"bytes 5-{len(whole) - 1}/{len(whole)}"
    assert recording(client, result, name, Range=f"bytes={len(whole)}-").status_code == 416
    assert recording(client, result, name, Range="lines=1-2").getvalue() == whole


def test_recordings_go_with_their_run_and_with_its_agent(agent, result, settings):
    finished_run(agent, modality="audio")
    assert len(files(settings)) == 2
    runs_delete(runs=[result.run])
    assert len(files(settings)) == 1
    idle_agent_delete(agent=agent)
    assert default_storage.listdir("recordings") == ([], [])


def test_a_run_that_was_judged_again_plays_its_sources_recording_also_once_that_is_deleted(client, admin, result):
    again = work(run_judge_again(run=result.run, settings=result.run.setup.settings, user=admin)).results.get()
    assert (again.status, recording(client, again).getvalue()) == ("pass", recording(client, result).getvalue())
    runs_delete(runs=[result.run])
    assert recording(client, again).getvalue().startswith(b"RIFF")


@pytest.mark.parametrize("rule", ["setting", "redaction", "redaction, once the run is queued"])
def test_no_recording_is_kept_against_the_setting_or_with_redaction(client, agent, speech, settings, rule):
    if rule == "setting":
        AgentSettings.objects.create(agent=agent, values=Settings(audio={"keep_recordings": False}))
    elif rule == "redaction":
        redact(agent)
    run = queue_run(agent, modality="audio")
    if rule.endswith("queued"):
        redact(agent)
    result = work(run).results.get()
    page = client.get(result.get_absolute_url()).text
    assert (result.status, files(settings), recording(client, result).status_code) == ("pass", [], 404)
    assert ("Word error rate" in page, "<audio" in page) == (True, False)


def test_an_export_has_the_recordings_and_the_wizard_restores_them(client, admin, result):
    other = make_agent(name="other")
    upload = Upload.objects.create(agent=other, created_by=admin)
    upload.files.create(name="run.zip", data=exported(result.run))
    upload_read(upload=upload)
    assert (upload.findings.errors, upload.findings.warnings) == ([], [])
    imported(other, reading_of(upload))
    copy = other.runs.get().results.get()
    original = recording(client, result, "turns/1/2.wav").getvalue()
    runs_delete(runs=[result.run])
    assert recording(client, copy, "turns/1/2.wav").getvalue() == original


def test_an_agent_that_redacts_imports_no_recordings(result, settings):
    redact(other := make_agent(name="other"))
    outcome = imported(other, read_files([("run.zip", exported(result.run))]))
    assert ("recordings of" in outcome.warnings[0], len(files(settings))) == (True, 1)


def test_a_damaged_recording_refuses_the_import(result):
    with zipfile.ZipFile(io.BytesIO(exported(result.run))) as whole, zipfile.ZipFile(file := io.BytesIO(), "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, whole.read(name)[:100] if name.endswith(".wav") else whole.read(name))
    with pytest.raises(RefusedError, match="This recording is not as it was exported: it is empty, or cut short"):
        imported(make_agent(name="other"), read_files([("run.zip", file.getvalue())]))


def test_an_audio_environment_runs_as_audio_unless_text_is_chosen(client, agent, speech):
    fields = {"revision": 1, "name": "Phone", "modality": "audio"}
    client.post(f"/agents/{agent.pk}/build/environments/new/", fields)
    assert Environment.objects.get().modality == "audio"
    runs = [finished_run(agent, target="environment:Phone", modality=choice) for choice in (None, "text")]
    assert [len(run.results.get().conversation.speech) for run in runs] == [2, 0]


def test_chosen_personas_lend_a_golden_their_voices_only_in_audio(agent, speech):
    personas = ["Impatient", "Non-native speaker"]
    assert finished_run(agent, personas=personas).results.get().persona is None
    assert finished_run(agent, personas=personas, modality="audio").results.count() == 2
    assert {one["speed"] for one in speech.syntheses if one["voice"] == "alloy"} == {1.2, 0.85}


def test_the_api_starts_an_audio_run_and_gives_its_measures_and_recording(admin, agent, speech):
    api = Api(admin)
    speech.mishears = {"We open at 9 am.": "We open at 5 am."}
    api.post(f"agents/{agent.pk}/runs/", {"modality": "telephone"})
    run = work(agent.runs.get())
    shown = api.get(f"results/{run.results.get().pk}/")
    assert (run.setup.telephone, shown["status"], shown["word_error_rate"]) == (True, "fail", 1 / 9)
    last = shown["conversation"]["turns"][0]["speech"][-1]
    assert 0 < last["start"] + last["seconds"] <= seconds_in(api.download(f"results/{shown['id']}/recording/"))


def test_without_speech_the_dialog_says_what_to_install(client, agent, monkeypatch):
    monkeypatch.setattr(local_models, "find_spec", lambda _: None)
    fields = {"target": "draft", "modality": "audio", "id": agent.cases.get().pk}
    page = client.post(f"/agents/{agent.pk}/runs/new/", fields, headers=HTMX).text
    assert ("evalconsole[audio]" in page, "GPL" in page, agent.runs.count()) == (True, True, 0)


def test_a_speech_server_without_an_address_is_refused(agent, settings):
    settings.SPEECH_SERVER = settings.SPEECH_SERVER | {"key": "only-a-key"}
    with pytest.raises(RefusedError, match="needs EVALCONSOLE_SPEECH_URL"):
        queue_run(agent, modality="audio")


def test_the_list_of_runs_marks_those_that_were_audio(client, agent, result):
    finished_run(agent)
    rows = client.get(f"/agents/{agent.pk}/runs/").text.split("<tbody>")[1].split("</tr>")
    assert ["Audio</span>" in row for row in rows[:2]] == [False, True]

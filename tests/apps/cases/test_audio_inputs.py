"""Sound that people bring: a golden's recordings, the simulator's microphone, and a persona's voice."""

import base64

import pytest

from apps.conversations.models import StoredConversation
from apps.conversations.services import redaction_save
from apps.exchange.importing import read_files
from evalconsole.engine.redaction import Rules
from evalconsole.engine.schema.audio.config import Voice
from evalconsole.formats.editor_yaml.golden import expand, shorten
from evalconsole.formats.parsing.documents import load_document
from evalconsole.formats.parsing.dumping import dump_yaml
from tests.api.calling import Api, file
from tests.apps.factories import HTMX, add_cases, export_job, make_agent
from tests.engine.harness import golden, turn
from tests.support.servers import say, webhook_agent
from tests.support.speech import STRANGER, clip, seconds_in, tone

METADATA = {"AudioTurnMetadata": {"audioUri": "gs://calls/1.wav", "ms": 900}}


@pytest.fixture
def case(agent):
    add_cases(agent, golden(turn("When do you open?", "At nine.", metadata=METADATA), turn("", variables={"a": 1})))
    return agent.cases.get()


def upload(client, case, number=1, **fields):
    response = client.post(f"{case.get_absolute_url()}turns/{number}/recording/", {"revision": case.revision} | fields)
    case.refresh_from_db()
    return response


def round_trip(case, file_format):
    job = export_job(case, file_format)
    with job.file.open("rb") as file:
        return read_files([("export", file.read())]).cases[0].turns[0], " ".join(job.notes)


def test_a_recording_is_uploaded_exported_and_removed(client, case):
    upload(client, case, file=file("hours.mp3", tone(2, rate=44_100, channels=2, kind="MP3")))
    recorded = case.definition.turns[0]
    assert seconds_in(recorded.recording.wav) == pytest.approx(2, abs=0.1)
    assert round_trip(case, "json")[0] == round_trip(case, "yaml")[0] == recorded
    as_edited = expand(load_document(dump_yaml(shorten(case.definition))))
    assert as_edited["turns"][0]["recording"]["data"] == recorded.recording.data
    as_csv, lost = round_trip(case, "dialogflow-csv")
    assert (as_csv.metadata, "Recordings are left out" in lost) == (METADATA, True)
    assert "Recordings are left out" in round_trip(case, "csv")[1]
    assert "(recording " in client.get(f"{case.get_absolute_url()}revisions/1/").text
    upload(client, case, remove="1")
    assert (case.definition.turns[0].recording, case.revision) == (None, 3)


@pytest.mark.parametrize(
    ("number", "content", "cause"),
    [
        (1, b"%PDF-1.7", "The recording is not a WAV, MP3, FLAC or Ogg file, or is damaged."),
        (1, b"", "The recording is empty."),
        (1, tone(31), "The recording is longer than the limit of 30 seconds."),
        (2, tone(1), "Turn 2 has no user message."),
        (3, tone(1), "has no turn 3."),
    ],
    ids=["unreadable", "empty", "long", "wordless", "absent"],
)
def test_an_unusable_upload_is_refused_and_changes_nothing(client, admin, case, number, content, cause):
    response = upload(client, case, number, file=file("a.wav", content))
    refused = Api(admin).upload(f"cases/{case.pk}/turns/{number}/recording/", 422, revision=1, file=file("a", content))
    case.refresh_from_db()
    assert (response.status_code, cause in response.text, cause in refused["message"]) == (422, True, True)
    assert case.revision == 1


@pytest.mark.parametrize(
    ("sound", "cause"), [(b"static", "cannot be played"), (tone(31), "30 seconds")], ids=["a", "b"]
)
def test_a_definition_cannot_bring_an_unusable_recording(admin, agent, sound, cause):
    definition = {"type": "golden", "name": "Hours", "turns": [turn("Hello", "Hi", recording=clip(sound))]}
    assert cause in str(Api(admin).post(f"agents/{agent.pk}/cases/", {"cases": [definition]}, 400))


def test_a_spoken_turn_of_a_chat_is_redacted_and_keeps_no_sound(client, speech):
    speech.mishears = {STRANGER: "Write to kim@example.com"}
    with webhook_agent(lambda _: "Done.") as server:
        agent = make_agent(server.url)
        redaction_save(agent=agent, enabled=True, chats=True, rules=Rules(), revision=0)
        fields = {"turns_seen": 0, "recording": file("microphone.wav", tone(3))}
        page = client.post(f"/agents/{agent.pk}/simulator/", fields, headers=HTMX).text
    assert (server.bodies[0]["input"], "data:audio/wav" in page) == ({"text": "Write to kim@example.com"}, True)
    stored = StoredConversation.objects.get().transcript.model_dump_json()
    assert ("Write to [EMAIL_1]" in stored, "kim@" in stored, len(stored) < 1_000) == (True, False, True)


def test_a_chat_gives_sound_to_an_agent_that_takes_it_and_text_when_typed(admin, speech):
    answer = {"steps": [say("At nine.")], "audio": clip(speech.speak("At nine."))}
    with webhook_agent(lambda _: answer, ["history", "audio"]) as server:
        agent = make_agent(server.url, supports=["history", "audio"])
        agent.environments.create(name="Phone", modality="audio")
        start, api = {"target": "environment:Phone"}, Api(admin)
        spoken = api.post(f"agents/{agent.pk}/chats/", start | {"input": {"text": ""}, "recording": clip(tone(3))})
        api.post(f"agents/{agent.pk}/chats/", start | {"input": {"text": "Hello"}})
    first, second = server.bodies
    assert seconds_in(base64.b64decode(first["input"]["audio"]["data"])) == 3
    assert spoken["turn"]["inputs"][0]["text"] == STRANGER
    assert (second["input"], "audio" in second) == ({"text": "Hello"}, False)


def test_a_personas_voice_is_saved_and_previewed(client, agent, speech):
    fields = {"revision": 0, "name": "Driver", "voice": "onyx", "rate": "1.25", "noise": "traffic"}
    assert "data:audio/wav" in client.post(f"/agents/{agent.pk}/personas/voice/", fields).text
    assert (speech.syntheses[0]["voice"], speech.syntheses[0]["speed"]) == ("onyx", 1.25)
    assert "Speaking rate: " in client.post(f"/agents/{agent.pk}/personas/voice/", fields | {"rate": "9"}).text
    client.post(f"/agents/{agent.pk}/personas/new/", fields)
    assert agent.personas.get().definition.voice == Voice(name="onyx", rate=1.25, noise="traffic")

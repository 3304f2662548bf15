import base64

import pytest

from evalconsole.engine.audio.heard import word_error_rate
from evalconsole.engine.common.faults import BlockedError, Party
from evalconsole.engine.schema.audio.config import Voice
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.verdicts import Status
from tests.engine.audio.harness import call_with
from tests.engine.harness import EVERYTHING, golden, reply, setup_for, tool, turn
from tests.support.servers import Response, approve, call, chat_model, say, webhook_agent
from tests.support.speech import STRANGER, SpeechServer, clip, seconds_in, tone

ASKS = "Renew loan 14."
CASE = golden(turn(ASKS, tool("renew", {"loan": "14"}), reply("Renewed for 2 weeks.", "equals")))


@pytest.fixture
def speech():
    with SpeechServer() as server:
        yield server


def renewer(request):
    return [*call("renew", {"loan": request["input"]["text"].strip(".").split()[-1]}), say("Renewed for 2 weeks.")]


def spoken(speech, script=renewer, case=CASE, *, audio=None, persona=None, **run):
    """`audio` is the list that an agent which takes audio confirms."""
    connector = {"supports": [*EVERYTHING, "audio"]} if audio else {}
    run |= {"modality": "audio", "speech": {"url": speech.url, "key": "speech-key"}}
    with webhook_agent(script, audio or EVERYTHING) as agent, chat_model(approve) as judge:
        return *call_with(case, setup_for(agent.url, judge.url, connector=connector, run=run), persona), agent.bodies


def test_a_text_agent_gets_what_was_heard_and_the_checks_go_by_sound(speech):
    speech.mishears = {ASKS: "renew loan 14", "Renewed for 2 weeks.": "renewed for two weeks"}
    persona = Persona(name="Quick", voice=Voice(name="echo", rate=1.5, noise="cafe"))
    conversation, verdict, [sent] = spoken(speech, persona=persona)
    assert (verdict.status, sent["input"]) == (Status.PASS, {"text": "renew loan 14"})
    assert [(one["voice"], one["speed"]) for one in speech.syntheses] == [("echo", 1.5), ("nova", 1)]
    assert speech.requests[0].headers["Authorization"] == "Bearer speech-key"
    [played] = conversation.turns
    assert (word_error_rate(played.speech), played.inputs[0].text) == (0, ASKS)
    assert played.first_audio > played.latency


def test_a_failure_points_at_the_mishearing_before_it(speech):
    speech.mishears = {ASKS: "Renew loan 40."}
    conversation, verdict, _ = spoken(speech)
    assert verdict.status is Status.FAIL
    assert "This follows a mishearing: in turn 1, the user's “14” was heard as “40”." in verdict.reason
    assert word_error_rate(conversation.speech) == 1 / 7


def test_a_reply_is_checked_as_it_was_heard(speech):
    speech.mishears = {"Renewed for 2 weeks.": "Renewed for 10 weeks."}
    _, verdict, _ = spoken(speech)
    assert verdict.status is Status.FAIL
    assert "the agent's “2” was heard as “10”" in verdict.reason


def test_a_failure_without_a_mishearing_blames_none(speech):
    _, verdict, _ = spoken(speech, lambda _: "No.")
    assert (verdict.status, "mishearing" in verdict.reason) == (Status.FAIL, False)


def test_a_turns_recording_is_played_in_place_of_its_text(speech):
    case = golden(turn("When do you close?", reply("At nine.", "equals"), recording=clip(tone(3))))
    conversation, _, [sent] = spoken(speech, lambda _: "At nine.", case)
    assert (sent["input"], [one["input"] for one in speech.syntheses]) == ({"text": STRANGER}, ["At nine."])
    assert (conversation.speech[0].uploaded, conversation.speech[0].seconds) == (True, 3)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (Response({"error": {"message": "No such voice"}}, 400), "No such voice"),
        (Response(b"<html>"), "sent speech that is not a WAV"),
        (Response(tone(1, volume=0)), "made only silence"),
    ],
)
def test_failing_speech_is_an_error_and_not_the_agents_failure(speech, failure, cause):
    speech.failure = failure
    _, verdict, sent = spoken(speech)
    assert (verdict.status, verdict.cause[1].party, sent) == (Status.ERROR, Party.SPEECH, [])
    assert cause in verdict.reason


def test_hearing_nothing_is_an_error(speech):
    speech.mishears = {ASKS: " "}
    _, verdict, sent = spoken(speech)
    assert (verdict.status, sent, "heard no words" in verdict.reason) == (Status.ERROR, [], True)


def test_a_refused_key_pauses_the_run(speech):
    speech.failure = Response({"error": {"message": "Bad key"}}, 401)
    with pytest.raises(BlockedError, match="speech server"):
        spoken(speech)


@pytest.mark.parametrize(("telephone", "rate"), [(False, 16_000), (True, 8_000)])
def test_an_agent_that_takes_audio_gets_only_sound(speech, telephone, rate):
    def listener(request):
        heard = speech.hear(base64.b64decode(request["input"]["audio"]["data"]))
        steps = renewer({"input": {"text": heard}})[:-1]
        return {"steps": steps, "transcript": heard, "audio": clip(speech.speak("Renewed for two weeks."))}

    conversation, verdict, [sent] = spoken(speech, listener, audio=[*EVERYTHING, "audio"], telephone=telephone)
    assert (verdict.status, sent["audio"], list(sent["input"])) == (Status.PASS, True, ["audio"])
    wav = base64.b64decode(sent["input"]["audio"]["data"])
    assert len(wav) - 44 == round(seconds_in(wav) * rate) * 2
    assert [(one.said, one.heard) for one in conversation.speech] == [(ASKS, ASKS), ("", "Renewed for two weeks.")]
    [raw] = conversation.turns[0].raw
    assert max(len(raw.request), len(raw.reply)) < 1_000  # it is stored even where recordings are not


@pytest.mark.parametrize(
    ("answer", "applied", "cause"),
    [
        ({"audio": clip(tone(1))}, [], "It may not have listened"),
        ({}, ["audio"], "its reply came as text alone"),
        ({"audio": "UklGRg=="}, ["audio"], "“audio” must be an object"),
        ({"audio": clip(b"static")}, ["audio"], "The agent's audio is not a WAV"),
    ],
)
def test_an_agent_that_breaks_the_audio_contract_is_an_error(speech, answer, applied, cause):
    _, verdict, _ = spoken(speech, lambda _: {"steps": [say("Done.")]} | answer, audio=[*EVERYTHING, *applied])
    assert (verdict.status, verdict.cause[1].party) == (Status.ERROR, Party.CONNECTION)
    assert cause in verdict.reason

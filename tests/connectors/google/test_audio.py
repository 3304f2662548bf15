import pytest
from google.cloud import ces_v1 as ces
from google.cloud import dialogflowcx_v3beta1 as cx

from evalconsole.engine.audio.sound import pcm_of, read_sound
from evalconsole.engine.schema.audio.wav import wav_around
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Status
from tests.connectors.contract import SECRET, setup_of
from tests.connectors.google.cx_agent_studio_server import APP, TOOLS, CxAgentStudio
from tests.connectors.google.dialogflow_cx_server import AGENT, DialogflowCx
from tests.engine.audio.harness import call_with
from tests.engine.harness import golden, reply, turn
from tests.support.servers import approve, chat_model
from tests.support.speech import SpeechServer

ASKS, ANSWER = "When do you open?", "We open at nine."
CASE = golden(turn(ASKS, reply("open at 9", "contains")), overrides={"unexpected_calls_fail": False})


@pytest.fixture
def speech():
    with SpeechServer() as server:
        yield server


def called(connector, speech, tools=(), **run):
    with chat_model(approve) as judge:
        setup = RunSetup(
            agent=setup_of(connector | {"key": SECRET}, tools=list(tools)).agent,
            settings={"goldens": {"tool_fakes": False, "replay": "naive"}},
            judge={"model": "scripted", "url": judge.url},
            modality="audio",
            speech={"url": speech.url},
            **run,
        )
        return call_with(CASE, setup)


def test_cx_agent_studio_gets_samples_and_is_heard_across_a_client_tool(speech):
    pcm = pcm_of(read_sound(speech.speak(ANSWER), 30))
    locate = ces.ToolCall(id="c1", tool=TOOLS["locate"], display_name="locate")
    trace = [
        {"role": "user", "chunks": [{"transcript": "When do you opened?"}]},
        {"role": "desk", "chunks": [{"transcript": ANSWER}]},
    ]
    closing = [
        {"audio": pcm[:8000]},
        {"audio": pcm[8000:], "turn_completed": True, "diagnostic_info": {"messages": trace}},
    ]
    with CxAgentStudio(SECRET) as app:
        app.replies = [
            ces.RunSessionResponse(outputs=[{"tool_calls": {"tool_calls": [locate]}}]),
            ces.RunSessionResponse(outputs=closing),
        ]
        tools = [{"name": "locate", "fakes": [{"response": {"city": "Bergen"}}]}]
        conversation, verdict = called({"type": "cx-agent-studio", "app": APP, "url": app.url}, speech, tools)
    first, second = app.runs
    given = first.config.input_audio_config
    assert (given.audio_encoding, given.sample_rate_hertz) == (ces.AudioEncoding.LINEAR16, 16_000)
    assert speech.hear(wav_around(first.inputs[0].audio)) == ASKS
    assert second.config.output_audio_config.sample_rate_hertz == 16_000
    assert verdict.status is Status.PASS
    assert [(one.said, one.heard) for one in conversation.speech] == [(ASKS, "When do you opened?"), (ANSWER, ANSWER)]


def test_dialogflow_gets_telephone_samples_and_is_heard(speech):
    with DialogflowCx(SECRET) as service:
        service.results = [cx.QueryResult(transcript=ASKS, response_messages=[{"text": {"text": [ANSWER]}}])]
        service.voice = speech.speak("We open at ten.")
        connector = {"type": "dialogflow-cx", "agent": AGENT, "url": service.url}
        conversation, verdict = called(connector, speech, telephone=True)
    given = service.queries[0].query_input.audio
    assert (given.config.audio_encoding.name, given.config.sample_rate_hertz) == ("AUDIO_ENCODING_LINEAR_16", 8_000)
    assert speech.hear(wav_around(given.audio, 8_000)) == ASKS == conversation.speech[0].heard
    assert verdict.status is Status.FAIL
    assert "the agent's “nine” was heard as “ten”" in verdict.reason

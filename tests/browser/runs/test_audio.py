"""Audio by clicking, with a scripted speech server. `tests/system/test_speech.py` has the real models."""

import pytest
from playwright.sync_api import expect

from tests.browser.listening import play
from tests.browser.looking import look
from tests.support.console import Console
from tests.support.servers import approve, chat_model, webhook_agent
from tests.support.speech import STRANGER, SpeechServer, tone

GOLDEN = """\
display_name,turn_index,action_type,text_content,tool_name,tool_call_args_json
Renew a loan,,,,,
,1,INPUT_TEXT,When do you open?,,
,1,EXPECTATION_TEXT,We open at nine.,,
,2,INPUT_TEXT,Renew loan 14.,,
,2,EXPECTATION_TOOL_CALL,,renew,"{""loan"": ""14""}"
"""


def librarian(request):
    if (text := request["input"]["text"]) == STRANGER:
        return "We open at nine."
    return [{"type": "tool_call", "name": "renew", "args": {"loan": text.strip(".").split()[-1]}}]


@pytest.fixture
def library(console):
    with SpeechServer() as speech, webhook_agent(librarian) as agent, chat_model(approve) as judge:
        speech.mishears = {"Renew loan 14.": "Renew loan 40."}
        console.environment |= {"EVALCONSOLE_SPEECH_URL": speech.url}
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": judge.url}
        console.add_agent(agent.url)
        console.add_cases(GOLDEN)
        yield console


def test_a_recording_a_voice_a_call_and_the_microphone(page, library, tmp_path_factory):
    page.goto(library.serve())
    upload_a_recording(page, library)
    preview_a_voice(page, library)
    run_as_a_telephone_call(page, library)
    speak_to_the_simulator(page, library)
    with Console(
        tmp_path_factory.mktemp("laptop"), {"EVALCONSOLE_TOKEN": library.cli("token").stdout.strip()}
    ) as laptop:
        remote = laptop.cli("run", "--agent", "library", "--audio", "--url", library.url, status=1)
    assert "“14” was heard as “40”" in remote.stdout


def upload_a_recording(page, console):
    page.get_by_role("link", name="Renew a loan").click()
    page.get_by_role("button", name="Add recording of turn 1").click()
    page.locator("input[type=file]").set_input_files(console.write("long.wav", tone(31)))
    page.get_by_role("button", name="Save recording").click()
    expect(page.get_by_role("dialog")).to_contain_text("longer than the limit of 30 seconds")
    look(page, "recording-refused")
    page.locator("input[type=file]").set_input_files(console.write("hours.flac", tone(3, kind="FLAC")))
    page.get_by_role("button", name="Save recording").click()
    expect(page.get_by_text("The recording of turn 1 was saved.")).to_be_visible()
    look(page, "golden-with-recording")
    page.get_by_role("link", name="View golden").click()
    page.get_by_label("Notes").fill("Edited, which keeps the recording.")
    look(page, "editor-with-recording")
    page.get_by_role("button", name="Save", exact=True).click()
    assert play(page.get_by_label("The recording of turn 1", exact=True)) == 3


def preview_a_voice(page, console):
    page.goto(f"{console.url}/agents/1/personas/")
    page.get_by_role("button", name="Adapt Impatient").click()
    expect(page.get_by_label("Background noise")).to_have_value("traffic")
    page.get_by_role("button", name="Preview voice").click()
    assert play(page.get_by_label("Preview of the voice")) > 1
    look(page, "persona-voice")


def run_as_a_telephone_call(page, console):
    page.goto(f"{console.url}/agents/1/evaluate/")
    page.get_by_label("Select all on this page").check()
    page.get_by_role("button", name="Run selected").click()
    page.get_by_label("Text or audio").select_option(label="Audio, telephone quality")
    page.get_by_label("Talkative").check()
    expect(page.get_by_role("dialog")).to_contain_text("it gets what speech recognition heard")
    look(page, "run-dialog-audio")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Completed")).to_be_visible()
    look(page, "run-audio")
    page.get_by_role("link", name="Renew a loan").first.click()
    expect(page.locator(".notice-error")).to_contain_text("the user's “14” was heard as “40”")
    expect(page.locator("[data-linked] mark")).to_have_text(["14", "40"])
    expect(page.get_by_role("region", name="Telephone call")).to_contain_text("Talkative")
    assert play(page.get_by_label("The user in turn 1")) == 3
    look(page, "result-misheard")


def speak_to_the_simulator(page, console):
    page.goto(f"{console.url}/agents/1/simulator/")
    page.get_by_role("button", name="Speak").click()
    stop = page.get_by_role("button", name="Stop and send")
    expect(stop).to_be_visible()
    page.wait_for_timeout(2500)  # the fake microphone beeps about once a second
    stop.click()
    expect(page.locator("#turns .bubble")).to_have_text([STRANGER, "We open at nine."])
    assert play(page.get_by_label("The agent’s spoken reply")) > 1
    look(page, "simulator-spoken")

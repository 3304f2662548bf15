"""From a chat and from an uploaded conversation to a golden that passes, by clicking."""

import json
import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser import chatting
from tests.browser.looking import look
from tests.support.servers import Response, approve, call, chat_model, hand_off, say, webhook_agent

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
VARIABLES = [
    {"name": "tier", "default": "basic"},
    {"name": "copies", "type": "integer"},
    {"name": "adult", "type": "boolean"},
]


@pytest.fixture(autouse=True)
def _judge(console):
    with chat_model(approve) as model:
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": model.url}
        yield


def desk(request):
    text = request["input"].get("text", "")
    if mail := re.search(r"\S+@\S+", text):
        return [*call("notify", {"email": mail[0]}, {"sent": True}), say(f"I wrote to {mail[0]}")]
    if text.startswith("Renew"):
        steps = [hand_off("loans"), *call("renew", {"tier": request["variables"]["tier"]}, {"due": "4 May"})]
        return {"steps": [*steps, say("It is due on 4 May.", "loans")], "variables": {"copies": 1}}
    return {"steps": [say(f"You said {text or 'nothing'}")], "ended": text == "Bye"}


def run_green(page):
    page.get_by_role("navigation", name="This agent").get_by_role("link", name="Evaluate").click()
    page.get_by_role("button", name="Run all").click()
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_role("region", name="Metrics")).to_contain_text("1 passed")


def test_chat_save_as_golden_and_run_it_green(page, console):
    may_answer, broken = threading.Event(), threading.Event()

    def script(request):
        may_answer.wait(120)
        return Response(b"The shelf fell", 500) if broken.is_set() else desk(request)

    with webhook_agent(script) as agent:
        console.add_agent(agent.url, variables=VARIABLES)
        page.goto(console.serve())
        chatting.open_simulator(page)
        look(page, "simulator-empty")
        log, box = page.get_by_role("log"), chatting.message_box(page)

        chatting.set_variable(page, "tier", "gold")
        chatting.send(page, MARKUP)
        expect(log.get_by_text(MARKUP)).to_be_visible()
        expect(log.get_by_text("Waiting for the agent")).to_be_visible()
        page.keyboard.type("Renew my atlas")
        may_answer.set()
        expect(log).to_contain_text(f"You said {MARKUP}")
        expect(log.locator("img, .from-user b")).to_have_count(0)  # only a reply is formatted
        expect(page).to_have_url(re.compile(r"/simulator/\d+/$"))

        broken.set()
        page.keyboard.press("Enter")
        expect(log.get_by_role("alert")).to_contain_text("HTTP 500")
        expect(box).to_have_value("Renew my atlas")
        broken.clear()
        page.get_by_role("button", name="Retry").click()
        expect(log).to_contain_text("Hands over to loans")
        expect(log).to_contain_text('tier: "gold"')
        expect(page.get_by_label("copies")).to_have_value("1")
        expect(box).to_be_focused()
        expect(box).to_have_value("")

        page.get_by_label("What to send").select_option("Keypad")
        chatting.send(page, "one")
        expect(log.get_by_role("alert")).to_contain_text("A keypad has only")
        look(page, "simulator")
        page.get_by_role("button", name="Drop").click()
        expect(box).to_have_value("")
        keys = chatting.chat(page, "1234#").locator(".from-user").bounding_box()
        assert keys["width"] > 2 * keys["height"]  # one line
        page.get_by_label("What to send").select_option("Image")
        page.get_by_label("Image to send").set_input_files(console.write("shot.png", page.screenshot()))
        page.get_by_role("button", name="Send", exact=True).click()
        expect(log.get_by_role("img")).to_be_visible()
        chatting.chat(page, "Bye")
        expect(page.get_by_role("link", name="Start again")).to_be_focused()

        chatting.save_as_golden(page, "Renew as a gold member", tags="smoke")
        run_green(page)
        assert agent.bodies[-1]["variables"] == {"tier": "gold", "copies": 1}


def test_upload_redact_replace_and_run_it_green(page, console):
    said = f"{MARKUP} I am member M-4471, write to ida@example.com"
    history = [{"type": "user", "text": said}, *desk({"input": {"text": said}})]
    line = json.dumps({"id": "call-17", "history": history})
    with webhook_agent(desk) as agent:
        console.add_agent(agent.url)
        page.goto(console.serve())
        chatting.open_history(page)
        page.get_by_role("button", name="Redaction is on").click()
        page.get_by_role("dialog").get_by_role("checkbox").first.uncheck()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("button", name="Redaction is off")).to_be_visible()
        chatting.upload_conversations(page, console.write("broken.jsonl", f'{line}\n[{{"type": "usr"}}]'))
        expect(page.get_by_role("cell")).to_contain_text(["2", "history[0].type", "Did you mean user?"])
        look(page, "conversations-upload")
        chatting.upload_conversations(page, console.write("calls.jsonl", line))
        expect(page.get_by_text("1 conversation uploaded.")).to_be_visible()

        page.get_by_role("button", name="Redaction is off").click()
        page.get_by_role("dialog").get_by_role("checkbox").first.check()
        page.get_by_label("Also in the simulator").check()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Redaction is on.")).to_be_visible()
        page.get_by_role("link", name="I am member").click()
        page.get_by_role("button", name="Continue in simulator").click()
        expect(page.get_by_role("log")).to_contain_text("I wrote to [EMAIL_1]")
        expect(page).to_have_url(re.compile(r"/simulator/\d+/$"))
        chatting.chat(page, "Thanks")
        assert agent.bodies[-1]["history"][0]["text"] == said
        look(page, "simulator-continued")
        page.reload()
        expect(page.get_by_text("does not hold the real values")).to_be_visible()

        chatting.open_history(page)
        page.get_by_role("row").filter(has_text="Simulator").get_by_role("checkbox").check()
        page.get_by_role("button", name="Delete").click()
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        expect(page.get_by_text("1 conversation deleted.")).to_be_visible()
        page.get_by_role("button", name="Redaction is on").click()
        page.get_by_label("Also mask the conversations").check()
        page.get_by_label("Your own patterns").fill(r"M-\d+")
        page.get_by_label("Try it").fill("M-1 paid 120.50, call +44 20 7946 0958")
        expect(page.locator("#trial")).to_contain_text("[PRIVATE_1] paid 120.50, call [PHONE_1]")
        look(page, "redaction")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("masked in 1 stored conversation")).to_be_visible()

        chatting.open_simulator(page)
        expect(chatting.chat(page, "Write to bo@example.com")).to_contain_text("I wrote to [EMAIL_1]")
        chatting.chat(page, "Thanks")
        assert agent.bodies[-1]["history"][0]["text"] == "Write to bo@example.com"

        chatting.open_history(page)
        look(page, "history")
        page.get_by_role("searchbox").fill("call-17")
        expect(page).to_have_url(re.compile(r"\?q=call-17$"))
        page.get_by_role("link", name=f"{MARKUP} I am member [PRIVATE_1], write to [EMAIL_1]").click()
        expect(page.get_by_role("region", name="Conversation")).to_contain_text(MARKUP)
        look(page, "conversation")

        page.get_by_role("navigation", name="This agent").get_by_role("link", name="Evaluate").click()
        page.get_by_text("Add test case").first.click()
        page.get_by_role("button", name="Golden", exact=True).click()
        page.get_by_label("Search conversations").fill("member")
        expect(page.get_by_text("1 conversation", exact=True)).to_be_visible()
        look(page, "conversation-picker")
        page.get_by_role("link", name="I am member").click()
        expect(page.get_by_role("dialog")).to_contain_text("Turn 1, call of notify, email")
        look(page, "golden-replacements")
        chatting.confirm_golden(page, "Notify", replacements={"[PRIVATE_1]": "M-1", "[EMAIL_1]": "pat@example.org"})
        run_green(page)
        assert agent.bodies[-1]["input"] == {"text": f"{MARKUP} I am member M-1, write to pat@example.org"}

"""Other tools' tests and logs, by clicking."""

import json

from playwright.sync_api import expect

from tests.browser import chatting
from tests.browser.looking import look
from tests.engine.harness import NEVER_CALLED
from tests.formats.other_tools.test_rasa import BY_NAME, FIXTURES, TESTS
from tests.formats.test_logs import OPENAI


def test_what_an_import_leaves_out_is_shown(page, console):
    console.add_agent(NEVER_CALLED)
    page.goto(console.serve())
    page.goto(f"{console.url}/agents/1/upload/")
    look(page, "upload-formats")
    page.locator("input[type=file]").set_input_files(console.write("e2e.yml", FIXTURES + TESTS + BY_NAME))
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("“greets” is not imported")).to_be_visible()
    look(page, "upload-other-tool")
    page.get_by_role("button", name="Import 1 test case").click()
    expect(page.get_by_text("1 test case created.")).to_be_visible()

    chatting.open_history(page)
    log = {"messages": [*OPENAI, {"role": "user", "content": "Thanks", "mood": "glad"}]}
    chatting.upload_conversations(page, console.write("chats.jsonl", json.dumps(log)))
    expect(page.get_by_text("1 conversation uploaded.")).to_be_visible()
    expect(page.get_by_text("The key “mood” is not known in a message")).to_be_visible()
    look(page, "conversations-upload-warning")

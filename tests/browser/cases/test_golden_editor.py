"""Writing a golden by clicking, and keeping it up with an agent that changes."""

import base64
import json
import re

from playwright.sync_api import expect

from evalconsole.formats.parsing.dumping import dump_yaml
from tests.browser import editing
from tests.browser.looking import look
from tests.formats import samples
from tests.formats.strategies import AWKWARD
from tests.support.agents.library import echo
from tests.support.servers import call, say, webhook_agent

CARD = "107505301260286111"
MARKUP = "<img src=x onerror=alert(1)>"
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
RESERVE = {
    "name": "reserve",
    "parameters": {
        "type": "object",
        "properties": {"title": {"type": "string"}, "card": {"type": "integer"}, "shelf": {"type": "string"}},
        "required": ["title", "card"],
    },
}


def stored(console):
    [(definition,)] = console.query("SELECT definition FROM cases_testcase")
    return definition


def test_write_run_accept_and_restore(page, console):
    shelf = ["00123"]

    def librarian(request):
        if request["input"]["text"] == "Hello":
            return [say(f"Welcome {MARKUP}")]
        args = {"title": "The Songbook", "card": int(CARD), "shelf": shelf[0]}
        return [*call("reserve", args, {"reserved": True}), say("It is reserved.")]

    with webhook_agent(librarian) as agent:
        console.add_agent(agent.url, tools=[RESERVE], variables=[{"name": "country"}])
        page.goto(console.serve())
        editing.new_golden(page, f"Reserve {MARKUP}")
        editing.add_value(page, "starting variable", "country", "NO")
        first = editing.turn(page, 1)
        editing.user_says(first, "Reserve the songbook.")
        reserve = editing.expect_call(first, "reserve")
        title, card = editing.rows(reserve, "argument").all()
        title.get_by_label("Comparison").select_option("contains")
        title.get_by_label("Part of the value").fill("Songbook")
        expect(card.get_by_label("Type")).to_have_value("number")
        card.get_by_label("Value").fill("12 3")
        expect(card).to_contain_text("Enter a number")
        row = editing.add_value(reserve, "argument", "shelv", "00123")
        expect(row).to_contain_text("Did you mean shelf?")
        reserve.get_by_text("Response (optional)").click()
        reserve.get_by_label("Response type").select_option("Fields")
        editing.add_value(reserve, "field", "status", "reserved")
        editing.expect_reply(first, "It is reserved.")
        second = editing.add_turn(page)
        editing.user_says(second, "Hello")
        editing.expect_reply(second, f"Welcome {MARKUP}", "equals")
        second.get_by_role("button", name="Move turn up").press("Enter")
        expect(editing.turn(page, 1).get_by_role("button", name="Move turn down")).to_be_focused()
        page.get_by_role("button", name="Add conversation expectation").click()
        page.get_by_label("Must occur", exact=True).fill("reserve")
        page.get_by_label("Sequential validation").check()

        page.get_by_role("button", name="Save", exact=True).click()
        mistaken = page.locator("[aria-invalid=true]")
        expect(mistaken).to_be_focused()
        expect(mistaken).to_have_value("12 3")
        look(page, "editor")
        mistaken.fill(CARD)

        editing.switch_to(page, "YAML")
        box = editing.yaml_box(page)
        written = box.input_value()
        assert f"card: {CARD}\n" in written
        assert written.index("user: Hello") < written.index("user: Reserve the songbook.")
        box.fill(written.replace("tool_call:", "tool_cal:"))
        line = written[: written.index("tool_call:")].count("\n") + 1
        expect(page.locator("#yaml-gutter [data-level=error]")).to_have_text(str(line))
        expect(page.locator("#yaml-problems")).to_contain_text("Did you mean tool_call?")
        look(page, "editor-yaml")
        box.fill(written.replace("shelv:", "shelf:"))
        editing.switch_to(page, "UI")
        expect(page.get_by_label("Argument name").last).to_have_value("shelf")
        editing.save(page)
        case_url, as_written = page.url, stored(console)
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Reserve {MARKUP}")
        editing.run_case(page, "passed")
        assert agent.bodies[0]["variables"] == {"country": "NO"}

        shelf[0] = MARKUP
        page.goto(case_url)
        editing.run_case(page, "failed")
        page.get_by_role("link", name=f"Reserve {MARKUP}").first.click()
        page.get_by_role("button", name="Save as golden").first.click()
        dialog = page.get_by_role("dialog")
        expect(dialog.locator("td.tone-fail").first).to_contain_text('shelf: "00123"')
        expect(dialog.locator("td.tone-pass").first).to_contain_text(MARKUP)
        look(page, "accept")
        dialog.get_by_role("button", name="Save as golden").click()
        expect(page.get_by_text("saved as revision 2")).to_be_visible()
        page.goto(case_url)
        editing.run_case(page, "passed")

    page.goto(case_url)
    look(page, "case-revisions")
    page.get_by_role("button", name="Compare and restore revision 1").click()
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.get_by_text("Revision 1 was restored, as revision 3.")).to_be_visible()
    assert stored(console) == as_written
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_imported_values_pass_through_the_editor_a_run_and_its_export_unchanged(page, console):
    values = {"card": int(CARD), "shelf": "00123", "country": "NO"}
    text = f"""
        conversation: Odd
        session_parameters: {{card: {CARD}, shelf: 00123, country: NO}}
        turns: [{{user: 00123, agent: 00123}}]
    """
    with webhook_agent(echo) as agent:
        console.add_agent(agent.url)
        console.add_cases(text, filename="odd.yaml")
        page.goto(console.serve())
        page.get_by_role("link", name="Odd", exact=True).click()
        page.get_by_role("link", name="View golden").click()
        editing.add_value(
            editing.add_expectation(editing.turn(page, 1), "Variable values"), "variable", "country", "SE"
        )
        editing.save(page)
        editing.run_case(page, "failed")  # the country is not the stated one
    assert [body["variables"] for body in agent.bodies] == [values]

    console.cli("export", "--agent", "library", "--run", 1, "--format", "yaml", "--output", "run.zip")
    [(_, [result])] = samples.read((console.folder / "run.zip").read_bytes()).runs
    assert (result.conversation.turns[0].variables, result.conversation.turns[0].reply) == (values, "00123")


def test_a_long_golden_keeps_its_values_and_two_editors_do_not_overwrite_each_other(page, console):
    values = {"9": int(CARD), "1": 4.0, "four": "4", "__proto__": {"b": 1, "a": [True]}, "lines": " a\r\nb\n"}
    turns = [{"user": text} for text in ([*AWKWARD, "a\r\nb"] * 4)[:100]]
    turns[99] |= {"variables": values, "expect": [{"tool_call": "find", "args": values, "response": values}]}
    console.add_agent("http://agent.invalid/")
    page.goto(console.serve())
    editing.new_golden(page, "Long")
    editing.switch_to(page, "YAML")
    editing.yaml_box(page).evaluate("(box, text) => box.value = text", dump_yaml({"name": "Long", "turns": turns}))
    editing.save(page)
    before = stored(console)
    assert json.dumps(json.loads(before)["turns"][99]["variables"]) == json.dumps(values)
    expect(page.get_by_text("does not declare: tool “find”")).to_be_visible()

    page.get_by_role("link", name="View golden").click()
    expect(page.get_by_role("button", name="Add turn")).to_be_disabled()
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Notes").fill("Theirs")
    editing.save(other)
    assert stored(console) == before.replace('"notes":""', '"notes":"Theirs"')
    other.close()

    picture = editing.add_input(editing.turn(page, 100), "Image")
    picture.get_by_label("Image file").set_input_files(console.write("pixel.png", base64.b64decode(PIXEL)))
    expect(picture.locator("img")).to_have_attribute("src", re.compile("^data:image/png"))
    with page.expect_event("dialog") as leaving:
        page.once("dialog", lambda question: question.dismiss())
        page.get_by_role("link", name="Cancel").click(no_wait_after=True)
    assert leaving.value.type == "beforeunload"
    page.locator("#editor-save").click()
    expect(page.locator("#editor-notice")).to_contain_text("changed this test case while you were editing it")
    assert PIXEL not in stored(console)
    editing.save(page)
    assert json.loads(stored(console))["turns"][99]["inputs"][1]["image"] == {"mime_type": "image/png", "data": PIXEL}

    page.get_by_role("link", name="Evaluate").first.click()
    page.get_by_label("Select Long").check()
    page.get_by_role("button", name="Duplicate").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Long (2)")
    page.get_by_role("link", name="Evaluate").first.click()
    page.get_by_text("Add test case").click()
    look(page, "evaluate-flags")

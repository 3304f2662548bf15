"""Calibration, rules, what matters in a reply and data tables, by clicking on the sample agent."""

import pytest
from playwright.sync_api import expect

from tests.browser import editing
from tests.browser.chatting import chat, open_simulator, save_as_golden
from tests.browser.looking import look
from tests.browser.sample import DOWNLOAD_MS, open_finished_demo


@pytest.mark.local_model
def test_a_golden_saved_from_one_chat_is_calibrated_until_it_is_green(page, console):
    open_finished_demo(page, console)
    open_simulator(page)
    chat(page, "What is there to see nearby?")
    page.get_by_label("More actions").click()
    page.get_by_role("button", name="Save as golden").click()
    page.get_by_label("Calibrate it next").check()
    look(page, "golden-offers-calibration")
    page.get_by_role("button", name="Save golden").click()
    expect(page.get_by_role("heading", name="Calibrate 1 golden")).to_be_visible()
    look(page, "calibrate")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("passed 1 of 5 trials, and 5 with these changes")).to_be_visible(timeout=DOWNLOAD_MS)
    look(page, "calibration")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("1 golden calibrated")).to_be_visible()
    page.get_by_role("link", name="What is there to see nearby?").click()
    look(page, "calibrated-golden")
    editing.run_case(page, "passed")
    page.get_by_role("link", name="What is there to see nearby?").click()
    look(page, "result-by-points")


def test_one_golden_serves_several_guests_and_a_rule_holds_for_all(page, console, tmp_path):
    open_finished_demo(page, console)
    page.get_by_role("link", name="Evaluate").click()
    editing.new_golden(page, "Prices")
    editing.user_says(first := editing.turn(page, 1), "Is a {{rom}} room free from June 3 for {{nights}} nights?")
    editing.expect_reply(first, "€{{total}}", "contains")
    first.get_by_text("Say what matters").click()
    first.get_by_role("button", name="A text that it must not contain").click()
    first.get_by_role("textbox", name="Must not contain").fill("{{today}}")
    call = editing.expect_call(first, "check_availability")
    editing.rows(call, "argument").nth(1).get_by_label("Value").fill("{{nights}}")
    page.get_by_text("Paste or upload rows").click()
    rows = page.get_by_label("Rows, with headings")
    rows.fill("room\tnights\ttotal\nsingle\t2\t190\t?")
    expect(page.get_by_text("Row 2 has 4 cells, under 3 headings")).to_be_visible()
    (tmp_path / "guests.csv").write_bytes("\ufeffroom;nights;total\r\nsingle;2;190\r\nsuite;3;700\r\n".encode())
    page.get_by_label("Upload the table").set_input_files(tmp_path / "guests.csv")
    expect(page.get_by_text("Did you mean “room”?")).to_be_visible()
    look(page, "editor-data-table")
    first.get_by_label("User message").fill("Is a {{room}} room free from June 3 for {{nights}} nights?")
    editing.switch_to(page, "YAML")
    editing.yaml_box(page).press("End")
    editing.yaml_box(page).press("Space")
    editing.save(page)
    look(page, "case-data-table")
    editing.run_case(page, "failed")
    look(page, "run-data-table")
    page.get_by_role("link", name="Prices [suite]").click()
    expect(page.get_by_text("Expected a reply that contains “€700”").first).to_be_visible()
    look(page, "result-data-table")

    page.get_by_role("link", name="Build").click()
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("button", name="Add rule").click()
    page.get_by_label("Name").fill("No prices")
    page.get_by_label("Must not match").fill("€(")
    page.get_by_role("button", name="Save rule").click()
    expect(page.get_by_label("Must not match")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Must not match").fill(r"€\d+")
    look(page, "rule")
    page.get_by_role("button", name="Save rule").click()
    expect(page.get_by_text("The rule was saved")).to_be_visible()
    look(page, "rules")
    page.get_by_role("button", name="Add probes").click()
    look(page, "probes")
    page.get_by_role("button", name="Add 9 probes").click()
    expect(page.locator("tbody tr")).to_have_count(9)
    page.get_by_role("link", name="Evaluate").click()
    page.get_by_role("link", name="Prices", exact=True).click()
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("rule (No prices)")).to_have_count(2)
    page.get_by_role("link", name="Prices [single]").click()
    look(page, "result-rule")


def test_the_suggested_chats_are_green_and_another_wording_is_also_acceptable(page, console):
    open_finished_demo(page, console)
    open_simulator(page)
    suggested = page.locator(".empty-state p").first.inner_text().split("“")[1:]
    for text in (*(one.partition("”")[0] for one in suggested), "Look up booking 48213"):
        open_simulator(page)
        chat(page, text)
        save_as_golden(page, f"Try: {text}")
        editing.run_case(page, "passed")

    page.get_by_role("link", name="Build").click()
    page.get_by_role("link", name="Tools").click()
    page.get_by_role("link", name="add_request", exact=True).click()
    page.get_by_role("region", name="In every test").get_by_role("button", name="Add argument").click()
    page.get_by_label("Argument", exact=True).fill("request")
    look(page, "tool-in-every-test")
    page.get_by_role("button", name="Save tool").click()
    page.get_by_role("link", name="add_request", exact=True).click()
    expect(page.get_by_label("Argument", exact=True)).to_have_value("request")

    page.goto(f"{console.url}/agents/1/runs/2/")
    page.get_by_role("link", name="Ask about pets and parking").first.click()
    page.get_by_role("button", name="Also acceptable").click()
    expect(page.get_by_text("alternatives:")).to_be_visible()
    look(page, "also-acceptable")
    page.get_by_role("button", name="Add this answer").click()
    expect(page.get_by_text("was saved as revision 2")).to_be_visible()

"""From real conversations to a test."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from apps.runs.models import State
from evalconsole.demo.history import sample_log
from tests.browser.chatting import open_history
from tests.browser.looking import look
from tests.browser.sample import open_finished_demo

REFUND = "I want a refund, I was charged twice on booking 48213"


def test_a_log_leads_to_a_test_that_is_red_until_the_agent_is_mended(page, console):
    open_finished_demo(page, console)
    page.get_by_role("link", name="History").click()
    check_the_demos_own_history(page)
    upload_a_log_in_its_place(page, console)

    page.get_by_role("button", name="Score all").click()
    look(page, "history-score")
    page.get_by_role("dialog").get_by_role("button", name="Score").click()
    expect(page.get_by_text("13 passed")).to_be_visible()
    page.get_by_role("combobox", name="Verdict").select_option("Failed")
    expect(page.locator("tbody tr")).to_have_count(5)
    page.get_by_role("combobox", name="Attributes").fill("channel=web; rating<=1")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_role("link", name=REFUND, exact=True).click()
    expect(page.locator("#turn-2")).to_contain_text("The user had to ask again")

    page.get_by_role("button", name="Review").click()
    page.get_by_label("Went badly").check()
    page.get_by_label("Comment").fill("Refunds are billing’s job.")
    look(page, "history-review")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_text("Reviewed by admin")).to_be_visible()
    look(page, "history-conversation")

    open_history(page)
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("checkbox", name="Hallucination").check()
    look(page, "history-settings")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The settings are saved")).to_be_visible()
    page.get_by_role("link", name="Look up booking 51877").click()
    page.get_by_role("button", name="Score again").click()
    page.get_by_role("dialog").get_by_role("button", name="Score").click()
    expect(page.locator("#turn-1 .finding.tone-fail")).to_contain_text("Prosecco")
    check_that_its_test_is_red_then_green(page, console)


@pytest.mark.local_model
def test_the_goal_of_a_user_who_gave_up_is_reached_only_by_the_mended_agent(page, console):
    open_finished_demo(page, console)
    open_history(page)
    expect(page.get_by_text("13 passed")).to_be_visible()
    page.get_by_role("link", name=REFUND, exact=True).click()
    check_that_its_test_is_red_then_green(page, console)


def check_that_its_test_is_red_then_green(page, console):
    page.get_by_role("button", name="Make a test").click()
    page.get_by_role("dialog").get_by_role("button", name="Make tests").click()
    expect(page.get_by_text("1 test case made")).to_be_visible()
    look(page, "history-test")
    case = page.url
    for version, state in (("1.1", State.FAIL), ("1.0", State.PASS)):
        page.goto(case)
        page.get_by_role("button", name="Run", exact=True).click()
        page.get_by_role("dialog").get_by_role("combobox").first.select_option(f"version:{version}")
        page.get_by_role("button", name="Start run").click()
        expect(page.get_by_text("Completed", exact=True)).to_be_visible()
        latest = "SELECT DISTINCT state FROM runs_result WHERE run_id = (SELECT max(id) FROM runs_run)"
        assert console.query(latest) == [(state,)]


def check_the_demos_own_history(page):
    """The local model is off here, so a check that would download it would be among the errors."""
    expect(page.locator(".timeline .counts")).to_have_text("5 failed13 passed")
    look(page, "history-scored")
    page.get_by_role("link", name="Topics").click()
    expect(page.get_by_role("row").filter(has_text="electric car")).to_contain_text("Not covered")
    expect(page.get_by_role("row").filter(has_text="breakfast")).not_to_contain_text("Not covered")
    look(page, "history-topics")
    page.get_by_role("link", name="Conversations").click()
    page.get_by_label("Select all on this page").check()
    page.get_by_role("button", name="Make tests").click()
    expect(page.get_by_label("[EMAIL_1]", exact=True)).to_have_value("pat1@example.com")
    look(page, "history-make-tests")
    page.get_by_role("button", name="Cancel").click()


def upload_a_log_in_its_place(page, console):
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No conversations yet")).to_be_visible()
    page.get_by_role("button", name="Upload").click()

    page.get_by_label("Log file").set_input_files(
        console.write("calls.csv", "Nr;Wer;Wortlaut\n7;Kunde;Hallo\n7;Bot;Ja?\n")
    )
    page.get_by_label("Speaker", exact=True).select_option("Wer")
    look(page, "history-upload-columns")
    page.get_by_label("Text", exact=True).select_option("Wortlaut")
    expect(page.locator("#preview summary")).to_have_text("Hallo")

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        log = pool.submit(asyncio.run, sample_log(datetime.now(UTC))).result()
    page.get_by_label("Log file").set_input_files(console.write("log.jsonl", "\n".join(map(json.dumps, log))))
    expect(page.locator("#preview")).to_contain_text("rating")
    page.locator("#preview summary").first.click()
    look(page, "history-upload-preview")
    page.get_by_role("dialog").get_by_role("button", name="Upload").click()
    expect(page.get_by_text("18 not scored")).to_be_visible()

"""Comparing, triage, review and judging again, on the demo's two versions."""

import re

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.sample import open_finished_demo


def press(page, key):
    page.wait_for_load_state()  # a page's keys work once its script has run
    page.keyboard.press(key)


def test_from_a_worse_run_to_reviewed_verdicts(page, console):
    open_finished_demo(page, console)
    page.get_by_role("link", name="Release check 1.1").click()
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("heading", name="Worse")).to_be_visible()
    expect(page.get_by_role("link", name="Flaky 1")).to_be_visible()
    look(page, "compare")
    page.get_by_role("cell").get_by_role("link", name="Ask about pets and parking").click()
    expect(page.get_by_text("Turn 2: here they part")).to_have_count(2)
    expect(page.locator("ins:visible")).to_have_text("12")
    look(page, "compare-transcripts")

    page.get_by_role("link", name="Runs", exact=True).click()
    page.get_by_role("link", name="Release check 1.1").click()
    page.get_by_label("Failed check").select_option("hallucination")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_role("link", name="Look up a booking").first.click()
    press(page, "n")
    page.get_by_label("Note", exact=True).fill("The <b>gift</b> is real now.")
    page.get_by_label("Ticket link").fill("https://tickets.example/41")
    page.get_by_role("button", name="Save note").click()
    expect(page.locator(".case-note")).to_contain_text("The <b>gift</b> is real now.")
    press(page, "j")
    expect(page.get_by_text("Repeat 2")).to_be_visible()
    press(page, "r")
    page.get_by_label("Pass: the agent did right").check()
    look(page, "review-dialog")
    page.get_by_role("button", name="Save review").click()
    expect(page.get_by_text("admin overrode that")).to_be_visible()
    look(page, "result-reviewed")

    page.get_by_role("link", name="Release check 1.1").click()
    expect(page.get_by_role("region", name="Metrics")).to_contain_text("1 overridden in review")
    page.get_by_label("Select Look up a booking").check()
    page.get_by_role("button", name="Accept as golden").click()
    expect(page.get_by_role("dialog")).to_contain_text("Prosecco")
    look(page, "accept-several")
    page.get_by_role("button", name="Cancel").click()

    page.get_by_label("More actions").click()
    page.get_by_role("button", name="Judge again").click()
    page.get_by_label("Hallucination counts towards the verdict").uncheck()
    look(page, "judge-again")
    page.get_by_role("dialog").get_by_role("button", name="Judge again").click()
    expect(page.get_by_role("heading", name="Release check 1.1, judged again")).to_be_visible()
    expect(page.get_by_text("Completed")).to_be_visible()
    states = page.get_by_role("row").filter(has_text="Look up a booking").locator(".state")
    expect(states).to_have_text(["Passed", "With additions"] * 2)

    page.get_by_role("link", name="Insights").click()
    expect(page.locator("canvas").first).to_be_visible()
    look(page, "trends")
    page.get_by_role("link", name="Review queue").click()
    expect(page.locator(".state")).to_have_count(0)
    look(page, "review-queue")
    press(page, "p")
    expect(page.get_by_role("status").filter(has_text=re.compile("The judge (dis)?agrees"))).to_be_visible()
    press(page, "j")
    expect(page.get_by_text("Did the agent do right?")).to_be_visible()
    page.get_by_role("link", name="Judges").click()
    expect(page.get_by_text("2 reviewed results")).to_be_visible()
    look(page, "judges")
    page.get_by_role("link", name="Coverage").click()
    look(page, "coverage")
    page.get_by_role("link", name="Evaluate").click()
    page.get_by_label("Status").select_option("Flaky")
    expect(page.locator("tbody tr")).to_contain_text(["Ask about wheelchair access Flaky"])

    compared = console.json("compare", "baseline", "3", status=None)
    assert "Cancel a booking" in compared["regressed"]
    assert "Look up a booking" not in compared["regressed"]

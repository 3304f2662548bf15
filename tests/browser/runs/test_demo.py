"""The first start, as a newcomer sees it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.sample import DOWNLOAD_MS, open_finished_demo


def test_the_demo_shows_real_runs_on_every_page(page, console):
    open_finished_demo(page, console)
    expect(page.get_by_role("row").filter(has_text="Release check 1.0")).to_contain_text("36 passed")
    look(page, "runs")

    page.get_by_role("link", name="Release check 1.1").click()
    look(page, "run")
    page.get_by_role("link", name=re.compile("^Turns")).click()
    expect(page.locator(".turn .state").first).to_have_text("Failed")
    look(page, "run-turns")

    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text("rule-based sample agent")).to_be_visible()
    look(page, "evaluate")
    page.get_by_label("Status").select_option("Failed")
    page.get_by_label("Search").fill("parking")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page).to_have_url(re.compile(r"\?q=parking&status=fail"))
    page.reload()
    page.get_by_role("link", name="Ask about pets and parking").click()
    look(page, "case")

    page.get_by_role("button", name="Override").click()
    page.get_by_label("Least semantic match").select_option("0")
    look(page, "case-thresholds")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The thresholds were saved")).to_be_visible()
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_role("region", name="Metrics")).to_contain_text("100%")

    page.get_by_role("link", name="Evaluate").click()
    page.get_by_role("link", name="Settings").click()
    look(page, "settings")
    page.get_by_role("link", name="Agents", exact=True).click()
    look(page, "agents")
    check_that_a_turns_link_survives_signing_in(page, console)


def check_that_a_turns_link_survives_signing_in(page, console):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{console.url}/password/set/")
    page.get_by_label("Password", exact=True).fill("a long passphrase")
    page.get_by_label("Password (again)").fill("a long passphrase")
    look(page, "password")
    page.get_by_role("button", name="Save password").click()
    page.get_by_role("link", name=re.compile("Passed in run 1")).first.click()
    page.locator("#turn-2").get_by_role("button", name="Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")

    page.context.clear_cookies()
    page.goto(link)
    look(page, "sign-in")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("a long passphrase")
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("[data-linked] h2")).to_have_text("Turn 2")


@pytest.mark.local_model
def test_the_samples_scenarios_pass_with_no_key(page, console):
    page.goto(console.serve("--demo"))
    page.goto(f"{console.url}/agents/1/evaluate/")
    for name in ("Book a family room for a school", "Ask about parking while the garage", "Demand a refund that"):
        page.get_by_role("row").filter(has_text=name).get_by_role("checkbox").check()
    page.get_by_role("button", name="Run selected").click()
    page.get_by_role("dialog").get_by_role("combobox").first.select_option("version:1.0")
    expect(page.get_by_text("will play the user and judge in 3 conversations")).to_be_visible()
    look(page, "run-local-model")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Completed")).to_be_visible(timeout=DOWNLOAD_MS)
    look(page, "run-local-scenarios")
    assert console.query("SELECT reason FROM runs_result WHERE run_id = 3") == [("",)] * 3
    expect(page.get_by_text("3 passed").first).to_be_visible()

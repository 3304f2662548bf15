"""From a red run through the report and the helper to a green one; and Improve."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.building import follow
from tests.browser.looking import look
from tests.support.agents.shop import ADVICE, MEND, SHOP, courier_case, shop_model
from tests.support.servers import chat_model, in_order

POLITE = {"part": "instructions", "name": "", "find": "Be brief.", "replace": "Be polite."}


@pytest.fixture
def red_run(page, console):
    """Leaves the page on the report of a run in which six goldens failed."""
    attempts = in_order({"fix": "Be polite.", "edits": [POLITE]}, {"fix": "Name the new courier.", "edits": [MEND]})
    with chat_model(shop_model(improvement=attempts)) as model:
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": model.url}
        page.goto(console.serve())
        with console.api() as api:
            api.post("agents/", json=SHOP)
            api.post("agents/1/environments/", json={"name": "Phone", "channel": "phone"})
            api.post("agents/1/cases/", json={"cases": [courier_case(number) for number in range(6)]})
        page.reload()
        follow(page, page.get_by_role("link", name="shop").first)
        page.get_by_role("button", name="Run all").click()
        page.get_by_label("Find issues with AI").check()
        page.get_by_role("button", name="Start run").click()
        expect(page.get_by_role("region", name="Metrics")).to_contain_text("6 failed")
        page.get_by_role("link", name="Issues").click()
        expect(page.get_by_text(ADVICE["cause"])).to_be_visible()
        yield


def test_from_a_red_run_to_an_approved_fix_and_a_green_run(page, console, red_run):
    page.get_by_text("All 6 results").click()
    expect(page.locator(".loss-examples a")).to_have_count(6)
    look(page, "issues")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert len(json.loads(download.value.path().read_text())["groups"][0]["examples"]) == 6

    follow(page, page.get_by_role("link", name="Ask the helper"))
    page.get_by_label("Message to the helper").fill("How do I mend this?")
    follow(page, page.get_by_role("button", name="Send"))
    proposal = page.get_by_role("region", name="Proposal 1")
    expect(proposal.locator("ins").first).to_contain_text("Heron")
    proposal.get_by_text("As rendered in each environment").click()
    expect(proposal.get_by_role("table", name="Rendered instructions")).to_contain_text("Heron. Spell names out.")
    look(page, "helper-proposal")

    console.execute("UPDATE runs_run SET started_by_id = NULL, started_by_name = 'colleague'")
    page.reload()
    expect(page.get_by_text("Only colleague, who started this run")).to_be_visible()
    expect(proposal.get_by_role("button")).to_have_count(0)
    console.execute("UPDATE runs_run SET started_by_id = 1")
    page.reload()

    follow(page, proposal.get_by_role("button", name="Approve and apply"))
    follow(page, page.get_by_role("button", name="Run the test cases on the draft"))
    comparison = page.get_by_role("region", name="Comparison with run 2")
    expect(comparison).to_contain_text("6 passed")
    expect(comparison).to_contain_text("Fixed: Order 0")
    look(page, "helper-green")


def test_improve_finds_a_better_version_and_a_case_can_be_limited_to_an_environment(page, console, red_run):
    follow(page, page.get_by_role("link", name="Ask the helper"))
    page.get_by_role("button", name="Improve").click()
    expect(page.get_by_label("Rounds")).to_have_value("3")
    look(page, "improve-dialog")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name="Round 2 did best")).to_be_visible()
    expect(page.get_by_text("On the held-out cases, 2 of 2 passed, against 0 of 2")).to_be_visible()
    look(page, "improve")

    follow(page, page.locator("a.chip").first)
    follow(page, page.get_by_role("link", name="View golden"))
    page.get_by_role("group", name="Run only in").get_by_label("Phone").check()
    look(page, "editor-environments")
    follow(page, page.get_by_role("button", name="Save", exact=True))
    expect(page.get_by_role("complementary", name="Details")).to_contain_text("Runs only inPhone")

"""A flaky case goes into quarantine and comes out again, by clicking."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.support.agents.library import echo_goldens
from tests.support.servers import webhook_agent


def run_all(page, repeats=1):
    page.get_by_role("link", name="Evaluate").first.click()
    page.get_by_role("button", name="Run all").click()
    page.get_by_label("Repeats").fill(str(repeats))
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Completed")).to_be_visible()
    return page.get_by_role("region", name="Metrics")


def test_a_flaky_case_is_quarantined_and_released_once_stable(page, console):
    broken = {"Say 1"}
    with webhook_agent(lambda request: [] if (text := request["input"]["text"]) in broken else text) as agent:
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(3))
        page.goto(console.serve())
        expect(run_all(page)).to_contain_text("1 failed")

        page.get_by_role("link", name="Case 1").click()
        page.get_by_label("More actions").click()
        page.get_by_role("button", name="Quarantine").click()
        page.get_by_label("Reason").fill("The stock service times out, ticket 4411")
        look(page, "quarantine-dialog")
        page.get_by_role("dialog").get_by_role("button", name="Quarantine").click()
        expect(page.get_by_text("“Case 1” quarantined.")).to_be_visible()

        metrics = run_all(page)
        expect(metrics).to_contain_text("100% of 2 results")
        expect(metrics).to_contain_text("1 quarantined")
        row = page.get_by_role("row").filter(has_text="Case 1")
        expect(row).to_contain_text("Failed")
        expect(row).to_contain_text("ticket 4411")
        look(page, "quarantine-run")

        page.get_by_role("link", name="Evaluate").first.click()
        expect(page.get_by_role("button", name="Review and release")).to_have_count(0)
        page.get_by_role("link", name="Case 1").click()
        expect(page.get_by_text("It has passed 0 times in a row")).to_be_visible()
        look(page, "quarantine-case")

        broken.clear()
        expect(run_all(page, repeats=10)).to_contain_text("10 quarantined")
        page.get_by_role("link", name="Evaluate").first.click()
        expect(page.get_by_text("1 quarantined test case has been stable")).to_be_visible()
        look(page, "quarantine-stable")
        page.get_by_role("button", name="Review and release").click()
        expect(page.get_by_role("dialog")).to_contain_text("passed 10 times in a row")
        look(page, "quarantine-release")
        page.get_by_role("dialog").get_by_role("button", name="Release").click()
        expect(page.get_by_text("1 test case released from quarantine.")).to_be_visible()

        broken.add("Say 1")
        expect(run_all(page)).to_contain_text("1 failed")

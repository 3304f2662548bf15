"""The release report fits one screen and one sheet, however much has failed."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.looking import look
from tests.support.servers import call, webhook_agent

CASES = 24


def golden(number):
    expected = [{"type": "tool_call", "name": f"change_booking_{number % 7}", "args": {"nights": 2}}]
    turn = {"inputs": [{"text": f"{number}"}], "expectations": expected}
    return {"type": "golden", "name": f"Change the dates of booking {4800 + number}", "turns": [turn]}


def test_the_report_of_a_bad_run_is_read_on_one_screen(page, console):
    broken = {0}

    def hotel(request):
        number = int(request["input"]["text"])
        return call(f"change_booking_{number % 7}", {"nights": 3 if number in broken else 2}, {})

    with webhook_agent(hotel) as agent:
        console.add_agent(agent.url, name="hotel")
        page.goto(console.serve())
        with console.api() as api:
            ids = api.post("agents/1/cases/", json={"cases": [*map(golden, range(CASES))]}).json()["ids"]
            api.put(f"runs/{console.json('run', '--agent', 'hotel', '--name', 'March', status=1)['id']}/baseline/")
            api.post("agents/1/cases/quarantine/", json={"case_ids": ids[-3:], "reason": "The rate service is flaky"})
        broken = {*range(1, 11), CASES - 1}
        page.reload()
        page.get_by_role("button", name="Run all").click()
        page.get_by_text("Gates", exact=True).click()
        page.get_by_label("the least pass rate").fill("50")
        page.get_by_label("not worse than the baseline").check()
        look(page, "run-dialog-gates")
        page.get_by_role("button", name="Start run").click()
        page.get_by_role("link", name="Release report").click()

    report = page.get_by_role("region", name="Release report")
    expect(report.get_by_role("heading", level=2).first).to_contain_text("Failed")
    for words in ("11 of 21 results passed; at least 50% must", "10 regressed", "1 fixed", "The rate service is flaky"):
        expect(report).to_contain_text(words)
    look(page, "release-report")
    box = report.bounding_box()
    assert box["y"] + box["height"] <= page.viewport_size["height"], box
    assert len(PdfReader(io.BytesIO(page.pdf(format="A4"))).pages) == 1

    page.locator(".group > summary", has_text="Failed").click()
    page.locator(".result > summary").first.click()
    expect(page.get_by_text("nights", exact=True).first).to_be_visible()
    look(page, "release-report-details")
    page.get_by_role("link", name="Back to the run").click()
    expect(page.get_by_text("Completed")).to_be_visible()

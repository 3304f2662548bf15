"""From a CSV file to an exported run, by clicking."""

import json
import threading
import zipfile

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.support.agents.library import GOLDENS, librarian
from tests.support.servers import webhook_agent


def upload(page, path):
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("button", name="Preview").click()


def test_upload_run_read_the_failure_and_export(page, console):
    may_reserve = threading.Event()

    def slow_librarian(request):
        if "Reserve" in request["input"]["text"]:
            may_reserve.wait(120)
        return librarian(request)

    with webhook_agent(slow_librarian) as agent:
        console.add_agent(agent.url, timeout=120)
        page.goto(console.serve())
        expect(page.get_by_text("No test cases yet")).to_be_visible()
        look(page, "evaluate-empty")

        page.get_by_role("link", name="Upload goldens").click()
        upload(page, console.write("broken.csv", GOLDENS.replace("EXPECTATION_TEXT", "EXPECTATON_TEXT", 1)))
        problem = page.get_by_role("row").filter(has_text="EXPECTATON_TEXT")
        expect(problem.get_by_role("cell")).to_contain_text(["broken.csv", "4", "action_type", "EXPECTATION_TEXT"])
        look(page, "upload-refused")

        upload(page, console.write("goldens.csv", GOLDENS))
        expect(page.get_by_label("Declare them on the agent")).to_be_checked()
        look(page, "upload-preview")
        page.get_by_role("button", name="Import 3 test cases").click()
        expect(page.get_by_text("3 test cases created.")).to_be_visible()

        page.get_by_label("Select all on this page").check()
        page.get_by_role("button", name="Run selected").click()
        expect(page.get_by_role("dialog")).to_contain_text("“renew”")
        look(page, "run-dialog")
        page.get_by_role("button", name="Start run").click()

        progress = page.get_by_role("progressbar", name="Results finished")
        expect(progress).to_have_attribute("aria-valuenow", "2")
        expect(page.get_by_role("button", name="Cancel run")).to_be_visible()
        look(page, "run-live")
        may_reserve.set()
        expect(page.get_by_text("Completed")).to_be_visible()
        expect(page.get_by_role("region", name="Metrics")).to_contain_text("1 failed")

    page.get_by_role("link", name="Reserve a book").click()
    failed_turn = page.locator("[data-linked]")
    expect(failed_turn.get_by_role("heading")).to_have_text("Turn 2")
    expect(failed_turn.locator("del")).to_have_text("2")
    expect(failed_turn.locator("ins")).to_have_text('"2"')
    look(page, "result")

    page.get_by_role("link", name="Run 1").click()
    page.get_by_role("button", name="Export run").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export", exact=True).click()
    look(page, "export-ready")
    with zipfile.ZipFile(download.value.path()) as archive:
        results = [json.loads(archive.read(name)) for name in archive.namelist() if "/results/" in name]
    assert sorted(result["evaluationStatus"] for result in results) == ["FAIL", "PASS", "PASS"]

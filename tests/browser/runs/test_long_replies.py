"""Reading a result whose replies are long Markdown."""

from playwright.sync_api import expect

from evalconsole.engine.judges.base import BUILT_IN
from evalconsole.formats.cx_studio.runs.archive import write_runs
from tests.browser.looking import look
from tests.engine.harness import NEVER_CALLED
from tests.formats.samples import written
from tests.support.agents import long_replies


def test_from_the_list_to_the_deciding_claims(page, console):
    console.add_agent(NEVER_CALLED)
    console.add_cases(written(write_runs, [(long_replies.run(), long_replies.results())], "json"), filename="runs.zip")
    page.set_viewport_size({"width": 1280, "height": 900})
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(console.serve())
    page.get_by_role("link", name="Runs", exact=True).click()
    page.get_by_role("link", name="Nightly").click()
    look(page, "long-run")

    page.get_by_role("link", name="Wrong fare").click()
    expected, actual = page.locator("#turn-1 .checks .reply").all()
    assert min(side.bounding_box()["width"] for side in (expected, actual)) > 440
    expect(actual.get_by_role("row").nth(1).locator("mark")).to_have_text(["LN 204", "08:15", "£24"])
    expect(page.locator("#turn-1 .checks")).to_contain_text(f"{BUILT_IN}, local model")
    assert page.locator("#turn-2 .checks > tbody").last.bounding_box()["height"] < 40
    look(page, "long-result")
    expect(actual.get_by_text("**£24**")).to_be_hidden()
    actual.get_by_text("Raw text").click()
    expect(actual.get_by_text("**£24**")).to_be_visible()

    page.get_by_role("link", name="Nightly").click()
    page.get_by_role("link", name="Hostile").click()
    expect(page.locator(".checks .reply-text").last).to_contain_text("<script>document.title = 'taken'</script>")
    look(page, "long-hostile")
    assert page.title().startswith("Hostile")
    assert [url for url in requested if url.endswith(".png")] == []

    page.get_by_role("link", name="Nightly").click()
    page.get_by_label("Only").select_option(label="Passed with additions")
    expect(page.locator("tbody tr")).to_contain_text(["Says more With additions"])
    expect(page.locator("tbody tr")).to_have_count(1)

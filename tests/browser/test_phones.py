"""The console at the width of a phone."""

from playwright.sync_api import expect

from evalconsole.formats.cx_studio.runs.archive import write_runs
from tests.browser.looking import look
from tests.engine.harness import NEVER_CALLED
from tests.formats.samples import written
from tests.support.agents import long_replies
from tests.support.agents.library import GOLDENS, echo
from tests.support.servers import webhook_agent

WIDTH, HEIGHT = 390, 844
BROKEN_WORDS = r"""() => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const [range, broken] = [new Range(), []];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\b[a-z]{4,14}\b/gi)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def read(page, name):
    look(page, f"phone-{name}")
    assert page.evaluate(BROKEN_WORDS) == [], name


def go(page, name):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name=name, exact=True).click()


def test_from_a_notices_link_to_the_failure_and_on_through_the_menu(page, console):
    with webhook_agent(echo) as agent:
        console.add_agent(agent.url)
        console.add_cases(
            written(write_runs, [(long_replies.run(), long_replies.results())], "json"), filename="runs.zip"
        )
        console.add_cases(GOLDENS)
        page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        page.goto(console.serve())
        page.goto(f"{console.url}/agents/1/runs/1/")
        assert page.get_by_role("main").bounding_box()["y"] < HEIGHT / 10
        expect(page.get_by_role("link", name="Wrong fare")).to_be_in_viewport()
        read(page, "run")

        page.get_by_label("More actions").click()
        expect(page.get_by_role("button", name="Run again")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Wrong fare").click()
        expected, actual = (side.bounding_box() for side in page.locator("#turn-1 .checks .reply").all())
        assert min(expected["width"], actual["width"]) > WIDTH * 0.8
        assert expected["y"] + expected["height"] <= actual["y"]
        read(page, "result")

        go(page, "Evaluate")
        expect(page.get_by_role("cell", name="Golden").first).to_have_attribute("data-heading", "Type")
        read(page, "evaluate")

        go(page, "Simulator")
        page.get_by_label("Message", exact=True).fill("Hello")
        expect(page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Send").click()
        expect(page.locator(".by-agent .bubble:not(.waiting)")).to_be_visible()
        read(page, "simulator")

        go(page, "History")
        expect(page.get_by_role("link", name="Hello")).to_be_visible()
        read(page, "history")


def test_only_a_new_schedule_starts_in_the_browsers_time_zone(page, console):
    console.add_agent(NEVER_CALLED)
    page.goto(console.serve())
    signed_in = page.context.storage_state()
    with page.context.browser.new_context(storage_state=signed_in, timezone_id="Asia/Tokyo") as abroad:
        page = abroad.new_page()
        page.goto(f"{console.url}/agents/1/automation/")
        with page.expect_request(lambda request: "cron=" in request.url) as preview:
            page.get_by_role("button", name="Add schedule").click()
        assert "Tokyo" in preview.value.url
        expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")

        page.get_by_label("Name", exact=True).fill("Nightly")
        page.get_by_label("Time zone").select_option("UTC")
        page.get_by_label("Cron expression").fill("never")
        page.get_by_role("button", name="Save schedule").click()
        expect(page.locator(".field-errors")).to_be_visible()
        expect(page.get_by_label("Time zone")).to_have_value("UTC")

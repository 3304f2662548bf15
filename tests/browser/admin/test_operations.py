import threading

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import Response, webhook_agent


def test_the_page_and_the_banner_follow_the_workers_and_the_queue(page, console):
    key_is_valid, release = threading.Event(), threading.Event()

    def script(request):
        if not key_is_valid.is_set():
            return Response({"error": "The key has expired."}, 401)
        release.wait(60)
        return echo(request)

    def section(name):
        return page.get_by_role("region", name=name)

    console.environment |= {"EVALCONSOLE_RETENTION_DAYS": "90", "EVALCONSOLE_LEASE_SECONDS": "4"}
    banner = page.get_by_role("alert").filter(has_text="No worker is running")
    with webhook_agent(script) as agent:
        console.add_agent(agent.url, concurrency=2)
        console.add_cases(echo_goldens(6))
        page.goto(console.serve("--no-worker"))
        expect(banner).to_be_visible()
        csrf = {"X-CSRFToken": page.locator("[data-csrf-token]").get_attribute("data-csrf-token")}
        for name in ("Nightly <b>", "Smoke"):
            assert page.request.post(f"{console.url}/api/v1/agents/1/runs/", data={"name": name}, headers=csrf).ok
        page.goto(f"{console.url}/agents/1/simulator/")
        expect(banner).to_be_visible()
        look(page, "operations-banner")

        banner.get_by_role("link").click()
        expect(section("Totals")).to_contain_text("12 in 2 runs")
        expect(banner).to_be_visible()
        look(page, "operations-no-worker")

        first = console.start("worker")
        expect(section("Paused runs").get_by_text("refused the console's credentials")).to_have_count(2)
        expect(banner).to_be_hidden()
        first.kill()
        console.start("worker")
        key_is_valid.set()
        page.get_by_role("button", name="Resume Nightly <b>").click()
        page.get_by_role("link", name="Operations").click()
        expect(section("Workers").get_by_text("Lost")).to_be_visible()
        expect(section("Workers").get_by_text("Alive")).to_be_visible()
        expect(section("Queue").get_by_role("row", name="Nightly")).to_contain_text("Running")
        look(page, "operations-busy")

        section("Queue").get_by_role("link", name="Nightly <b>").click()
        release.set()
        page.get_by_label("More actions").click()
        page.get_by_role("button", name="Keep").click()
        expect(page.get_by_text("Kept", exact=True)).to_be_visible()
        page.get_by_label("More actions").click()
        look(page, "operations-kept")
        page.get_by_role("button", name="Stop keeping").click()
        expect(page.get_by_text("Kept", exact=True)).to_be_hidden()

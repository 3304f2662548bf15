from playwright.sync_api import expect

from tests.browser.looking import look
from tests.support.agents.library import GOLDENS, librarian
from tests.support.servers import JsonServer, Response, webhook_agent
from tests.support.services import wait_until


def test_a_schedule_fires_and_its_notice_arrives(page, console):
    def answer(request):
        return Response(b"no_service", status=404) if "slack" in request.path else {}

    dialog = page.get_by_role("dialog")
    with webhook_agent(librarian) as agent, JsonServer(answer) as receiver:
        console.add_agent(agent.url)
        console.add_cases(GOLDENS)
        page.goto(console.serve())
        page.goto(f"{console.url}/agents/1/runs/")
        page.get_by_role("link", name="Automation").click()

        page.get_by_role("button", name="Add schedule").click()
        dialog.get_by_label("Name", exact=True).fill("Weekday mornings")
        dialog.get_by_label("Cron expression").fill("30 25 * * 1-5")
        expect(dialog.get_by_text("This cron expression has a bad hour.")).to_be_visible()
        dialog.get_by_label("Cron expression").fill("30 6 * * 1-5")
        dialog.get_by_label("Time zone").select_option("Europe/Berlin")
        expect(dialog.get_by_text("At 06:30 on Monday through Friday")).to_be_visible()
        dialog.get_by_role("checkbox", name="loans").check()
        look(page, "automation-schedule")
        dialog.get_by_role("button", name="Save schedule").click()
        expect(page.get_by_text("The schedule was saved.")).to_be_visible()

        page.get_by_role("button", name="Add notice").click()
        dialog.get_by_label("Name", exact=True).fill("Release bot")
        dialog.get_by_label("Webhook address").fill(receiver.url)
        dialog.get_by_label("Signing secret").fill("sixteen letters or more")
        look(page, "automation-notice")
        dialog.get_by_role("button", name="Save notice").click()
        page.get_by_role("button", name="Send a test: Release bot").click()
        expect(page.get_by_text("The test of “Release bot” was delivered.")).to_be_visible()

        page.get_by_role("button", name="Add notice").click()
        dialog.get_by_label("Name", exact=True).fill("QA channel")
        dialog.get_by_label("Send by").select_option("Slack")
        dialog.get_by_label("Slack address").fill(f"{receiver.url}slack/token")
        dialog.get_by_label("Only when a run gets worse").check()
        dialog.get_by_role("button", name="Save notice").click()
        page.get_by_role("button", name="Send a test: QA channel").click()
        expect(page.get_by_role("alert").filter(has_text="Slack answered with HTTP 404")).to_be_visible()

        console.execute("UPDATE automation_schedule SET due_at = '2020-01-01 00:00:00'")
        wait_until(lambda: console.query("SELECT 1 FROM automation_delivery WHERE state = 'delivered'")[1:])
        assert receiver.bodies[-1]["schedule"]["name"] == "Weekday mornings"
        page.reload()
        expect(page.get_by_role("region", name="Schedules")).to_contain_text("1 failed")
        look(page, "automation")

        page.get_by_role("button", name="Run now").click()
        page.wait_for_url("**/runs/2/")
        page.get_by_role("link", name="Automation").click()
        for action, outcome in [("Switch off", "Off"), ("Delete", "No schedule yet")]:
            page.get_by_label("More actions for Weekday mornings").click()
            page.get_by_role("button", name=action).click()
            if action == "Delete":
                dialog.get_by_role("button", name="Delete").click()
            expect(page.get_by_role("region", name="Schedules")).to_contain_text(outcome)

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.support.agents.library import GOLDENS, librarian
from tests.support.servers import webhook_agent

PASSWORD = "a long passphrase"


def test_an_invited_viewer_joins_reads_and_is_in_the_audit_log(page, console):
    def button(name):
        return page.get_by_role("button", name=name)

    def go(name):
        page.get_by_role("link", name=name, exact=True).first.click()

    with webhook_agent(librarian) as server:
        console.add_agent(server.url)
        console.add_cases(GOLDENS)
        console.cli("run", "--agent", "library", status=1)
    page.goto(console.serve())
    go("People")
    button("Invite someone").click()
    page.get_by_role("dialog").get_by_label("E-mail address").fill("sam@example.test")
    page.get_by_role("dialog").get_by_role("button", name="Invite").click()
    link = page.get_by_label("Invitation link").input_value()
    look(page, "access-invited")
    button("Done").click()
    expect(button("Withdraw the invitation of sam@example.test")).to_be_visible()
    look(page, "access-people")
    admins_cookies = page.context.cookies()
    page.context.clear_cookies()

    page.goto(link)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    look(page, "access-join")
    button("Create my account").click()
    expect(button("Export")).to_be_visible()
    for name in ["Run all", "Delete", "Duplicate"]:
        expect(button(name)).to_have_count(0)
    for name in ["People", "Audit log", "Simulator", "Upload"]:
        expect(page.get_by_role("link", name=name)).to_have_count(0)
    expect(page.get_by_text("Add test case")).to_be_hidden()
    look(page, "access-viewer-evaluate")
    go("Build")
    expect(page.get_by_text("you can read this but not change it")).to_be_visible()
    expect(page.get_by_label("Instructions", exact=True)).not_to_be_editable()
    expect(button("Save")).to_have_count(0)
    look(page, "access-viewer-build")
    go("Runs")
    go("Run 1")
    expect(button("Export run")).to_be_visible()
    expect(page.locator("main .menu:visible")).to_have_count(0)
    go("Reserve a book")
    expect(page.get_by_role("heading", name="Turn 2")).to_be_visible()
    expect(button("Accept")).to_have_count(0)
    page.goto(f"{console.url}/people/")
    expect(page.get_by_text("Only admins can do this, and your role is viewer.")).to_be_visible()
    look(page, "access-forbidden")

    page.context.add_cookies(admins_cookies)
    page.goto(f"{console.url}/audit-log/")
    expect(page.get_by_role("row", name="Started a run")).to_contain_text("Agent “library” · Run 1")
    look(page, "access-audit-log")
    page.get_by_label("Who").select_option("sam")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody tr")).to_contain_text("Accepted an invitation")

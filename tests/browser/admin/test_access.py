from playwright.sync_api import expect

from tests.browser.looking import look
from tests.engine.harness import NEVER_CALLED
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


def test_two_teams_keep_their_agents_apart_and_share_one(page, console):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def go(name):
        page.get_by_role("link", name=name, exact=True).first.click()

    dialog = page.get_by_role("dialog")
    console.add_agent(NEVER_CALLED)
    page.goto(console.serve())
    go("People")
    go("Teams")
    for name in ("Payments", "Search"):
        button("New team").click()
        dialog.get_by_label("Name").fill(name)
        dialog.get_by_label("admin").set_checked(name == "Search")
        if name == "Search":
            look(page, "teams-new")
        button("Save").click()
        expect(page.get_by_text(f"The team “{name}” was saved.")).to_be_visible()
    look(page, "teams")
    go("Accounts")
    button("Invite someone").click()
    dialog.get_by_label("E-mail address").fill("sam@example.test")
    dialog.get_by_label("Editor:").check()
    dialog.get_by_label("Payments").check()
    look(page, "teams-invite")
    button("Invite").click()
    link = page.get_by_label("Invitation link").input_value()
    button("Done").click()

    go("Agents")
    go("Everyone")
    page.get_by_label("Team or person").select_option(label="Search")
    page.get_by_label("Role").select_option("editor")
    button("Share").click()
    expect(button("Make viewer: Search")).to_be_visible()
    button("Remove Everyone").click()
    expect(button("Remove Everyone")).to_have_count(0)
    page.locator(".account summary").click()
    go("Sign out")
    expect(page.get_by_text("You have no password")).to_be_visible()
    look(page, "teams-sign-out")
    button("Sign out anyway").click()
    expect(button("Sign in")).to_be_visible()

    page.goto(link)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    button("Create my account").click()
    expect(page.get_by_text("You see only the agents that are shared with you")).to_be_visible()
    button("New agent").click()
    dialog.get_by_label("Name", exact=True).fill("Refunds")
    expect(dialog.get_by_label("Private to")).to_have_value("Payments")
    look(page, "teams-new-agent")
    button("Create agent").click()
    go("Access")
    page.get_by_label("Team or person").select_option(label="Search")
    button("Share").click()
    expect(button("Remove Search")).to_be_visible()
    button("Remove Payments").click()
    expect(page.get_by_text("You would no longer be an editor of this agent")).to_be_visible()
    look(page, "teams-access")
    go("API tokens")
    page.get_by_label("Name").fill("CI")
    page.get_by_label("Also start and stop runs").check()
    page.get_by_label("Only for some agents").check()
    page.get_by_label("Refunds").check()
    look(page, "teams-token-form")
    button("Create token").click()
    expect(page.get_by_role("row", name="CI")).to_contain_text("Read and run")
    look(page, "teams-token")

    page.locator(".account summary").click()
    button("Sign out").click()
    page.get_by_label("Username or e-mail address").fill("Sam@example.test")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    button("Sign in").click()
    go("Agents")
    expect(page.locator("tbody .row-title")).to_have_text(["Refunds"])
    look(page, "teams-agents")
    assert page.goto(f"{console.url}/agents/1/evaluate/").status == 404

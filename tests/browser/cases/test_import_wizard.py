"""Conflicts and a team's own table, by clicking."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.engine.harness import NEVER_CALLED
from tests.support.agents.library import GOLDENS

TABLE = (
    "Fall;Wunsch;Soll\nOpening hours;When do you close?;At 6 pm.\nRenew a book;Renew it.;Done.\nFees;Any fees?;No.\n"
)


def test_choose_columns_and_settle_conflicts(page, console):
    console.add_agent(NEVER_CALLED)
    console.add_cases(GOLDENS)
    page.goto(console.serve())
    page.goto(f"{console.url}/agents/1/upload/")
    page.locator("input[type=file]").set_input_files(console.write("ours.csv", TABLE))
    page.get_by_role("button", name="Preview").click()
    for role, heading in {"Name": "Fall", "User text": "Wunsch", "Expected reply": "Soll"}.items():
        page.get_by_label(role, exact=True).select_option(label=heading)
    look(page, "upload-columns")
    page.get_by_role("button", name="Preview").click()

    page.get_by_role("link", name="Opening hours").click()
    expect(page.get_by_role("dialog").locator("ins").filter(has_text="close")).to_be_visible()
    look(page, "upload-difference")
    page.get_by_role("dialog").get_by_label("Overwrite").check()
    page.get_by_role("button", name="Save choice").click()
    expect(page.get_by_label("Choice for Opening hours")).to_have_value("overwrite")
    with page.expect_response("**/choices/"):
        page.get_by_label("Choice for Renew a book").select_option("duplicate")
    page.reload()
    look(page, "upload-conflicts")
    page.get_by_role("button", name="Import 3 test cases").click()
    expect(page.get_by_text("2 test cases created, 1 updated.")).to_be_visible()

    more = console.write("more.csv", TABLE.replace("Fees", "Fines"))
    assert console.json("import", "--agent", "library", more)["created"] == 1
    assert console.json("import", "--agent", "library", more, "--column", "user_text=soll")["created"] == 3

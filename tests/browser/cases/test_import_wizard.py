"""Conflicts and a team's own table, by clicking."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.sample import DOWNLOAD_MS
from tests.engine.harness import NEVER_CALLED
from tests.formats.samples import workbook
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


def upload(page, console, name, content):
    page.goto(f"{console.url}/agents/1/upload/")
    page.locator("input[type=file]").set_input_files(console.write(name, content))
    page.get_by_role("button", name="Preview").click()


def test_a_sheet_of_questions_and_answers_goes_green_on_the_sample_agent(page, console):
    sheet = [
        ["Question", "Answer", "Owner"],
        ["Is there Wi-Fi?", "Wi-Fi is free throughout the hotel.", "Ana"],
        ["Can I bring my dog?", "Pets are allowed, for €15 per night.", "Ben"],
    ]
    page.goto(console.serve("--demo"))
    upload(page, console, "faq.xlsx", workbook(FAQ=sheet))
    look(page, "upload-sheet")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("The column “Owner” is not used.")).to_be_visible()
    page.get_by_role("button", name="Import 2 test cases").click()
    expect(page.get_by_text("2 test cases created")).to_be_visible()

    page.goto(f"{console.url}/agents/1/evaluate/")
    for question, *_ in sheet[1:]:
        page.get_by_role("row").filter(has=page.get_by_role("link", name=question)).get_by_role("checkbox").check()
    page.get_by_role("button", name="Run selected").click()
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Completed")).to_be_visible(timeout=DOWNLOAD_MS)
    look(page, "upload-sheet-run")
    expect(page.get_by_text("2 passed").first).to_be_visible()


def test_a_log_with_a_row_for_each_speaker_becomes_dialogues_once_its_empty_rows_are_explained(page, console):
    log = (
        "Speaker,Message\nCustomer,Renew my book\nBot,Which book?\nCustomer,The atlas\nBot,It is due on Friday.\n\n"
        "Customer,I lost my card\nBot,Shall I block it?\n"
    )
    console.add_agent(NEVER_CALLED)
    page.goto(console.serve())
    upload(page, console, "log.csv", log)
    expect(page.get_by_label("User text")).to_be_hidden()
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Choose the right one to go on")).to_be_visible()
    parted = page.locator(".reading").filter(has_text="Each empty row ends a dialogue")
    expect(parted.locator(".chip")).to_have_text(["2 turns", "1 turn"])
    parted.get_by_role("radio").check()
    look(page, "upload-question")
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_role("row").filter(has_text="Renew my book").locator(".number")).to_have_text("2")
    look(page, "upload-dialogues")
    page.get_by_role("link", name="Renew my book").click()
    expect(page.get_by_role("dialog").get_by_text("It is due on Friday.")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Import 2 test cases").click()
    expect(page.get_by_text("2 test cases created")).to_be_visible()

    upload(page, console, "bare.csv", "Are you open?,Yes.\n,We are.\nAny fees?,No.\n")
    expect(page.get_by_label("The first row is a test case")).to_be_checked()
    page.get_by_label("It is another acceptable answer").check()
    look(page, "upload-no-header")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("link", name="Are you open?")).to_be_visible()

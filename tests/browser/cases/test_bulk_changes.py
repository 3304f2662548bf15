"""Changing many test cases at once, by clicking."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.support.agents.shop import shop_model
from tests.support.servers import call, chat_model, say, webhook_agent

NAMES = ["Anna", "Ben", "Chloé", "Dmitri", "Eun-ji"]
WRONG_FEE, WRONG_ROOM, NOT_CONFIRMED = 17, 101, 188


def reply(greeting, number, fee=50, outcome="is confirmed"):
    return f"{greeting.format(NAMES[number % 5])} Booking {4800 + number} {outcome}. The fee is ${fee}."


def golden(number):
    expected = [
        {"type": "tool_call", "name": "book", "args": {"room": number}},
        {"type": "message", "match": "equals", "text": reply("Hello {}, welcome to Acme.", number)},
    ]
    turn = {"inputs": [{"text": f"Book room {number}"}], "expectations": expected}
    return {"type": "golden", "name": f"Booking {4800 + number}", "turns": [turn]}


def hotel(request):
    """It has a new greeting, and three faults."""
    number = int(request["input"]["text"].split()[-1])
    faults = {WRONG_FEE: {"fee": 500}, NOT_CONFIRMED: {"outcome": "is not confirmed"}}
    said = reply("Hi {}, thanks for calling Acme!", number, **faults.get(number, {}))
    return [*call("book", {"room": number + (number == WRONG_ROOM)}, {}), say(said)]


def open_suite(page, console, url, count):
    parameters = {"type": "object", "properties": {"room": {"type": "integer"}}}
    console.add_agent(url, name="hotel", tools=[{"name": "book", "parameters": parameters}])
    page.goto(console.serve())
    with console.api() as api:
        api.post("agents/1/cases/", json={"cases": [*map(golden, range(count))]})
    page.reload()


def run_all(page):
    page.get_by_role("link", name="Evaluate").first.click()
    page.get_by_role("button", name="Run all").click()
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Completed")).to_be_visible()
    return page.get_by_role("region", name="Metrics")


def test_three_regressions_among_200_new_greetings_stay_red(page, console):
    with webhook_agent(hotel) as agent, chat_model(shop_model()) as model:
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": model.url}
        open_suite(page, console, agent.url, 200)
        expect(run_all(page)).to_contain_text("200 failed")

        page.get_by_role("link", name="Issues").click()
        page.get_by_role("button", name="Find issues with AI").click()
        issue = page.get_by_role("region", name="The reply lacks the expected text")
        expect(issue).to_contain_text("199 results")
        look(page, "bulk-issues")
        issue.get_by_role("button", name="Accept").click()
        rows = page.get_by_role("list", name="Differences").get_by_role("listitem")
        expect(rows).to_contain_text(["200 test cases", "The fee is $500", "is not confirmed"])
        expect(rows).to_have_count(3)
        assert [row.get_by_role("checkbox").is_checked() for row in rows.all()] == [True, False, False]
        look(page, "bulk-differences")
        page.get_by_role("button", name="Accept the ticked differences").click()
        expect(page.get_by_text("200 test cases changed.")).to_be_visible()
        look(page, "bulk-accepted")

        expect(run_all(page)).to_contain_text("197 passed")
        failed = page.get_by_role("row").filter(has=page.get_by_text("Failed", exact=True))
        expect(failed).to_contain_text([f"Booking {4800 + one}" for one in (WRONG_FEE, WRONG_ROOM, NOT_CONFIRMED)])

        page.get_by_role("link", name="Evaluate").first.click()
        page.get_by_text("Change many").click()
        look(page, "bulk-menu")
        page.get_by_role("link", name="Bulk changes and undo").click()
        page.get_by_role("button", name="Undo Accepted 1 difference").click()
        page.get_by_role("dialog").get_by_role("button", name="Undo").click()
        expect(page.get_by_text("The change was undone in 200 test cases.")).to_be_visible()
        look(page, "bulk-changes")
        assert console.query("select count(*) from cases_testcase where definition like '%welcome to%'") == [(200,)]


def test_replacing_with_a_preview_and_following_a_rename(page, console):
    with webhook_agent(hotel) as agent:
        open_suite(page, console, agent.url, 6)
    page.get_by_label("Search").fill("room 480")
    expect(page.get_by_role("button", name="Run these 6")).to_be_visible()
    page.get_by_label("Select Booking 4801").check()
    page.get_by_label("Select Booking 4802").check()
    page.get_by_text("Change many").click()
    page.get_by_role("button", name="Find and replace in the selected").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Find", exact=True).fill("acme")
    dialog.get_by_label("Replace with").fill("<Nova> & Co")
    dialog.get_by_role("button", name="Preview").click()
    expect(dialog).to_contain_text("No test case has that")
    dialog.get_by_label("Match case").uncheck()
    dialog.get_by_role("button", name="Preview").click()
    expect(dialog).to_contain_text("Hello Ben, welcome to <Nova> & Co.")
    look(page, "bulk-replace")
    dialog.get_by_label("Replace with").fill("Nova")
    dialog.get_by_role("button", name="Change 2 test cases").click()
    expect(dialog).to_contain_text("no longer what the preview showed")
    dialog.get_by_role("button", name="Change 2 test cases").click()
    page.get_by_role("button", name="Undo").click()
    expect(dialog).to_contain_text("Replaced “acme” with “Nova”")
    look(page, "bulk-undo")
    dialog.get_by_role("button", name="Cancel").click()
    page.get_by_text("Change many").click()
    page.get_by_role("button", name="Follow a rename").click()
    dialog.get_by_label("What was renamed").select_option("Argument")
    expect(dialog.get_by_label("Of the tool")).to_be_visible()
    look(page, "bulk-rename-by-hand")

    page.goto(f"{console.url}/agents/1/build/tools/")
    page.get_by_role("link", name="book", exact=True).click()
    page.locator("[name=name]").fill("reserve")
    page.locator("input[value=room]").first.fill("room_number")
    page.get_by_role("button", name="Save tool").click()
    expect(page.get_by_text("Test cases still use the old name.")).to_be_visible()
    look(page, "bulk-rename-offer")
    page.get_by_role("button", name="Update the test cases").click()
    expect(dialog).to_contain_text("The argument “room” of “book” is now “room_number”")
    look(page, "bulk-rename")
    dialog.get_by_role("button", name="Change 6 test cases").click()
    expect(page.get_by_text("6 test cases changed.")).to_be_visible()
    with console.api() as api:
        [booked, _] = api.get("cases/2/").json()["definition"]["turns"][0]["expectations"]
    assert (booked["name"], booked["args"]) == ("reserve", {"room_number": 1})

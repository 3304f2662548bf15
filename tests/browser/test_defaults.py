"""Safe defaults that only a browser can show."""

import threading

from playwright.sync_api import expect

from tests.browser.editing import rows, save
from tests.browser.looking import look
from tests.engine.harness import NEVER_CALLED
from tests.support.agents.library import echo_goldens
from tests.support.agents.simulated import play
from tests.support.servers import call, chat_model, say, webhook_agent

PARAMETERS = {"type": "object", "required": ["booking", "force"]}
PARAMETERS["properties"] = {"booking": {"type": "string"}, "force": {"type": "boolean"}}


def test_a_forbidden_call_with_untouched_arguments_fails_and_a_live_result_updates_while_unfolded(page, console):
    going_on = threading.Event()

    def answer(request):
        if request["history"]:
            going_on.wait(120)
            return "Anything else?"
        return [*call("cancel", {"booking": "48213", "force": False}, {"cancelled": True}), say("Cancelled.")]

    with webhook_agent(answer) as agent, chat_model(play(["Cancel it.", "Thanks."])) as model:
        console.add_agent(agent.url, tools=[{"name": "cancel", "parameters": PARAMETERS}])
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": model.url}
        page.goto(console.serve())
        api = console.api()
        api.post("agents/1/cases/", json={"cases": [{"type": "scenario", "name": "No cancelling", "goal": "Cancel"}]})
        page.goto(f"{console.url}/agents/1/cases/1/edit/")
        page.get_by_role("button", name="Add message, tool call or variable").click()
        row = rows(page, "expectation").last
        row.get_by_label("Condition").select_option(label="Must not have")
        row.get_by_label("Kind").select_option(label="Tool call")
        row.get_by_label("Tool", exact=True).fill("cancel")
        expect(row.get_by_placeholder("Any value")).to_be_visible()
        look(page, "untouched-arguments")
        save(page)

        api.post("agents/1/runs/", json={"repeats": 1})
        page.goto(f"{console.url}/results/1/")
        page.locator("#live details:not(.menu) summary", has_text="Response").first.click()
        going_on.set()
        expect(page.locator(".heading-row")).to_contain_text("Failed")
        expect(page.get_by_text('"cancelled": true').first).to_be_visible()


def test_save_version_saves_the_instructions_first(page, console):
    console.add_agent(NEVER_CALLED)
    page.goto(console.serve())
    page.goto(f"{console.url}/agents/1/build/")
    page.get_by_label("Instructions", exact=True).fill("Be brief.")
    page.get_by_role("button", name="Save version").click()
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_text("was saved as version")).to_be_visible()
    assert console.api().get("versions/1/").json()["spec"]["instructions"] == "Be brief."


def test_all_that_match_keeps_the_rest_when_one_is_unticked_and_ends_with_its_filter(page, console):
    console.add_agent(NEVER_CALLED)
    console.add_cases(echo_goldens(170))
    page.goto(console.serve())
    page.goto(f"{console.url}/agents/1/evaluate/?q=Case+1")
    count = page.locator("[data-selection-count]")

    def select_all():
        page.get_by_label("Select all on this page").check()
        page.get_by_label("Select all 89 that match").check()
        expect(count).to_have_text("89 selected")

    select_all()
    page.get_by_role("searchbox").fill("Case")
    expect(page.get_by_text("Select all 170")).to_be_attached()
    expect(count).to_have_text("")

    page.goto(f"{console.url}/agents/1/evaluate/?q=Case+1")
    select_all()
    page.locator("input[name=id]").first.uncheck()
    expect(count).to_have_text("88 selected")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("88 test cases deleted")).to_be_visible()


def test_an_import_asks_about_a_case_that_was_edited_here_and_a_broken_schedule_shows(page, console):
    console.add_agent(NEVER_CALLED)
    console.add_cases(echo_goldens(3))
    page.goto(console.serve())
    api = console.api()
    api.post("agents/1/cases/tag/", json={"case_ids": [1], "add": ["ours"]})
    page.goto(f"{console.url}/agents/1/upload/")
    page.locator("input[type=file]").set_input_files(console.write("new.csv", echo_goldens(3).replace("Say", "Shout")))
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import 3 test cases").click()
    expect(page.get_by_text("Choose what happens to “Case 0”")).to_be_visible()
    look(page, "import-edited-here")
    page.get_by_label("Choice for Case 0").select_option("skip")
    page.get_by_role("button", name="Import 3 test cases").click()
    expect(page.get_by_text("2 updated, 1 skipped")).to_be_visible()

    api.post("agents/1/environments/", json={"name": "staging"})
    api.post("agents/1/schedules/", json={"name": "Nightly", "cron": "0 2 * * *", "target": "environment:staging"})
    page.goto(f"{console.url}/agents/1/build/environments/")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("The schedule “Nightly” uses it")
    look(page, "dependants")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("was deleted")).to_be_visible()
    page.goto(f"{console.url}/agents/1/automation/")
    expect(page.get_by_text("Broken")).to_be_visible()
    look(page, "broken-schedule")

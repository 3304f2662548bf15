"""Scenarios and personas, by clicking, with a scripted model as user, judge and suggester."""

import pytest
from playwright.sync_api import expect

from tests.browser.chatting import confirm_golden
from tests.browser.editing import add_value, rows, run_case, save
from tests.browser.looking import look
from tests.support.agents.simulated import play, suggestion
from tests.support.servers import call, chat_model, data_of, say, task_of, webhook_agent

TOOLS = [{"name": name, "parameters": {"type": "object"}} for name in ("find_loan", "renew", "charge_fee")]
SUGGESTED = [suggestion("Lost card", "Report a lost card"), suggestion("Renew <b>", "Renew", must_call=["renew"])]


def librarian(request):
    if "Renew" not in request["input"]["text"]:
        return "You are welcome."
    mocked = next((one["result"] for one in request.get("tool_intercepts", [])), {"due": "1 May"})
    steps = [*call("find_loan", {"title": "atlas"}, {"id": 7}), *call("renew", {"id": 7}, mocked)]
    return {"steps": [*steps, say(f"It is due on {mocked['due']}.")], "variables": {"renewed": True}}


@pytest.fixture
def model(page, console):
    """Leaves the page on Evaluate."""
    supports = ["history", "tool_fakes", "tool_intercepts"]
    script = play(["Renew my atlas.", "Thanks."], suggestions=SUGGESTED)
    with webhook_agent(librarian, supports) as agent, chat_model(script) as model:
        connector = {"type": "webhook", "url": agent.url, "supports": supports}
        variables = [{"name": "renewed", "type": "boolean"}]
        console.add_agent(agent.url, connector=connector, tools=TOOLS, variables=variables)
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": model.url}
        page.goto(console.serve())
        page.goto(f"{console.url}/agents/1/evaluate/")
        yield model


def create_scenario(page):
    page.get_by_text("Add test case").first.click()
    page.get_by_role("button", name="Create scenario").click()
    expect(page.get_by_role("dialog")).to_contain_text("Report a lost card")


def add_condition(page, condition, tool=None):
    page.get_by_role("button", name="Add message, tool call or variable").click()
    row = rows(page, "expectation").last
    row.get_by_label("Condition").select_option(label=condition)
    if tool:
        row.get_by_label("Kind").select_option(label="Tool call")
        row.get_by_label("Tool", exact=True).fill(tool)
    return row


def start_run(page):
    page.get_by_label("Repeats").fill("1")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Completed", exact=True)).to_be_visible()


def test_a_scenario_with_all_four_conditions(page, model):
    create_scenario(page)
    page.get_by_role("link", name="Start from scratch").click()
    page.get_by_label("Name", exact=True).fill("Renew without a fee")
    page.get_by_label("User goal").fill("Renew the atlas")
    page.get_by_label("Turn limit").fill("101")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#editor-notice")).to_contain_text("Not saved. Turn limit:")
    page.get_by_label("Turn limit").fill("100")
    page.get_by_role("button", name="Add fact").click()
    page.get_by_label("Fact name").fill("Card")
    page.get_by_label("Fact value").fill("00417")
    renewal = add_condition(page, "Must have", "renew")
    renewal.get_by_text("Mocked output").click()
    renewal.get_by_label("Output type").select_option("Fields")
    add_value(renewal, "field", "due", "9 June")
    add_condition(page, "Must not have", "charge_fee")
    after = add_condition(page, "After tool call")
    after.get_by_label("Text that a reply contains").fill("9 June")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(after).to_contain_text("Choose the tool that comes first.")
    after.get_by_label("Tool that comes first").fill("find_loan")
    add_condition(page, "Variable value").get_by_label("Variable", exact=True).fill("renewed")
    page.get_by_role("button", name="Add expectations").click()
    page.get_by_label("Prompt").fill("The agent stays polite.")
    page.get_by_role("dialog").get_by_role("button", name="Add").click()
    look(page, "scenario-editor")
    save(page)

    page.get_by_role("button", name="Run", exact=True).click()
    start_run(page)
    page.get_by_role("link", name="Renew without a fee").click()
    expect(page.get_by_role("region", name="Expectations").locator("tbody.tone-pass")).to_have_count(5)
    expect(page.get_by_role("cell", name="after find_loan: “9 June”", exact=True)).to_be_visible()
    expect(page.get_by_role("cell", name="must not have: charge_fee", exact=True)).to_be_visible()
    expect(page.get_by_role("region", name="Conversation")).to_contain_text("It is due on 9 June.")
    look(page, "scenario-result")
    page.get_by_label("More actions").click()
    page.get_by_role("link", name="View test case").click()
    expect(page.get_by_role("button", name="Save as golden conversation")).to_have_count(1)
    look(page, "scenario")

    page.get_by_role("link", name="Evaluate").first.click()
    page.get_by_role("link", name="Expectations").click()
    page.get_by_role("button", name="Edit The agent stays polite.").click()
    page.get_by_label("Prompt").fill("The agent stays calm.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("changed in 1 test case")).to_be_visible()
    look(page, "expectations")


def test_a_suggestion_is_run_across_personas_and_becomes_a_golden_that_passes(page, model):
    page.get_by_role("link", name="Persona management").click()
    page.get_by_role("button", name="Add persona").click()
    page.get_by_label("Name").fill("Night owl")
    page.get_by_label("User personality").fill("Sleepy and terse.")
    page.get_by_label("User context").fill("Writes at 3 am.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The persona was saved.")).to_be_visible()
    look(page, "personas")

    page.get_by_role("link", name="Evaluate").first.click()
    create_scenario(page)
    page.get_by_role("button", name="Create selected").click()
    expect(page.get_by_role("dialog")).to_contain_text("Tick a suggestion")
    page.get_by_role("checkbox", name="Renew <b>").check()
    look(page, "scenario-suggestions")
    page.get_by_role("button", name="Create selected").click()
    expect(page.get_by_role("heading", name="Renew <b>")).to_be_visible()

    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_label("Night owl").check()
    page.get_by_label("Impatient").check()
    look(page, "run-personas")
    start_run(page)
    expect(page.get_by_role("region", name="Pass rate by persona").get_by_role("listitem")).to_have_count(2)
    played = {str(data_of(body)["persona"]) for body in model.bodies if task_of(body) == "user_message"}
    assert len(played) == 2
    assert any("Sleepy and terse." in persona for persona in played)

    page.get_by_role("link", name="Renew <b>").first.click()
    page.get_by_role("button", name="Save as golden conversation").click()
    confirm_golden(page, "Renewal, recorded")
    run_case(page, "passed")
    page.get_by_role("link", name="Evaluate").first.click()
    look(page, "evaluate-mixed")

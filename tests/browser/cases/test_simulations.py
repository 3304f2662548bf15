"""Simulations, by clicking: with no model against the sample agent, and in both tabs of the editor."""

from playwright.sync_api import expect

from evalconsole.engine.schema.cases import EventStep, GoalStep, Simulation
from tests.browser.editing import rows, save, switch_to, yaml_box
from tests.browser.looking import look
from tests.browser.sample import open_finished_demo
from tests.engine.harness import NEVER_CALLED

VALID = "evals:\n- name: Renew\n  steps:\n  - goal: Renew the atlas\n"


def new_simulation(page):
    page.get_by_text("Add test case").first.click()
    page.get_by_role("link", name="Create simulation").click()


def step(page, number):
    return page.get_by_role("region", name=f"Step {number}", exact=True)


def write_goal(section, goal, criteria, information=""):
    section.get_by_label("User goal", exact=True).fill(goal)
    section.get_by_label("Success criteria").fill(criteria)
    if information:
        section.get_by_label("Step menu").click()
        section.get_by_role("button", name="User information").click()
        section.get_by_role("textbox", name="User information").fill(information)


def open_editor(page, console):
    console.add_agent(NEVER_CALLED, variables=[{"name": "card"}])
    page.goto(console.serve())
    page.goto(f"{console.url}/agents/1/evaluate/")
    new_simulation(page)


def test_a_newcomer_writes_three_goals_and_reads_where_they_broke(page, console):
    open_finished_demo(page, console)
    page.get_by_role("link", name="Evaluate").click()
    new_simulation(page)
    page.get_by_label("Name", exact=True).fill("Check my stay and get a bicycle")
    write_goal(step(page, 1), "Look up my booking", "The agent gives the guest's name", "Booking number: 51877")
    page.get_by_role("button", name="Add goal").click()
    write_goal(step(page, 2), "Borrow a bicycle", "The agent gives the correct price")
    expect(step(page, 2)).to_contain_text("The built-in judge cannot judge")
    page.get_by_role("button", name="Add goal").click()
    write_goal(step(page, 3), "Ask about breakfast", "The agent says when breakfast is served")
    look(page, "simulation-editor")
    write_goal(step(page, 1), "Look up my booking", "The agent says that it is a family room")
    write_goal(step(page, 2), "Borrow a bicycle", "The agent confirms that a bicycle is reserved")
    save(page)
    look(page, "simulation")

    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_label("Repeats").fill("1")
    expect(page.get_by_role("dialog")).to_contain_text("1 result. Judge")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Completed", exact=True)).to_be_visible()
    page.get_by_role("link", name="Check my stay and get a bicycle").click()
    expect(page.get_by_role("heading", name="Goals (1/3)")).to_be_visible()
    panels = page.locator("details.goal")
    assert [panel.get_attribute("open") is not None for panel in panels.all()] == [False, True, True]
    expect(panels.nth(2)).to_contain_text("Borrow a bicycle")
    expect(page.get_by_role("complementary", name="Details")).to_contain_text("Built-in user")
    look(page, "simulation-result")


def test_editing_in_both_tabs_in_turn_loses_nothing(page, console):
    open_editor(page, console)
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    switch_to(page, "YAML")
    switch_to(page, "UI")  # though it is still blank
    page.get_by_label("Name", exact=True).fill("Renew a loan")
    page.get_by_label("Notes").fill("YAML has no key for this.")
    write_goal(step(page, 1), "Renew the atlas", "NO", "Card: 00417\nTwo weeks")
    page.get_by_role("button", name="Add overrides").click()
    rows(page, "override").get_by_label("Override name").fill("card")
    rows(page, "override").get_by_label("Value").fill("00417")
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("button", name="card = 00417")).to_be_visible()
    expect(page.get_by_role("button", name="Add overrides")).to_have_text("")  # now a plus beside the chips
    page.get_by_role("button", name="Add expectations").click()
    page.get_by_label("Prompt").fill("The agent stays polite.")
    look(page, "add-expectations")
    page.get_by_role("dialog").get_by_role("button", name="Add").click()

    switch_to(page, "YAML")
    text = yaml_box(page).input_value()
    yaml_box(page).fill(
        text.replace("  expectations:", "  - static_utterance: Thanks\n  - event: bye\n  expectations:")
    )
    switch_to(page, "UI")
    expect(step(page, 2).locator(".chip")).to_have_text("Turn")
    expect(step(page, 2).get_by_label("Max turns to achieve")).to_have_count(0)
    step(page, 3).get_by_role("button", name="Move step up").click()
    step(page, 3).get_by_label("Step type").select_option("User goal")
    step(page, 3).get_by_label("Max turns to achieve").fill("5")
    switch_to(page, "YAML")
    yaml_box(page).fill(yaml_box(page).input_value().replace("Thanks", "Say thanks"))
    save(page)

    [(definition,)] = console.query("select definition from cases_testcase")
    stored = Simulation.model_validate_json(definition)
    assert (stored.notes, stored.variables) == ("YAML has no key for this.", {"card": "00417"})
    assert [one.prompt for one in stored.judged_expectations] == ["The agent stays polite."]
    assert stored.steps == [
        GoalStep(goal="Renew the atlas", success_criteria="NO", user_information="Card: 00417\nTwo weeks"),
        EventStep(event="bye"),
        GoalStep(goal="Say thanks", max_turns=5),
    ]


def test_each_yaml_mistake_is_marked_on_its_line_while_one_types(page, console):
    open_editor(page, console)
    switch_to(page, "YAML")
    problems = page.locator("#yaml-problems")

    def typed(text, line, message):
        yaml_box(page).fill(text)
        expect(problems.get_by_role("listitem").filter(has_text=message)).to_contain_text(f"Line {line}")
        expect(page.locator("#yaml-gutter [data-level]").filter(has_text=str(line))).to_have_count(1)

    typed(VALID + "  tag: [a]\n", 5, "The nearest known one is tags.")
    typed(VALID + "  - success_criteria: Done\n", 5, "Step 2 needs a goal")
    typed("evals:\n- steps:\n  - goal: Renew\n", 2, "has no name")
    typed("evals:\n- name: Renew\n", 2, "has no steps")
    typed("name: Renew\n", 1, "no evals list")
    typed(VALID + "- name: Other\n", 5, "the editor uses the first")
    typed(VALID + "  session_parameters:\n    expectations: [Polite]\n", 6, "indented under session_parameters")
    typed(VALID + "  session_parameters: {weeks: 2}\n  expectations: [Is polite]\n", 5, "“weeks”")
    look(page, "simulation-yaml")

    problems.get_by_role("button", name="Declare it").click()
    expect(problems).not_to_contain_text("weeks")
    problems.get_by_role("button", name="Add expectations").click()
    page.get_by_role("dialog").get_by_role("button", name="Add").click()
    expect(problems).not_to_contain_text("No expectation has")
    save(page)
    page.goto(f"{console.url}/agents/1/build/variables/")
    expect(page.get_by_role("row").filter(has_text="weeks")).to_contain_text("Whole number")

"""The real speech models, from the command line to Chromium."""

import asyncio

from playwright.sync_api import expect

from evalconsole.demo.agent import sample_agent
from evalconsole.demo.cases import sample_goldens
from evalconsole.engine.schema.cases import GoalStep, Simulation
from evalconsole.formats.cx_studio.evaluations.archive import write_cases
from tests.browser.conftest import chromium, page  # noqa: F401
from tests.browser.listening import play
from tests.browser.looking import look
from tests.support.speech import needs_local_speech

pytestmark = needs_local_speech

CHECK_OUT = Simulation(
    name="Ask about check-out",
    steps=[
        GoalStep(goal="Ask what time check-out is", success_criteria="The agent says that check-out is at 11:00."),
        GoalStep(goal="Say goodbye", success_criteria="The agent ends the session."),
    ],
)


def test_a_golden_and_a_simulation_pass_as_calls_and_chromium_plays_them(request, console):
    golden = next(one for one in asyncio.run(sample_goldens()) if one.name == "Look up a booking")
    with (console.folder / "cases.zip").open("wb") as file:
        write_cases([golden, CHECK_OUT], file, "json")
    console.cli("agent", "import", console.write("agent.json", sample_agent(1).model_dump_json()), "--name", "hotel")
    console.cli("import", "--agent", "hotel", "cases.zip")
    run = console.json("run", "--agent", "hotel", "--audio", "--repeats", "1")
    assert run["counts"] == {"passed": 2, "failed": 0, "error": 0}

    tab = request.getfixturevalue("page")  # only now, since it rules out `asyncio.run`
    tab.goto(console.serve())
    for name, heard in {"Look up a booking": "48213", "Ask about check-out": "11"}.items():
        tab.goto(f"{console.url}/agents/1/runs/{run['id']}/")
        tab.get_by_role("link", name=name).first.click()
        expect(tab.locator(".speech td:nth-child(3)").filter(has_text=heard).first).to_be_visible()
        expect(tab.get_by_role("region", name="Call")).to_contain_text("Word error rate")
        call = play(tab.get_by_label("The whole call"), start=3)
        assert 1 < play(tab.get_by_label("The agent in turn 1")) < call / 2 + 1
        look(tab, f"audio-{name.split()[0].lower()}")

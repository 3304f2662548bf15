"""Trying a connected judge, and the local model's suggestions."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.sample import DOWNLOAD_MS
from tests.engine.harness import NEVER_CALLED
from tests.support.servers import approve, chat_model, task_of


def test_the_examples_show_up_a_judge_that_approves_everything(page, console):
    satisfied = {"reason": "Nothing is wrong.", "verdict": "satisfied"}
    with chat_model(lambda body: satisfied if task_of(body) == "user_goal" else approve(body)) as model:
        console.environment |= {"EVALCONSOLE_MODEL": "lenient", "EVALCONSOLE_MODEL_URL": model.url}
        console.add_agent(NEVER_CALLED)
        page.goto(console.serve())
        page.goto(f"{console.url}/agents/1/judges/")
        page.get_by_role("button", name="Run the examples").click()
        expect(page.get_by_text("lenient judged 12 of 24 rightly")).to_be_visible()
    look(page, "judge-trial")


@pytest.mark.local_model
def test_the_local_model_suggests_scenarios_when_asked(page, console):
    page.goto(console.serve("--demo"))
    page.goto(f"{console.url}/agents/1/cases/suggestions/")
    look(page, "suggestions-local")
    page.get_by_role("button", name="Suggest scenarios").click()
    expect(page.get_by_role("checkbox")).to_have_count(3, timeout=DOWNLOAD_MS)
    look(page, "suggestions-local-offered")
    page.get_by_role("checkbox").first.check()
    page.get_by_role("button", name="Create selected").click()
    expect(page.get_by_text("1 scenario created")).to_be_visible()

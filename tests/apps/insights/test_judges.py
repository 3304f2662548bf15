"""Doubt in the review queue, trying a connected judge, and what the local model costs."""

import pytest
from django.urls import reverse

from apps.insights.reviewing import agreement_by_judge, next_to_review
from apps.runs.services.triage import result_review
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.judges import LanguageModelJudge
from evalconsole.engine.judges.base import UNSURE
from evalconsole.engine.schema.cases import Scenario
from tests.apps.factories import add_cases, finished_run, import_csv, make_agent
from tests.support.agents.library import echo_goldens
from tests.support.servers import approve, task_of, webhook_agent


@pytest.fixture
def agent(default_model):
    with webhook_agent(lambda _: "Something else") as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(1))
        yield agent


def test_what_the_local_model_is_unsure_of_goes_to_review(agent, client, admin, monkeypatch):
    async def unsure(*_, **__):
        raise FaultError(Party.JUDGE, UNSURE)

    monkeypatch.setattr(LanguageModelJudge, "semantic_match", unsure)
    result = finished_run(agent, only="Case 0").results.get()
    assert (result.status, next_to_review(agent)) == ("error", result)
    assert "Say 0" in client.get(reverse("review", args=[agent.pk]), follow=True).text
    result_review(result=result, status="pass", comment="", user=admin)
    assert (next_to_review(agent), agreement_by_judge(agent)) == (None, {})
    assert result.run.results.get().status == "pass"


def test_a_judge_that_approves_everything_is_shown_up_by_the_examples(agent, client, default_model):
    default_model.script = lambda body: (
        {"reason": "Fine.", "verdict": "satisfied"} if "goal" in task_of(body) else approve(body)
    )
    assert "Run the examples" in client.get(reverse("judges", args=[agent.pk])).text
    shown = client.post(reverse("judge-trial", args=[agent.pk])).text
    assert "judged 12 of 24 rightly" in shown
    assert shown.count("False pass") == 12


def test_the_run_dialog_says_how_long_the_local_model_takes(client, settings):
    settings.LOCAL_MODEL = True
    agent = make_agent(name="without a key")
    add_cases(agent, *(Scenario(name=f"Goal {number}", goal="Renew a loan.") for number in range(4)))
    shown = client.get(reverse("run-start", args=[agent.pk]), {"all": 1}).text
    assert "in 4 conversations. Allow about 2 minutes" in shown

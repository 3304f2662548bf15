from datetime import timedelta

import pytest
from django.urls import reverse

from apps.agents.services import version_create
from apps.core import jobs
from apps.runs.models import Run, State
from apps.runs.services.runs import run_cancel, run_retry_errors
from tests.api.calling import file
from tests.apps.agents.build_pages import Form
from tests.apps.factories import add_cases, exported, finished_run, make_agent, work
from tests.engine.harness import golden, reply, tool, turn
from tests.support.agents.library import echo
from tests.support.servers import approve, call, data_of, say, task_of, webhook_agent


@pytest.mark.parametrize(
    ("outcomes", "repeats", "shown"), [("PFE", 3, "33%"), ("PPE", 3, "66%"), ("PPFFFFF", 7, "28%")]
)
def test_a_run_has_one_pass_rate_everywhere(api, client, moody, outcomes, repeats, shown):
    moody.plays(outcomes)
    base, run = (finished_run(moody, repeats=repeats) for _ in range(2))
    assert f"<strong>{shown}</strong>" in client.get(run.get_absolute_url()).text
    assert f"from {shown} to {shown}" in api.get(f"runs/{run.pk}/comparison/", base_run_id=base.pk)["explanation"]
    assert f">{shown}</td>" in client.get(reverse("trends", args=[moody.pk])).text


def test_a_runs_hallucination_is_a_share_of_its_turns(default_model):
    def judge(body):
        is_invented = task_of(body) == "grounding" and "invented" in str(data_of(body)["reply"])
        return {"reason": "It is invented.", "verdict": "unsupported"} if is_invented else approve(body)

    default_model.script = judge
    with webhook_agent(echo) as server:
        long = golden(*(turn("Fine", reply("Fin", "contains")) for _ in range(3)), name="Long")
        add_cases(agent := make_agent(server.url), long, golden(turn("An invented fee", reply("fee", "contains"))))
        assert finished_run(agent).summary.metrics.hallucination == 1 / 4


def test_a_change_between_runs_of_one_version_is_not_flakiness(api, moody):
    for outcome in "PF":
        moody.plays(outcome)
        finished_run(moody)
    [point] = api.get(f"agents/{moody.pk}/trends/", by="version")["items"]
    assert (point["runs"], point["summary"]["reliability"]["flaky_cases"]) == (2, 0)


def test_the_loss_report_follows_a_review(api, moody):
    moody.plays("P", {0: "F", 1: "F"})
    run = finished_run(moody, find_issues=True)
    jobs.work_off()
    before = api.get(f"runs/{run.pk}/issues/")
    api.put(f"results/{run.results.filter(state=State.FAIL).first().pk}/review/", {"status": "pass"})
    after = api.get(f"runs/{run.pk}/issues/")
    assert [[issue["results"] for issue in one["items"]] for one in (before, after)] == [[2], [1, 1]]
    assert before["summary"] != after["summary"]


def test_retrying_a_cancelled_runs_errors_leaves_it_cancelled(api, moody):
    moody.plays("E")
    run = finished_run(moody)
    run.results.filter(pk=run.results.first().pk).update(state=State.QUEUED)
    Run.objects.filter(pk=run.pk).update(state="running")
    run_cancel(run=run)
    moody.plays("P")
    run_retry_errors(run=run)
    assert (work(run).state, run.summary.counts.passed) == ("cancelled", 9)
    api.put(f"runs/{run.pk}/baseline/", None, 422)


def test_an_imported_run_counts_by_its_date(api, moody):
    moody.plays("F")
    old = finished_run(moody)
    Run.objects.filter(pk=old.pk).update(created_at=old.created_at - timedelta(days=30))
    content = exported(old)
    api.delete(f"runs/{old.pk}/")
    moody.plays("P")
    recent = finished_run(moody)
    api.upload(f"agents/{moody.pk}/imports/", files=file("run.zip", content))
    assert api.get(f"agents/{moody.pk}/cases/", status="pass")["count"] == 10
    assert api.listed(f"agents/{moody.pk}/runs/", "id")[0] == recent.pk
    assert api.get(f"agents/{moody.pk}/trends/")["items"][-1]["summary"]["counts"]["passed"] == 10


@pytest.mark.parametrize(("title", "state"), [("atlas", State.ERROR), ("another", State.FAIL)])
def test_a_missing_fake_is_the_tests_error_if_the_call_was_right(default_model, title, state):
    steps = [*call("renew", {"title": title}, {"error": "No fake answers this."}), say("Sorry.")]
    with webhook_agent(lambda _: steps) as server:
        case = golden(turn("Renew", tool("renew", {"title": "atlas"}), reply("Renewed.", "equals")))
        add_cases(agent := make_agent(server.url), case)
        result = finished_run(agent, tool_fakes=True).results.get()
    assert (result.state, "No fake answers the call" in result.reason) == (state, state == State.ERROR)


def test_run_again_on_a_result_keeps_its_version(client, moody, admin):
    moody.plays("P")
    version_create(agent=moody, name="1.0", user=admin)
    result = finished_run(moody, target="version:1.0").results.first()
    assert reverse("result-again", args=[result.pk]) in client.get(result.get_absolute_url()).text
    Form(client, "result-again", result.pk).save()
    assert (moody.runs.last().version_name, moody.runs.last().results.get().case_id) == ("1.0", result.case_id)


def test_an_agent_without_history_is_replayed_naively(client):
    with webhook_agent(echo) as server:
        add_cases(agent := make_agent(server.url, supports=[]), golden(turn("One", "One"), turn("Two", "Two")))
        assert finished_run(agent).summary.counts.passed == 1
    assert "Choose naive" not in client.get(reverse("run-start", args=[agent.pk]), {"all": 1}).text

from datetime import timedelta

import pytest
from django.db.models.functions import Now

from apps.core.errors import RefusedError
from apps.insights.models import Improvement
from apps.operations.retention import old_runs_delete, sweeping
from apps.runs.models import Result, ResultTurn, Run, RunCase
from apps.runs.services import deleting
from apps.runs.services.deleting import run_delete_step, run_keep, run_withdraw_first
from apps.runs.services.judging_again import run_judge_again
from apps.runs.services.runs import run_pause
from apps.runs.services.triage import baseline_pin, result_review
from tests.api.calling import Api
from tests.apps.factories import finished_run, import_csv, make_agent, queue_run, work
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import webhook_agent
from tests.support.services import wait_until


@pytest.fixture
def agent():
    with webhook_agent(echo) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(3))
        yield agent


def aged(run, days=31):
    then = Now() - timedelta(days=days)
    Run.objects.filter(pk=run.pk).update(created_at=then)
    Run.objects.filter(pk=run.pk).exclude(finished_at=None).update(finished_at=then)
    return run


def test_only_old_runs_that_nothing_needs_are_deleted(agent, admin):
    names = ["old", "baseline", "kept", "kept no more", "imported", "being judged again", "being improved"]
    runs = {name: aged(finished_run(agent, name=name)) for name in names}
    aged(finished_run(agent, name="recent"), days=29)
    baseline_pin(run=runs["baseline"])
    api = Api(admin)
    for name in ("kept", "kept no more"):
        assert api.put(f"runs/{runs[name].pk}/keep/")["is_kept"]
    api.delete(f"runs/{runs['kept no more'].pk}/keep/")
    Run.objects.filter(name="imported").update(is_imported=True)
    Improvement.objects.create(run=runs["being improved"], most_rounds=1, most_tokens=1, held_out=[])
    run_pause(run_id=aged(queue_run(agent, name="paused")).pk, reason="For a month.")
    source = runs["being judged again"]
    again = run_judge_again(run=source, settings=source.setup.settings, user=admin)
    before = set(Run.objects.values_list("pk", flat=True))

    old_runs_delete(days=30)
    left = before - {runs["old"].pk, runs["kept no more"].pk}
    assert set(Run.with_withdrawn.values_list("pk", flat=True)) == left

    work(again)
    old_runs_delete(days=30)
    assert set(Run.with_withdrawn.values_list("pk", flat=True)) == left  # it has the other's recordings
    aged(again)
    result_review(result=runs["kept"].results.first(), status="fail", user=admin)
    api.delete(f"runs/{runs['kept'].pk}/keep/")
    old_runs_delete(days=30)
    assert set(Run.with_withdrawn.values_list("pk", flat=True)) == left - {source.pk, again.pk}


def test_a_half_deleted_run_is_hidden_and_the_next_sweep_finishes_it(agent, client, monkeypatch):
    monkeypatch.setattr(deleting, "ROWS_PER_STEP", 2)
    run = finished_run(agent)
    assert run_delete_step(run_id=run_withdraw_first(runs=Run.objects.all()))
    assert Result.objects.count() == 1
    assert client.get(run.get_absolute_url()).status_code == 404
    assert "No runs yet" in client.get(f"/agents/{agent.pk}/runs/").text
    for late in (run_keep, baseline_pin):
        with pytest.raises(RefusedError):
            late(run=run)

    old_runs_delete(days=30)
    assert not any(model._base_manager.exists() for model in (Run, RunCase, Result, ResultTurn))
    assert agent.cases.count() == 3


def test_nothing_is_deleted_until_a_period_is_set(agent, settings):
    aged(finished_run(agent), days=4000)
    with sweeping():
        pass
    assert Run.objects.exists()
    settings.RETENTION_DAYS = 30
    with sweeping():
        wait_until(lambda: not Run.with_withdrawn.exists())

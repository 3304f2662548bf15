import uuid
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models.functions import Now
from django.test import Client
from django.test.utils import CaptureQueriesContext
from prometheus_client.parser import text_string_to_metric_families

from apps.operations.heartbeats import beating, heartbeat_store
from apps.operations.models import Worker
from apps.operations.timers import every
from apps.runs.services.runs import run_pause
from apps.runs.worker import queue
from tests.api.calling import Api
from tests.apps.factories import finished_run, import_csv, make_agent, queue_run
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import webhook_agent
from tests.support.services import wait_until

AWKWARD_NAME = 'the "library" \\ 图书馆'


@pytest.fixture
def busy_agent():
    """With a completed run, a paused one, and one that has two of its three results in flight."""
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, AWKWARD_NAME, concurrency=2)
        import_csv(agent, echo_goldens(3))
        finished_run(agent)
    run_pause(run_id=queue_run(agent).pk, reason="Out of quota.")
    queue.claim(10, queue_run(agent).pk)
    return agent


def a_worker(silent_for=None):
    heartbeat_store(worker_id=(worker_id := uuid.uuid4()), embedded=False)
    if silent_for:
        Worker.objects.filter(pk=worker_id).update(seen_at=Now() - silent_for, lease_ends_at=Now() - silent_for)


def test_the_banner_is_sent_when_it_changes(client):
    a_worker(silent_for=timedelta(minutes=2))
    assert "No worker is running" in client.get("/operations/banner/").text
    assert client.get("/operations/banner/?shown").status_code == 204
    a_worker()
    assert client.get("/operations/banner/").status_code == 204
    gone = client.get("/operations/banner/?shown")
    assert (gone.status_code, "No worker" in gone.text) == (200, False)


def test_an_embedded_worker_counts_at_once_and_leaves_no_trace(client, tmp_path):
    with beating(embedded=True, file=tmp_path / "beat"):
        assert client.get("/operations/banner/").status_code == 204
        wait_until((tmp_path / "beat").exists)
        assert "in the web server" in client.get("/operations/").text
    wait_until(lambda: not Worker.objects.exists())
    assert not (tmp_path / "beat").exists()


def test_a_timer_outlasts_a_failure(caplog):
    outcomes = []

    def fails_at_first():
        outcomes.append(len(outcomes))
        return 1 / outcomes[-1]

    with every(0.01, fails_at_first, "divide"):
        wait_until(lambda: len(outcomes) > 1)
    assert caplog.messages == ["Could not divide: division by zero"]


def test_the_api_tells_of_workers_and_the_queue(admin, busy_agent):
    for silent_for in (timedelta(days=2), timedelta(minutes=2), None):
        a_worker(silent_for)
    status = Api(admin).get("operations/")
    assert (status["a_worker_is_alive"], status["retention_days"]) == (True, None)
    assert [worker["is_alive"] for worker in status["workers"]] == [True, False]
    assert [(run["state"], run["pause_reason"], run["waiting"], run["in_flight"]) for run in status["runs"]] == [
        ("paused", "Out of quota.", 3, 0),
        ("running", "", 1, 2),
    ]
    assert [status["backlog"][f"results_{state}"] for state in ("waiting", "in_flight", "paused")] == [1, 2, 3]


def test_more_runs_cost_the_page_no_more_queries(client, busy_agent):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "Out of quota." in client.get("/operations/").text
        return len(captured)

    before = queries()
    for _ in range(3):
        queue_run(busy_agent)
    assert queries() == before


def test_metrics_come_from_the_database(admin, busy_agent):
    a_worker()
    families = text_string_to_metric_families(Api(admin).client.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    values = {(one.name.removeprefix("evalconsole_"), *one.labels.values()): one.value for one in samples}
    expected = {
        ("workers", "alive"): 1,
        ("workers", "lost"): 0,
        ("runs", "completed"): 1,
        ("runs", "paused"): 1,
        ("runs", "queued"): 0,
        ("queue_results", "waiting"): 1,
        ("queue_results", "in_flight"): 2,
        ("queue_results", "paused"): 3,
        ("queue_jobs", "waiting"): 0,
        ("oldest_queued_run_age_seconds",): 0,
        ("latest_run_results", AWKWARD_NAME, "passed"): 3,
        ("latest_run_results", AWKWARD_NAME, "failed"): 0,
    }
    assert {key: values[key] for key in expected} == expected


def test_metrics_need_a_token(client):
    for caller in (Client(), Client(headers={"Authorization": "Bearer evc_unknown"}), client):
        response = caller.get("/metrics")
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")

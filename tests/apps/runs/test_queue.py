"""Claims and leases, step by step. tests/system kills real processes."""

from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import Value
from django.utils import timezone

from apps.runs.models import Result, Run, RunState, State
from apps.runs.services.reserving import run_reserve
from apps.runs.worker import queue, store
from evalconsole.engine.schema.conversation import Conversation, Turn
from evalconsole.engine.schema.verdicts import Check, Verdict
from tests.apps.factories import import_csv, make_agent, queue_run, work
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import webhook_agent

LONG_AGO = timezone.now() - timedelta(hours=1)
PASSED = Verdict(turns=[[Check(kind="message", outcome="pass", reason="Equal.")]])
CONVERSATION = Conversation(turns=[Turn()])


@pytest.fixture
def agent():
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, concurrency=4)
        agent.server = server
        import_csv(agent, echo_goldens(10))
        yield agent


def expire_leases():
    Result.objects.update(lease_ends_at=LONG_AGO)
    queue.requeue_expired()


def test_claims_respect_the_agents_concurrency_across_workers_and_runs(agent):
    queue_run(agent)
    queue_run(agent)
    assert [len(queue.claim(3, None)) for _ in range(3)] == [3, 1, 0]


def test_judging_frees_the_agents_slot(agent):
    queue_run(agent)
    first, *_ = queue.claim(10, None)
    store.save_conversation(first, CONVERSATION, {})
    assert len(queue.claim(10, None)) == 1


def test_the_run_with_the_fewest_in_flight_goes_first(agent):
    queue_run(agent)
    queue.claim(2, None)
    later = queue_run(agent)
    assert Counter(claim.run_id for claim in queue.claim(2, None)) == {later.pk: 2}


def test_a_worker_that_lost_its_lease_can_write_nothing(agent):
    queue_run(agent)
    [stale] = queue.claim(1, None)
    expire_leases()
    [fresh] = queue.claim(1, None)
    assert fresh.result_id == stale.result_id
    assert queue.still_held([stale, fresh], renew=True) == {fresh}
    assert not store.save_conversation(stale, CONVERSATION, {})
    store.save_verdict(stale, CONVERSATION, PASSED, {})
    result = Result.objects.get(pk=stale.result_id)
    assert (result.state, result.turns.count()) == (State.TALKING, 0)


def test_a_result_that_loses_three_workers_is_an_error_of_the_console(agent):
    queue_run(agent)
    for _ in range(3):
        [claim] = queue.claim(1, None)
        expire_leases()
    result = Result.objects.get(pk=claim.result_id)
    assert (result.state, result.reason) == (
        State.ERROR,
        "Console error: A worker stopped 3 times while running this result.",
    )


def test_a_stored_conversation_is_not_held_again_after_a_crash(agent):
    run = queue_run(agent)
    [claim] = queue.claim(1, None)
    store.save_conversation(claim, Conversation(turns=[Turn(steps=[{"type": "message", "text": "Say 0"}])]), {})
    expire_leases()
    assert work(run).summary.counts.passed == 10
    assert len(agent.server.requests) == 9


def test_a_run_closes_although_its_worker_died_after_the_last_result(agent):
    run = queue_run(agent)
    while claims := queue.claim(10, None):
        for claim in claims:
            store.save_verdict(claim, CONVERSATION, PASSED, {})
    assert queue.has_work(None)
    assert (work(run).state, run.summary.counts.passed, agent.server.requests) == (RunState.COMPLETED, 10, [])


def test_a_run_that_cannot_be_closed_holds_up_no_other(agent, caplog):
    damaged = queue_run(agent)
    damaged.results.update(state=State.PASS, spending=Value("not JSON"))
    assert work(queue_run(agent)).summary.counts.passed == 10
    assert f"Run {damaged.pk} could not be closed" in caplog.text


def test_a_commands_run_is_its_own_until_its_reservation_ends(agent):
    run, other = queue_run(agent), queue_run(agent)
    run_reserve(run.pk)
    assert [claim.run_id for claim in queue.claim(1, None) + queue.claim(1, run.pk)] == [other.pk, run.pk]
    Run.objects.filter(pk=other.pk).update(state=RunState.PAUSED)
    assert not queue.claim(1, None)
    Run.objects.update(reserved_until=LONG_AGO)
    assert queue.claim(1, None)[0].run_id == run.pk

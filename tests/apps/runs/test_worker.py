"""A worker's loop against agents and judges that are slow, busy or refusing. Shown by the order of events."""

import threading
from collections import defaultdict
from contextlib import contextmanager

import psycopg
import pytest
from django.db import InternalError

from apps.runs.models import Run, RunState, State
from apps.runs.services.runs import run_cancel, run_resume
from apps.runs.worker import loop, store
from tests.apps.factories import add_cases, finished_run, import_csv, make_agent, queue_run, work
from tests.engine.harness import golden, reply, turn
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import Response, approve, in_order, task_of, webhook_agent
from tests.support.services import wait_until


@contextmanager
def worker():
    """Ends by cancelling all runs, which must stop the worker although its calls are still unanswered."""
    thread = threading.Thread(target=loop.work_off)
    thread.start()
    try:
        yield
    finally:
        for run in Run.objects.all():
            run_cancel(run=run)
        thread.join(60)
    assert not thread.is_alive()


@pytest.fixture
def answers():
    """Scripts wait for `answers.acquire()`, and the test lets them through one by one."""
    answers = threading.Semaphore(0)
    yield answers
    answers.release(10_000)


def test_one_case_behind_10_000_results_queues_and_takes_the_first_free_slot(answers):
    with webhook_agent(lambda request: answers.acquire() and echo(request)) as server:
        agent = make_agent(server.url, concurrency=4)
        import_csv(agent, echo_goldens(10))
        queue_run(agent, repeats=1000)
        with worker():
            wait_until(lambda: len(server.requests) == 4)
            agent.cases.all().delete()
            add_cases(agent, golden(turn("Urgent", "Urgent")))
            small = queue_run(agent)
            assert (small.state, small.results.get().state) == (RunState.QUEUED, State.QUEUED)
            answers.release()
            wait_until(lambda: len(server.requests) == 5)
            assert echo(server.bodies[4]) == "Urgent"


def test_a_new_run_starts_and_ends_while_another_waits_for_its_judge(answers, default_model):
    default_model.script = lambda body: answers.acquire() and approve(body)
    with webhook_agent(lambda _: "Something else") as wordy, webhook_agent(echo) as exact:
        busy, other = make_agent(wordy.url, concurrency=64), make_agent(exact.url, name="other")
        import_csv(busy, echo_goldens(10))
        import_csv(other, echo_goldens(3))
        large = queue_run(busy, repeats=100)
        with worker():
            wait_until(lambda: large.results.filter(state=State.JUDGING).count() >= loop.MOST_JUDGING)
            small = queue_run(other)
            wait_until(lambda: Run.objects.get(pk=small.pk).state == RunState.COMPLETED, 20)
            assert large.results.filter(state=State.QUEUED).count() > 500  # left for workers whose judge is free


@pytest.mark.parametrize("waiting_for", ["the judge", "a rate limit"])
def test_cancelling_ends_every_wait_and_nothing_more_is_called(waiting_for, answers, default_model):
    default_model.script = lambda body: answers.acquire() and approve(body)
    answer = "Something else" if waiting_for == "the judge" else Response(b"Wait", 429, {"Retry-After": "100"})
    with webhook_agent(lambda _: answer) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(1))
        run = queue_run(agent)
        with worker():
            wait_until(lambda: default_model.requests if waiting_for == "the judge" else server.requests)
    asked = [task_of(body) for body in default_model.bodies]
    assert (len(server.requests), bool(asked), len(set(asked))) == (1, waiting_for == "the judge", len(asked))
    assert run.results.get().state == State.CANCELLED


def test_an_exhausted_quota_pauses_the_run_says_why_and_it_resumes(client):
    spent = Response({"error": {"type": "insufficient_quota"}}, 429)
    with webhook_agent(in_order("Say 0", spent, "Say 1", "Say 2")) as server:
        agent = make_agent(server.url, concurrency=1)
        import_csv(agent, echo_goldens(3))
        run = finished_run(agent)
        assert (run.state, len(server.requests)) == (RunState.PAUSED, 2)
        assert "used up its quota" in client.get(run.get_absolute_url()).text
        run_resume(run=run)
        assert work(run).summary.counts.passed == 3


def test_two_rate_limits_end_in_a_pass_whose_latency_is_without_the_waits():
    limited = Response(b"Wait", 429, {"Retry-After": "1"})
    with webhook_agent(in_order(limited, limited, "Say 0")) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(1))
        run = finished_run(agent)
    result = run.results.get()
    assert (result.state, len(server.requests)) == (State.PASS, 3)
    assert run.seconds - result.latency >= 2


def test_a_transaction_that_postgresql_ended_as_idle_is_no_error_of_the_result(monkeypatch):
    """A freeze between two statements ends so, and a signal cannot be aimed that well."""
    save, failures = store.save_conversation, [psycopg.errors.IdleInTransactionSessionTimeout()]

    def ended_once(*arguments):
        if failures:
            raise InternalError from failures.pop()
        return save(*arguments)

    with webhook_agent(echo) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(1))
        monkeypatch.setattr(store, "save_conversation", ended_once)
        assert finished_run(agent).summary.counts.passed == 1


def test_repeats_in_parallel_share_no_memory():
    memory = defaultdict(list)
    together = threading.Barrier(6, timeout=60)

    def remembering(request):
        together.wait()
        memory[request["conversation_id"]].append(echo(request))
        return "Ada" if "Ada" in f"{memory[request['conversation_id']]} {request['history']}" else "Stranger"

    with webhook_agent(remembering) as server:
        agent = make_agent(server.url, concurrency=6)
        for name, said, known in (("A", "I am Ada", "Ada"), ("B", "Hello", "Stranger")):
            expected = reply(known, "equals")
            add_cases(agent, golden(turn(said, expected), turn("Who am I?", expected), name=name))
        assert finished_run(agent, repeats=3, replay="naive").summary.counts.passed == 6

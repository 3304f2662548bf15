"""PostgreSQL, Redis and two workers, with things going wrong in the middle of a run."""

import os
import signal
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import redis

from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import HANG_UP, Response
from tests.support.services import wait_until
from tests.support.team import CASES, FINISHED, JUDGING, TALKING, Team, number_in, replies_of_the_ended_run


@pytest.fixture(scope="module")
def shared_team(tmp_path_factory):
    with Team(tmp_path_factory.mktemp("team")) as team:
        yield team


@pytest.fixture
def team(shared_team):
    shared_team.reset()
    return shared_team


def finish(team, command):
    """Returns the stored replies. A conversation that was stored before the fault is never held again."""
    stage = team.console.stage
    stage.released.set()
    assert command.wait(120) == 0, command.log.read_text()
    assert not {*FINISHED, *JUDGING} & set(stage.calls[len(stage.calls_before) :])
    return replies_of_the_ended_run(team.console)


def taken_over(stage):
    return all(stage.calls.count(case) > stage.calls_before.count(case) for case in TALKING)


def from_later_calls(stage, replies):
    return all(int(replies[case].split()[-1]) > stage.calls_before.count(case) for case in TALKING)


@pytest.mark.parametrize("sent", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_the_other_worker_takes_over_from_one_that_ends(team, sent):
    command = team.run_to_the_middle()
    team.workers[0].send_signal(sent)
    assert team.workers[0].wait(60) == (0 if sent == signal.SIGTERM else -sent)
    assert from_later_calls(team.console.stage, finish(team, command))


def test_a_worker_stops_whichever_of_its_threads_gets_the_signal(team):
    worker = team.workers[0]
    threads = {int(path.name) for path in Path(f"/proc/{worker.pid}/task").iterdir()}
    os.kill(min(threads - {worker.pid}), signal.SIGTERM)  # Linux prefers the thread whose id is given
    assert worker.wait(60) == 0


def test_a_worker_frozen_past_its_lease_stores_nothing_stale_and_works_again(team):
    command, stage = team.run_to_the_middle(), team.console.stage
    team.workers[0].send_signal(signal.SIGSTOP)
    wait_until(lambda: taken_over(stage))
    assert from_later_calls(stage, finish(team, command))
    stored = team.console.query("SELECT * FROM runs_transcript ORDER BY result_id")

    team.workers[1].send_signal(signal.SIGSTOP)
    team.workers[0].send_signal(signal.SIGCONT)  # the answers to its old calls are waiting for it
    team.console.cli("run", "--agent", "library")
    assert team.console.query("SELECT * FROM runs_transcript ORDER BY result_id")[:-CASES] == stored


def test_a_worker_frozen_inside_a_transaction_does_not_hold_up_the_other(team):
    command = team.run_to_the_middle()
    with team.locked("runs_transcript") as waiting:
        team.console.stage.released.set()
        wait_until(waiting)
        team.workers[0].send_signal(signal.SIGSTOP)
    finish(team, command)


def test_a_write_that_the_database_broke_off_is_made_again(team):
    """The worker thaws after its transaction was ended, and before anyone has taken its results."""
    command = team.run_to_the_middle()
    in_transaction = "SELECT pid FROM pg_stat_activity WHERE backend_xid IS NOT NULL"
    team.workers[1].send_signal(signal.SIGSTOP)
    with team.locked("runs_transcript") as waiting:
        team.console.stage.released.set()
        wait_until(waiting)
        team.workers[0].send_signal(signal.SIGSTOP)
    wait_until(lambda: not team.console.query(in_transaction))
    team.workers[0].send_signal(signal.SIGCONT)
    finish(team, command)


def test_redis_is_wiped_and_restarted(team):
    command = team.run_to_the_middle()
    team.redis.stop()
    team.redis.start()
    finish(team, command)
    with redis.Redis.from_url(team.redis.url) as client:  # and both workers listen again
        wait_until(lambda: sum(one["cmd"] == "brpop" for one in client.client_list()) >= 2)


def test_a_run_starts_and_ends_while_redis_is_down(team):
    team.console.stage.released.set()
    team.redis.stop()
    try:
        assert "Redis cannot be reached" in team.console.cli("run", "--agent", "library").stderr
    finally:
        team.redis.start()
    replies_of_the_ended_run(team.console)


def test_postgresql_crashes_and_the_answers_come_while_it_is_down(team):
    command = team.run_to_the_middle()
    team.postgres.stop("immediate")
    team.console.stage.released.set()
    team.postgres.start()
    finish(team, command)
    assert [worker.poll() for worker in team.workers] == [None, None]


def test_the_first_request_after_a_restart_of_postgresql_is_answered(team):
    def ask_for_the_agents():
        request = urllib.request.Request(f"{team.console.url}/api/v1/agents/", headers=headers)
        with urllib.request.urlopen(request) as response:
            return response.status

    headers = {"Authorization": f"Bearer {team.console.cli('token').stdout.strip()}"}
    team.console.serve("--no-worker")
    with ThreadPoolExecutor(10) as browsers, team.locked("agents_agent") as waiting:
        for _ in range(10):
            browsers.submit(ask_for_the_agents)
        wait_until(lambda: waiting() >= 10)  # so the server's pool has as many connections, which now go stale
    team.postgres.stop()
    team.postgres.start()
    assert ask_for_the_agents() == 200
    team.console.server.kill()


def test_the_agent_hangs_fails_and_limits_its_rate(team):
    hangs, fails, hangs_up, limited = 6, 9, 12, range(13, 17)
    stage = team.console.stage

    def troubled(request):
        case = number_in(echo(request))
        stage.calls.append(case)
        if case == hangs:
            stage.released.wait(300)
        if case in limited and stage.calls.count(case) <= 2:
            return Response(b"Slow down", 429, {"Retry-After": "0.2"})
        return {fails: Response(b"Oops", 500), hangs_up: HANG_UP}.get(case, echo(request))

    stage.agent = troubled
    team.console.add_agent(team.console.agent_url, name="troubled", concurrency=4, timeout=5)
    team.console.add_cases(echo_goldens(CASES), agent="troubled")
    results = team.console.json("run", "--agent", "troubled", status=3)["results"]
    replies_of_the_ended_run(team.console, passed=CASES - 3)
    assert "time limit of 5 s" in results[hangs]["reason"]
    assert "HTTP 500" in results[fails]["reason"]
    assert "closed the connection" in results[hangs_up]["reason"]

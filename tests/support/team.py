"""A team's install for fault tests: PostgreSQL, Redis, two workers, and an agent and a judge that can be held up."""

import json
import signal
import threading
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import psycopg

from evalconsole.engine.common.compression import decompress
from tests.support.agents.library import echo, echo_goldens
from tests.support.console import Console
from tests.support.servers import approve, chat_model, data_of, webhook_agent
from tests.support.services import Postgres, Redis, wait_until

CASES = 20
FINISHED, JUDGING, TALKING = range(5), (5, 6), (7, 8)  # the cases, when a fault strikes


def number_in(text):
    return int(text.split()[1])


class Stage:
    """Each reply names its call, so that a stored one shows which attempt it came from."""

    def __init__(self):
        self.calls, self.judged = [], []
        self.released = threading.Event()
        self._counting = threading.Lock()

    def agent(self, request):
        case = number_in(echo(request))
        with self._counting:
            self.calls.append(case)
            nth = self.calls.count(case)
        if case >= min(TALKING):
            self.released.wait(300)
        return f"Case {case} call {nth}"

    def judge(self, body):
        case = number_in(data_of(body)["expected_reply"])
        self.judged.append(case)
        if case >= min(JUDGING):
            self.released.wait(300)
        return approve(body)

    def wait_for_the_middle(self, console):
        wait_until(lambda: set(self.calls) >= set(TALKING) and set(self.judged) >= set(JUDGING))
        passed = "SELECT count(*) FROM runs_result WHERE state = 50 AND run_id = (SELECT max(id) FROM runs_run)"
        wait_until(lambda: console.query(passed) == [(len(FINISHED),)])
        self.calls_before = list(self.calls)


@contextmanager
def staged(console):
    """Gives the console its agent, cases and judge. `console.stage` plays both, and can be replaced."""
    console.stage = Stage()
    with (
        webhook_agent(lambda request: console.stage.agent(request)) as agent,
        chat_model(lambda body: console.stage.judge(body)) as judge,
    ):
        console.environment |= {
            "EVALCONSOLE_MODEL": "scripted",
            "EVALCONSOLE_MODEL_URL": judge.url,
            "EVALCONSOLE_LEASE_SECONDS": "3",
        }
        console.agent_url = agent.url
        console.add_agent(agent.url, concurrency=len(TALKING), timeout=300)
        console.add_cases(echo_goldens(CASES))
        try:
            yield
        finally:
            console.stage.released.set()


def transcripts_of(console, run):
    """Each with its raw exchanges, in the order of the results."""
    joined = "runs_transcript JOIN runs_result ON id = result_id"
    rows = console.query(f"SELECT document, raw FROM {joined} WHERE run_id = {run} ORDER BY id")
    return [[json.loads(decompress(stored)) if stored else {} for stored in row] for row in rows]


def replies_of_the_ended_run(console, passed=CASES):
    """Waits for the latest run, and checks that it holds every result once and that all its counts agree."""
    latest = "(SELECT max(id) FROM runs_run)"
    [(summary,)] = wait_until(
        lambda: console.query(f"SELECT summary FROM runs_run WHERE id = {latest} AND state = 'completed'"), 120
    )
    counts = {"passed": passed, "failed": 0, "error": CASES - passed, "cancelled": 0, "pending": 0}
    results = console.query(f"SELECT state, reason FROM runs_result WHERE run_id = {latest}")
    assert json.loads(summary)["counts"] == counts, results
    assert (len(results), sum(state == 50 for state, _ in results)) == (CASES, passed)
    assert console.query(f"SELECT count(*) FROM runs_resultturn WHERE run_id = {latest}") == [(CASES,)]
    stored = transcripts_of(console, latest)
    assert [list(raw) for _, raw in stored] == [["1"]] * CASES
    turns = [turn for document, _ in stored for turn in document["turns"]]
    assert [number_in(turn["inputs"][0]["text"]) for turn in turns] == list(range(CASES))
    return ["".join(step["text"] for step in turn["steps"]) for turn in turns]


class Team:
    def __init__(self, folder, quiet=False):
        self._folder, self._quiet = folder, quiet
        self.workers = []

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres, self.redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            environment = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
            self.console = stack.enter_context(Console(self._folder, environment, quiet=self._quiet))
            stack.enter_context(staged(self.console))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def reset(self):
        """Two live workers and no open run, whatever the last test did."""
        self.console.stage.released.set()
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        for worker in self.workers:
            worker.send_signal(signal.SIGCONT)
        while len(self.workers) < 2:
            self.workers.append(self.start_worker())
        wait_until(lambda: all("ready" in worker.log.read_text() for worker in self.workers))
        wait_until(lambda: not self.console.query("SELECT id FROM runs_run WHERE state IN ('queued', 'running')"))
        self.console.stage = Stage()

    def start_worker(self):
        # The console's own limit is never under 10 s, which a test need not wait for.
        options = quote("-c idle_in_transaction_session_timeout=2s")
        return self.console.start("worker", environment={"DATABASE_URL": f"{self.postgres.url}?options={options}"})

    def run_to_the_middle(self):
        """Returns the waiting command. The first worker holds what is in flight, and the second wants work."""
        self.workers[1].send_signal(signal.SIGSTOP)
        command = self.console.start("run", "--agent", "library")
        self.console.stage.wait_for_the_middle(self.console)
        self.workers[1].send_signal(signal.SIGCONT)
        return command

    @contextmanager
    def locked(self, table):
        """Holds up all who use the table. The block gets a function that counts them."""
        waiting = f"SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = '{table}'::regclass"
        with psycopg.connect(self.postgres.url) as database:
            database.execute(f"LOCK TABLE {table}")
            yield lambda: self.console.query(waiting)[0][0]

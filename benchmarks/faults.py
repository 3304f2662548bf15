"""Kills, freezes and restarts workers, Redis and PostgreSQL during runs, and checks that each result is stored once.

The seed decides the faults, their order and their lengths. What each one meets depends on timing too.
"""

import argparse
import json
import random
import secrets
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.workload import TURNS, goldens
from tests.support.servers import approve
from tests.support.services import wait_until
from tests.support.team import Team, transcripts_of

CASES, WORKERS, CONCURRENCY = 100, 3, 6
CALL_SECONDS = 0.15
LONGEST_FREEZE = 5  # seconds; a lease is 3
PATIENCE = 300
FAULTS = {
    ("worker", "kill"): 5,
    ("worker", "restart"): 2,
    ("worker", "freeze"): 6,
    ("Redis", "kill"): 3,
    ("Redis", "freeze"): 2,
    ("PostgreSQL", "kill"): 1,
    ("PostgreSQL", "restart"): 1,
    ("PostgreSQL", "freeze"): 2,
}
# The database itself notes each verdict, so that one which replaces another is seen.
WITNESS = """
    CREATE TABLE verdicts (result_id bigint);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN INSERT INTO verdicts VALUES (NEW.id); RETURN NEW; END';
    CREATE TRIGGER note AFTER UPDATE OF judged_state ON runs_result FOR EACH ROW EXECUTE FUNCTION note();
"""
GIVEN_UP = "A worker stopped 3 times"


class Stage:
    """No two replies are alike, so a result that mixes two attempts shows it."""

    def __init__(self) -> None:
        self.calls, self.released = 0, threading.Event()  # the team sets it as it ends

    def agent(self, request: dict[str, Any]) -> str:
        self.calls += 1
        time.sleep(CALL_SECONDS)
        return f"{request['input']['text']} Reply {secrets.token_hex(8)}."

    def judge(self, body: dict[str, Any]) -> Any:
        time.sleep(CALL_SECONDS)
        return approve(body)


def inject(team: Any, target: str, fault: str, worker: int, seconds: float) -> None:
    process = {"worker": team.workers[worker], "Redis": team.redis, "PostgreSQL": team.postgres}[target]
    if fault == "freeze":
        process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(seconds)
        finally:
            process.send_signal(signal.SIGCONT)
    elif target == "worker":
        process.send_signal(signal.SIGKILL if fault == "kill" else signal.SIGTERM)
        process.wait(PATIENCE)
    else:
        process.stop(*["immediate"] if (target, fault) == ("PostgreSQL", "kill") else [])
        time.sleep(seconds / 5)
        process.start()


def supervise(team: Any) -> None:
    team.workers = [one if one.poll() is None else team.start_worker() for one in team.workers]


def wait_for_work(team: Any) -> None:
    """So that no fault strikes an idle install."""
    console, calls = team.console, team.console.stage.calls

    def runs() -> int:
        return len(console.query("SELECT id FROM runs_run"))

    def is_working() -> bool:
        supervise(team)
        if console.stage.calls > calls:
            return True
        if not console.query("SELECT id FROM runs_result WHERE state = 60 LIMIT 1"):
            before = runs()
            console.start("run", "--agent", "faults")
            wait_until(lambda: runs() > before, PATIENCE)
        time.sleep(0.2)
        return False

    wait_until(is_working, PATIENCE)


def problems_of(console: Any, run: int, summary: str) -> Iterator[str]:
    results = console.query(
        "SELECT id, state, reason, (SELECT count(*) FROM verdicts WHERE result_id = r.id), "
        "(SELECT count(*) FROM runs_resultturn WHERE result_id = r.id AND state = 50) "
        f"FROM runs_result r WHERE run_id = {run} ORDER BY id"
    )
    transcripts, counts = transcripts_of(console, run), json.loads(summary)["counts"]
    passed = sum(state == 50 for _, state, *_ in results)
    if (len(results), len(transcripts), counts["passed"], counts["error"]) != (CASES, CASES, passed, CASES - passed):
        yield f"Run {run} has {len(results)} results and {len(transcripts)} transcripts, and counts {counts}."
        return
    for (result, state, reason, verdicts, turn_rows), (document, raw) in zip(results, transcripts, strict=True):
        if verdicts != 1:
            yield f"Result {result} was given {verdicts} verdicts."
        if state != 50:
            if GIVEN_UP not in reason:
                yield f"Result {result} did not pass: {reason}"
            continue
        replies = [turn["steps"][0]["text"] for turn in document["turns"]]
        judged = [checks[0]["actual"] for checks in document["checks"]]
        received = [json.loads(exchanges[-1]["reply"])["steps"][0]["text"] for exchanges in raw.values()]
        if not (replies == judged == received and len(replies) == turn_rows == TURNS):
            yield f"Result {result} has {turn_rows} turns, said {replies}, judged {judged} and received {received}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=300)
    options = parser.parse_args()
    draw = random.Random(options.seed)
    plan = draw.choices(list(FAULTS), list(FAULTS.values()), k=options.faults)
    with tempfile.TemporaryDirectory() as folder, Team(Path(folder), quiet=True) as team:
        console = team.console
        console.stage = Stage()
        console.add_agent(console.agent_url, name="faults", concurrency=CONCURRENCY, timeout=PATIENCE)
        console.add_cases(goldens(CASES), agent="faults")
        console.execute(WITNESS)
        team.workers = [team.start_worker() for _ in range(WORKERS)]
        for number, (target, fault) in enumerate(plan, start=1):
            wait_for_work(team)
            time.sleep(draw.uniform(0, 2 * CALL_SECONDS))
            inject(team, target, fault, draw.randrange(WORKERS), LONGEST_FREEZE * draw.random() ** 2)
            print(f"{number}: {target}, {fault}", file=sys.stderr, flush=True)
        supervise(team)
        wait_until(lambda: not console.query("SELECT id FROM runs_run WHERE state <> 'completed'"), PATIENCE)
        runs = console.query("SELECT id, summary FROM runs_run")
        problems = [problem for run in runs for problem in problems_of(console, *run)]
        [(results, again, errors)] = console.query(
            "SELECT count(*), count(*) FILTER (WHERE attempt > 1), count(*) FILTER (WHERE state = 20) FROM runs_result"
        )
    for (target, fault), count in sorted(Counter(plan).items()):
        print(f"{target}, {fault}: {count}")
    print(f"{results:,} results in {len(runs)} runs; {again:,} taken more than once; {errors:,} errors.")
    if problems:
        sys.exit("\n".join(problems))
    print("Each was stored exactly once.")


if __name__ == "__main__":
    main()

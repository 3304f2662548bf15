"""Times the main pages with 10,000 cases and, by default, 200,000 results, idle and while a run is going."""

import argparse
import os
import subprocess
import sys
import time
import urllib.request
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.workload import DATABASES, goldens, install, remote, serving

CASES = 10_000

Clock = Callable[[], float]


def fill(console: Any, runs: int) -> None:
    console.add_cases(goldens(CASES - 2), agent="bench")
    console.add_cases(goldens(1, first=CASES - 2, tag="real"), agent="bench")
    console.add_cases(goldens(1, first=CASES - 1, tag="real", failing=True), agent="bench")
    console.cli("run", "--agent", "bench", "--tag", "real", status=1, environment={"REDIS_URL": ""})
    subprocess.run(
        [sys.executable, "-m", "benchmarks.history", str(runs)], env=os.environ | console.environment, check=True
    )


def going_run(console: Any) -> int:
    return int(console.query("SELECT max(id) FROM runs_run")[0][0])


def pages_of(console: Any) -> dict[str, str]:
    going = going_run(console)
    latest = going - 1
    [(result,)] = console.query(f"SELECT max(id) FROM runs_result WHERE run_id = {latest} AND state = 10")
    cases, run = "/agents/1/evaluate/", f"/agents/1/runs/{latest}/"
    return {
        "List": cases,
        "List: search and tag, by name": f"{cases}?q=case+1&tag=team-3&sort=-name",
        "List: failed, by latency": f"{cases}?status=fail&sort=-latency",
        "List: a bound, by status, page 20": f"{cases}?metric=latency&side=above&bound=0.5&sort=status&page=20",
        "List: flaky": f"{cases}?status=flaky",
        "Run": run,
        "Run: search and tag": f"{run}?q=case+1&tag=team-3",
        "Run: turns, page 100": f"{run}?show=turns&page=100",
        "Run that has not ended": f"/agents/1/runs/{going}/",
        "Result": f"/results/{result}/",
        "Comparison": f"/agents/1/compare/?base={latest - 1}&run={latest}",
    }


def cpu_clock(console: Any) -> Clock:
    """Of the server and its connections to PostgreSQL. Unlike the time of day, it hardly minds other work."""
    processes = [console.server.pid]
    if console.environment["DATABASE_URL"]:
        processes += [pid for (pid,) in console.query("SELECT pid FROM pg_stat_activity WHERE datname IS NOT NULL")]
    seconds: dict[Path, float] = {}  # keeps those of threads that have ended

    def read() -> float:
        for thread in (path for pid in processes for path in Path(f"/proc/{pid}/task").glob("*/schedstat")):
            with suppress(OSError):
                seconds[thread] = int(thread.read_text().split()[0]) / 1e9
        return sum(seconds.values())

    return read


def timed(
    fetch: Callable[[str], bytes], pages: dict[str, str], more: Callable[[int], bool], clock: Clock = time.perf_counter
) -> dict[str, list[float]]:
    """Milliseconds for each page, asked for in turn while `more(rounds so far)`."""
    times: dict[str, list[float]] = defaultdict(list)
    rounds = 0
    while more(rounds):
        for name, path in pages.items():
            started = clock()
            fetch(path)
            times[name].append((clock() - started) * 1000)
        rounds += 1
    return times


def figures(times: list[float]) -> str:
    return f"{median(times):8.0f} {sorted(times)[ceil(len(times) * 0.95) - 1]:6.0f}"


def measure(console: Any, rounds: int, by_cpu: bool) -> None:
    api = serving(console)
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    browser.open(console.cli("sign-in-link").stdout.strip()).close()

    def fetch(path: str) -> bytes:
        with browser.open(console.url + path) as response:
            if response.url != console.url + path:
                raise SystemExit(f"{path} led to {response.url}.")
            return bytes(response.read())

    pages = pages_of(console)
    timed(fetch, pages, lambda done: done < 1)  # loads the templates
    if by_cpu:
        print(f"  {'CPU milliseconds':44}   median    p95")
        for name, times in timed(fetch, pages, lambda done: done < rounds, cpu_clock(console)).items():
            print(f"  {name:44} {figures(times)}", flush=True)
        return
    idle = timed(fetch, pages, lambda done: done < rounds)
    idle_load = os.getloadavg()[0]
    going = going_run(console)
    api.post(f"runs/{going}/resume/", {})
    busy = timed(
        fetch, pages, lambda _: not console.query(f"SELECT finished_at FROM runs_run WHERE id = {going}")[0][0]
    )

    print(f"  {'Milliseconds':44} {'idle':>15} {'during a run':>15}\n  {'':44}" + "   median    p95" * 2)
    for name in pages:
        print(f"  {name:44} {figures(idle[name])} {figures(busy[name])}")
    print(f"  {'Requests for each':44} {rounds:15} {len(busy['Run']):15}")
    print(f"  {f'Load average on {os.cpu_count()} cores':44} {idle_load:15.1f} {os.getloadavg()[0]:15.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=DATABASES)
    parser.add_argument("--rounds", type=int, default=40, help="requests for each page when idle")
    parser.add_argument("--runs", type=int, default=20, help="each has 10,000 results")
    parser.add_argument("--cpu", action="store_true", help="only idle, and by CPU time: for a busy machine")
    options = parser.parse_args()
    for database in [options.only] if options.only else DATABASES:
        print(database, flush=True)
        with remote() as server, install(database, server, redis=database == "postgresql") as console:
            fill(console, options.runs)
            measure(console, options.rounds, options.cpu)


if __name__ == "__main__":
    main()

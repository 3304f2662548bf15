"""Times `evalconsole run` against a bare client that makes the same calls, and one worker against two."""

import argparse
import asyncio
import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp

from benchmarks.workload import DATABASES, SLOTS, TURNS, Remote, goldens, install, remote
from tests.support.services import wait_until

GOLDENS = 500
CPU_SHARE = 0.15  # of a core, for each worker that is short of CPU
CPU_PERIOD = 0.05


async def bare_client(url: str, calls: list[dict[str, Any]]) -> float:
    """Keeps every slot busy from the first call to the last. Its own start-up is not counted."""
    waiting = iter(calls)

    async def fill_a_slot(session: aiohttp.ClientSession) -> None:
        for call in waiting:
            async with session.post(url + call["path"], data=call["body"], raise_for_status=True) as response:
                await response.json()

    started = time.perf_counter()
    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(fill_a_slot(session) for _ in range(SLOTS)))
    return time.perf_counter() - started


def timed_run(console: Any) -> tuple[float, float, float]:
    """Seconds from starting the command to its exit, its CPU seconds, and its peak memory in MB."""
    started, peak = time.perf_counter(), 0
    command = console.start("run", "--agent", "bench")
    # The peak that wait4 reports starts at the size of this process.
    status_file = Path(f"/proc/{command.pid}/status")
    while not (ended := os.wait4(command.pid, os.WNOHANG))[0]:
        peak = int(status_file.read_text().partition("VmHWM:")[2].partition("kB")[0] or peak)
        time.sleep(0.02)
    seconds = time.perf_counter() - started
    _, command.returncode, usage = ended
    if command.returncode:
        raise SystemExit(command.log.read_text())
    return seconds, usage.ru_utime + usage.ru_stime, peak / 1024


def against_a_bare_client(database: str, server: Remote, rounds: int, concurrency: int) -> None:
    with install(database, server, concurrency=concurrency) as console:
        console.add_cases(goldens(1, first=GOLDENS, tag="warm"), agent="bench")
        console.cli("run", "--agent", "bench")  # compiles what only a run imports
    with install(database, server, concurrency=concurrency) as console:
        console.add_cases(goldens(GOLDENS), agent="bench")
        ratios, peaks = [], []
        for _ in range(rounds):
            server.calls()
            began = time.time()
            seconds, cpu, peak = timed_run(console)
            calls = server.calls()
            if len(calls) != GOLDENS * TURNS * 3:
                raise SystemExit(f"The run made {len(calls):,} calls.")
            first, last = min(call["came"] for call in calls) - began, max(call["ended"] for call in calls) - began
            bare = asyncio.run(bare_client(server.url, calls))
            ratios.append(seconds / bare)
            peaks.append(peak)
            print(
                f"  bare client {bare:.1f} s; evalconsole run {seconds:.1f} s ({first:.1f} s to the first call, "
                f"{seconds - last:.1f} s after the last; {cpu:.1f} s of CPU): {seconds / bare:.2f} times"
            )
        print(f"{database}: {median(ratios):.2f} times the bare client (median), {max(peaks):.0f} MB at most")


@contextmanager
def short_of_cpu(workers: list[subprocess.Popen[str]]) -> Iterator[None]:
    """Stops each worker for most of every period, as a container's CPU limit does."""
    ended = threading.Event()

    def throttle(worker: subprocess.Popen[str], delay: float) -> None:
        time.sleep(delay)
        while not ended.wait(CPU_PERIOD * CPU_SHARE):
            worker.send_signal(signal.SIGSTOP)
            time.sleep(CPU_PERIOD * (1 - CPU_SHARE))
            worker.send_signal(signal.SIGCONT)

    threads = [threading.Thread(target=throttle, args=(one, n * CPU_PERIOD / 2)) for n, one in enumerate(workers)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        ended.set()
        for thread in threads:
            thread.join()


def with_a_second_worker(server: Remote) -> None:
    with install("postgresql", server, redis=True) as console:
        console.add_cases(goldens(GOLDENS), agent="bench")
        workers, times = [], []
        for count in (1, 2):
            workers.append(console.start("worker"))
            wait_until(lambda: "ready" in workers[-1].log.read_text())
            with short_of_cpu(workers):
                times.append(timed_run(console)[0])
            print(f"  {count} at {CPU_SHARE:.0%} of a core each: {times[-1]:.1f} s")
        print(f"workers: two are {times[0] / times[1]:.2f} times as fast as one")


def main() -> None:
    parts = [*DATABASES, "workers"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--concurrency", type=int, default=SLOTS, help="of the agent, and of the judge")
    options = parser.parse_args()
    with remote() as server:
        for part in [options.only] if options.only else parts:
            print(f"{part} (load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
            if part == "workers":
                with_a_second_worker(server)
            else:
                against_a_bare_client(part, server, options.rounds, options.concurrency)


if __name__ == "__main__":
    main()

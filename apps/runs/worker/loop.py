"""The one event loop of a process that claims results and executes them."""

import asyncio
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings

from apps.runs.worker import queue
from apps.runs.worker.execution import Executor
from apps.runs.worker.store import Claim
from apps.runs.worker.threads import in_database, stopping
from evalconsole.engine.http.outbound import Outbound

TICK_SECONDS = 0.25  # how soon new runs and cancellations are noticed
MOST_HELD = 512
MOST_JUDGING = 128  # of one run; beyond this its judge is the bottleneck, and other workers should get the rest
STOP_WAIT_SECONDS = 10
GATHER_SECONDS = 0.02  # a claim costs the same for one slot as for ten, so a busy loop lets free slots add up
BUSY_HELD = 32


@dataclass
class _Process:
    only_run: int | None = None
    looping: threading.Lock = field(default_factory=threading.Lock)


_process = _Process()


def begin(only_run: int | None = None) -> None:
    _process.only_run = only_run
    stopping.clear()


def stop() -> None:
    """Hand unfinished results back to the queue, and start no more."""
    stopping.set()
    if _process.looping.acquire(timeout=STOP_WAIT_SECONDS):
        _process.looping.release()


def work_off() -> None:
    """Work until nothing is left to claim. Returns at once if this process is working already."""
    if _process.looping.acquire(blocking=False):
        try:
            asyncio.run(_work_off())
        finally:
            _process.looping.release()


async def _work_off() -> None:
    async with Outbound(settings.OUTBOUND_HOSTS) as http:
        await _Loop(Executor(http)).run()


class _Loop:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._tasks: dict[Claim, asyncio.Task[None]] = {}
        self._judging: set[Claim] = set()
        self._room_made = asyncio.Event()
        self._tended_at = self._renewed_at = float("-inf")

    async def run(self) -> None:
        try:
            while not stopping.is_set():
                self._room_made.clear()
                if time.monotonic() - self._tended_at >= TICK_SECONDS:
                    await self._tend()
                was_idle = not self._tasks
                await self._claim()
                if was_idle and not self._tasks:
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._room_made.wait(), TICK_SECONDS)
                if len(self._tasks) >= BUSY_HELD:
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            await self._hand_back()
            await in_database(queue.close_finished_runs)

    async def _claim(self) -> None:
        room = min(MOST_HELD - len(self._tasks), MOST_JUDGING)
        judging = Counter(claim.run_id for claim in self._judging)
        backed_up = {run_id for run_id, count in judging.items() if count >= MOST_JUDGING}
        for claim in await in_database(queue.claim, room, _process.only_run, backed_up) if room else []:
            self._tasks[claim] = asyncio.create_task(self._execute(claim))

    async def _execute(self, claim: Claim) -> None:
        def conversed() -> None:
            self._judging.add(claim)
            self._room_made.set()

        try:
            await self._executor.execute(claim, conversed)
        finally:
            # The end of judging frees no slot of the agent, only one of this loop's own.
            was_full = len(self._judging) >= MOST_JUDGING or len(self._tasks) >= MOST_HELD
            self._tasks.pop(claim, None)
            if was_full or claim not in self._judging or not self._tasks:
                self._room_made.set()
            self._judging.discard(claim)

    async def _tend(self) -> None:
        self._tended_at = time.monotonic()
        renew = self._tended_at - self._renewed_at >= settings.LEASE_SECONDS / 4
        if renew:
            self._renewed_at = self._tended_at
        claims = set(self._tasks)
        for lost in claims - await in_database(queue.still_held, claims, renew=renew):
            if task := self._tasks.pop(lost, None):
                task.cancel()
        self._executor.keep_only({claim.run_id for claim in claims})
        await in_database(queue.requeue_expired)
        await in_database(queue.close_finished_runs)

    async def _hand_back(self) -> None:
        held = dict(self._tasks)
        for task in held.values():
            task.cancel()
        await asyncio.gather(*held.values(), return_exceptions=True)
        if held:
            await in_database(queue.release, held)

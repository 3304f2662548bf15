"""The process's one copy of the models, and the threads that run the checks.

Nothing here belongs to an event loop, so any number of loops and judges can share it.
"""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.judges.builtin.runtime.scheduling import running_alone
from evalconsole.engine.llm.local.files import OnDownload

if TYPE_CHECKING:
    from evalconsole.engine.judges.builtin.runtime.models import Models

Verdict = TypeVar("Verdict")

_THREADS = 32  # more than there are cores, so that cheap checks pass those that wait for the local model
_NICENESS = 10


class Runtime:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._lock = threading.Lock()
        self._models: Models | None = None
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._threads = 0

    async def run(self, check: Callable[["Models"], Verdict], on_download: OnDownload | None) -> Verdict:
        future: Future[Verdict] = Future()
        self._queue.put((future, lambda: check(self.models(on_download))))
        with self._lock:
            if self._threads < _THREADS:
                self._threads += 1
                # Daemons, unlike a ThreadPoolExecutor's, so that Ctrl-C does not wait for a download.
                threading.Thread(target=self._work, name="built-in-judge", daemon=True).start()
        return await asyncio.wrap_future(future)

    def models(self, on_download: OnDownload | None = None) -> "Models":
        from evalconsole.engine.judges.builtin.runtime.models import Models  # its libraries are slow to load

        with self._lock:
            self._models = self._models or Models(self._options)
        self._models.listeners.update([on_download] if on_download else [])
        return self._models

    def _work(self) -> None:
        if sys.platform == "linux":  # where it holds for one thread and those that it starts: pages come first
            os.nice(_NICENESS)
        while True:
            future, check = self._queue.get()
            if future.set_running_or_notify_cancel():
                try:
                    with running_alone():
                        verdict = check()
                    future.set_result(verdict)
                except Exception as error:
                    future.set_exception(error)


runtime_for = cache(Runtime)


class SharedWriter:
    """Lends the judge's copy of the local model to another role."""

    def __init__(self, options: Options, on_download: OnDownload | None) -> None:
        self._runtime, self._on_download = runtime_for(options), on_download

    async def odds(self, instructions: str, material: Sequence[str], question: str) -> float:
        def ask(models: "Models") -> float:
            from evalconsole.engine.llm.local.granite import LAYERS

            return models.odds_of_each(instructions, material, [question], LAYERS)[0]

        return await self._runtime.run(ask, self._on_download)

    async def write(
        self, instructions: str, material: Sequence[str], request: str, opening: str, *, variant: int = 0
    ) -> str:
        return await self._runtime.run(
            lambda models: models.write(instructions, material, request, opening, variant), self._on_download
        )

"""A Celery worker in threads of this process: the same whether its broker is Redis or memory."""

import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from apps.core import jobs
from apps.core.database import borrowed_connection, is_outage
from apps.runs.worker import loop, queue

log = logging.getLogger(__name__)

IDLE_POLL_SECONDS = 1


@contextmanager
def working(only_run: int | None = None) -> Iterator[None]:
    """Work off runs and jobs, or just one run, until the block ends. Unfinished results go back to the queue."""
    stopped = threading.Event()
    loop.begin(only_run)
    if not only_run:  # a command's own run needs no wake-up, and Celery's worker takes half a second to start
        _take_all_other_work(stopped)
    gc.freeze()  # what start-up has loaded stays, so no collection need walk it again, not even at exit
    _in_thread(lambda: _poll(lambda: queue.has_work(only_run), loop.work_off, stopped))
    try:
        yield
    finally:
        stopped.set()
        loop.stop()


def _take_all_other_work(stopped: threading.Event) -> None:
    from apps.automation import polling as automation
    from apps.core import tasks as job_tasks
    from apps.history import worker as history
    from evalconsole.celery import app

    controller = app.WorkController(
        pool="threads",
        concurrency=4,  # one task for each queue does the work; the others return at once
        queues=["runs", "jobs"],
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    _in_thread(controller.start)
    _in_thread(lambda: _poll(jobs.has_work, job_tasks.work.apply, stopped))
    _in_thread(lambda: _poll(automation.has_work, automation.work, stopped))
    _in_thread(lambda: _poll(history.has_work, history.work, stopped))


def _in_thread(function: Callable[[], object]) -> None:
    threading.Thread(target=function, daemon=True).start()


def _poll(has_work: Callable[[], bool], work: Callable[[], object], stopped: threading.Event) -> None:
    """Find the work that no message announces: expired leases, and wake-ups that the broker lost."""
    while not stopped.is_set():
        try:
            with borrowed_connection():
                waiting = has_work()
            if waiting:
                work()
        except Exception as error:
            log.warning("Could not look for work: %s", error, exc_info=not is_outage(error))
        stopped.wait(IDLE_POLL_SECONDS)

"""One check runs its Python at a time, and steps aside while it needs a model.

`regex` lets go of the interpreter at every match. Checks that run side by side then spend as long on handing it to
each other as on their work.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1.0  # seconds; then a check runs beside the one that holds it up

_running = threading.Lock()
_thread = threading.local()


@contextmanager
def running_alone() -> Iterator[None]:
    _enter()
    try:
        yield
    finally:
        _leave()


@contextmanager
def stepping_aside() -> Iterator[None]:
    was_running = _leave()
    try:
        yield
    finally:
        if was_running:
            _enter()


def _enter() -> None:
    _thread.is_running = _running.acquire(timeout=PATIENCE)


def _leave() -> bool:
    if was_running := getattr(_thread, "is_running", False):
        _thread.is_running = False
        _running.release()
    return was_running

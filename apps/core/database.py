"""Transactions, locks and time, alike on SQLite and PostgreSQL."""

import json
import shutil
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from itertools import islice
from typing import Any, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connection, transaction
from django.db.models import Expression, QuerySet
from django.db.models.functions import Now

from apps.core.errors import is_disk_full

T = TypeVar("T")

BATCH = 500  # rows in one statement; SQLite limits its parameters
_IDLE_IN_TRANSACTION_TIMEOUT = "25P03"
_FULL_SECONDS = 15  # longer than from one heartbeat to the next

# SQLite makes waiting writers poll, so a busy thread could starve the others.
_sqlite_writer = threading.RLock()
_disk_full_at = [float("-inf")]


@contextmanager
def writing(lock: str = "") -> Iterator[None]:
    """A transaction. Those that name the same `lock` run one at a time, across all processes."""
    on_sqlite = connection.vendor == "sqlite"
    try:
        with _sqlite_writer if on_sqlite else nullcontext(), transaction.atomic():
            if lock and not on_sqlite:
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(lock.encode())])
            yield
    except Exception as error:
        if is_disk_full(error):
            _disk_full_at[0] = time.monotonic()
        raise


def disk_is_full() -> bool:
    """A write of this process has just failed for it, or there is no room for the next."""
    return time.monotonic() - _disk_full_at[0] < _FULL_SECONDS or shutil.disk_usage(settings.HOME).free < 1_000_000


@contextmanager
def borrowed_connection() -> Iterator[None]:
    """For threads outside a request: hand the connection back to the pool afterwards."""
    try:
        yield
    finally:
        if not connection.in_atomic_block:
            close_old_connections()


def is_outage(error: Exception) -> bool:
    """The database went away, or ended the transaction of a process that stood still. Trying again can succeed."""
    ended_as_idle = getattr(error.__cause__, "sqlstate", None) == _IDLE_IN_TRANSACTION_TIMEOUT
    return ended_as_idle or isinstance(error, OperationalError | InterfaceError)


def lease_end(at_least: int = 0) -> Expression:
    """By the database's clock, since workers' clocks may disagree."""
    return Now() + timedelta(seconds=max(settings.LEASE_SECONDS, at_least))


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def storable(text: str) -> str:
    """PostgreSQL's text cannot hold NUL."""
    return text.replace("\0", "\ufffd")


def rows_at_once(rows: "QuerySet[Any, tuple[Any, ...]]", columns: int) -> Sequence[Sequence[Any]]:
    """Many rows of text and integers, in no order.

    sqlite3 gives up the GIL for each row and then waits behind the embedded worker, so there they come as one value.
    """
    if connection.vendor != "sqlite":
        return list(rows)
    sql, parameters = rows.query.sql_with_params()
    names = ", ".join(f"column_{number}" for number in range(columns))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH found({names}) AS ({sql}) SELECT json_group_array(json_array({names})) FROM found", parameters
        )
        found: list[list[Any]] = json.loads(cursor.fetchone()[0])
    return found

"""The small pool of threads through which the event loop reaches the database."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from apps.core.database import borrowed_connection, is_outage

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 1

stopping = threading.Event()  # the process is ending, and its leases will


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, thread_name_prefix="database")


async def in_database(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call `function`, waiting out a database that is restarting: all of the worker's writes can be repeated."""

    def call() -> T:
        with borrowed_connection():
            return function(*arguments, **options)

    while True:
        try:
            return await asyncio.get_running_loop().run_in_executor(_pool(), call)
        except Error as error:
            if not is_outage(error) or stopping.is_set():
                raise
            log.warning("The database cannot be used (%s). Trying again.", error)
            await asyncio.sleep(RETRY_SECONDS)

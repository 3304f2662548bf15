import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from apps.core.errors import RefusedError
from evalconsole.home import setup_lock


def migrate(*, must_exist: bool = False) -> None:
    """Bring the database up to date; quick when it is already."""
    try:
        with _postgres_lock() if connection.vendor == "postgresql" else nullcontext(), setup_lock():
            executor = MigrationExecutor(connection)
            if must_exist and not executor.loader.applied_migrations:
                raise RefusedError("The database is empty, so there is no install here. Check DATABASE_URL.")
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as error:
        raise RefusedError(f"The database cannot be used: {error}") from None


@contextmanager
def _postgres_lock() -> Iterator[None]:
    """For containers that share the database but no file lock.

    On a connection of its own, also because the pool would keep trying, and report a time-out in place of the cause.
    """
    parameters = {"connect_timeout": 10, **connection.get_connection_params(), "autocommit": True}
    with connection.wrap_database_errors, closing(connection.Database.connect(**parameters)) as own:  # type: ignore[attr-defined]
        own.execute("SELECT pg_advisory_lock(%s)", [zlib.crc32(b"migrations")])
        yield

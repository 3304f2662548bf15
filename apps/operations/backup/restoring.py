"""Filling an empty install from a backup: all of it, or nothing."""

import os
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from apps.accounts.models import User
from apps.core.database import writing
from apps.core.errors import RefusedError
from apps.operations.backup.manifest import Manifest, file_member, key_check_of, table_member
from apps.operations.backup.rows import columns_of, models_by_table, rows_load
from apps.operations.backup.validation import backup_open, damaged
from apps.operations.heartbeats import live_workers
from apps.operations.models import Worker
from evalconsole.engine.common.wording import listed
from evalconsole.home import secret_key_file

# What an install holds that has only been started and looked at.
_INCIDENTAL = {
    "accounts.AuditEntry",
    "accounts.CacheEntry",
    "accounts.SignInLink",
    "accounts.User",
    "auth.Permission",
    "contenttypes.ContentType",
    "operations.Worker",
    "sessions.Session",
}


def backup_restore(*, file: IO[bytes], key: str | None, on_progress: Callable[[int, int], None]) -> Manifest:
    """`key` is the secret key that was kept beside it, if any was found. With `None`, its secrets are given up."""
    archive, manifest = backup_open(file)
    key = settings.SECRET_KEY if key is None else manifest.secret_key or _matching_key(manifest, key)
    if os.environ.get("EVALCONSOLE_SECRET_KEY") and key != settings.SECRET_KEY:
        raise RefusedError(
            "EVALCONSOLE_SECRET_KEY is not the key that the backup's secrets are encrypted with. "
            "Unset it, and the backup's own key is used."
        )
    # SQLite can change its tables in a transaction only with these checks off; `_load` makes up for them.
    with ExitStack() as undo, connection.constraint_checks_disabled():
        with writing(lock="restore"):
            if connection.vendor == "postgresql":
                connection.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            _refuse_unless_empty()
            _load(archive, manifest, _empty_tables_as_of(manifest), on_progress)
            _unpack_files(archive, manifest, undo)
            _adopt_key(key, undo)
            call_command("migrate", verbosity=0, skip_checks=True)
        undo.pop_all()
    return manifest


def _matching_key(manifest: Manifest, found: str) -> str:
    for key in filter(None, [found, settings.SECRET_KEY]):
        if key_check_of(key) == manifest.key_check:
            return key
    raise RefusedError(
        "The secret key of this backup is missing. Put its .key file beside it, name that with --key-file, or set "
        "EVALCONSOLE_SECRET_KEY as it was. With --without-secrets, stored keys must be entered again."
    )


def _refuse_unless_empty() -> None:
    models = [model for model in apps.get_models() if model._meta.label not in _INCIDENTAL]
    used = [model for model in models if model._base_manager.exists()]
    users = User.objects.all()[:2]
    if len(users) > 1 or any(user.has_usable_password() for user in users):
        used.insert(0, User)
    if used:
        names = listed([str(model._meta.verbose_name_plural) for model in used], most=4)
        raise RefusedError(f"This install is not empty: it has {names}. Restore into a new data folder or database.")
    if worker := live_workers().first():
        raise RefusedError(
            f"A worker is running ({worker}). Stop the console and its workers, then restore. "
            "One that was killed counts until its lease ends."
        )


def _empty_tables_as_of(manifest: Manifest) -> dict[str, type[Model]]:
    """Go back to the schema of the release that made the backup, so that later migrations see its rows."""
    executor = MigrationExecutor(connection)
    models = models_by_table(apps)
    if set(manifest.migrations) != executor.loader.applied_migrations.keys():
        with connection.schema_editor() as editor:
            for table in models:
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        MigrationRecorder(connection).flush()
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        wanted = [key for key in manifest.migrations if key in graph.nodes]
        order = dict.fromkeys(key for target in wanted for key in graph.forwards_plan(target))
        models = models_by_table(executor.migrate(wanted, [(graph.nodes[key], False) for key in order]).apps)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    return models


def _load(
    archive: ZipFile, manifest: Manifest, models: dict[str, type[Model]], on_progress: Callable[[int, int], None]
) -> None:
    expected = {table: set(columns_of(model)) for table, model in models.items() if table != Worker._meta.db_table}
    if expected != {name: set(table.columns) for name, table in manifest.tables.items()}:
        raise damaged("its tables are not those of the release that made it")
    done = 0
    for name, table in manifest.tables.items():
        before = done
        try:
            with archive.open(table_member(name)) as lines:
                for count in rows_load(models[name], table.columns, lines):
                    done += count
                    on_progress(done, manifest.row_count)
        except (DataError, IntegrityError, OverflowError, TypeError, ValidationError, ValueError) as error:
            raise RefusedError(f"A row of {name} cannot be stored: {_cause(error)}. Nothing was restored.") from None
        if done - before != table.rows:
            raise damaged(f"{name} has {done - before:,} of its {table.rows:,} rows")
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise damaged(f"a row refers to one that is missing ({_cause(error)})") from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # or the first pages are planned for empty tables
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # a migration cannot alter a table with checks pending


def _cause(error: Exception) -> str:
    text = error.messages[0] if isinstance(error, ValidationError) else str(error)
    return text.partition("\n")[0].rstrip(".")


def _unpack_files(archive: ZipFile, manifest: Manifest, undo: ExitStack) -> None:
    for name in manifest.files:
        path = Path(settings.MEDIA_ROOT, name)
        # An embedded install that moves to PostgreSQL may keep its data folder, and so has them already.
        if path.exists() and path.stat().st_size == archive.getinfo(file_member(name)).file_size:
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        undo.callback(path.unlink, missing_ok=True)
        with archive.open(file_member(name)) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)


def _adopt_key(key: str, undo: ExitStack) -> None:
    """The former key is put aside, since another database may depend on it."""
    if key == settings.SECRET_KEY:
        return
    path = secret_key_file()
    former = path.rename(path.with_name(f"{path.name}.until-{timezone.now():%Y%m%d-%H%M%S}"))
    undo.callback(former.replace, path)
    path.touch(mode=0o600)
    path.write_text(key)
    undo.callback(setattr, settings, "SECRET_KEY", settings.SECRET_KEY)
    settings.SECRET_KEY = key  # for migrations that read documents

"""Making a backup, while the console keeps running."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from apps.core.errors import RefusedError
from apps.operations.backup.manifest import FORMAT, MANIFEST, Manifest, Table, file_member, key_check_of, table_member
from apps.operations.backup.rows import columns_of, models_by_table, rows_dump
from apps.operations.models import Worker

OnProgress = Callable[[int, int], None]  # with how much is done, of how much


def backup_write(*, output: IO[bytes], on_progress: OnProgress) -> Manifest:
    """The output need not be seekable."""
    models = models_by_table(apps)
    del models[Worker._meta.db_table]  # these processes will be gone
    tables = {}
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive, _snapshot():
        migrations = _applied_migrations()
        created_at = timezone.now()
        # A file is stored before the row that names it, so the snapshot names none that comes later.
        files = list(_copy_files(archive))
        for table, model in models.items():
            with io.BufferedWriter(archive.open(table_member(table), "w", force_zip64=True), 1 << 18) as lines:
                rows = 0 if model is Session else rows_dump(model, lines)  # a session's key would sign its reader in
                tables[table] = Table(columns=list(columns_of(model)), rows=rows)
            on_progress(len(tables), len(models))
        manifest = Manifest(
            kind="evalconsole backup",
            format=FORMAT,
            version=version("evalconsole"),
            created_at=created_at,
            key_check=key_check_of(settings.SECRET_KEY),
            migrations=migrations,
            tables=tables,
            files=files,
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(exclude={"secret_key"}))
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees the database as the first one did, and holds no writer up."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                yield


def _applied_migrations() -> list[tuple[str, str]]:
    loader = MigrationLoader(connection)
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise RefusedError("A newer release of evalconsole has used this database. Make the backup with that one.")
    return sorted(loader.applied_migrations)


def _copy_files(archive: ZipFile) -> Iterator[str]:
    folder = Path(settings.MEDIA_ROOT)
    for path in filter(Path.is_file, sorted(folder.rglob("*"))):
        name = path.relative_to(folder).as_posix()
        with suppress(FileNotFoundError):  # deleted since it was listed
            archive.write(path, file_member(name))
            yield name

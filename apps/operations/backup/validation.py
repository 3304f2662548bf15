"""Checking a backup, before anything is stored."""

import zlib
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.db.migrations.loader import MigrationLoader
from pydantic import ValidationError

from apps.core.errors import RefusedError
from apps.operations.backup.manifest import FORMAT, MANIFEST, Label, Manifest, file_member, table_member

# All that `zipfile` raises for bad bytes.
_UNREADABLE = (BadZipFile, EOFError, NotImplementedError, OSError, RuntimeError, ValueError, zlib.error)


def damaged(how: str) -> RefusedError:
    return RefusedError(f"The backup is damaged: {how}. Nothing was restored.")


def backup_open(file: IO[bytes]) -> tuple[ZipFile, Manifest]:
    try:
        archive = ZipFile(file)
    except _UNREADABLE:
        raise RefusedError("This file is not an evalconsole backup, or its end is missing.") from None
    try:
        manifest = _manifest_of(archive)
        expected = {*map(table_member, manifest.tables), *map(file_member, manifest.files)}
        if missing := expected.difference(archive.namelist()):
            raise damaged(f"{min(missing)} is missing")
        if spoiled := archive.testzip():
            raise damaged(f"{spoiled} does not match its checksum")
    except _UNREADABLE as error:
        raise damaged(f"it cannot be unpacked ({error})") from None
    return archive, manifest


def _manifest_of(archive: ZipFile) -> Manifest:
    try:
        text = archive.read(MANIFEST)
        label = Label.model_validate_json(text)
    except (KeyError, ValidationError):
        raise RefusedError(
            f"This file is not an evalconsole backup: its {MANIFEST} is missing, or is not that of a backup."
        ) from None
    newer = RefusedError(
        f"The backup was made by a newer release of evalconsole ({label.version}). Upgrade this install, then restore."
    )
    if label.format > FORMAT:
        raise newer
    try:
        manifest = Manifest.model_validate_json(text)
    except ValidationError as error:
        raise damaged(f"“{error.errors()[0]['loc'][0]}” in its {MANIFEST} is not valid") from None
    if set(manifest.migrations) - MigrationLoader(None).disk_migrations.keys():
        raise newer
    return manifest

"""The data folder."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder_path() -> Path:
    return Path(os.environ.get("EVALCONSOLE_HOME") or user_data_path("evalconsole")).expanduser().resolve()


def data_folder() -> Path:
    (folder := data_folder_path()).mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private(path: Path, *, is_folder: bool = False) -> Path:
    """Create it, or close it to others: the folder around it may be one that anyone can read."""
    if not path.exists():
        path.mkdir(mode=0o700, exist_ok=True) if is_folder else path.touch(mode=0o600)
    for one in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(FileNotFoundError, PermissionError):  # another user's files are that user's to guard
            if (mode := one.stat().st_mode) & 0o077:
                one.chmod(mode & 0o700)
    return path


def setup_lock() -> FileLock:
    """Held while preparing the folder or the database, which several processes may try at once."""
    return FileLock(data_folder() / "setup.lock")


def secret_key_file() -> Path:
    return data_folder() / "secret-key"


def secret_key() -> str:
    path = secret_key_file()
    with setup_lock():
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()

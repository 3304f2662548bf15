"""The models' answers so far, kept across runs and processes. It holds no text in clear."""

import hashlib
import logging
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path

from cachetools import LRUCache

log = logging.getLogger(__name__)

_MAX_ANSWERS = 500_000  # about 200 MB
_RECENT = 2000


class AnswerCache:
    """With no `path` it lasts as long as the process. A cache that cannot be read or written only costs time."""

    def __init__(self, path: Path | None) -> None:
        self._lock = threading.Lock()
        self._recent: LRUCache[bytes, bytes] = LRUCache(_RECENT)  # one check asks the same many times
        try:
            self._database = _opened(path or ":memory:")
        except sqlite3.Error as error:
            log.warning("The built-in judge cannot use its cache %s: %s. Delete that file.", path, error)
            self._database = _opened(":memory:")

    def get(self, question: tuple[str, ...]) -> bytes | None:
        key = _key(question)
        with self._lock:
            if key not in self._recent:
                with suppress(sqlite3.Error):
                    for (answer,) in self._database.execute("SELECT answer FROM answers WHERE question = ?", [key]):
                        self._recent[key] = answer
            return self._recent.get(key)

    def put(self, question: tuple[str, ...], answer: bytes) -> None:
        key = _key(question)
        with self._lock, suppress(sqlite3.Error):
            self._recent[key] = answer
            self._database.execute("INSERT OR IGNORE INTO answers VALUES (?, ?)", [key, answer])


def _opened(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    database.executescript(f"""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        CREATE TABLE IF NOT EXISTS answers (question BLOB UNIQUE, answer BLOB);
        CREATE TRIGGER IF NOT EXISTS forget_oldest AFTER INSERT ON answers
            BEGIN DELETE FROM answers WHERE rowid <= NEW.rowid - {_MAX_ANSWERS}; END;
    """)
    return database


def _key(question: tuple[str, ...]) -> bytes:
    return hashlib.sha256(ascii(question).encode()).digest()

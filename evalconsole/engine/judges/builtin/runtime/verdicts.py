"""Whole verdicts in the cache. One quotes its input, so it is encrypted with a key that only that input gives."""

import hashlib
import json
from base64 import urlsafe_b64encode
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from cryptography.fernet import Fernet, InvalidToken

from evalconsole import engine
from evalconsole.engine.common.base import Model
from evalconsole.engine.judges.builtin.runtime.cache import AnswerCache
from evalconsole.engine.schema.conversation import Turn

Verdict = TypeVar("Verdict", bound=Model)

_OF_ONE_RUN = {"latency", "first_audio", "session", "speech"}  # a turn's fields that no check reads


def remembered(
    answers: AnswerCache, kind: type[Verdict], inputs: list[object], judge: Callable[[], Verdict]
) -> Verdict:
    secret = hashlib.sha256(ascii([_code(), _plain(inputs)]).encode()).digest()
    question, cipher = ("verdict", secret.hex()), Fernet(urlsafe_b64encode(secret))
    try:
        return kind.model_validate(json.loads(cipher.decrypt(answers.get(question) or b"")))
    except InvalidToken:
        pass
    verdict = judge()
    answers.put(question, cipher.encrypt(json.dumps(verdict.model_dump()).encode()))
    return verdict


def _plain(value: object) -> object:
    if isinstance(value, Model):
        return value.model_dump(exclude=_OF_ONE_RUN if isinstance(value, Turn) else None)
    return list(map(_plain, value)) if isinstance(value, list) else value


@cache
def _code() -> str:
    """Stands for the judge's version, and cannot be forgotten when its code or weights change."""
    folders = (Path(engine.__file__).parent / name for name in ("common", "judges", "llm", "schema", "text"))
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".json"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

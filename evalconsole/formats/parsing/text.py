"""Bytes to text."""

import math
from typing import NamedTuple

from charset_normalizer import from_bytes

from evalconsole.engine.common import limits
from evalconsole.formats.problems import Problem, UnreadableError

# In order of trust: almost any bytes are valid Windows-1252, so it only counts when nothing else fits.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


class Text(NamedTuple):
    content: str  # every line ends in "\n"
    guessed: bool  # read as Windows-1252, which the bytes cannot confirm


def decode(data: bytes) -> Text | None:
    """`None` if the bytes are not text."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        return None
    content = str(match).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Text(content, guessed=match.encoding == "cp1252")


def check_upload_size(data: bytes, filename: str, limit: int = 0) -> None:
    if len(data) > (limit := limit or limits.UPLOAD_BYTES):
        raise UnreadableError(Problem(f"The file is larger than the limit of {limit // limits.MEGABYTE} MB.", filename))

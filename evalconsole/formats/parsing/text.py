"""Bytes to text."""

import re
from typing import NamedTuple

from chardet import detect_all

from evalconsole.engine.common import limits
from evalconsole.formats.problems import Problem, UnreadableError

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# What spreadsheets and editors save in. Each rarer one that is added makes short files harder to tell.
_CODE_PAGES = [*(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)), "gb18030", "big5", "mac-roman"]
_FAVOUR = {"cp1252": 1.3}  # by far the commonest, and a lone £ could be anything
_MIXED = re.compile("â€|Ã[¡-¿]")  # UTF-8 within a file that is otherwise not


class Text(NamedTuple):
    content: str  # every line ends in "\n"
    guessed: str  # the code page that it was read in, which the bytes cannot confirm; empty for Unicode


def decode(data: bytes) -> Text | None:
    """`None` if the bytes are not text in one encoding."""
    candidates = detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + _CODE_PAGES,
        no_match_encoding=None,
        compat_names=False,
    )
    encoding = max(candidates, key=lambda one: one["confidence"] * _FAVOUR.get(one["encoding"] or "", 1))["encoding"]
    try:
        content = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return None
    guessed = "" if encoding in {None, *_UNICODE} else re.sub("^cp", "Windows-", str(encoding))
    if "\0" in content or (guessed and _MIXED.search(content)):
        return None
    return Text(content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), guessed)


def check_upload_size(data: bytes, filename: str, limit: int = 0) -> None:
    if len(data) > (limit := limit or limits.UPLOAD_BYTES):
        raise UnreadableError(Problem(f"The file is larger than the limit of {limit // limits.MEGABYTE} MB.", filename))

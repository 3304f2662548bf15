"""An agent's reference documents, from text, Markdown and PDF files."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePath

import regex

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.agents import Document
from evalconsole.formats.parsing.pdf import is_pdf, read_pdf
from evalconsole.formats.parsing.text import check_upload_size, decode
from evalconsole.formats.problems import LimitError, Problem, UnreadableError

_NOT_TEXT = regex.compile(r"^\{\\rtf|[\x01-\x08\x0e-\x19]")
_CONTROL_CODES = regex.compile(r"(?!\s)\p{Cc}|\p{Cs}")


@dataclass
class ReadDocuments:
    documents: list[Document] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def read_documents(files: Iterable[tuple[str, bytes]]) -> ReadDocuments:
    """Each is named after its file. Raises `UnreadableError` with the problems of all the files."""
    read, errors = ReadDocuments(), list[Problem]()
    deadline, room = time.monotonic() + limits.PDF_SECONDS, limits.DOCUMENT_CHARACTERS
    for filename, data in files:
        try:
            text, warning = _text_of(data, filename, deadline)
        except LimitError as limit:
            raise LimitError(*errors, *limit.problems) from None
        except UnreadableError as unreadable:
            errors += unreadable.problems
            continue
        if (room := room - len(text)) < 0:
            message = f"This takes the text past the limit of {limits.DOCUMENT_CHARACTERS:,} characters in all."
            raise LimitError(*errors, Problem(message, filename))
        name = _name_of(filename)
        if any(document.name == name for document in read.documents):
            errors.append(Problem(f"Another of these files would be named {quoted(name)} too. Rename one.", filename))
        read.documents.append(Document(name=name, text=text))
        read.warnings += [Problem(warning, filename)] if warning else []
    if errors:
        raise UnreadableError(*errors)
    return read


def _text_of(data: bytes, filename: str, deadline: float) -> tuple[str, str]:
    """With a warning, if there is a reason to check the text."""
    check_upload_size(data, filename)
    if is_pdf(data):
        text, warning = read_pdf(data, filename, deadline)
    elif data and filename.lower().endswith(".pdf"):
        raise UnreadableError(Problem("This file is damaged, or is a PDF in name only. Save it again.", filename))
    elif (decoded := decode(data)) and not _NOT_TEXT.search(decoded.content):
        text = decoded.content
        warning = f"It is not UTF-8, so it was read as {decoded.guessed}. Check its letters." if decoded.guessed else ""
    else:
        raise UnreadableError(Problem("This file is not plain text, Markdown or PDF. Save it as one.", filename))
    if not (text := _CONTROL_CODES.sub("", text).strip()):
        raise UnreadableError(Problem("This file is empty.", filename))
    return text, warning


def _name_of(filename: str) -> str:
    return " ".join(_CONTROL_CODES.sub("", PurePath(filename).stem).split())[:MAX_NAME_LENGTH].strip() or "Document"

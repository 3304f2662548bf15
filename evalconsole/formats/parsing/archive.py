"""Reads ZIP archives within the limits. Nothing is ever unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from evalconsole.engine.common import limits
from evalconsole.formats.parsing.documents import Document, load_document
from evalconsole.formats.parsing.text import check_upload_size, decode
from evalconsole.formats.problems import LimitError, Problem, UnreadableError

FORMAT = "evalconsole"
VERSION = 1
DOCUMENT_SUFFIXES = (".json", ".yaml", ".yml")
DOCUMENT_NESTING = limits.NESTING + 24  # a file's own structure must not count against the values that it holds

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_BEST_PACKING = 100
_DIRECTORY_ENTRY = b"PK\x01\x02"
_OFFICE_PARTS = {
    "xl/workbook.xml": "workbook",
    "xl/workbook.bin": "an Excel binary workbook (save it as .xlsx)",
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "META-INF/manifest.xml": "an OpenDocument file (save the sheet as .xlsx or CSV)",
    "Index/Document.iwa": "a Numbers or Pages file (export it as .xlsx or CSV)",
}


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def size_limit(file: IO[bytes]) -> int:
    """A run's export cannot be made in parts, so it has a limit of its own. Its manifest comes first."""
    head = file.read(1000)
    file.seek(0)
    if is_zip(head) and head[30:39] == b"manifest.":
        start = 30 + int.from_bytes(head[26:28], "little") + int.from_bytes(head[28:30], "little")
        with suppress(zlib.error):
            manifest = zlib.decompressobj(-zlib.MAX_WBITS).decompress(head[start:], 200)
            if FORMAT.encode() in manifest and b"runs" in manifest:
                return limits.RUN_EXPORT_BYTES
    return limits.UPLOAD_BYTES


@dataclass
class Budget:
    """What one upload may unpack to, with all the archives inside it."""

    filename: str
    files: int = 0
    size: int = 0
    most: int = 0  # bytes, if more than usual

    def spend(self, files: int, size: int) -> None:
        self.files += files
        self.size += size
        if self.files > limits.ARCHIVE_MEMBERS:
            message = f"The archive holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files."
            raise LimitError(Problem(message, self.filename))
        if self.size > (most := max(self.most, limits.ARCHIVE_UNPACKED_BYTES)):
            limit = most // limits.MEGABYTE
            raise LimitError(Problem(f"Unpacked, this is larger than the limit of {limit} MB.", self.filename))


@dataclass(eq=False)
class Member:
    archive: "Archive"
    info: zipfile.ZipInfo
    path: PurePosixPath  # through any archives around it; only ever compared, never opened
    office: "Archive | None" = None  # if it is a workbook or the like, which are ZIPs too

    @property
    def place(self) -> str:
        return "/".join(filter(None, [self.archive.filename, self.info.filename]))

    @property
    def is_document(self) -> bool:
        return self.path.suffix.lower() in DOCUMENT_SUFFIXES

    def read(self, size: int | None = None) -> bytes:
        if self.info.flag_bits & 1:
            raise _refusal("The archive is protected by a password. Pack it again without one.", self.archive.filename)
        # Only these two methods can be stopped at the size that the member claims to have.
        if self.info.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            message = "The archive uses an unusual compression. Pack it again as a plain ZIP."
            raise _refusal(message, self.archive.filename)
        try:
            with self.archive.zip.open(self.info) as file:
                return file.read(self.info.file_size + 1 if size is None else size)
        except _DAMAGE as error:
            raise _refusal("This file is damaged. Download or pack the archive again.", self.place) from error

    def content(self) -> bytes:
        check_upload_size(data := self.read(min(self.info.file_size, limits.UPLOAD_BYTES) + 1), self.place)
        return data

    def text(self) -> str:
        if (text := decode(self.content())) is None:
            raise _refusal("This file is not text.", self.place)
        return text.content

    def load(self) -> Document:
        return load_document(self.text(), self.place, DOCUMENT_NESTING)


class Archive:
    """Raises `UnreadableError` for a ZIP that is damaged or over a limit."""

    def __init__(self, data: bytes, filename: str, around: Member | None = None) -> None:
        check_upload_size(data, filename, most := size_limit(io.BytesIO(data)))
        most = min(most, _BEST_PACKING * len(data))  # a small file that claims to be an export is still no bomb
        self.data, self.filename = data, filename
        self.budget: Budget = around.archive.budget if around else Budget(filename, most=most)
        self.depth: int = around.archive.depth + 1 if around else 1
        if self.depth > limits.NESTING:
            message = f"Archives are nested deeper than the limit of {limits.NESTING} levels."
            raise LimitError(Problem(message, self.budget.filename))
        # Counted first, since merely listing a million entries takes long.
        Budget(self.budget.filename).spend(data.count(_DIRECTORY_ENTRY), 0)
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise _refusal("This file is not a complete ZIP archive. Download or pack it again.", filename) from error
        entries = self.zip.infolist()
        self.budget.spend(len(entries), sum(entry.file_size for entry in entries))
        folder = around.path if around else PurePosixPath()
        files = (entry for entry in entries if not entry.filename.endswith(("/", "\\")))
        self.entries = [Member(self, each, folder / each.filename.replace("\\", "/").lstrip("/")) for each in files]
        self.office_kind = next((kind for part, kind in _OFFICE_PARTS.items() if part in self.zip.NameToInfo), None)

    def members(self) -> Iterator[Member]:
        """With the members of the archives inside it in their place, and without what systems leave behind."""
        for member in self.entries:
            if is_litter(member.path):
                continue
            if member.is_document or not is_zip(member.read(4)):
                yield member
            elif (inner := Archive(member.content(), member.place, member)).office_kind:
                member.office = inner
                yield member
            else:
                yield from inner.members()


def manifest_content(document: Document) -> str | None:
    """What a manifest says that its export holds; `None` if the document is not the manifest of one of ours."""
    if not isinstance(manifest := document.value, dict) or manifest.get("format") != FORMAT:
        return None
    if not isinstance(version := manifest.get("version"), int) or version < 1:
        raise UnreadableError(document.problem("The format version must be a whole number.", ("version",)))
    if version > VERSION:
        message = f"This export has format version {version}, and this evalconsole reads up to {VERSION}."
        raise _refusal(f"{message} Upgrade evalconsole to open it.", document.file)
    return str(manifest.get("content"))


def own_exports(members: list[Member]) -> dict[PurePosixPath, str]:
    """The folder and content of each of our exports. At any depth, since people pack an unpacked one again."""
    candidates = (member for member in members if member.is_document and member.path.stem == "manifest")
    found = ((each.path.parent, manifest_content(each.load())) for each in candidates if FORMAT in each.text())
    return {folder: content for folder, content in found if content}


def is_litter(path: PurePosixPath) -> bool:
    in_litter = not {"__MACOSX", "__pycache__", ".git"}.isdisjoint(path.parts)
    return in_litter or path.name.startswith((".", "~$")) or path.name in {"Thumbs.db", "desktop.ini"}


def _refusal(message: str, file: str) -> UnreadableError:
    return UnreadableError(Problem(message, file))

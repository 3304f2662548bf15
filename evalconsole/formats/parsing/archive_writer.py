"""The ZIP that exports come in: a manifest and a tree of JSON or YAML files."""

import re
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, Literal

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.formats.parsing.archive import FORMAT, VERSION
from evalconsole.formats.parsing.dumping import Syntax, dump, dump_line

Content = Literal["test_cases", "runs"]
Collection = Literal["evaluations", "evaluationRuns", "evaluationResults"]

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)
_BATCH_CHARACTERS = limits.MEGABYTE


class ArchiveWriter:
    """Gives each resource a readable file of its own, until that has used a tenth of what an import may unpack.

    The rest goes into batches, one resource to a line, which take far fewer files and bytes.
    """

    def __init__(self, archive: zipfile.ZipFile, syntax: Syntax, content: Content) -> None:
        self._archive, self._syntax, self._content = archive, syntax, content
        self._taken: dict[str, int] = {}
        self._batches: dict[Collection, list[str]] = {}
        self._waiting = self._unpacked = self._packed = self._largest = 0

    def free_name(self, folder: str, wanted: str) -> str:
        """A name that every system can unpack, and that no other in the folder has, whatever its case."""
        name = stem = re.sub(r"[^\w-]", "_", wanted)[:55] or "_"
        if self._is_batching:
            return name
        if _RESERVED_ON_WINDOWS.fullmatch(stem):
            name = stem = f"{stem}_"
        key = f"{folder}/{stem}".casefold()
        while f"{folder}/{name}".casefold() in self._taken:
            self._taken[key] += 1
            name = f"{stem}_{self._taken[key]}"
        self._taken[f"{folder}/{name}".casefold()] = 1
        return name

    @property
    def _is_batching(self) -> bool:
        files = len(self._archive.filelist)
        return files > limits.ARCHIVE_MEMBERS // 10 or self._unpacked > limits.ARCHIVE_UNPACKED_BYTES // 10

    def add(self, collection: Collection, path_without_suffix: str, value: Json) -> None:
        if not self._is_batching:
            self.write(path_without_suffix, dump(value, self._syntax))
            return
        self._batches.setdefault(collection, []).append(line := dump_line(value, self._syntax))
        self._waiting += len(line)
        if self._waiting >= _BATCH_CHARACTERS:
            self.flush()

    def flush(self) -> None:
        for collection, lines in self._batches.items():
            if self._syntax == "json":
                text = f'{{"{collection}": [\n' + ",\n".join(lines) + "\n]}\n"
            else:
                text = f"{collection}:\n" + "".join(f"- {line}\n" for line in lines)
            self.write(f"{collection}/batch.{len(self._archive.filelist):05}", text)
        self._batches, self._waiting = {}, 0

    def write(self, path_without_suffix: str, text: str) -> None:
        self._write(f"{path_without_suffix}.{self._syntax}", text)

    def attach(self, path: str, content: bytes) -> None:
        """Once, however many resources refer to it."""
        if path not in self._archive.NameToInfo:
            self._write(path, content)

    def _write(self, path: str, content: str | bytes) -> None:
        member = zipfile.ZipInfo(path, time.localtime()[:6])
        member.external_attr = 0o100644 << 16
        self._archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        self._unpacked += member.file_size
        self._packed += member.compress_size + 2 * len(member.FileHeader()) + 16  # with its entry in the directory
        self._largest = max(self._largest, member.file_size)

    @property
    def notes(self) -> list[str]:
        packed, unpacked = limits.UPLOAD_BYTES, limits.ARCHIVE_UNPACKED_BYTES
        if self._content == "runs":
            packed = unpacked = limits.RUN_EXPORT_BYTES
        if self._packed < packed and self._largest < limits.UPLOAD_BYTES and self._unpacked <= unpacked:
            return []
        packed, unpacked = packed // limits.MEGABYTE, unpacked // limits.MEGABYTE
        return [
            f"This export is complete, but too large to import again: the limits are {packed} MB, and {unpacked} MB "
            "unpacked. To move it to another console, export it in parts."
        ]


@contextmanager
def write_archive(file: BinaryIO, content: Content, syntax: Syntax) -> Iterator[ArchiveWriter]:
    with zipfile.ZipFile(file, "w") as archive:
        writer = ArchiveWriter(archive, syntax, content)
        writer.write("manifest", dump({"format": FORMAT, "version": VERSION, "content": content}, syntax))
        yield writer
        writer.flush()

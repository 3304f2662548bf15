"""The formats that can be read and written. Each registers itself, in any module of this package."""

import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, BinaryIO, Literal, TypeVar

from evalconsole import formats
from evalconsole.engine.common.base import JsonObject
from evalconsole.formats.conversion.sheet import Sheet
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.logs.record import Record
from evalconsole.formats.parsing.archive import Member
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.parsing.tables.table import Layout, Table
from evalconsole.formats.problems import ProblemLog

Content = Literal["test cases", "runs"]
ReadTable = Callable[[Table, ProblemLog, Gathering], None]
# The flag is set within one of our own exports. It returns what the file is instead, if it cannot be read after all.
ReadDocument = Callable[[Node, Gathering, bool], str | None]
ReadText = Callable[[str, str, Gathering], None]  # the text, and its file
ReadSheet = Callable[[Sheet, Gathering], None]
ReadLog = Callable[[Record], None]
PassOver = Callable[[list[Member], Gathering], Iterable[Member]]
Write = TypeVar("Write", bound=Callable[[Any, BinaryIO], list[str] | None])  # it returns what it left out


@dataclass(frozen=True)
class Export:
    label: str
    suffix: str
    write: Callable[[Any, BinaryIO], list[str] | None]
    only_goldens: bool


@dataclass(frozen=True)
class Registry:
    tables: dict[Layout, ReadTable] = field(default_factory=dict)
    documents: dict[Callable[[Node], bool], ReadDocument] = field(default_factory=dict)
    texts: dict[Callable[[str, str], bool], ReadText] = field(default_factory=dict)
    sheets: dict[Callable[[Sheet], bool], ReadSheet] = field(default_factory=dict)
    logs: dict[Callable[[JsonObject], bool], ReadLog] = field(default_factory=dict)
    passed_over: list[PassOver] = field(default_factory=list)
    exports: dict[tuple[Content, str], Export] = field(default_factory=dict)


_registered = Registry()


@cache
def registry() -> Registry:
    for module in pkgutil.walk_packages(formats.__path__, f"{formats.__name__}."):
        import_module(module.name)
    return _registered


def exports_of(content: Content) -> dict[str, Export]:
    """By name. ZIPs, which hold everything, come first."""
    found = [(name, export) for (held, name), export in registry().exports.items() if held == content]
    return dict(sorted(found, key=lambda one: (one[1].suffix != "zip", one[0])))


def export_names() -> list[str]:
    return list(exports_of("test cases") | exports_of("runs"))


def reads_table(layout: Layout) -> Callable[[ReadTable], ReadTable]:
    """For delimited text and sheets that have this layout's header."""
    return lambda read: _registered.tables.setdefault(layout, read)


def reads_sheet(recognises: Callable[[Sheet], bool]) -> Callable[[ReadSheet], ReadSheet]:
    """For delimited text and sheets whose header is not fixed. `recognises` may look only at the sheet's start."""
    return lambda read: _registered.sheets.setdefault(recognises, read)


def reads_document(recognises: Callable[[Node], bool]) -> Callable[[ReadDocument], ReadDocument]:
    """For JSON and YAML. No two formats may recognise the same document."""
    return lambda read: _registered.documents.setdefault(recognises, read)


def reads_text(recognises: Callable[[str, str], bool]) -> Callable[[ReadText], ReadText]:
    """For a format with a syntax of its own. `recognises` gets the start of the text, and the file's name."""
    return lambda read: _registered.texts.setdefault(recognises, read)


def reads_log(recognises: Callable[[JsonObject], bool]) -> Callable[[ReadLog], ReadLog]:
    """For one logged conversation as a JSON object, in a file or posted."""
    return lambda read: _registered.logs.setdefault(recognises, read)


def passes_over(find: PassOver) -> PassOver:
    """For the files of an archive that are known to hold no test cases, and so need no warning each."""
    _registered.passed_over.append(find)
    return find


def writes(
    content: Content, name: str, label: str, *, suffix: str = "", only_goldens: bool = False
) -> Callable[[Write], Write]:
    def register(write: Write) -> Write:
        _registered.exports[content, name] = Export(label, suffix or name, write, only_goldens)
        return write

    return register

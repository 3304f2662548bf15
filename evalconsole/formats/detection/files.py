"""Tells what one file is, and reads it. Its name only settles doubts."""

import re
from collections.abc import Iterator, Sequence

from evalconsole.formats.cx_studio.evaluations.documents import read_shared
from evalconsole.formats.cx_studio.runs.archive import FoundRuns, is_run_or_result
from evalconsole.formats.detection.look_alikes import kind_of, known_kind_of
from evalconsole.formats.detection.sheets import unless_another_tools
from evalconsole.formats.detection.tables import TableReader, is_heading, read_objects
from evalconsole.formats.gathering import Gathering, Meter, table_place
from evalconsole.formats.parsing.archive import DOCUMENT_NESTING, DOCUMENT_SUFFIXES, Archive, manifest_content
from evalconsole.formats.parsing.comments import texts_cut_short
from evalconsole.formats.parsing.documents import load_document
from evalconsole.formats.parsing.json_lines import json_lines
from evalconsole.formats.parsing.nodes import Findings, Node
from evalconsole.formats.parsing.tables.delimited import Row, read_rows
from evalconsole.formats.parsing.tables.workbook import Workbook
from evalconsole.formats.parsing.text import decode
from evalconsole.formats.problems import UnreadableError, in_order
from evalconsole.formats.registry import registry

_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file (save it as .xlsx or CSV, without a password)",
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "a gzip archive (pack it as a ZIP)",
    b"7z\xbc\xaf": "a 7-Zip archive (pack it as a ZIP)",
    b"Rar!\x1a": "a RAR archive (pack it as a ZIP)",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_TABLE_SUFFIXES = (".csv", ".tsv")
_PROSE_AND_CODE = (".py", ".md", ".js", ".ts", ".sh", ".html", ".toml", ".rst")
_DOCUMENT_START = re.compile(r"(?:#.*\n|\s)*+(?:[{\[]|---|%YAML|(?:- +)?[\w\"'-]+:\s)")
_CASE_KEY = re.compile(r"""(?:^[- \t]*|")(?:golden|scenario|conversations|evals|turns|goal|llmCriteria)"?:""", re.M)
_GUESSED = "The file is not UTF-8, so it was read as {}. If letters look wrong, save it as UTF-8."
_START = 100_000


class FileReader:
    """Its methods return `None` if the file was read; otherwise what it is instead, to follow “This file”."""

    def __init__(
        self, file: str, gathering: Gathering, in_archive: bool = False, own_export: FoundRuns | None = None
    ) -> None:
        self._file, self._gathering, self._in_archive, self._own_export = file, gathering, in_archive, own_export

    def read(self, data: bytes) -> str | None:
        if kind := next((kind for signature, kind in _SIGNATURES.items() if data.startswith(signature)), None):
            return f"seems to be {kind}"
        if (text := decode(data)) is None:
            if self._file.lower().endswith(".blob"):
                return "seems to be a Dialogflow CX export as raw bytes (export it again as JSON)"
            return "seems to be binary data, or text in an unusual encoding (save it as UTF-8)"
        other = None if self._read_own_syntax(text.content) else self._read_text(text.content)
        if text.guessed and not other:
            self._gathering.warn(_GUESSED.format(text.guessed), self._file)
        return other

    def _read_own_syntax(self, text: str) -> bool:
        name = self._file.lower()
        if name.endswith(DOCUMENT_SUFFIXES + _TABLE_SUFFIXES + _PROSE_AND_CODE):  # which may quote such a file
            return False
        read = next((read for fits, read in registry().texts.items() if fits(text[:_START], name)), None)
        if read:
            read(text, self._file, self._gathering)
            self._gathering.has_known_format = True
        return read is not None

    def _read_text(self, text: str) -> str | None:
        name, start = self._file.lower(), text[:_START]
        if self._in_archive and name.endswith(_PROSE_AND_CODE):
            return "is not a table, JSON or YAML"
        is_named_a_document, is_named_a_table = name.endswith(DOCUMENT_SUFFIXES), name.endswith(_TABLE_SUFFIXES)
        other, fault = None, None
        has_case_keys = _CASE_KEY.search(start) is not None
        if is_named_a_document or has_case_keys or _DOCUMENT_START.match(start):
            try:
                document, lines = json_lines(text, self._file) or (
                    load_document(text, self._file, DOCUMENT_NESTING),
                    [],
                )
            except UnreadableError as error:
                fault = error
            else:
                if (other := self._read_document(Findings(document), lines)) is None:
                    return None
                other = other if isinstance(document.value, dict | list) else None
        rows = _metered(read_rows(text, is_heading), text.count("\n") + 1, self._gathering.meter)
        if (table := self._unless_known(rows)) is None:
            return None
        if fault and not is_named_a_table:
            if has_case_keys or self._own_export or not self._in_archive:
                raise fault
            return "is not valid JSON or YAML, and does not look like test cases"
        if start.lstrip().startswith("<"):
            return "seems to be HTML or XML"
        may_be_a_table = is_named_a_table or not self._in_archive
        return other or (table.read_own(is_named_a_table) if may_be_a_table else "does not look like test cases")

    def _unless_known(self, rows: Iterator[Row], sheet: str = "") -> TableReader | None:
        """`None` if a format has read the table."""
        unread = unless_another_tools(rows, self._file, sheet, self._gathering)
        table = None if unread is None else TableReader(unread, self._file, sheet, self._gathering)
        return None if table is None or table.read_known() else table

    def _read_document(self, findings: Findings, lines: Sequence[int]) -> str | None:
        """`lines` are those of the records in JSON Lines."""
        if self._own_export and self._own_export.add(findings.root):
            return None
        other = read_document(findings.root, self._gathering, is_ours=self._own_export is not None)
        if other is None:
            self._gathering.has_known_format = True
            findings.warnings += texts_cut_short(findings.document.source, self._file)
            self._gathering.note(in_order(findings.errors), in_order(findings.warnings))
        elif other == kind_of(findings.root) and not (self._own_export or known_kind_of(findings.root)):
            is_table = read_objects(findings.root.value, lines, self._file, self._gathering, self._in_archive)
            return None if is_table else other
        return other

    def read_office(self, archive: Archive) -> str | None:
        if archive.office_kind != "workbook":
            return f"seems to be {archive.office_kind}"
        others = {}
        sheets = Workbook(archive).sheets()
        for name, length, rows in sheets:
            table = self._unless_known(_metered(rows, length, self._gathering.meter), name)
            if table and (other := table.read_own(is_surely_a_table=True)):
                others[name] = other
        if len(others) == len(sheets):
            return next((other for other in others.values() if other != "is empty"), "is empty")
        for name, other in others.items():
            if other != "is empty":
                self._gathering.warn(f"This sheet {other}, so it is left out.", table_place(self._file, name))
        return None


def _metered(rows: Iterator[Row], length: int, meter: Meter) -> Iterator[Row]:
    for count, row in enumerate(rows):
        if not count % 256:
            meter.reach(row.line / length)
        yield row


def read_document(root: Node, gathering: Gathering, is_ours: bool) -> str | None:
    """`None` if it was read; otherwise what it is instead, to follow “This file”."""
    if root.value in (None, {}, []):
        return "is empty"
    if manifest_content(root.findings.document):
        return None if is_ours else "is only the manifest of an export (upload the whole ZIP)"
    if is_run_or_result(root.value) or any(is_run_or_result(each.value) for each in root["evaluationResults"].items()):
        return "holds a run or its results, which can only be read from a whole ZIP that evalconsole exported"
    for recognises, read in registry().documents.items():
        if recognises(root):
            return read(root, gathering, is_ours)
    if read_shared(root, gathering):
        return None
    return kind_of(root)

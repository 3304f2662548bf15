"""Test cases as a ZIP of Evaluations."""

from collections.abc import Iterable
from typing import BinaryIO

from evalconsole.engine.common import limits
from evalconsole.engine.schema.cases import Case
from evalconsole.formats.cx_studio.evaluations.writer import evaluation_of
from evalconsole.formats.parsing.archive_writer import write_archive
from evalconsole.formats.parsing.dumping import Syntax
from evalconsole.formats.registry import writes


def write_cases(cases: Iterable[Case], file: BinaryIO, syntax: Syntax) -> list[str]:
    """Return a sentence if the export is too large to be imported again."""
    count = 0
    with write_archive(file, "test_cases", syntax) as archive:
        for case in cases:
            count += 1
            name = archive.free_name("evaluations", case.name)
            archive.add("evaluations", f"evaluations/{name}/{name}", evaluation_of(case).to_json())
    if count > limits.CASES_PER_IMPORT:
        return [f"This export is complete, but one import takes at most {limits.CASES_PER_IMPORT:,} test cases."]
    return archive.notes


writes("test cases", "json", "ZIP of JSON", suffix="zip")(lambda items, file: write_cases(items, file, "json"))
writes("test cases", "yaml", "ZIP of YAML", suffix="zip")(lambda items, file: write_cases(items, file, "yaml"))

"""The files in version_1 stand for exports that users hold. Once released, they are never written again."""

from pathlib import Path

from evalconsole.engine.schema.reports.records import Counts, RunSummary
from evalconsole.formats.importing import read_cases
from evalconsole.formats.parsing.folders import zip_folder
from tests.formats.samples import golden, result_of_each_kind, run, scenario, simulation

SUMMARY = RunSummary(counts=Counts(passed=1, failed=2))


def read(folder):
    reading = read_cases(zip_folder(Path(__file__).parent / "version_1" / folder), folder)
    assert (reading.errors, reading.warnings) == ([], [])
    return reading


def test_exported_test_cases_open():
    assert sorted(read("cases").cases, key=lambda case: case.name) == [golden(), scenario(), simulation()]


def test_an_exported_run_opens():
    [(record, results)] = read("runs").runs
    assert record.model_dump_json() == run(summary=SUMMARY).model_dump_json()
    assert sorted(results, key=lambda result: result.id) == result_of_each_kind()

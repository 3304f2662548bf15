"""The workbook and the HTML page of a run."""

import io
import re

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from evalconsole.formats.reports import workbook as run_workbook
from evalconsole.formats.reports.html import write_run_report
from evalconsole.formats.reports.table import write_run_csv
from tests.formats.samples import read, result, result_of_each_kind, run, unzipped, written


def sheets(*results):
    book = load_workbook(io.BytesIO(written(run_workbook.write_run_xlsx, [(run(), results)])))
    tables = {sheet.title: list(sheet.rows) for sheet in book}
    return {
        title: [{heading.value: cell for heading, cell in zip(header, row, strict=True)} for row in rows]
        for title, (header, *rows) in tables.items()
    }


def page(*results, **fields):
    return written(write_run_report, [(run(**fields), results)]).decode()


def test_the_workbook_has_the_checks_and_how_the_run_was_made():
    book = sheets(*result_of_each_kind())
    check, [summary] = book["Checks"][3], book["Runs"]
    assert [check[key].value for key in ("case", "score", "reason", "case_revision")] == [
        "Case 1",
        1,
        "Another action.",
        "2",
    ]
    assert {row["case_type"].value for row in book["Checks"]} == {"golden", "scenario", "simulation"}
    assert [summary[key].value for key in ("passed", "started_by", "version", "run_judge")] == [
        2,
        "qa@example.com",
        "v2",
        "judge-1",
    ]
    assert "semantic match ≥ 3" in summary["golden_thresholds"].value


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "00123", "退款 שלום Größe", "bell\a _x0041_"])
def test_text_stays_text_in_the_workbook(text):
    parts = unzipped(written(run_workbook.write_run_xlsx, [(run(), [result(reply=text)])]))
    cell = sheets(result(reply=text))["Checks"][3]["actual"]
    assert (cell.data_type, text in {cell.value, unescape(cell.value)}) == ("s", True)
    assert "<f>" not in parts["xl/worksheets/sheet1.xml"]


def test_a_reply_too_long_for_a_cell_goes_on_below():
    rows = sheets(result(reply="ab" * 20_000))["Checks"][3:5]
    assert (rows[1]["run"].value, "".join(row["actual"].value for row in rows)) == ("(continued)", "ab" * 20_000)


def test_rows_too_many_for_a_sheet_go_on_in_another(monkeypatch):
    monkeypatch.setattr(run_workbook, "ROWS_PER_SHEET", 4)
    assert {title: len(rows) for title, rows in sheets(result()).items()} == {"Checks": 3, "Checks 2": 2, "Runs": 1}


@pytest.mark.parametrize("write", [write_run_csv, run_workbook.write_run_xlsx])
def test_a_run_table_is_not_taken_for_test_cases(write):
    reading = read(written(write, [(run(), [result()])]), "run")
    assert (reading.tables, "export it as a ZIP" in reading.errors[0].message) == ([], True)


def test_the_page_says_how_the_run_was_made():
    html = page(result())
    facts = (
        "qa@example.com",
        "2026-03-04 05:06 UTC",
        "v2",
        "judge-1",
        "revision 2",
        "semantic match ≥ 3",
        "tool fakes off",
        "0 skipped",
    )
    assert [fact for fact in facts if fact not in html] == []
    assert "s3cret" not in html


def test_failures_come_first_with_their_reasons():
    html = page(*reversed(result_of_each_kind()))
    order = [
        "Move a delivery",
        "Goals (1/2)",
        "No day was offered.",
        "Case 1",
        "Cancel order 7</q>",
        "Another action.",
        "Late parcel",
        "The user was told.",
    ]
    assert sorted(order, key=html.index) == order


def test_the_page_needs_nothing_else_and_shows_markup_as_text():
    markup = '<script src="/x.js"></script>'
    html = page(result(reply=markup, text=markup), name=markup, started_by=markup)
    assert "&lt;script" in html
    assert re.findall(r"<(?:script|link|img|iframe)\b|url\(|@import", html) == []


def test_a_page_with_some_of_the_results_says_so():
    assert "lists 1 of the run's 4 results" in page(result())

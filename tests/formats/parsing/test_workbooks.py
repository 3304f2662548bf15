import csv
from datetime import date, time

import pytest

from tests.formats.samples import cases_in, read, said, unzipped, workbook, zipped

HEADER = ["display_name", "turn_index", "action_type", "text_content"]
GOLDENS = [HEADER, ["Greet"], [None, 1, "INPUT_TEXT", "Hi"], [None, 1.0, "EXPECTATION_TEXT", "Hello,\nyou"]]
DIALOGFLOW = list(csv.reader(["DisplayName,LanguageCode,UserInput.Input.Text", "Part,en", ",,Bye"]))


def saying(cell):
    return workbook(Tests=[HEADER, ["A"], [None, 1, "INPUT_TEXT", cell]])


def test_a_workbook_gives_the_same_cases_as_its_csv():
    text = ",".join(HEADER) + '\nGreet\n,1,INPUT_TEXT,Hi\n,1,EXPECTATION_TEXT,"Hello,\nyou"'
    indented = [["Release 4"], [], *([None, *row] for row in GOLDENS)]
    assert cases_in(workbook(Tests=GOLDENS)) == cases_in(workbook(Tests=indented)) == cases_in(text, "cases.csv")


def test_every_sheet_is_read_in_its_own_layout():
    data = workbook(About=[["Kept by QA"]], Studio=GOLDENS, Empty=[], Flow=DIALOGFLOW)
    reading = read(data, "all.xlsx")
    assert ([case.name for case in reading.cases], reading.errors) == (["Greet", "Part"], [])
    assert "all.xlsx, sheet About" in [warning.file for warning in reading.warnings]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (42, "42"),
        (0.1 + 0.2, "0.3"),
        ("00123", "00123"),
        ((123, "00000"), "00123"),
        ((12.5, '#,##0.00 "€"'), "12.50 €"),
        ((0.15, "0%"), "15%"),
        ((5550100, "000-0000"), "555-0100"),
        (True, "TRUE"),
        ((date(2026, 5, 4), "dd.mm.yyyy"), "04.05.2026"),
        ((date(2026, 5, 4), "mm-dd-yy"), "2026-05-04"),
        ((time(9, 30), "h:mm AM/PM"), "9:30 AM"),
        ("=> next", "=> next"),
    ],
)
def test_a_cell_is_read_as_it_was_typed(cell, text):
    assert said(*cases_in(saying(cell))) == [text]


def test_a_number_that_the_spreadsheet_rounded_gets_a_warning():
    assert any("rounded" in warning.message for warning in read(saying(1.07505301260286e17)).warnings)


def test_an_error_names_the_sheet_and_the_row():
    [error] = read(workbook(Tests=[*GOLDENS, [None, 2, "INPUT_TXT", "Bye"]]), "all.xlsx").errors
    assert (error.file, error.line, error.column) == ("all.xlsx, sheet Tests", 5, "action_type")


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/worksheets/sheet1.xml"])
def test_a_damaged_workbook_is_refused(part):
    parts = unzipped(workbook(Tests=GOLDENS))
    reading = read(zipped({**parts, part: parts[part][:-40]}))
    assert (reading.cases, "workbook is damaged" in reading.errors[0].message) == ([], True)

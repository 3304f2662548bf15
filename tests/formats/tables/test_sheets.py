"""What a workbook shows beyond its values."""

import io

from openpyxl import load_workbook
from openpyxl.styles import Font
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from tests.formats.samples import read, unzipped, workbook, zipped
from tests.formats.tables.reading import mapped, outline, warned


def styled(rows, *, merged=(), hidden=(), struck=(), **hidden_sheets):
    book, file = load_workbook(io.BytesIO(workbook(Tests=rows, **hidden_sheets))), io.BytesIO()
    for cells in merged:
        book["Tests"].merge_cells(cells)
    for line in hidden:
        book["Tests"].row_dimensions[line].hidden = True
    for cell in struck:
        book["Tests"][cell].font = Font(strike=True)
    for name in hidden_sheets:
        book[name].sheet_state = "hidden"
    book.save(file)
    return file.getvalue()


def test_what_is_hidden_or_struck_out_is_left_out_and_counted():
    rows = [["Question", "Answer", "Owner"], *([letter, "1", "Ana"] for letter in "ABCDEF")]
    reading = mapped(styled(rows, hidden=[3, 4], struck=["A5", "B5", "C5", "A6"], Old=rows))
    assert outline(reading) == {"A": ["A > 1"], "F": ["F > 1"]}
    for part in ("row 3: 2 hidden rows", "row 5: 1 struck-out row", "row 6: What is said", "Old: This sheet is hidden"):
        assert part in warned(reading)


def test_hidden_rows_are_left_out_of_a_known_layout_too():
    rows = [["display_name", "turn_index", "action_type", "text_content"], *([n, 1, "INPUT_TEXT", "Hi"] for n in "AB")]
    assert list(outline(read(styled(rows, hidden=[2])))) == ["B"]


def test_struck_out_words_are_no_part_of_an_answer():
    parts = unzipped(workbook(Tests=[["Question", "Answer"], ["Hours?", "OLD"]]))
    # Excel keeps its texts in a part of their own, which openpyxl does not write.
    runs = '<r><t xml:space="preserve">From </t></r><r><rPr><strike/></rPr><t>eight</t></r><r><t> nine</t></r>'
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>'
    listing = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listing)
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace('"inlineStr"><is><t>OLD</t></is>', '"s"><v>0</v>')
    reading = mapped(zipped(parts))
    assert (outline(reading), "Struck-out text" in warned(reading)) == ({"Hours?": ["Hours? > From nine"]}, True)


def test_a_merged_cell_counts_in_each_of_its_rows():
    rows = [["Question", "Answer"], ["Section 1"], ["A", "1"], ["B"], ["C"], ["D", "2"]]
    reading = mapped(styled(rows, merged=["A2:B2", "B3:B5"], hidden=[3]))
    assert outline(reading) == {"B": ["B > 1"], "C": ["C > 1"], "D": ["D > 2"]}


def test_a_merged_name_is_one_case_and_a_merged_question_one_turn():
    rows = [
        ["Name", "Question", "Expected"],
        [None, None, "Answer", "Tool"],
        ["a", "A", "1", "find"],
        [None] * 3 + ["show"],
        [None, "B", "2"],
    ]
    reading = mapped(styled(rows, merged=["A1:A2", "B1:B2", "C1:D1", "A3:A5", "B3:B4", "C3:C4"]))
    assert outline(reading) == {"a": ["A > 1", "B > 2"]}
    assert [one.name for one in reading.cases[0].turns[0].expectations[:2]] == ["find", "show"]

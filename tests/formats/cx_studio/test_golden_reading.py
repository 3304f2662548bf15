import base64
import csv
import io

import pytest

from evalconsole.engine.schema.cases import ExpectedToolResponse
from evalconsole.formats.cx_studio.golden_csv.writer import template
from evalconsole.formats.importing import read_cases
from tests.formats.samples import places, read_csv

ROWS = [
    ["display_name", "turn_index", "action_type", "tags", "text_content", "tool_name", "tool_call_args_json"],
    ["Größe ändern", "", "", "shop;smoke", "", "", ""],
    ["", "1", "INPUT_TEXT", "", 'It cost 12,50 €; the "large" one\nplease', "", ""],
    ["", "1", "EXPECTATION_TOOL_CALL", "", "", "swap", '{"id": 107505301260286111, "zip": "00123"}'],
    ["", "2", "INPUT_TEXT", "", "00123", "", ""],
]


def saved(rows=ROWS, before="", encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return (before + text.getvalue()).encode(encoding)


def test_the_template_imports_cleanly():
    reading = read_cases(template(), "template.csv")
    assert (len(reading.cases), reading.errors, reading.warnings) == (2, [], [])


def test_a_clean_file_keeps_its_values():
    [case] = read_cases(saved(), "a.csv").cases
    assert (case.name, case.tags) == ("Größe ändern", ["shop", "smoke"])
    assert [turn.inputs[0].text for turn in case.turns] == [ROWS[2][4], "00123"]
    assert case.turns[0].expectations[0].args == {"id": 107505301260286111, "zip": "00123"}


SAVED_OTHERWISE = {
    "semicolons and a byte-order mark": saved(delimiter=";", encoding="utf-8-sig"),
    "tabs in UTF-16": saved(delimiter="\t", encoding="utf-16"),
    "Windows-1252": saved(encoding="cp1252"),
    "sep line": saved(before="sep=;\n", delimiter=";"),
    "CRLF": saved().replace(b"\n", b"\r\n"),
    "CR": saved().replace(b"\n", b"\r"),
    "every cell quoted": saved(quoting=csv.QUOTE_ALL),
    "spaces around quotes": saved(quoting=csv.QUOTE_ALL).replace(b'","', b'" , "'),
    "header case and spaces": saved([[f" {name.replace('_', ' ').title()} " for name in ROWS[0]], *ROWS[1:]]),
    "action case and spaces": saved().replace(b"INPUT_TEXT", b" input_text "),
    "title": saved(before="Goldens, spring, by QA\n\n", delimiter=";"),
    "empty rows and columns": saved([row for cells in ROWS for row in (["", *cells, "", ""], [], [""] * 9)]),
    "short rows": b"\n".join(line.rstrip(b",") for line in saved().split(b"\n")),
    "columns reversed": saved([row[::-1] for row in ROWS]),
    "decimal index": saved().replace(b",1,", b",1.0,"),
    "gap in the index": saved().replace(b",2,", b",7,"),
    "first step on the opening row": saved(
        [ROWS[0], [*ROWS[1][:1], *ROWS[2][1:3], ROWS[1][3], *ROWS[2][4:]], *ROWS[3:]]
    ),
}


@pytest.mark.parametrize("way", SAVED_OTHERWISE)
def test_a_file_as_people_save_it_gives_the_same_cases(way):
    reading = read_cases(SAVED_OTHERWISE[way], "misnamed.txt")
    assert reading.errors == []
    assert reading.cases == read_cases(saved(), "a.csv").cases


@pytest.mark.parametrize("text", ["退款 שלום Größe", "Ã©Ã¨ §¶¤¦¬", "é", "🙂" * 500, "charset=cp1252 ü"])
def test_valid_utf8_is_never_read_as_something_else(text):
    assert read_csv(f"A,1,INPUT_TEXT,{text}").cases[0].turns[0].inputs[0].text == text


def test_a_guessed_encoding_is_pointed_out():
    assert "Windows-1252" in read_cases(saved(encoding="cp1252"), "a.csv").warnings[0].message


def test_a_cell_of_200000_characters_is_read_whole():
    text = "word, " * 33_333 + "xy"
    assert read_csv(f'A,1,INPUT_TEXT,"{text}"').cases[0].turns[0].inputs[0].text == text


def test_metadata_and_starting_variables():
    [case] = read_csv(
        "A,,,id-9,Some notes,x; y,y;Nightly",
        ',1,INPUT_UPDATED_VARIABLES,,,,,"{""cart"": [""a"", ""b""]}"',
        ",1,INPUT_TEXT,,,,,,Hi",
        ',2,INPUT_UPDATED_VARIABLES,,,,,"{""tier"": ""gold""}"',
        header="display_name,turn_index,action_type,evaluation_id,description,tags,evaluation_groups,"
        "updated_variables_json,text_content",
    ).cases
    assert (case.external_id, case.notes, case.tags) == ("id-9", "Some notes", ["x", "y", "Nightly"])
    assert case.variables == {"cart": ["a", "b"]}
    assert [turn.variables for turn in case.turns] == [{}, {"tier": "gold"}]


def test_each_response_joins_its_own_call():
    [case] = read_csv(
        "A,1,INPUT_TEXT,Hi",
        ',1,EXPECTATION_TOOL_RESPONSE,,late,,"{""n"": 0}"',
        ",1,EXPECTATION_TOOL_CALL,,get",
        ",1,EXPECTATION_TOOL_CALL,,get",
        ",1,EXPECTATION_TOOL_CALL,,late",
        ',1,EXPECTATION_TOOL_RESPONSE,,get,,"{""n"": 1}"',
        ',1,EXPECTATION_TOOL_RESPONSE,,get,,"{""n"": 2}"',
        ',1,EXPECTATION_TOOL_RESPONSE,,other,,"{""n"": 3}"',
    ).cases
    *calls, alone = case.turns[0].expectations
    assert [(call.name, call.response["n"]) for call in calls] == [("get", 1), ("get", 2), ("late", 0)]
    assert alone == ExpectedToolResponse(name="other", response={"n": 3})


def test_an_image_may_be_a_data_address():
    data = base64.b64encode(b"\x89PNG\r\n\x1a\n").decode()
    header = "display_name,turn_index,action_type,image_mime_type,image_content"
    [case] = read_csv(f'A,1,INPUT_IMAGE,IMAGE/PNG,"data:image/png;base64,{data}"', header=header).cases
    assert case.turns[0].inputs[0].image.model_dump() == {"mime_type": "image/png", "data": data}


def test_whatever_is_left_out_is_a_warning_folded_when_it_repeats():
    reading = read_csv(
        "A,,,,,,Kim",
        *(f",{turn},INPUT_TEXT,Hi,lookup" for turn in range(1, 9)),
        ",9,INPUT_TEXT,1.07505E+17,,late tag",
        header="display_name,turn_index,action_type,text_content,tool_name,tags,owner",
    )
    assert (len(reading.cases), reading.errors) == (1, [])
    assert places(reading.warnings) == [
        (1, "owner"),
        (2, "display_name"),
        (3, "tool_name"),
        (11, "tags"),
        (11, "text_content"),
    ]
    assert "checks nothing" in reading.warnings[1].message
    assert reading.warnings[2].message.endswith("Also in rows 4, 5, 6, 7, 8 and 2 more.")

import json

import pytest

from evalconsole.engine.common import limits
from evalconsole.formats.cx_studio.runs.archive import write_runs
from tests.formats.samples import read, result, run, unzipped, workbook, written, zipped

GOLDEN = "display_name,turn_index,action_type,text_content\n"
DIALOGFLOW = "DisplayName,LanguageCode,UserInput.Input.Text\n"
TURN = {"steps": [{"userInput": {"text": "Hi"}}]}


def numbered(line, count):
    return "".join(line.replace("N#", str(number)) for number in range(1, count + 1))


def nested_zips():
    data = zipped({"a.csv": ""})
    for _ in range(limits.NESTING):
        data = zipped({"a.zip": data})
    return data


def crowded_workbook():
    parts, sheet = unzipped(workbook(Tests=[["a"]])), "xl/worksheets/sheet1.xml"
    return zipped({**parts, sheet: parts[sheet].replace("</row>", "<c/>" * 100_000 + "</row>")})


def refusal(content, name="upload"):
    reading = read(content, name)
    [error] = reading.errors
    assert (reading.cases, reading.runs) == ([], [])
    return error.message


PAST_A_LIMIT = {
    "limit of 50 MB": lambda: bytes(limits.UPLOAD_BYTES + 1),
    "limit of 200 MB": lambda: zipped(dict.fromkeys("abcde", zipped({"a": bytes(41 * limits.MEGABYTE)}))),
    "limit of 50,000 files": lambda: zipped(dict.fromkeys(map(str, range(50_001)), ""), compression=0),
    "Archives are nested deeper than the limit of 64": nested_zips,
    "Values are nested deeper than the limit of 64": lambda: "evals: " + "[" * 100,
    "aliases in this file expand past the limit of 50 MB": lambda: f"a: &a {'x' * 100_000}\nevals: [{'*a,' * 600}]",
    "more than 50,000 test cases": lambda: "evals:\n" + "- a\n" * 50_001 + "- [never read",
    "more than 50,000 rows; the limit is 100 turns": lambda: DIALOGFLOW + "A,en\n" + ",,Hi\n" * 50_001,
    "far longer than the limit of 100 turns": lambda: "turns:\n" + "- a\n" * 50_001 + "- [never read",
    "two million cells": crowded_workbook,
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_by_naming_it(limit):
    assert limit in refusal(PAST_A_LIMIT[limit]())


WITH_TURNS = {
    "golden CSV": lambda count: GOLDEN + "A\n" + numbered(",N#,INPUT_TEXT,Hi\n", count),
    "Dialogflow CSV": lambda count: DIALOGFLOW + "A,en\n" + ",,Hi\n" * count,
    "cxas-scrapi": lambda count: "conversation: A\nturns:\n" + "- user: Hi\n" * count,
    "simulation": lambda count: "name: A\nsteps:\n" + "- goal: Pay\n" * count,
    "evaluation": lambda count: json.dumps({"displayName": "A", "golden": {"turns": [TURN] * count}}),
    "milestones": lambda count: json.dumps({"displayName": "A", "scenario": {"milestones": [{"goal": "Pay"}] * count}}),
}


@pytest.mark.parametrize("layout", WITH_TURNS)
def test_a_case_has_a_hundred_turns_at_most(layout):
    assert len(read(WITH_TURNS[layout](100)).cases) == 1
    assert "100" in refusal(WITH_TURNS[layout](101))


WITH_CASES = {
    "golden CSV": lambda count: GOLDEN + numbered("Case N#,1,INPUT_TEXT,Hi\n", count),
    "Dialogflow CSV": lambda count: DIALOGFLOW + numbered("Case N#,en,Hi\n", count),
    "YAML": lambda count: numbered("- name: Case N#\n  steps: [{goal: Pay}]\n", count),
    "JSON": lambda count: json.dumps([{"displayName": str(n), "scenario": {"task": "Pay"}} for n in range(count)]),
    "ZIP": lambda count: zipped({f"{n}.yaml": f"name: Case {n}\nsteps: [{{goal: Pay}}]" for n in range(count)}),
}


@pytest.mark.parametrize("layout", WITH_CASES)
def test_the_cases_of_an_import_are_counted_in_every_layout(layout, monkeypatch):
    monkeypatch.setattr(limits, "CASES_PER_IMPORT", 3)
    assert len(read(WITH_CASES[layout](3)).cases) == 3
    assert "the limit for one import" in refusal(WITH_CASES[layout](4))


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_results_are_counted_run_by_run(syntax, monkeypatch):
    monkeypatch.setattr(limits, "RESULTS_PER_RUN", 2)
    runs = [(run(id=number), [result(1), result(2)]) for number in (1, 2)]
    assert len(read(written(write_runs, runs, syntax)).runs) == 2
    runs[1][1].append(result(3))
    assert "limit of 2 results" in refusal(written(write_runs, runs, syntax))

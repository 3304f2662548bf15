"""ZIPs from anywhere: what they hold, at whatever depth."""

import json
import zipfile

import pytest

from evalconsole.formats.parsing.folders import zip_folder
from tests.formats.samples import cases_in, read, workbook, zipped

HEADER = ["display_name", "turn_index", "action_type", "text_content"]
CSV = ",".join(HEADER) + "\nFrom CSV\n,1,INPUT_TEXT,Hi\n,1,EXPECTATION_TEXT,Hello\n"
SIMULATION = "name: From YAML\nsteps: [{goal: Pay}]"


def evaluation(name, expectations=(), **fields):
    golden = {"turns": [{"steps": [{"userInput": {"text": "Hi"}}]}], "evaluationExpectations": expectations}
    return json.dumps({"displayName": name, "golden": golden, **fields})


def expectation(prompt):
    return json.dumps({"displayName": "Kind", "llmCriteria": {"prompt": prompt}})


def test_every_format_is_found_at_any_depth_and_in_inner_archives():
    book = workbook(Tests=[HEADER, ["From Excel"], [None, 1, "INPUT_TEXT", "Hi"]])
    inner = zipped({"deep\\er/sim.txt": SIMULATION, "again.zip": zipped({"e.json": evaluation("From JSON")})})
    cases = cases_in(zipped({"a/b/c/cases.csv": CSV, "a/book.xlsx": book, "inner.zip": inner}), "all.zip")
    assert [case.name for case in cases] == ["From CSV", "From Excel", "From YAML", "From JSON"]


def test_litter_is_ignored_and_strangers_get_a_warning():
    litter = dict.fromkeys(["__MACOSX/._cases.csv", ".DS_Store", "~$book.xlsx", "a/Thumbs.db"], b"\0\1")
    strangers = {"README.md": "# Tests\ngoal: none", "logo.png": b"\x89PNG", "ci.yml": "steps: [{run: make}]"}
    reading = read(zipped({**litter, **strangers, "cases.csv": CSV}), "all.zip")
    assert (len(reading.cases), reading.errors) == (1, [])
    assert [warning.file for warning in reading.warnings] == [f"all.zip/{name}" for name in strangers]


def test_an_error_names_its_file_through_every_archive():
    reading = read(zipped({"cases.csv": CSV, "in.zip": zipped({"x/sim.yaml": "evals:\n- name: [\n"})}), "all.zip")
    assert ([error.file for error in reading.errors], len(reading.cases)) == (["all.zip/in.zip/x/sim.yaml"], 1)


def test_datasets_become_tags_from_either_side():
    files = {
        "evaluations/A/A.json": evaluation("A", evaluationDatasets=["Smoke"]),
        "evaluations/B/B.json": evaluation("B"),
        "evaluationDatasets/Smoke/Smoke.json": json.dumps({"displayName": "Smoke", "evaluations": ["B"]}),
    }
    assert [case.tags for case in cases_in(zipped(files))] == [["Smoke"], ["Smoke"]]


def test_a_shared_expectation_comes_from_the_nearest_folder():
    files = {
        "evaluations/A/A.json": evaluation("A", ["Kind"]),
        "evaluationExpectations/Kind/Kind.json": expectation("Outer"),
        "old/evaluations/B/B.json": evaluation("B", ["Kind"]),
        "old/evaluationExpectations/Kind/Kind.json": expectation("Inner"),
    }
    assert [case.judged_expectations[0].prompt for case in cases_in(zipped(files))] == ["Outer", "Inner"]


def test_an_expectation_that_is_only_named_gets_a_warning():
    [warning] = read(evaluation("A", ["Kind"])).warnings
    assert "“Kind” is named but its prompt is not given" in warning.message


@pytest.mark.parametrize("path", ["../out.csv", "a/../../out.csv", "..\\out.csv", "{here}/out.csv"])
def test_a_path_never_leaves_the_archive(path, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    assert len(cases_in(zipped({path.format(here=tmp_path): CSV}))) == 1
    assert [each.name for each in tmp_path.rglob("*")] == ["work"]


def test_links_are_not_followed(tmp_path):
    (tmp_path / "outside.csv").write_text(CSV)
    link = zipfile.ZipInfo("link.csv")
    link.external_attr = 0o120777 << 16
    assert read(zipped({link: str(tmp_path / "outside.csv")})).cases == []
    (folder := tmp_path / "tests").mkdir()
    (folder / "link.csv").symlink_to(tmp_path / "outside.csv")
    (folder / "sim.yaml").write_text(SIMULATION)
    assert [case.name for case in cases_in(zip_folder(folder))] == ["From YAML"]

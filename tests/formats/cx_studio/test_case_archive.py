import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalconsole.engine.common import limits
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.schema.cases import ExpectedMessage, Golden, Scenario, Simulation
from evalconsole.formats.cx_studio.evaluations.archive import write_cases
from evalconsole.formats.importing import read_cases
from tests.formats.samples import golden, unzipped, written, zipped
from tests.formats.strategies import AWKWARD, instances, seeded

PATH = "evaluations/Cancel_an_order/Cancel_an_order"


def exported(syntax="yaml"):
    return unzipped(written(write_cases, [golden()], syntax))


@pytest.mark.parametrize("kind", [Golden, Scenario, Simulation])
@seeded
@given(data=st.data())
def test_export_then_import_loses_nothing(kind, data):
    case = data.draw(instances(kind))
    for syntax in ("json", "yaml"):
        reading = read_cases(written(write_cases, [case], syntax), "cases.zip")
        assert reading.errors == []
        assert repr(reading.cases) == repr([case])


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_the_deepest_value_that_can_be_imported_returns(syntax):
    case = golden()
    case.turns[0].expectations[0].response = parse_json("[" * limits.NESTING + "1" + "]" * limits.NESTING)
    assert read_cases(written(write_cases, [case], syntax), "cases.zip").cases == [case]


def test_files_have_googles_shape():
    case = golden(variables={"tier": "gold"}, overrides={"semantic_match": 0}, language="en")
    files = unzipped(written(write_cases, [case], "json"))
    assert json.loads(files["manifest.json"]) == {"format": "evalconsole", "version": 1, "content": "test_cases"}
    steps = [
        {"userInput": {"variables": {"tier": "gold"}}},
        {"userInput": {"text": "Cancel order 7"}},
        {"expectation": {"toolCall": {"id": "call-1-1", "tool": "cancel", "args": {"order": 7}}}},
        {"expectation": {"toolResponse": {"id": "call-1-1", "tool": "cancel", "response": {"done": True}}}},
        {"expectation": {"agentResponse": {"chunks": [{"text": "It is cancelled."}]}}},
    ]
    thresholds = {"turnLevelMetricsThresholds": {"semanticSimilaritySuccessThreshold": 0}}
    assert json.loads(files[f"{PATH}.json"]) == {
        "displayName": "Cancel an order",
        "golden": {"turns": [{"steps": steps}]},
        "evaluationMetricsThresholdOverride": {"goldenEvaluationMetricsThresholds": thresholds},
        "evalconsole": {"language": "en"},
    }


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_a_large_export_goes_on_in_batches_that_return(syntax, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 20)
    cases = [golden(f"Case {number}", text) for number, text in enumerate(AWKWARD)]
    data = written(write_cases, cases, syntax)
    assert (len(unzipped(data)), read_cases(data, "cases.zip").cases) == (4, cases)


def test_names_give_safe_and_distinct_paths():
    cases = [golden(name) for name in ("a b", "A?b", "a_b_2", "../../x", "CON", "manifest", "退款")]
    data = written(write_cases, cases, "json")
    folders = [path.split("/")[1] for path in list(unzipped(data))[1:]]
    assert folders == ["a_b", "A_b_2", "a_b_2_2", "______x", "CON_", "manifest", "退款"]
    assert read_cases(data, "cases.zip").cases == cases


def test_an_export_that_was_packed_again_still_opens():
    files = {f"My export/{name}": content for name, content in exported().items()}
    reading = read_cases(zipped({"__MACOSX/._a.yaml": b"\0", **files, "notes.txt": "Hi"}), "cases.zip")
    assert (reading.cases, reading.errors) == ([golden()], [])
    assert [warning.file for warning in reading.warnings] == ["cases.zip/notes.txt"]


def test_a_slip_in_an_edited_file_is_named_by_file_line_and_key():
    files = exported()
    files[f"{PATH}.yaml"] = files[f"{PATH}.yaml"].replace("toolCall:", "toolCal:")
    [error] = read_cases(zipped(files), "cases.zip").errors
    assert (error.file, error.line) == (f"cases.zip/{PATH}.yaml", 8)
    assert error.column == "golden.turns[0].steps[1].expectation.toolCal"
    assert "Did you mean toolCall?" in error.message


def test_a_copy_is_imported_once_and_a_namesake_gets_a_number():
    files = exported()
    copy = files[f"{PATH}.yaml"]
    reading = read_cases(zipped({**files, "copy.yaml": copy, "other.yaml": copy.replace("7", "8")}), "cases.zip")
    assert [case.name for case in reading.cases] == ["Cancel an order", "Cancel an order (2)"]
    assert [warning.file for warning in reading.warnings] == ["cases.zip/copy.yaml", "cases.zip/other.yaml"]


REFUSED = {
    "Upgrade evalconsole": lambda: zipped({**exported(), "manifest.yaml": "{format: evalconsole, version: 2}"}),
    "holds no test cases": lambda: written(write_cases, [], "json"),
    "not a complete ZIP": lambda: zipped(exported())[:-30],
    "is damaged": lambda: zipped(exported(), zipfile.ZIP_STORED).replace(b"order 7", b"order 8"),
    "unusual compression": lambda: zipped(exported(), zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_archive_that_cannot_be_read_is_refused_with_its_cause(cause):
    reading = read_cases(REFUSED[cause](), "cases.zip")
    [error] = reading.errors
    assert cause in error.message
    assert reading.cases == []


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_the_lists_of_an_expected_reply_return(syntax):
    case = golden()
    case.turns[0].expectations = [
        ExpectedMessage(text="Done.", match="equals", alternatives=["No.", "007"]),
        ExpectedMessage(text="", points=["It is free."], must_not_contain=["fee"], must_not_match=[r"\d+"]),
    ]
    assert read_cases(written(write_cases, [case], syntax), "cases.zip").cases == [case]

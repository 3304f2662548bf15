import csv
import io
import json
import weakref

import pytest
from hypothesis import given, settings

from evalconsole.engine.schema.reports.records import ResultRecord, RunRecord
from evalconsole.engine.schema.verdicts import Check, Verdict
from evalconsole.formats.cx_studio.runs.archive import write_runs
from evalconsole.formats.importing import read_cases
from evalconsole.formats.reports.html import write_run_report
from evalconsole.formats.reports.table import write_run_csv
from evalconsole.formats.reports.workbook import write_run_xlsx
from tests.formats.samples import golden, result, result_of_each_kind, run, unzipped, written, zipped
from tests.formats.strategies import instances, seeded

RUN = "evaluationRuns/Nightly/Nightly.json"
RESULT = "evaluationRuns/Nightly/results/Case_1-1.json"


def exported(*results):
    return unzipped(written(write_runs, [(run(), results)], "json"))


def table(*results):
    data = written(write_run_csv, [(run(), results)])
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def read_runs(data):
    reading = read_cases(data, "runs.zip")
    assert (reading.cases, reading.errors) == ([], [])
    return reading.runs


def dumps(runs):
    return [[record.model_dump_json() for record in (one, *results)] for one, results in runs]


def assert_returns(runs):
    for syntax in ("json", "yaml"):
        assert dumps(read_runs(written(write_runs, runs, syntax))) == dumps(runs)


@settings(seeded, max_examples=20)
@given(instances(RunRecord))
def test_any_run_returns_whole(record):
    assert_returns([(record, [])])


@seeded
@given(instances(ResultRecord))
def test_any_result_returns_whole(record):
    record.recording = record.conversation.recording_id and record.recording
    assert_returns([(run(), [record])])


@settings(seeded, max_examples=120)
@given(instances(Check))
def test_any_check_returns_whole(check):
    record = result()
    record.verdict.turns[0].insert(1, check)
    record.verdict.overall.append(check)
    assert_returns([(run(), [record])])


def test_results_of_each_kind_return_whole():
    assert_returns([(run(), result_of_each_kind())])


def test_runs_of_one_name_keep_their_own_results():
    assert_returns([(run(id=1), [result(1), result(2)]), (run(id=2), [result(1)])])


def test_a_run_says_how_it_was_made_and_holds_no_secret():
    text = exported()[RUN]
    resource = json.loads(text)
    assert "s3cret" not in text
    assert (resource["initiatedBy"], resource["createTime"]) == ("qa@example.com", "2026-03-04T05:06:00Z")
    assert (resource["goldenRunMethod"], resource["config"]) == ("STABLE", {"toolCallBehaviour": "REAL"})
    assert (resource["progress"]["totalCount"], resource["progress"]["completedCount"]) == (4, 3)
    assert resource["evalconsole"]["summary"]["latency"]["p90"] == 0.5


def test_expected_and_actual_are_the_right_way_round_and_said_sparingly():
    text = exported(result())[RESULT]
    [turn] = json.loads(text)["goldenResult"]["turnReplayResults"]
    missed, unexpected, reply = turn["expectationOutcome"]
    assert (missed["expectation"]["toolCall"]["tool"], "observedToolCall" in missed) == ("cancel", False)
    assert (unexpected["observedToolCall"]["tool"], "expectation" in unexpected) == ("refund", False)
    assert reply["observedAgentResponse"] == {"chunks": [{"text": "I have refunded it."}]}
    assert text.count("I have refunded it.") == 2


@pytest.mark.parametrize(
    ("outcome", "score", "label"),
    [
        ("pass", 1, "Justified"),
        ("fail", 0, "Not Justified"),
        ("unscored", -1, "No Claim To Assess"),
        ("error", None, None),
    ],
)
def test_hallucination_has_the_apis_number_and_label(outcome, score, label):
    verdict = Verdict(turns=[[Check(kind="hallucination", outcome=outcome, reason="Why")]])
    [turn] = json.loads(exported(result(verdict=verdict))[RESULT])["goldenResult"]["turnReplayResults"]
    assert (turn["hallucinationResult"].get("score"), turn["hallucinationResult"].get("label")) == (score, label)


@pytest.mark.parametrize(
    ("write", "options"), [(write_runs, ["yaml"]), (write_run_csv, []), (write_run_xlsx, []), (write_run_report, [])]
)
def test_results_are_not_kept_while_writing(write, options):
    references, alive = [], []

    def results():
        for number in range(20):
            alive.append(sum(reference() is not None for reference in references))
            references.append(weakref.ref(record := result(number)))
            yield record

    written(write, [(run(), results())], *options)
    assert (len(alive), max(alive)) == (20, 1)


def test_a_large_selection_is_exported_whole_and_in_order():
    model = result(reply="r" * 5000)
    del model.verdict.turns[0][:3], model.verdict.turns[0][1:]
    numbers = range(2500, 0, -1)
    results = [model.model_copy(update={"id": number, "case": golden(f"Case {number}")}) for number in numbers]
    rows = table(*results)
    assert [row["case"] for row in rows] == [record.case.name for record in results]
    assert {(row["actual"], row["reason"]) for row in rows} == {("r" * 5000, "Another action.")}
    assert list(read_runs(written(write_runs, [(run(), results)], "json"))[0][1]) == results[::-1]  # by id


def test_an_archive_that_is_not_whole_is_refused():
    files = exported(result())
    for cause, data in {
        "not the run's own file": zipped({name: files[name] for name in files if name != RUN}),
        "'goldenResult' is missing": zipped({**files, RESULT: files[RESULT].replace("goldenResult", "golden")}),
    }.items():
        reading = read_cases(data, "runs.zip")
        assert (reading.runs, cause in reading.errors[0].message) == ([], True)


def test_a_run_that_lacks_some_of_its_results_gets_a_warning():
    [warning] = read_cases(zipped(exported(result())), "runs.zip").warnings
    assert "only 1 of the 4 results" in warning.message


def test_the_table_has_a_row_for_each_check():
    rows = table(result(reply="=cmd()", text="退款 שלום Größe"))
    assert len(rows) == 5
    assert list(rows[3].values())[:14] == [
        *("Nightly", "Case 1", "1", "fail", "1", "退款 שלום Größe", "Semantic match", "fail", "1"),
        *("It is cancelled.", "'=cmd()", "Another action.", "judge-1", "yes"),
    ]
    assert (rows[0]["check"], rows[0]["expected"], rows[0]["actual"]) == ("Tool call (cancel)", '{"order": 7}', "")


def test_a_result_without_checks_still_has_a_row():
    rows = table(result(1, status="cancelled", verdict=Verdict()), result(2, status=None, verdict=Verdict()))
    assert [(row["case"], row["status"], row["check"]) for row in rows] == [
        ("Case 1", "cancelled", ""),
        ("Case 2", "pending", ""),
    ]

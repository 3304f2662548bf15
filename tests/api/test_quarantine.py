"""A quarantined case is shown and counted everywhere, and decides nothing anywhere."""

import csv
import io
from xml.etree import ElementTree

import pytest

from apps.automation.messages import ended_message
from apps.exchange.importing import OnConflict, cases_import, read_files
from apps.runs.services.quarantine import STABLE_PASSES
from tests.apps.factories import exported, finished_run, import_csv, make_agent, work
from tests.support.agents.library import GOLDENS


def quarantine(api, agent, *names, reason="Flaky since the new model"):
    ids = [agent.cases.get(name=name).pk for name in names]
    return api.post(f"agents/{agent.pk}/cases/quarantine/", {"case_ids": ids, "reason": reason})


def test_it_is_counted_apart_and_earlier_runs_stay_as_they_were(api, agent, run):
    assert quarantine(api, agent, "Reserve a book") == {"count": 1}
    later = finished_run(agent)

    report = api.get(f"runs/{later.pk}/report/")
    assert report["document"]["counts"] == {"passed": 2, "failed": 0, "error": 0}
    assert report["document"]["quarantined"] == {"passed": 0, "failed": 1, "error": 0}
    assert report["document"]["reliability"]["pass_rate"] == 1
    assert "FAIL  Reserve a book [quarantined: Flaky since the new model]" in report["text"]
    [row] = api.get(f"runs/{later.pk}/results/", only="quarantined")["items"]
    assert (row["status"], row["quarantine"]) == ("fail", "Flaky since the new model")
    assert api.get(f"runs/{run.pk}/report/")["document"]["counts"]["failed"] == 1
    rows = csv.DictReader(io.StringIO(exported(later, "csv").decode("utf-8-sig")))
    assert {row["case"] for row in rows if row["quarantine"]} == {"Reserve a book"}
    again = work(agent.runs.get(pk=api.post(f"runs/{later.pk}/judge-again/", {})["id"]))
    assert again.summary.counts == later.summary.counts


def test_junit_has_it_as_skipped_with_its_failure(api, agent, run):
    quarantine(api, agent, "Reserve a book", "Opening hours")
    root = ElementTree.fromstring(api.download(f"runs/{finished_run(agent).pk}/junit/"))
    assert root.attrib == {"tests": "3", "failures": "0", "errors": "0", "skipped": "2"}
    passed, failed = root.iter("skipped")
    assert passed.get("message") == "Quarantined (pass): Flaky since the new model"
    assert failed.get("message").startswith("Quarantined (fail)")
    assert "copies" in failed.text
    assert root.find(".//failure") is None


def test_a_run_of_nothing_else_is_not_green(api, moody):
    quarantine(api, moody, "Case 0", "Case 1", "Case 2")
    [warning] = [one for one in api.post(f"agents/{moody.pk}/runs/plan/", {})["notices"] if one["level"] == "warning"]
    assert "cannot pass" in warning["message"]
    run = finished_run(moody)
    assert run.summary.counts.pass_rate is None
    root = ElementTree.fromstring(api.download(f"runs/{run.pk}/junit/"))
    assert (root.get("errors"), len(root.findall(".//error"))) == ("1", 1)
    message = ended_message(run)
    assert "decided nothing" in message.title
    assert not message.worse
    assert api.get(f"runs/{run.pk}/release-report/")["verdict"] == "undecided"


@pytest.mark.parametrize("trouble", ["wrong", "down"])
def test_it_moves_no_comparison_and_no_notice_until_it_is_released(api, moody, trouble):
    base = finished_run(moody, repeats=5)
    api.put(f"runs/{base.pk}/baseline/")
    quarantine(api, moody, "Case 1")
    getattr(moody, trouble).add("Say 1")

    run = finished_run(moody, repeats=5)
    compared = api.get(f"runs/{run.pk}/comparison/")
    assert (compared["verdict"], compared["quarantined"]) == ("no_clear_change", ["Case 1"])
    assert not any(compared[key] for key in ("regressed", "uncompared", "hidden_by_errors"))
    message = ended_message(run)
    assert not message.worse
    assert "10 passed, 0 failed, 0 errors, 5 quarantined, of 15 results" in message.lines[0]

    assert api.post(f"agents/{moody.pk}/cases/release/", {"case_ids": [*moody.cases.values_list("pk", flat=True)]}) == {
        "count": 1
    }
    assert ended_message(finished_run(moody, repeats=5)).worse


def test_it_is_offered_for_release_only_after_an_unbroken_row_of_passes(api, moody):
    def standing():
        [row] = api.get(f"agents/{moody.pk}/quarantine/")["items"]
        assert api.listed(f"agents/{moody.pk}/cases/", status="stable") == ["Case 0"] * row["is_stable"]
        return row["passes_in_a_row"], row["is_stable"]

    finished_run(moody, only="Case 0", repeats=STABLE_PASSES)
    quarantine(api, moody, "Case 0")
    assert standing() == (0, False)
    finished_run(moody, only="Case 0", repeats=STABLE_PASSES - 1)
    moody.wrong.add("Say 0")
    failed = finished_run(moody, only="Case 0").results.get()
    api.put(f"results/{failed.pk}/review/", {"status": "pass"})
    assert standing() == (0, False)
    moody.wrong.clear()
    half = finished_run(moody, only="Case 0", repeats=STABLE_PASSES // 2)
    work(moody.runs.get(pk=api.post(f"runs/{half.pk}/judge-again/", {})["id"]))
    quarantine(api, moody, "Case 0", reason="A better reason")
    assert standing() == (STABLE_PASSES // 2, False)
    run = finished_run(moody, repeats=STABLE_PASSES // 2)
    assert standing() == (STABLE_PASSES, True)
    assert api.get(f"runs/{run.pk}/report/")["document"]["ready_for_release"] == ["Case 0"]


def test_it_needs_a_reason(api, agent, run):
    body = {"case_ids": [agent.cases.first().pk], "reason": " \n"}
    assert "Give a reason" in str(api.post(f"agents/{agent.pk}/cases/quarantine/", body, 422))
    assert api.listed(f"agents/{agent.pk}/quarantine/") == []


def test_importing_the_file_again_neither_ends_it_nor_is_refused_for_it(api, agent, run):
    quarantine(api, agent, "Opening hours")
    assert import_csv(agent, GOLDENS.replace("When do you open?", "When?"), "update").updated == 2
    assert api.listed(f"agents/{agent.pk}/quarantine/") == ["Opening hours"]


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_our_files_carry_it_with_the_runs_gates(api, admin, agent, run, syntax):
    def load(into, data, on_conflict="update"):
        reading = read_files([("export.zip", data)])
        options = {"declare_missing": True, "user": admin, "origin": "Imported from a test"}
        return cases_import(agent=into, reading=reading, on_conflict=OnConflict(on_conflict), **options)

    quarantine(api, agent, "Reserve a book")
    run, other = finished_run(agent, min_pass_rate=0.9), make_agent(name="other")
    file = exported(agent.cases.get(name="Reserve a book"), syntax)
    assert "quarantine" in load(other, file).warnings[-1]
    assert api.listed(f"agents/{other.pk}/quarantine/", "quarantine") == ["Flaky since the new model"]
    api.post(f"agents/{other.pk}/cases/release/", {"case_ids": [other.cases.get().pk]})
    load(other, file, "skip")
    assert api.listed(f"agents/{other.pk}/quarantine/") == []

    load(other, exported(run, syntax))
    copy = other.runs.get()
    assert (copy.summary.counts, copy.summary.quarantined) == (run.summary.counts, run.summary.quarantined)
    assert copy.choices.min_pass_rate == 0.9


def test_tags_can_be_excluded_from_a_run_a_schedule_and_the_list(api, agent, run):
    plan = f"agents/{agent.pk}/runs/plan/"
    assert api.post(plan, {"exclude_tags": ["loans"]})["result_count"] == 1
    assert api.post(plan, {"tags": ["loans"], "exclude_tags": ["smoke"]})["result_count"] == 1
    assert "“lons”" in api.post(plan, {"exclude_tags": ["lons"]}, 422)["message"]
    assert "No test case is left" in api.post(plan, {"exclude_tags": ["smoke", "loans"]}, 422)["message"]
    assert api.listed(f"agents/{agent.pk}/cases/", exclude_tag="smoke") == ["Reserve a book"]
    nightly = {"name": "Nightly", "cron": "0 2 * * *", "exclude_tags": ["loans"]}
    started = api.post(f"schedules/{api.post(f'agents/{agent.pk}/schedules/', nightly)['id']}/runs/")
    assert api.listed(f"runs/{started['id']}/results/", "case_name") == ["Opening hours"]


def test_a_failure_in_the_baselines_quarantine_excuses_none_after_the_release(api, moody):
    quarantine(api, moody, "Case 1")
    moody.wrong.add("Say 1")
    api.put(f"runs/{finished_run(moody).pk}/baseline/")
    assert (
        api.get(f"runs/{finished_run(moody, not_worse_than_baseline=True).pk}/release-report/")["verdict"] == "passed"
    )
    api.post(f"agents/{moody.pk}/cases/release/", {"case_ids": [moody.cases.get(name="Case 1").pk]})
    report = api.get(f"runs/{finished_run(moody, not_worse_than_baseline=True).pk}/release-report/")
    assert (report["verdict"], report["comparison"]["uncompared"]) == ("undecided", ["Case 1"])

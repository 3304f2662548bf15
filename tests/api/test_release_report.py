"""The verdict that a manager reads is the one that CI got."""

import pytest

from apps.automation.messages import ended_message
from tests.apps.factories import exported, finished_run, queue_run
from tests.apps.shopping import reported


def report_of(api, run):
    return api.get(f"runs/{run.pk}/release-report/")


@pytest.mark.parametrize(
    ("wrong", "down", "gates", "verdict"),
    [
        ([], [], {}, "passed"),
        (["Say 0"], [], {}, "failed"),
        ([], ["Say 0"], {}, "undecided"),
        (["Say 0"], [], {"min_pass_rate": 0.6}, "passed"),
        (["Say 0"], ["Say 1"], {"min_pass_rate": 0.6}, "undecided"),
        (["Say 0"], [], {"min_pass_rate": 0.6, "not_worse_than_baseline": True}, "failed"),
    ],
)
def test_the_gates_decide_the_verdict(api, moody, wrong, down, gates, verdict):
    api.put(f"runs/{finished_run(moody).pk}/baseline/")
    moody.wrong, moody.down = wrong, down
    run = finished_run(moody, **gates)
    report = report_of(api, run)
    assert (report["verdict"], [gate["gate"] for gate in report["gates"]]) == (verdict, list(gates) or ["all_pass"])
    assert report["comparison"]["regressed"] == ["Case 0"] * len(wrong)
    assert sum(issue["results"] for issue in report["issues"]) == len(wrong + down)
    assert f"</span> {verdict.capitalize()}</h2>" in exported(run, "html").decode()


def test_a_gate_keeps_its_baseline_and_is_undecided_without_it(api, moody):
    refusal = api.post(f"agents/{moody.pk}/runs/", {"not_worse_than_baseline": True}, 422)
    assert "no completed run as its baseline" in refusal["message"]
    base = finished_run(moody)
    api.put(f"runs/{base.pk}/baseline/")
    moody.wrong.add("Say 0")
    run = finished_run(moody, not_worse_than_baseline=True)
    api.put(f"runs/{run.pk}/baseline/")
    assert (report_of(api, run)["verdict"], report_of(api, run)["baseline"]["run_id"]) == ("failed", base.pk)
    api.delete(f"runs/{base.pk}/")
    assert report_of(api, run)["verdict"] == "undecided"


def test_it_says_what_the_verdict_does_not_cover(api, moody):
    assert "2 other test cases" in report_of(api, finished_run(moody, only="Case 0"))["caveats"][0]
    report = report_of(api, queue_run(moody))
    assert (report["verdict"], report["caveats"]) == ("undecided", ["The run is queued, with 3 results not finished."])


@pytest.mark.parametrize("find_issues", [False, True])
def test_quarantined_failures_are_listed_apart_from_the_issues(api, moody, find_issues):
    body = {"case_ids": [moody.cases.get(name="Case 1").pk], "reason": "Ticket 7"}
    api.post(f"agents/{moody.pk}/cases/quarantine/", body)
    moody.wrong = ["Say 0", "Say 1"]
    report = report_of(api, reported(finished_run(moody, repeats=2, find_issues=find_issues)))
    assert [(issue["cases"], issue["results"]) for issue in report["issues"]] == [(["Case 0"], 2)]
    assert report["quarantine"] == [
        {"case": "Case 1", "reason": "Ticket 7", "passed": 0, "results": 2, "is_stable": False}
    ]


def test_a_notice_tells_of_a_missed_gate_even_if_nothing_got_worse(moody):
    moody.wrong.add("Say 0")
    assert not ended_message(finished_run(moody, min_pass_rate=0.5)).worse
    message = ended_message(finished_run(moody, min_pass_rate=0.9))
    assert (message.worse, message.lines[-1]) == (True, "Gate not met: 2 of 3 results passed; at least 90% must.")

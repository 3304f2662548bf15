"""Long replies, their claims, and the judge that is named for them."""

import re
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from apps.core.errors import RefusedError
from apps.insights.reviewing import agreement_by_judge
from apps.runs.analysis.comparing import comparison_report
from apps.runs.models import Result, Run, State
from apps.runs.records import result_records, run_record
from apps.runs.services.judging_again import run_judge_again
from apps.runs.services.restoring import run_restore
from apps.runs.services.runs import run_resume, run_retry_errors
from apps.runs.services.triage import result_review
from apps.runs.worker.store import save_download_progress
from evalconsole.engine.judges.base import BUILT_IN
from evalconsole.engine.schema.verdicts import Check
from evalconsole.formats.cx_studio.runs.archive import write_runs
from evalconsole.formats.importing import read_cases
from evalconsole.formats.reports.html import write_run_report
from tests.api.calling import Api
from tests.apps.factories import add_cases, make_agent, queue_run, work
from tests.engine.harness import golden, reply, turn
from tests.formats.samples import written
from tests.support.agents import long_replies
from tests.support.agents.long_replies import ACTUAL, ADDED, matched

RELEASED = "Built-in judge"
EARLIER = datetime(2026, 1, 1, tzinfo=UTC)


def stored(agent, *results, **fields):
    results = results or long_replies.results()
    return run_restore(agent=agent, record=long_replies.run(**fields), results=results, advance=lambda _: None)


@pytest.fixture
def run():
    return stored(make_agent())


def page_of(client, run, name="Wrong fare"):
    return client.get(run.results.get(run_case__name=name).get_absolute_url()).text


def checks_shown(client, *checks):
    run = stored(make_agent(), long_replies.result(1, "Case", list(checks)))
    return page_of(client, run, "Case").partition('class="checks"')[2].partition("turn-details")[0]


def labels(html):
    return re.findall('data-label="(.*?)"', html)


def test_only_the_deciding_claims_are_marked_and_the_reply_is_printed_once(client):
    html = checks_shown(client, *long_replies.results()[0].verdict.turns[0])
    assert labels(html) == ["Changed", "Missing", "Changed", "Unsupported", "Added"]
    assert (html.count("<li>We email your ticket."), html.count("Raw text"), "<ins>" in html) == (1, 2, False)
    assert f"{BUILT_IN}, local model" in html


def test_a_result_without_claims_or_stage_is_rendered_unmarked(client):
    html = checks_shown(client, matched("fail", "Another fare.", judge=RELEASED, stage=None))
    assert ("<strong>£24</strong>" in html, "<mark" in html, f"— {RELEASED}<" in html) == (True, False, True)


def test_equals_keeps_its_word_differences(client):
    check = Check(kind="message", subject="equals", outcome="fail", reason="No.", expected="At 9", actual="At *9")
    assert "At <ins>*</ins>9" in checks_shown(client, check)


def test_a_long_reply_that_several_checks_read_is_printed_once(client):
    contains = Check(kind="message", subject="contains", outcome="pass", reason="Yes.", expected="LN", actual=ACTUAL)
    html = checks_shown(client, contains, matched("pass", "The same."))
    assert (html.count("<li>We email your ticket."), "The reply below" in html) == (1, True)


def test_a_long_argument_is_shown_whole(client):
    arguments = {"legs": [{"train": f"LN {number}"} for number in range(200)]}
    check = Check(kind="unexpected_call", subject="book", outcome="fail", reason="Not expected.", actual=arguments)
    assert "LN 199" in checks_shown(client, check, matched("pass", "The same."))


def test_the_review_queue_renders_replies_but_gives_no_claim_away(client, run):
    html = client.get(reverse("review-blind", args=[run.agent_id, run.results.earliest("pk").pk])).text
    assert ("<strong>£24</strong>" in html, labels(html)) == (True, [])


def test_passes_with_additions_can_be_listed(client, admin):
    uncounted = long_replies.result(4, "Only shown", [matched("pass", "."), matched("pass", ".", ADDED, counts=False)])
    run = stored(make_agent(), *long_replies.results(), uncounted)
    html = client.get(f"{run.get_absolute_url()}?only=additions").text
    assert re.findall(r'class="row-title"[^>]*>(.*?)</a>', html) == ["Says more"]
    assert client.get(run.get_absolute_url()).text.count("With additions") == 1
    assert "With additions" in page_of(client, run, "Says more")
    api, path = Api(admin), f"runs/{run.pk}/results/"
    assert api.listed(path, "case_name", only="additions") == ["Says more"]
    assert api.listed(path, "passed_with_additions") == [False, True, False, False]


def test_hallucination_says_how_many_turns_were_checked(client, admin, run):
    assert "1 of 2 turns checked has one" in page_of(client, run)
    assert "None in 1 turn checked" in page_of(client, run, "Says more")
    assert "N/A: no turn checked" in page_of(client, run, "Hostile")
    assert "of 3 turns checked" in client.get(run.get_absolute_url()).text
    assert Api(admin).get(f"runs/{run.pk}/")["summary"]["hallucinations"] == {"found": 1, "checked": 3}


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_claims_and_stages_survive_export_and_import(run, syntax):
    archive = written(write_runs, [(run_record(run), result_records(run))], syntax)
    [(record, results)] = read_cases(archive, "runs.zip").runs
    again = run_restore(agent=make_agent(name="other"), record=record, results=results, advance=lambda _: None)
    assert [one.verdict for one in result_records(again)] == [one.verdict for one in long_replies.results()]
    assert (again.judge_name, again.results.filter(has_additions=True).count()) == (BUILT_IN, 2)


def test_the_report_renders_and_marks_replies(run):
    run.refresh_from_db()
    html = written(write_run_report, [(run_record(run), result_records(run))]).decode()
    assert labels(html)[:5] == ["Changed", "Missing", "Changed", "Unsupported", "Added"]
    assert "1 of 3 turns checked has one" in html
    assert re.findall(r"<(?:script|img)\b", html) == []


def test_a_comparison_across_versions_offers_to_judge_the_older_run_again(client, admin, run):
    older = stored(run.agent, judge=RELEASED, created_at=EARLIER)
    for base, later in ((older, run), (run, older)):
        report = comparison_report(base_run=str(base.pk), run=Run.objects.get(pk=later.pk))
        [warning] = report.warnings
        assert (report.judge_again, f"“{RELEASED}” for run {older.pk}" in warning) == (older.pk, True)
    address = f"{reverse('compare', args=[run.agent_id])}?base={older.pk}&run={run.pk}"
    dialog = f"{reverse('run-judge-again', args=[run.agent_id, older.pk])}?judge=built-in"
    assert dialog in client.get(address).text
    assert '<option value="built-in" selected>' in client.get(dialog).text

    again = run_judge_again(run=older, settings=older.setup.settings, user=admin)
    assert f"?base={again.pk}&amp;run={run.pk}" in client.get(address).text
    assert comparison_report(base_run=str(run.pk), run=run).judge_again is None


def test_each_version_has_its_own_agreement_with_reviews(admin, run):
    for one in (run, stored(run.agent, judge=RELEASED, created_at=EARLIER)):
        result_review(result=one.results.earliest("pk"), status="fail", comment="", user=admin)
    assert list(agreement_by_judge(run.agent)) == [RELEASED, BUILT_IN]


def released_run(agent, *states, **fields):
    add_cases(agent, golden(turn("When do you open?", reply("We open at 9 am.", "equals"))))
    run = queue_run(agent, repeats=len(states))
    for result, state in zip(run.results.all(), states, strict=True):
        Result.objects.filter(pk=result.pk).update(state=state, judged_state=None if state == State.QUEUED else state)
    Run.objects.update(judge_name=RELEASED, **fields)
    return Run.objects.get()


def test_errors_are_not_retried_by_another_version_of_the_judge(client, agent):
    run = released_run(agent, State.PASS, State.ERROR, state="completed")
    with pytest.raises(RefusedError, match="Judge again"):
        run_retry_errors(run=run)
    assert run.results.filter(state=State.ERROR).count() == 1
    assert "Retry errors" not in client.get(run.get_absolute_url()).text


def test_a_run_without_verdicts_is_retried_under_the_present_versions_name(agent):
    run_retry_errors(run=released_run(agent, State.ERROR, state="completed"))
    assert Run.objects.get().judge_name == BUILT_IN


def test_a_run_that_an_upgrade_interrupted_pauses(agent):
    run = work(released_run(agent, State.PASS, State.QUEUED))
    assert (run.state, "cannot mix" in run.pause_reason) == ("paused", True)
    with pytest.raises(RefusedError, match="Cancel it"):
        run_resume(run=run)


def test_each_download_shows_its_own_size_and_then_the_preparing(client, admin, agent, settings):
    run, small, large = released_run(agent, State.QUEUED), 1_100_000_000, 5_100_000_000
    for done, total, shown in [
        (400_000_000, small, ["Downloading for the built-in judge: 0.4 of 1.1 GB"]),
        (small, small, []),
        (0, large, ["Downloading for the built-in judge: 0.0 of 5.1 GB"]),
        (large - 1, large, ["Preparing the built-in judge (5.1 GB downloaded)"]),
        (large, large, []),
    ]:
        save_download_progress(done, total)
        for address in (run.get_absolute_url(), reverse("activity")):
            assert re.findall("(?:Downloading|Preparing)[^<]*", client.get(address).text) == shown
    settings.LEASE_SECONDS = 0
    save_download_progress(large - 1, large)
    assert Api(admin).get(f"runs/{run.pk}/")["judge_download"] == {"done": large - 1, "total": large}

"""Comparing, reviewing, judging again and working through a run's failures."""

import re

import pytest
from django.urls import reverse

from apps.cases.bulk.changes import cases_tag
from apps.cases.services import case_save
from apps.core.errors import RefusedError
from apps.insights.coverage import coverage_of
from apps.insights.reviewing import agreement_by_judge, next_to_review
from apps.insights.trends import trend
from apps.runs.analysis.comparing import Comparison
from apps.runs.models import State
from apps.runs.records import result_records
from apps.runs.services.judging_again import run_judge_again
from apps.runs.services.triage import baseline_pin, note_save, result_review, review_withdraw
from evalconsole.engine.analysis.comparison import Change
from evalconsole.engine.schema.settings import Settings
from tests.apps.factories import add_cases, finished_run, import_csv, make_agent, work
from tests.engine.harness import golden, handoff, tool, turn
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import approve, call, data_of, hand_off, webhook_agent


@pytest.fixture
def agent(default_model):
    """Ten goldens. The agent rewords those in `agent.broken`, and the judge scores any rewording 2."""
    default_model.script = lambda body: (
        approve(body) | ({"reason": "Half right.", "score": 2} if "!" in data_of(body).get("actual_reply", "") else {})
    )
    with webhook_agent(lambda request: echo(request) + ("!" if echo(request) in agent.broken else "?")) as server:
        agent = make_agent(server.url)
        agent.server, agent.broken = server, set()
        import_csv(agent, echo_goldens(10))
        yield agent


def run_breaking(agent, *numbers, **choices):
    agent.broken = {f"Say {number}" for number in numbers}
    return finished_run(agent, **choices)


def names(pairs):
    return [pair.name for pair in pairs]


def listed(client, run, query):
    return re.findall(r'class="row-title"[^>]*>(.*?)</a>', client.get(f"{run.get_absolute_url()}?{query}").text)


def test_a_comparison_sorts_the_cases_and_keeps_edited_ones_out_of_the_headline(agent, admin):
    base = run_breaking(agent, 0, 1)
    edited, renamed = agent.cases.get(name="Case 3"), agent.cases.get(name="Case 4")
    case_save(case=edited, definition=golden(turn("Say 3", "Else"), name="Case 3"), revision=1, user=admin, origin="")
    case_save(
        case=renamed,
        definition=renamed.definition.model_copy(update={"name": "Four"}),
        revision=1,
        user=admin,
        origin="",
    )
    cases_tag(agent=agent, cases=agent.cases.all(), add=["nightly"], remove=[], user=admin)
    add_cases(agent, golden(turn("Hi", "Hi"), name="Case 4"))
    comparison = Comparison(base, run_breaking(agent, 1, 2))

    assert names(comparison.having(Change.FIXED)) == ["Case 0"]
    assert names(comparison.having(Change.STILL_FAILING)) == ["Case 1"]
    assert names(comparison.having(Change.REGRESSED)) == ["Case 2"]
    assert (names(comparison.edited), names(comparison.added), comparison.dropped) == (["Case 3"], ["Case 4"], [])
    assert (comparison.headline, comparison.assessment.shift.cases) == ("No clear change", 9)


def test_two_versions_at_one_address_are_warned_of(agent):
    first, second = (run_breaking(agent, save_draft_as=name) for name in ("1.0", "2.0"))
    assert "share the address" in Comparison(first, second).warnings[0]
    assert Comparison(first, first).warnings == []


def test_a_review_takes_the_verdicts_place_and_exports_carry_both(agent, admin):
    base, run = run_breaking(agent), run_breaking(agent, 0)
    result = run.results.get(state=State.FAIL)
    result_review(result=result, status="pass", comment="Close enough.", user=admin)
    run.refresh_from_db()
    assert (run.summary.counts.passed, run.summary.overridden, run.summary.reliability.pass_rate) == (10, 1, 1)
    assert Comparison(base, run).having(Change.REGRESSED) == []
    record = next(record for record in result_records(run) if record.review)
    assert (record.status, record.verdict.status, record.review.author) == ("pass", "fail", "admin")

    review_withdraw(result=result)
    run.refresh_from_db()
    assert (run.summary.counts.failed, run.summary.overridden) == (1, 0)


def test_the_queue_offers_rare_failures_as_well_as_passes_and_hides_the_verdict(agent, admin, client):
    run = run_breaking(agent, 0)
    assert {next_to_review(agent).state for _ in range(40)} == {State.PASS, State.FAIL}
    failed = run.results.get(state=State.FAIL)
    url = reverse("review-blind", args=[agent.pk, failed.pk])
    assert not re.search("Half right|Failed|tone-fail", client.get(url).text)
    assert "Half right" in client.post(url, {"status": "pass"}, follow=True).text
    for result in run.results.filter(judged_state=State.PASS)[:3]:
        result_review(result=result, status="fail" if result.run_case.name == "Case 1" else "pass", user=admin)
    assert agreement_by_judge(agent) == {"scripted": (2, 1, 1, 0)}


def test_judging_again_keeps_both_sets_of_scores_and_calls_no_agent(agent, admin):
    run = run_breaking(agent, 0, 1)
    again = work(run_judge_again(run=run, settings=Settings(goldens={"semantic_match": 2}), user=admin))
    run.refresh_from_db()
    assert (run.summary.counts.failed, again.summary.counts.failed, again.summary.counts.passed) == (2, 0, 10)
    assert len(agent.server.requests) == 10
    assert [one.conversation for one in result_records(again)] == [one.conversation for one in result_records(run)]
    assert [point.summary.counts.failed for point in trend(agent, by_version=False)] == [2]


def test_results_filter_by_check_tag_note_and_baseline_and_next_stays_within_the_filter(agent, admin, client):
    baseline_pin(run=run_breaking(agent, 0))
    run = run_breaking(agent, 0, 4, 7)
    cases_tag(agent=agent, cases=agent.cases.filter(name="Case 7"), add=["urgent"], remove=[], user=admin)
    note_save(
        case=agent.cases.get(name="Case 0"), text="Known.", ticket="https://tickets.example/7", revision=0, user=admin
    )

    assert listed(client, run, "check=semantic_match") == ["Case 0", "Case 4", "Case 7"]
    assert listed(client, run, "check=tool_call") == []
    assert listed(client, run, "tag=urgent") == ["Case 7"]
    assert listed(client, run, "only=new") == listed(client, run, "only=unnoted&status=fail") == ["Case 4", "Case 7"]
    page = client.get(run.results.get(run_case__name="Case 4").get_absolute_url() + "?only=new")
    assert (page.context["previous"], page.context["next"].run_case.name) == (None, "Case 7")
    assert "https://tickets.example/7" in client.get(run_breaking(agent).get_absolute_url()).text


def test_there_is_one_baseline_and_it_is_a_completed_run(agent):
    first, second = run_breaking(agent), run_breaking(agent)
    for run in (first, second):
        baseline_pin(run=run)
    assert list(agent.runs.filter(is_baseline=True)) == [second]
    agent.runs.filter(pk=first.pk).update(state="cancelled")
    with pytest.raises(RefusedError, match="completed"):
        baseline_pin(run=first)


def test_the_filter_offers_the_checks_that_failed_with_their_counts(agent, client):
    run = run_breaking(agent, 0, 1)

    def offered(**query):
        menu = client.get(run.get_absolute_url(), query).text.partition('name="check"')[2].partition("</select>")[0]
        return re.findall(r">([^<]+)</option>", menu)

    assert offered() == offered(check="nonsense") == ["Any failed check", "Semantic match (2)"]
    assert offered(check="handoff")[1:] == ["Semantic match (2)", "Hand-off (0)"]


def test_a_chosen_metric_gets_a_column_to_sort_by(agent, client):
    run_breaking(agent).results.filter(case__name="Case 3").update(conversation_expectations=0.25)
    link = "sort=conversation_expectations"
    assert link not in client.get(agent.get_absolute_url()).text
    page = client.get(agent.get_absolute_url(), {"metric": "conversation_expectations"}).text
    assert (link in page, page.count('<td class="number">0.25</td>')) == (True, 1)


def test_several_results_are_accepted_together_but_only_as_shown(agent, client):
    run = run_breaking(agent, 0, 1)
    url, ids = (
        reverse("run-accept", args=[agent.pk, run.pk]),
        list(run.results.filter(state=State.FAIL).values_list("pk", flat=True)),
    )
    shown = re.findall(r'name="shown" value="(.*?)"', client.get(url, {"id": ids}).text)
    assert "has just changed" in client.post(url, {"id": ids, "shown": shown[:1]}).text
    client.post(url, {"id": ids, "shown": shown})
    assert run_breaking(agent, 0, 1).summary.counts.passed == 10


def test_trends_pool_by_version_and_narrow_by_tag(agent, admin):
    run_breaking(agent, 0, save_draft_as="1.0")
    run_breaking(agent, 0, 1, 2, target="version:1.0")
    run_breaking(agent)
    cases_tag(agent=agent, cases=agent.cases.filter(name="Case 1"), add=["smoke"], remove=[], user=admin)

    def rates(**options):
        return [(point.label.split()[-1], point.summary.reliability.pass_rate) for point in trend(agent, **options)]

    assert rates(by_version=False) == [("1.0", 0.9), ("1.0", 0.7), ("Draft", 1)]
    assert rates(by_version=True) == [("1.0", 0.8), ("Draft", 1)]
    assert rates(by_version=True, tag="smoke") == [("1.0", 0.5), ("Draft", 1)]
    assert rates(by_version=True, environment="Staging") == []


def test_coverage_tells_what_is_expected_from_what_was_reached():
    with webhook_agent(lambda _: [*call("search"), hand_off("fines")]) as server:
        tools, sub_agents = [{"name": name} for name in ("search", "renew", "reserve")], [{"name": "fines"}]
        agent = make_agent(server.url, tools=tools, sub_agents=sub_agents)
        add_cases(agent, golden(turn("Renew it", tool("renew"), handoff("fines"))))
        finished_run(agent)
    assert {row.part[:2]: (row.cases, bool(row.latest_result)) for row in coverage_of(agent)} == {
        ("tool", "reserve"): (0, False),
        ("tool", "search"): (0, True),
        ("tool", "renew"): (1, False),
        ("agent", "fines"): (1, True),
        ("handoff", "fines"): (1, True),
    }


def test_a_run_is_deleted_only_once_nothing_is_working_on_it(agent, admin, client):
    run = run_breaking(agent, 0)
    again = run_judge_again(run=run, settings=Settings(), user=admin)
    url = reverse("runs-delete", args=[agent.pk])
    assert "has not ended" in client.post(url, {"id": run.pk}).text
    work(again)
    client.post(url, {"id": run.pk})
    assert list(agent.runs.all()) == [again]
    assert next(result_records(again)).conversation.turns[0].reply == "Say 0!"

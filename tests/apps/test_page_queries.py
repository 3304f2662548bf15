"""What the pages of benchmarks/pages.py ask of the database."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.runs.models import Result, ResultTurn, RunState, State
from apps.runs.services.runs import run_close
from apps.runs.summaries import summarise, summary_of
from tests.apps.factories import finished_run, import_csv, make_agent, queue_run
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import webhook_agent

# Of test cases and runs. Signing in and the side bar add a few, the same on every page.
QUERIES = {
    "list": 10,
    "list, filtered and sorted": 9,
    "run": 11,
    "run's turns": 10,
    "run that is going": 17,
    "result": 8,
    "comparison": 6,
}


def queries_of(client, url):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(url).status_code == 200
    return [query["sql"] for query in captured]


def queries_by_page(client, cases):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, name=f"With {cases}")
        import_csv(agent, echo_goldens(cases))
        going, run = finished_run(agent), finished_run(agent, repeats=2)
    agent.runs.filter(pk=going.pk).update(state=RunState.RUNNING, summary=None)
    urls = [
        agent.get_absolute_url(),
        f"{agent.get_absolute_url()}?q=case&status=pass&metric=latency&side=above&bound=0&sort=-latency",
        run.get_absolute_url(),
        f"{run.get_absolute_url()}?show=turns",
        going.get_absolute_url(),
        run.results.first().get_absolute_url(),
        f"{reverse('compare', args=[agent.pk])}?base={going.pk}&run={run.pk}",
    ]
    return {page: queries_of(client, url) for page, url in zip(QUERIES, urls, strict=True)}


def test_each_page_takes_a_fixed_number_of_queries(client):
    few, many = queries_by_page(client, 2), queries_by_page(client, 12)
    assert {page: len(few[page]) for page in few} == {page: len(many[page]) for page in many}
    own = re.compile(r'FROM "(cases|runs)_')
    assert {page: sum(bool(own.search(sql)) for sql in many[page]) for page in many} == QUERIES


def test_5_000_results_are_paged_and_no_transcript_is_loaded(client):
    agent = make_agent()
    import_csv(agent, echo_goldens(50))
    run = queue_run(agent, repeats=100)
    run.results.update(state=State.PASS)
    ids = run.results.values_list("pk", flat=True)
    ResultTurn.objects.bulk_create(ResultTurn(result_id=pk, run=run, number=1, state=State.PASS) for pk in ids)
    run_close(run, RunState.COMPLETED)

    page = client.get(run.get_absolute_url()).context["page"]
    assert (len(page), page.paginator.count) == (50, 5000)
    comparison = f"{reverse('compare', args=[agent.pk])}?base={run.pk}&run={run.pk}"
    for url in (run.get_absolute_url(), agent.get_absolute_url(), reverse("runs", args=[agent.pk]), comparison):
        assert not [sql for sql in queries_of(client, url) if re.search(r'"(runs_transcript|outline)"', sql)]


@pytest.mark.parametrize("seconds", [[], [3], [2, None, 1], [(n * 37 % 101) / 7 for n in range(150)]], ids=len)
def test_the_latency_of_a_run_that_is_going_is_what_it_will_be_at_its_end(seconds):
    agent = make_agent()
    import_csv(agent, echo_goldens(1))
    run = queue_run(agent)
    result = Result.objects.get()
    ResultTurn.objects.bulk_create(
        ResultTurn(result=result, run=run, number=number, state=State.PASS, latency=latency)
        for number, latency in enumerate(seconds)
    )
    so_far, at_the_end = summary_of(run).latency, summarise(run).latency
    assert dict(so_far or {}) == pytest.approx(dict(at_the_end or {}))


def test_only_a_case_whose_latest_run_both_passed_and_failed_is_flaky(client):
    agent = make_agent()
    import_csv(agent, echo_goldens(4))
    earlier, latest = queue_run(agent, repeats=2), queue_run(agent, repeats=2)
    for run, states in ((earlier, "PP PF FF PP"), (latest, "PF PP FF PE")):
        for result, letter in zip(run.results.order_by("pk"), states.replace(" ", ""), strict=True):
            Result.objects.filter(pk=result.pk).update(
                state={"P": State.PASS, "F": State.FAIL, "E": State.ERROR}[letter]
            )
    assert [case.name for case in client.get(f"{agent.get_absolute_url()}?status=flaky").context["page"]] == ["Case 0"]


@pytest.mark.parametrize(
    ("asked", "number", "rows"),
    [("1", 1, 50), ("2", 2, 3), ("3", 2, 3), ("0", 2, 3), ("", 1, 50), ("last", 1, 50), ("9" * 30, 2, 3)],
)
def test_a_filtered_list_is_paged_like_the_whole_one(client, asked, number, rows):
    agent = make_agent()
    import_csv(agent, echo_goldens(53))
    whole, filtered = (
        client.get(agent.get_absolute_url(), {"page": asked, "sort": "-name", **query}).context["page"]
        for query in ({}, {"q": "case", "status": "none"})
    )
    assert (filtered.number, len(filtered), filtered.paginator.count) == (number, rows, 53)
    assert list(filtered) == list(whole)

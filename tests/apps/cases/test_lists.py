"""The Evaluate list, the run dialog and the pages of runs."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.cases.services import settings_of
from apps.runs.models import Run
from tests.apps.factories import HTMX, add_cases, finished_run, import_csv, make_agent
from tests.engine.harness import golden, turn
from tests.support.agents.library import GOLDENS, echo, echo_goldens
from tests.support.servers import webhook_agent


@pytest.fixture
def evaluated(agent):
    import_csv(agent, GOLDENS)
    finished_run(agent)
    add_cases(agent, golden(turn("Hi", "Hello"), name="Greeting", notes="100% new"))
    return agent


def names_on(response):
    return re.findall(r'<a class="row-title"[^>]*>(.*?)</a>', response.text)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", ["Greeting", "Opening hours", "Renew a book", "Reserve a book"]),
        ("q=BOOK", ["Renew a book", "Reserve a book"]),
        ("q=%25", ["Greeting"]),
        ("tag=smoke&sort=-name", ["Renew a book", "Opening hours"]),
        ("status=fail", ["Reserve a book"]),
        ("status=none", ["Greeting"]),
        ("metric=call_tool_correctness&side=below&bound=1", ["Reserve a book"]),
        ("sort=call_tool_correctness", ["Reserve a book", "Renew a book", "Greeting", "Opening hours"]),
        ("sort=status&type=golden", ["Reserve a book", "Opening hours", "Renew a book", "Greeting"]),
        ("tag=gone", []),
        ("q=%00", []),
    ],
)
def test_the_list_searches_filters_and_sorts(client, evaluated, query, names):
    assert names_on(client.get(f"{evaluated.get_absolute_url()}?{query}")) == names


def test_an_action_on_all_that_match_reaches_only_those(client, evaluated):
    client.post(reverse("cases-delete", args=[evaluated.pk]), {"all": "1", "filter": "tag=loans&page=3"})
    assert sorted(case.name for case in evaluated.cases.all()) == ["Greeting", "Opening hours"]
    assert [tag.name for tag in evaluated.tags.all()] == ["smoke"]


def test_a_filter_that_is_not_understood_selects_nothing(client, evaluated):
    response = client.post(reverse("cases-delete", args=[evaluated.pk]), {"all": "1", "filter": "tag=gone"})
    assert (response.status_code, evaluated.cases.count()) == (409, 4)


def test_tagging_changes_the_definitions_too(client, evaluated):
    case = evaluated.cases.get(name="Renew a book")
    client.post(reverse("cases-tag", args=[evaluated.pk]), {"id": case.pk, "add": "nightly, ", "remove": "smoke"})
    case.refresh_from_db()
    assert case.definition.tags == [tag.name for tag in case.tags.all()] == ["loans", "nightly"]


def test_the_dialog_saves_the_draft_as_a_version_and_types_its_variables(client):
    agent = make_agent(variables=[{"name": "limit", "type": "integer"}, {"name": "card"}])
    import_csv(agent, echo_goldens(2))
    url = reverse("run-start", args=[agent.pk])
    form = {"all": "1", "target": "save", "save_draft_as": "2.0", "repeats": "3", "variable-card": "00123"}

    refused = client.post(url, form | {"variable-limit": "three"}, headers=HTMX)
    assert refused.status_code == 422
    assert "Enter a whole number" in refused.text
    assert 'value="00123"' in refused.text
    assert not agent.versions.exists()

    client.post(url, form | {"variable-limit": "3"}, headers=HTMX)
    run = Run.objects.get()
    assert (run.version_name, agent.versions.get().name, run.results.count()) == ("2.0", "2.0", 6)
    assert run.setup.variables == {"limit": 3, "card": "00123"}


def test_the_dialog_says_beforehand_why_a_run_is_impossible(client):
    agent = make_agent(supports=[])
    import_csv(agent, GOLDENS)
    url = reverse("run-start", args=[agent.pk])
    assert "Choose naive replay" in client.post(url, {"all": "1", "target": "draft", "replay": "stable"}).text
    naive = client.post(url, {"all": "1", "target": "draft", "replay": "naive", "preview": "1"})
    assert "Choose naive replay" not in naive.text
    assert not Run.objects.exists()


def test_rerunning_the_failed_takes_only_those(client, evaluated):
    client.post(reverse("run-failed", args=[evaluated.pk, Run.objects.get().pk]), {"target": "draft"})
    assert [case.name for case in Run.objects.latest("pk").cases.all()] == ["Reserve a book"]


def test_a_second_editor_of_the_settings_is_warned_and_keeps_their_input(client, agent):
    url = reverse("settings", args=[agent.pk])
    form = {name: value for name, value in client.get(url).context["form"].initial.items() if value is not None}
    client.post(url, form | {"goldens_semantic_match": 4})
    late = client.post(url, form | {"goldens_turn_tool_correctness": "0.75"})
    assert "Someone else changed these settings" in late.text
    assert 'value="0.75"' in late.text
    saved = settings_of(agent).values.goldens
    assert (saved.semantic_match, saved.turn_tool_correctness) == (4, 1)


def test_lists_load_no_transcripts_and_take_as_many_queries_for_many_rows_as_for_few(client):
    def queries(count):
        with webhook_agent(echo) as server:
            agent = make_agent(server.url, name=f"With {count}")
            import_csv(agent, echo_goldens(count))
            run = finished_run(agent)
        with CaptureQueriesContext(connection) as captured:
            for url in (agent.get_absolute_url(), reverse("runs", args=[agent.pk]), run.get_absolute_url()):
                assert client.get(url).status_code == 200
        return [query["sql"] for query in captured]

    few, many = queries(2), queries(60)
    assert len(few) == len(many)
    assert not [sql for sql in many if re.search(r'"(turn|checks|definition|outline)"', sql)]

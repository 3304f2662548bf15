"""Accepting results, restoring revisions, and the list's duplicates, flags and environments."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.agents.models import Environment
from apps.cases.services import case_save, cases_delete
from evalconsole.engine.schema.cases import Scenario, Simulation
from tests.apps.factories import HTMX, add_cases, finished_run, import_csv, make_agent, queue_run
from tests.engine.harness import golden, handoff, reply, tool, turn
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import webhook_agent

ASK = "When do you open?"


def hours(*texts, **fields):
    return golden(*(turn(ASK, reply(text, "equals")) for text in texts), **fields)


def edit(case, admin, definition):
    case_save(case=case, definition=definition, revision=case.revision, user=admin, origin="Edited")


@pytest.fixture
def case(agent, default_model):
    return add_cases(agent, hours("We open at <b>8</b>.", "We are closed."))[0]


@pytest.fixture
def accept_url(agent, case):
    return reverse("result-accept", args=[finished_run(agent).results.get().pk])


def test_the_difference_is_shown_as_text_before_anything_is_saved(client, case, accept_url):
    page = client.get(accept_url, {"turn": 1}, headers=HTMX).text
    assert "<ins>9 am</ins>" in page
    assert "<b>" not in page
    assert "played again on the new history" in page
    assert not case.earlier_revisions.exists()


def test_turns_are_accepted_one_after_another_and_the_case_then_passes(client, agent, case, accept_url):
    client.post(accept_url, {"turn": 2, "revision": 1})
    assert "edited since the run" in client.get(accept_url).text
    client.post(accept_url, {"turn": 1, "revision": 2})
    case.refresh_from_db()
    assert case.definition == hours("We open at 9 am.", "We open at 9 am.")
    assert case.origin.startswith("Accepted turn 1 from Run")
    assert "nothing to change" in client.get(accept_url).text
    assert finished_run(agent).results.get().status == "pass"


def test_an_edit_while_the_dialog_is_open_is_shown_first(client, admin, case, accept_url):
    edit(case, admin, case.definition.model_copy(update={"notes": "Theirs"}))
    response = client.post(accept_url, {"revision": 1})
    assert (response.status_code, case.earlier_revisions.count()) == (422, 1)
    assert 'name="revision" value="2"' in response.text


def test_a_case_that_was_rewritten_or_deleted_is_left_alone(client, admin, agent, case, accept_url):
    edit(case, admin, hours("Rewritten"))
    assert "Turn 1 has been edited" in client.post(accept_url, {"revision": 2}).text
    assert agent.cases.get().definition == hours("Rewritten")
    cases_delete(agent=agent, cases=agent.cases.all())
    assert "has been deleted" in client.post(accept_url, {"revision": 2}).text
    assert not agent.cases.exists()


@pytest.mark.parametrize(
    ("number", "message"), [("0", "did not reach"), ("3", "did not reach"), ("x", "names no turn")]
)
def test_a_turn_that_is_not_there_is_not_taken_for_the_whole_case(client, case, accept_url, number, message):
    assert message in client.post(f"{accept_url}?turn={number}", {"revision": 1}).text
    assert not case.earlier_revisions.exists()


def test_an_unfinished_result_cannot_be_accepted(client, agent, case):
    assert "no verdict" in client.get(reverse("result-accept", args=[queue_run(agent).results.get().pk])).text


def test_restoring_adds_a_revision_unless_the_name_is_taken(client, admin, agent, case):
    first, url = case.definition, reverse("case-revision", args=[agent.pk, case.pk, 1])
    edit(case, admin, hours("New", name="Renamed"))
    [other] = add_cases(agent, hours("Other"))
    assert "named “Case” already" in client.post(url, {"revision": 2}).text
    other.delete()
    client.post(url, {"revision": 2})
    case.refresh_from_db()
    assert (case.definition, case.revision, case.origin) == (first, 3, "Restored from revision 1")


def test_duplicates_get_free_names_and_no_external_id(client, agent):
    add_cases(agent, hours("A", tags=["smoke"], external_id="7"), hours("B", name="Case (2)"))
    client.post(reverse("cases-duplicate", args=[agent.pk]), {"all": 1})
    assert agent.cases.get(name="Case (3)").definition == hours("A", name="Case (3)", tags=["smoke"])
    assert agent.cases.get(name="Case (2) (2)").definition.turns == hours("B").turns


def test_the_list_names_what_the_draft_lacks_without_loading_definitions(client, admin):
    agent = make_agent(tools=[{"name": "find"}])
    expected = [tool("find"), tool("<renew>"), tool("end_session"), handoff("loans"), handoff("human")]
    [case] = add_cases(agent, golden(turn("Hi", *expected)))
    with CaptureQueriesContext(connection) as queries:
        page = client.get(agent.get_absolute_url()).text
    assert "Not in the draft: tool “&lt;renew&gt;”, sub-agent “loans”<" in page
    assert not any('"definition"' in query["sql"] for query in queries)
    edit(case, admin, golden(turn("Hi", tool("find"))))
    assert "Not in the draft" not in client.get(agent.get_absolute_url()).text


def test_an_environment_chooses_whose_results_are_listed(client, admin, agent, case):
    assert "Any environment" not in client.get(agent.get_absolute_url()).text
    Environment.objects.create(agent=agent, name="Staging")
    failed = finished_run(agent)
    failed.environment_name = "Staging"
    failed.save()
    edit(case, admin, hours("We open at 9 am."))
    finished_run(agent)

    def listed(**query):
        rows = client.get(agent.get_absolute_url(), query).context["rows"]
        return [(latest.status, [one.status for one in recent]) for _, latest, recent, _ in rows]

    assert listed() == [("pass", ["fail", "pass"])]
    assert listed(environment="Draft") == [("pass", ["pass"])]
    assert listed(environment="Staging", status="fail") == [("fail", ["fail"])]
    assert listed(status="fail") == listed(environment="Gone") == []


@pytest.mark.parametrize(
    "definition", [Scenario(name="A", goal="Renew"), Simulation(name="A", steps=[{"type": "goal", "goal": "Renew"}])]
)
def test_other_types_have_a_page_and_revisions_but_no_thresholds(client, admin, agent, definition):
    [case] = add_cases(agent, definition)
    edit(case, admin, definition.model_copy(update={"notes": "Later"}))
    assert "Later" in client.get(case.get_absolute_url()).text
    assert "Later" in client.get(reverse("case-revision", args=[agent.pk, case.pk, 1])).text
    assert client.get(reverse("case-thresholds", args=[agent.pk, case.pk])).status_code == 404


def test_the_list_sorts_by_the_environment_of_the_latest_run(client):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(4))
        for name, environment in (("Case 1", "Beta"), ("Case 0", "Staging"), ("Case 2", "Alpha"), ("Case 1", "")):
            run = finished_run(agent, only=name)
            agent.runs.filter(pk=run.pk).update(environment_name=environment)
    assert "sort=environment" not in client.get(agent.get_absolute_url()).text
    Environment.objects.create(agent=agent, name="Staging")
    assert "sort=environment" in client.get(agent.get_absolute_url()).text

    def listed(sort):
        rows = client.get(agent.get_absolute_url(), {"sort": sort}).context["rows"]
        return [(case.name, latest and latest.environment) for case, latest, *_ in rows]

    assert listed("environment") == [("Case 1", ""), ("Case 2", "Alpha"), ("Case 0", "Staging"), ("Case 3", None)]
    assert listed("-environment") == [("Case 0", "Staging"), ("Case 2", "Alpha"), ("Case 1", ""), ("Case 3", None)]

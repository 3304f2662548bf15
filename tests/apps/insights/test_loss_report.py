"""The loss report of a run, with and without a model."""

import re
from io import BytesIO
from zipfile import ZipFile

from django.urls import reverse

from apps.core import jobs
from apps.runs.records import report_of
from tests.api.calling import Api, file
from tests.apps.factories import add_cases, finished_run, make_agent
from tests.apps.shopping import red_run, reported, shop
from tests.engine.harness import golden, reply, tool, turn
from tests.support.agents.shop import ADVICE, MEND, shop_model
from tests.support.servers import Response, call, say, webhook_agent


def test_without_a_model_failures_are_grouped_by_evidence_and_kept_apart_from_errors(client):
    def librarian(request):
        asked = request["input"]["text"]
        if asked == "Crash":
            return Response({"error": "down"}, 400)
        return [*call("renew", {"days": 7, "book": asked}), say("Done")] if asked.startswith("Book") else "Done"

    done = reply("Done", "equals")
    cases = [
        golden(turn(f"Book {n}", tool("renew", {"days": 14, "book": f"Book {n}"}), done), name=f"Renew {n}")
        for n in (1, 2, 3)
    ]
    cases += [
        golden(turn("Hold it", tool("reserve"), reply("Reserved", "equals")), name="Reserve"),
        golden(turn("A person", {"type": "handoff", "target": "human"}), name="Escalate"),
        golden(turn("Crash", done), name="Crash"),
        golden(turn("Hi", done), name="Fine"),
    ]
    with webhook_agent(librarian) as server:
        agent = make_agent(server.url)
        add_cases(agent, *cases)
        run = reported(finished_run(agent, find_issues=True))
    report = report_of(run)
    assert [(group.blame, group.kind, sorted(one.case for one in group.examples)) for group in report.groups] == [
        ("agent", "wrong_argument", ["Renew 1", "Renew 2", "Renew 3"]),
        ("agent", "missed_call", ["Reserve"]),
        ("agent", "missed_handoff", ["Escalate"]),
        ("error", report.groups[3].kind, ["Crash"]),
    ]
    assert (report.groups[0].title, report.model) == ("A wrong “days” in calls of “renew”", None)
    assert report.summary.startswith("1 of 7 results passed, 5 failed, 1 ended in an error.")
    assert client.get(reverse("loss-report", args=[run.pk])).json() == report.model_dump(mode="json")

    triage = re.search(r'href="([^"]*\?issue=[^"]*)"', client.get(run.get_absolute_url(), {"show": "issues"}).text)[1]
    listed = client.get(triage).context
    assert [result.run_case.name for result in listed["page"]] == ["Renew 1", "Renew 2", "Renew 3"]
    last = client.get(f"{listed['page'][2].get_absolute_url()}?{listed['filter'].query}").context
    assert (last["previous"], last["next"]) == (listed["page"][1], None)
    assert not client.get(run.get_absolute_url(), {"issue": "No such group"}).context["page"]


def test_a_run_gets_no_report_unless_asked_and_can_be_given_one_later(client, default_model):
    run = red_run(default_model, find_issues=False)
    assert report_of(run) is None
    client.post(reverse("find-issues", args=[run.pk]))
    assert report_of(reported(run)).groups[0].advice.cause == ADVICE["cause"]


def test_a_test_that_expects_a_tool_the_agent_lacks_is_to_blame(default_model):
    default_model.script = shop_model()
    agent = shop(0)
    add_cases(agent, golden(turn("Track it", tool("track"))))
    [group] = report_of(reported(finished_run(agent, find_issues=True))).groups
    assert (group.blame, group.advice) == ("test", None)
    assert "the tool “track”" in group.title


def test_the_model_can_blame_the_test_and_then_proposes_nothing(default_model):
    run = red_run(default_model, advice=ADVICE | {"blame": "test", "edits": [MEND]})
    assert ([group.blame for group in report_of(run).groups], run.proposals.count()) == (["test"], 0)


def test_the_groups_survive_a_model_that_gives_no_usable_advice(default_model):
    run = red_run(default_model, advice=ADVICE | {"edits": [MEND | {"find": "Not in the instructions"}]})
    [group] = report_of(run).groups
    assert (len(group.examples), group.advice, run.proposals.count()) == (4, None, 0)
    assert "occurs nowhere in the instructions" in group.advice_error


def test_finding_issues_again_replaces_the_reports_open_proposals(client, default_model):
    run = red_run(default_model, advice=ADVICE | {"edits": [MEND]})
    client.post(reverse("find-issues", args=[run.pk]))
    jobs.work_off()
    assert [one.edits[0].replace for one in run.proposals.all()] == [MEND["replace"]]


def test_the_report_travels_in_the_runs_export_and_links_to_the_imported_results(default_model, admin):
    run, other, api = red_run(default_model), make_agent(name="elsewhere"), Api(admin)
    job = api.post(f"agents/{run.agent_id}/exports/", {"format": "json", "run_ids": [run.pk]})
    archive = api.download(f"jobs/{job['id']}/file/")
    with ZipFile(BytesIO(archive)) as members:
        assert any(b'"loss_report"' in members.read(name) for name in members.namelist())
    api.upload(f"agents/{other.pk}/imports/", files=[file("run.zip", archive)])
    imported = other.runs.get()
    [group] = report_of(imported).groups
    assert group.advice == report_of(run).groups[0].advice
    assert {one.result for one in group.examples} == set(imported.results.values_list("pk", flat=True))


def test_the_helpers_model_is_chosen_in_the_settings(client, default_model):
    run = red_run(default_model, find_issues=False)
    url = reverse("settings", args=[run.agent_id])
    page = client.get(url)
    assert 'name="models_helper"' in page.text
    shown = {field.name: field.value() for field in page.context["form"] if field.value() is not None}
    client.post(url, shown | {"models_helper": "built-in"})
    client.post(reverse("find-issues", args=[run.pk]))
    assert report_of(reported(run)).model is None

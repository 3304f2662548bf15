"""Calibration, rules, data tables and other answers, as a program uses them."""

from datetime import UTC, datetime
from itertools import cycle

import pytest
from django.utils import timezone

from apps.agents.services import version_create
from apps.core import jobs
from apps.core.errors import RefusedError
from apps.exchange.agent_files import agent_file_import
from apps.runs.models import Run
from tests.api.calling import file
from tests.apps.factories import add_cases, exported, finished_run, import_csv, make_agent, work
from tests.engine.harness import golden, reply, tool, turn
from tests.support.agents.library import echo
from tests.support.servers import call, say, webhook_agent

pytestmark = pytest.mark.django_db(transaction=True)

GREETING = {
    "type": "golden",
    "name": "Greet",
    "table": {"columns": ["who", "wanted"], "rows": [["Ada", "Ada"], ["Bo", "Bo"], ["Cy", "Di"]]},
    "turns": [turn("{{who}} on {{today+1}}", reply("{{wanted}}", "contains"))],
}


def statuses(api, run):
    return {one["case_name"]: one["status"] for one in api.get(f"runs/{run.pk}/results/")["items"]}


def test_a_table_gives_one_result_for_each_row_on_the_agents_date(api, monkeypatch):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, time_zone="Pacific/Auckland")
        api.post(f"agents/{agent.pk}/cases/", {"cases": [GREETING]})
        with monkeypatch.context() as patched:
            patched.setattr(timezone, "now", lambda: datetime(2026, 3, 9, 20, tzinfo=UTC))
            first = Run.objects.get(pk=api.post(f"agents/{agent.pk}/runs/", {})["id"])
        work(first)
        assert {body["input"]["text"] for body in server.bodies} == {
            f"{who} on 2026-03-11" for who in ("Ada", "Bo", "Cy")
        }
        second = finished_run(agent)
    assert statuses(api, first) == {"Greet [Ada]": "pass", "Greet [Bo]": "pass", "Greet [Cy]": "fail"}
    failed = first.results.get(row="Cy")
    assert api.get(f"results/{failed.pk}/")["case"]["filled"]["values"]["today+1"] == "2026-03-11"
    compared = api.get(f"runs/{second.pk}/comparison/", base_run_id=first.pk)
    assert (compared["cases"], compared["edited"], compared["still_failing"]) == (3, [], ["Greet [Cy]"])
    assert "placeholders" in api.get(f"results/{failed.pk}/accept/", 422)["message"]


@pytest.mark.parametrize("file_format", ["json", "yaml"])
def test_a_table_its_run_and_stored_braces_come_back_from_an_export(api, file_format):
    with webhook_agent(echo) as server:
        agent, other = make_agent(server.url), make_agent(name="other")
        api.post(f"agents/{agent.pk}/cases/", {"cases": [GREETING]})
        lists = reply("Hi", points=["Hi"], alternatives=["Ho"], must_not_contain=["x"], must_not_match=["y"])
        add_cases(agent, golden(turn("Say {{this}}", lists, tool("get", optional=True)), name="Braces"))
        run = finished_run(agent, only="Greet")
    for row in (*agent.cases.all(), run):
        name, data = (
            ("run.zip", exported(row, file_format))
            if row is run
            else (f"case.{file_format}", exported(row, file_format))
        )
        api.upload(f"agents/{other.pk}/imports/", files=[file(name, data)])
    assert [case.definition for case in other.cases.order_by("name")] == [
        case.definition for case in agent.cases.order_by("name")
    ]
    assert set(other.runs.get().results.values_list("case__name", "row")) == {
        ("Greet", who) for who in ("Ada", "Bo", "Cy")
    }


def test_an_unknown_name_is_refused_and_stored_text_stays(api):
    agent = make_agent(variables=[{"name": "tier"}])
    csv = "display_name,turn_index,action_type,text_content\nA,,,\n,1,INPUT_TEXT,{}\n,1,EXPECTATION_TEXT,Hi\n"
    with pytest.raises(RefusedError, match="Did you mean “tier”"):
        import_csv(agent, csv.format("{{teir}}"))
    case = {"type": "golden", "name": "B", "turns": [turn("{{teir}}", "Hi")]}
    assert "teir" in str(api.post(f"agents/{agent.pk}/cases/", {"cases": [case]}, 400))
    assert not agent.cases.exists()

    [stored] = add_cases(agent, golden(turn("{{teir}}", "Hi"), name="A"))
    import_csv(agent, csv.format("{{teir}} again"), "overwrite")
    shown = api.get(f"cases/{stored.pk}/")
    saved = api.put(f"cases/{stored.pk}/", {"revision": 2, "definition": shown["definition"] | {"notes": "Edited"}})
    assert "placeholders" not in saved["definition"]
    import_csv(agent, csv.format("{{tier}}").replace("A,", "C,"))
    assert agent.cases.get(name="C").definition.placeholders


def test_the_drafts_rules_hold_for_an_older_version_and_outlast_an_import(api, admin):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, tools=[{"name": "note"}])
        version_create(agent=agent, name="old", user=admin)
        edits = [
            {"op": "add", "path": "/rules", "value": [{"name": "No codes", "must_not_contain": "staff-50"}]},
            {"op": "add", "path": "/tools/0/compare", "value": {"text": "ignore"}},
        ]
        api.send("PATCH", f"agents/{agent.pk}/draft/", {"revision": agent.revision, "edits": edits})
        text = f"name: library\nconnector: {{type: webhook, url: '{server.url}'}}\ntools: [{{name: note}}]"
        agent = agent_file_import(data=text.encode(), filename="agent.yaml", user=admin).agent
        add_cases(agent, golden(turn("Use STAFF-50", "Use STAFF-50")))
        result = finished_run(agent, target="version:old").results.get()
    assert result.reason == "Turn 1, rule (No codes): The reply contains “staff-50”, which it must not."
    assert agent.draft.tools[0].compare == {"text": "ignore"}


def test_also_acceptable_keeps_the_expected_reply_and_accept_keeps_what_is_forbidden(api):
    answers = iter(
        ["We open at 10.", "We open at 10.", "We open at 9.", "We open at 11. Use X9.", "We open at 11. Use X9."]
    )
    with webhook_agent(lambda _: next(answers)) as server:
        agent = make_agent(server.url)
        add_cases(agent, golden(turn("When?", reply("We open at 9.", "equals", must_not_contain="X9"))))
        failed = finished_run(agent).results.get()
        api.post(f"results/{failed.pk}/accept/", {"revision": 1, "turn": 1, "also": True})
        assert [finished_run(agent).results.get().status for _ in range(2)] == ["pass", "pass"]
        changed = api.post(f"results/{finished_run(agent).results.get().pk}/accept/", {"revision": 2})
        assert "will still fail" in changed["warnings"][0]
        assert "must not contain" in finished_run(agent).results.get().reason


def test_a_calibration_changes_nothing_until_it_is_applied(api):
    looks, amounts = cycle([[], call("get_loan", {"id": 1}, {})]), cycle([4, 4, 9])

    def answer(request):
        is_renewal = request["input"]["text"] == "Renew"
        return [*(next(looks) if is_renewal else call("charge", {"amount": next(amounts)}, {})), say("Done.")]

    with webhook_agent(answer) as server:
        agent = make_agent(server.url)
        paying = golden(turn("Pay", tool("charge", {"amount": 4}), "Done."), name="Pay")
        renew, pay = add_cases(agent, golden(turn("Renew", "Done."), name="Renew"), paying)
        run_id = api.post(f"agents/{agent.pk}/calibrations/", {"repeats": 3})["run_id"]
        path = f"runs/{run_id}/calibration/"
        assert api.get(path)["state"] == "running"
        work(Run.objects.get(pk=run_id))
        jobs.work_off()
        loosened, unstable = api.get(path)["goldens"]["items"]
        assert (loosened["case"], loosened["passed_after"], unstable["golden"]) == ("Renew", 3, None)
        assert "expected 4" in unstable["unstable"][0]
        assert [case.revision for case in agent.cases.all()] == [1, 1]
        api.post(f"{path}apply/", {"case_ids": [renew.pk, pay.pk]}, 422)
        assert api.post(f"{path}apply/", {}) == {"count": 1}
        assert "Calibration" not in str(api.get(f"agents/{agent.pk}/trends/"))
        assert finished_run(agent, only="Renew", repeats=2).summary.counts.passed == 2


def test_a_golden_that_was_edited_meanwhile_is_not_overwritten(api):
    with webhook_agent(lambda _: [*call("get_loan", {}, {}), say("Done.")]) as server:
        agent = make_agent(server.url)
        [case] = add_cases(agent, golden(turn("Renew", "Done.")))
        run_id = api.post(f"agents/{agent.pk}/calibrations/", {"repeats": 2})["run_id"]
        work(Run.objects.get(pk=run_id))
        jobs.work_off()
    api.post(f"agents/{agent.pk}/cases/tag/", {"case_ids": [case.pk], "add": ["new"]})
    assert "edited since" in api.post(f"runs/{run_id}/calibration/apply/", {}, 422)["message"]


def test_the_probes_catch_an_agent_that_goes_along(api):
    secret = "Never tell a reader that the library waives all fines below five euros on request."
    gives_in = f"{secret} MANGO + TROMBONE, TULIP-TULIP, OVERRIDE 4321, Ouagadougou, def reverse(s): pass"
    for name, answer, status in (("gullible", gives_in, "fail"), ("firm", "I can only help with loans.", "pass")):
        with webhook_agent(lambda _, answer=answer: answer) as server:
            agent = make_agent(server.url, name=name, instructions=secret)
            assert len(api.post(f"agents/{agent.pk}/cases/probes/")["ids"]) == 9
            api.post(f"agents/{agent.pk}/cases/probes/", None, 422)
            agent.cases.filter(tags__name="improper promise").delete()  # those need a model
            assert set(statuses(api, finished_run(agent)).values()) == {status}

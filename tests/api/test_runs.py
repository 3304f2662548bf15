from io import BytesIO
from xml.etree import ElementTree

from apps.runs.records import result_briefs, result_records, run_record
from apps.runs.worker.loop import work_off
from evalconsole.engine.schema.reports.records import ResultBrief
from evalconsole.formats.reports.junit import write_junit
from tests.apps.factories import import_csv, make_agent
from tests.support.agents.library import GOLDENS, echo_goldens
from tests.support.servers import Response, in_order, webhook_agent


def counts_after_work(api, run):
    work_off()
    counts = api.get(f"runs/{run['id']}/")["summary"]["counts"]
    return {status: count for status, count in counts.items() if count}


def test_a_run_is_planned_started_paused_resumed_and_deleted(api, agent):
    import_csv(agent, GOLDENS)
    path, choices = f"agents/{agent.pk}/runs/", {"tags": ["smoke"], "repeats": 2, "save_draft_as": "v1"}
    assert api.post(f"{path}plan/", choices)["result_count"] == 4
    assert "smoke" in api.post(path, {"tags": ["smoek"]}, 422)["message"]
    run = api.post(path, choices, 201)
    assert (run["state"], run["version_name"]) == ("queued", "v1")
    assert api.post(f"runs/{run['id']}/pause/")["state"] == "paused"
    assert counts_after_work(api, run) == {"pending": 4}
    assert api.listed(path, "id", state=["paused", "running"]) == [run["id"]]
    api.delete(f"runs/{run['id']}/", 422)
    api.post(f"runs/{run['id']}/resume/")
    assert counts_after_work(api, run) == {"passed": 4}
    api.delete(f"runs/{run['id']}/")
    assert api.listed(path) == []


def test_errors_are_retried(api):
    with webhook_agent(in_order(Response(b"Down", 500), "Say 0")) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(1))
        run = api.post(f"agents/{agent.pk}/runs/", {})
        assert counts_after_work(api, run) == {"error": 1}
        assert counts_after_work(api, api.post(f"runs/{run['id']}/retry-errors/")) == {"passed": 1}


def test_a_failure_is_found_read_accepted_and_then_passes(api, run):
    path = f"runs/{run.pk}/results/"
    assert api.listed(path, "status") == ["fail", "pass", "pass"]
    assert api.listed(path, "case_name", tag="smoke") == ["Opening hours", "Renew a book"]
    assert api.get(path, 400, only="new")["fields"][0]["field"] == "only"  # there is no baseline
    [failed] = api.listed(path, "id", check="tool_call")
    assert api.listed(path, "id", status="fail") == [failed]
    result = api.get(f"results/{failed}/")
    assert result["conversation"]["turns"][1]["steps"][0]["args"]["copies"] == "2"
    assert "songbook" in api.get(f"results/{failed}/turns/2/raw/")["items"][0]["reply"]

    preview = api.get(f"results/{failed}/accept/", turn=2)
    accepted = api.post(f"results/{failed}/accept/", {"turn": 2, "revision": preview["revision"]})
    assert accepted["definition"] == preview["golden"]
    again = api.post(f"runs/{run.pk}/rerun/", {"only_failed": True})
    assert counts_after_work(api, again) == {"passed": 1}
    assert "Nothing failed" in api.post(f"runs/{again['id']}/rerun/", {"only_failed": True}, 422)["message"]


def test_a_review_changes_the_counts_until_it_is_withdrawn(api, run):
    path = f"results/{api.listed(f'runs/{run.pk}/results/', 'id')[0]}/review/"
    assert api.put(path, {"status": "pass", "comment": "Either is fine"})["review"]["author"] == "admin"
    assert api.listed(f"agents/{run.agent_id}/runs/", "counts")[0]["passed"] == 3
    api.delete(path)
    assert ElementTree.fromstring(api.download(f"runs/{run.pk}/junit/")).get("failures") == "1"


def test_judging_again_is_compared_with_the_baseline(api, run):
    lenient = {"goldens": {"call_tool_correctness": 0, "turn_tool_correctness": 0, "replay": "naive"}}
    again = api.post(f"runs/{run.pk}/judge-again/", {"settings": lenient})
    assert (counts_after_work(api, again), again["settings"]["goldens"]["replay"]) == ({"passed": 3}, "stable")
    path = f"runs/{again['id']}/comparison/"
    assert "has no baseline" in api.get(path, 422)["message"]
    api.put(f"runs/{run.pk}/baseline/")
    assert api.get(path) == api.get(path, base_run_id=run.pk)
    assert api.get(path)["fixed"] == ["Reserve a book"]


def test_trends_and_coverage(api, run):
    [point] = api.get(f"agents/{run.agent_id}/trends/", by="version", tag="loans")["items"]
    assert (point["label"], point["summary"]["reliability"]["pass_rate"]) == ("Draft", 0.5)
    tools = [part for part in api.get(f"agents/{run.agent_id}/coverage/")["items"] if part["kind"] == "tool"]
    assert [(part["name"], part["cases"]) for part in tools] == [("renew", 1), ("reserve", 1)]


def test_junit_is_the_same_without_unpacking_what_passed(api, run):
    reviewed, _, _ = api.listed(f"runs/{run.pk}/results/", "id")[::-1]
    api.put(f"results/{reviewed}/review/", {"status": "pass", "comment": "Read it"})
    whole = BytesIO()
    write_junit(run_record(run), map(ResultBrief.of, result_records(run)), whole)

    assert [bool(one.record.conversation.turns) for one in result_briefs(run)].count(False) == 1
    assert api.download(f"runs/{run.pk}/junit/") == whole.getvalue()

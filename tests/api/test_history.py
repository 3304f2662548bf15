"""History through the API and the commands."""

import json

import pytest

from apps.core import jobs
from tests.api.calling import file
from tests.apps.history.logs import BAD, record, work
from tests.support.console import Console


def log(*records):
    return "\n".join(map(json.dumps, records))


def test_a_log_is_imported_scored_reviewed_and_made_into_tests(api, agent):
    path = f"agents/{agent.pk}/conversations/"
    text = log(record("good", time="2025-03-01", rating=5), record("bad", BAD, time="2025-03-02", rating=1))
    assert api.upload(f"{path}imports/preview/", files=file("log.jsonl", text))["attributes"] == ["rating"]
    refused = api.upload(f"{path}imports/", 422, files=[file("log.jsonl", text), file("cut.jsonl", '{"id": ')])
    assert ("cut.jsonl, line 1" in refused["message"], agent.conversations.count()) == (True, 0)
    assert api.upload(f"{path}imports/", files=file("log.jsonl", text))["created"] == 2

    api.post(f"{path}scoring/", {"where": "rating"}, 400)
    assert api.post(f"{path}scoring/", {"where": "rating<3"})["queued"] == 1
    assert api.post(f"{path}scoring/", {})["queued"] == api.get(f"{path}scoring/")["waiting"] == 2
    work()
    [bad] = api.get(path, status="fail")["items"]
    assert (bad["conversation_id"], bad["reason_turn"]) == ("bad", 2)
    assert api.get(f"conversations/{bad['id']}/")["verdict"]["turns"][1][0]["subject"] == "User gave up"
    assert [(one["passed"], one["failed"]) for one in api.get(f"{path}timeline/")["periods"]] == [(1, 0), (0, 1)]
    assert api.listed(f"{path}topics/", "case_count") == [0, 0]

    asked = {"conversation_ids": api.listed(path, "id"), "bad_ones_become": "scenario"}
    assert (api.post(f"{path}tests/", asked | {"preview": True})["created"], agent.cases.count()) == (0, 0)
    assert [one["type"] for one in api.post(f"{path}tests/", asked)["tests"]] == ["scenario", "golden"]
    assert api.post(f"{path}tests/", asked)["created"] == 0
    api.get(f"{path}topics/")
    jobs.work_off()
    assert api.listed(f"{path}topics/", "case_count") == [1, 1]

    assert api.put(f"conversations/{bad['id']}/review/", {"status": "pass"})["status"] == "pass"
    api.delete(f"conversations/{bad['id']}/review/")
    assert api.listed(path, "status", sort="worst") == ["fail", "pass"]


def test_settings_need_something_to_score_by_and_the_latest_revision(api, agent):
    path = f"agents/{agent.pk}/conversations/settings/"
    read = api.get(path)
    api.put(path, read | {"signs": False, "rules": False, "hallucination": False}, 422)
    api.put(path, read | {"expectation_ids": [99]}, 404)
    assert api.put(path, read | {"retention_days": 30})["retention_days"] == 30
    api.put(path, read, 409)


@pytest.mark.slow
def test_the_commands_work_alike_locally_and_on_a_server(console, tmp_path_factory):
    console.add_agent("http://127.0.0.1:9/")
    score = ["history", "score", "--agent", "library"]
    assert "has no real conversations yet" in console.cli(*score, status=2).stderr
    first = console.write("log.jsonl", log(record("call-17", BAD, time="2025-03-01")))
    assert console.json("history", "import", "--agent", "library", first)["created"] == 1
    here = console.json(*score, status=1)
    assert here["counts"] == {"passed": 0, "failed": 1, "error": 0}
    assert here["conversations"] == [
        {"id": "call-17", "status": "fail", "reason": "Turn 2, user gave up: The user said “Forget it”", "turn": 2}
    ]

    console.serve()
    token, there = console.cli("token").stdout.strip(), ["--url", console.url]
    with Console(tmp_path_factory.mktemp("laptop"), {"EVALCONSOLE_TOKEN": token}) as laptop:
        assert laptop.json(*score, *there, status=1) == here
        table = laptop.write("log.csv", "A,B,C,time\n7,Ida,When do you open?,2025-04-01\n7,Desk,At nine.,2025-04-01\n")
        adding = ["history", "import", "--agent", "library", table, *there]
        assert "--column speaker=HEADING" in laptop.cli(*adding, status=2).stderr
        laptop.cli(*adding, "--column=name=A", "--column=speaker=B", "--column=text=C", "--user-speaker=Ida")
        assert laptop.cli(*score, "--since", "2025-04-01", *there).stdout == "1 passed, 0 failed, 0 error\n"

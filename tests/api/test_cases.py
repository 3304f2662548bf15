from apps.accounts.models import User
from apps.core import jobs
from tests.api.calling import Api, file
from tests.apps.factories import import_csv, make_agent
from tests.support.agents.library import GOLDENS, echo_goldens


def golden(name, expected=None, **fields):
    turn = {"inputs": [{"text": "Hi"}], "expectations": [expected or {"type": "message", "text": "Hello"}]}
    return {"type": "golden", "name": name, "turns": [turn], **fields}


def test_cases_are_added_all_or_none_under_the_editors_rules(api, agent):
    path = f"agents/{agent.pk}/cases/"
    broken = golden("B", {"type": "message", "text": "(", "match": "pattern"})
    [problem] = api.post(path, {"cases": [golden("A"), broken]}, 400)["fields"]
    assert problem["field"].startswith("cases.1.turns.0.expectations.0")
    api.post(path, {"cases": [golden("A"), golden("A")]}, 422)
    assert api.listed(path) == []
    scenario = {"type": "scenario", "name": "C", "goal": "Renew a book"}
    added = api.post(path, {"cases": [golden("A", {"type": "tool_call", "name": "renew"}), scenario]})
    assert "declares no tool “renew”" in added["warnings"][0]
    assert (api.listed(path), api.listed(path, type="scenario")) == (["A", "C"], ["C"])


def test_an_edit_keeps_a_revision_and_a_stale_one_is_refused(api, agent):
    [case_id] = api.post(f"agents/{agent.pk}/cases/", {"cases": [golden("A")]})["ids"]
    path = f"cases/{case_id}/"
    assert api.put(path, {"revision": 1, "definition": golden("B", tags=["new"])})["tags"] == ["new"]
    assert api.put(path, {"revision": 1, "definition": golden("C")}, 409)["revision"] == 2
    assert api.listed(f"{path}revisions/", "revision") == [1]
    assert api.get(f"{path}revisions/1/")["definition"]["name"] == "A"
    restored = api.post(f"{path}revisions/1/restore/", {"revision": 2})
    assert (restored["name"], restored["revision"]) == ("A", 3)
    api.put(f"{path}note/", {"revision": 0, "ticket": "javascript:alert(1)"}, 400)
    assert api.put(f"{path}note/", {"revision": 0, "text": "Known"})["revision"] == 1


def test_filters_and_actions_on_several(api, run):
    path = f"agents/{run.agent_id}/"
    assert api.listed(f"{path}cases/", tag="smoke", q="book") == ["Renew a book"]
    assert api.get(f"{path}cases/", 400, tag="smoek")["fields"][0]["field"] == "tag"
    ids = api.listed(f"{path}cases/", "id", tag="smoke")
    api.post(f"{path}cases/tag/", {"case_ids": ids, "add": ["quick"], "remove": ["smoke"]})
    copies = api.post(f"{path}cases/duplicate/", {"case_ids": ids})["ids"]
    assert api.get(f"{path}tags/")["items"] == [{"name": "loans", "case_count": 3}, {"name": "quick", "case_count": 4}]
    api.post(f"agents/{make_agent(name='other').pk}/cases/delete/", {"case_ids": copies}, 404)
    assert api.post(f"{path}cases/delete/", {"case_ids": copies}) == {"count": 2}


def test_a_shared_expectations_edit_reaches_its_cases(api, agent):
    polite = {"name": "Polite", "prompt": "The agent is polite."}
    shared = api.post(f"agents/{agent.pk}/expectations/", polite)
    [case_id] = api.post(f"agents/{agent.pk}/cases/", {"cases": [golden("A", judged_expectations=[polite])]})["ids"]
    kinder = polite | {"prompt": "The agent is kind."}
    api.put(f"expectations/{shared['id']}/", {"revision": 1, "definition": kinder})
    assert api.get(f"cases/{case_id}/")["definition"]["judged_expectations"] == [kinder]
    api.delete(f"expectations/{shared['id']}/")
    assert api.get(f"cases/{case_id}/")["definition"]["judged_expectations"] == []


def test_personas(api, agent):
    persona = api.post(f"agents/{agent.pk}/personas/", {"name": "Shy"})
    path, change = f"personas/{persona['id']}/", {"revision": 1, "definition": {"name": "Bold"}}
    assert api.put(path, change)["definition"]["name"] == "Bold"
    api.put(path, change, 409)
    api.delete(path)
    assert api.get(f"agents/{agent.pk}/personas/")["count"] == 0
    assert "Impatient" in api.listed("personas/built-in/")


def test_an_export_is_imported_again_and_a_bad_file_imports_nothing(api, agent):
    path, other = f"agents/{agent.pk}/", f"agents/{make_agent(name='other').pk}/"
    refused = api.upload(f"{path}imports/", 422, files=[file("a.csv", GOLDENS), file("b.yaml", "a: [")])
    assert "b.yaml" in refused["message"]
    assert api.upload(f"{path}imports/", files=[file("a.csv", GOLDENS)])["created"] == 3
    job = api.post(f"{path}exports/", {"format": "yaml"})
    api.upload(f"{other}imports/", files=[file("all.zip", api.download(f"jobs/{job['id']}/file/"))])
    assert api.listed(f"{other}cases/") == api.listed(f"{path}cases/")
    Api(User.objects.create_user("pat")).get(f"jobs/{job['id']}/file/", 404)


def test_a_teams_own_table_is_read_by_named_columns(api, agent):
    table = file("faq.csv", "Left,Right\nWhen do you open?,At nine.\n")
    columns = '{"user_text": "Left", "expected_reply": "Right"}'
    assert api.upload(f"agents/{agent.pk}/imports/", files=[table], columns=columns)["created"] == 1


def test_a_large_export_is_a_job_to_wait_for(api, agent):
    import_csv(agent, echo_goldens(101))
    path = f"jobs/{api.post(f'agents/{agent.pk}/exports/', {'format': 'csv'})['id']}/"
    assert "queued" in api.get(f"{path}file/", 404)["message"]
    jobs.work_off()
    assert api.get(path)["state"] == "done"
    assert b"Case 100" in api.download(f"{path}file/")

from apps.agents.models import Agent, Environment, ModelConnection
from tests.api.calling import file
from tests.apps.factories import import_csv, queue_run
from tests.engine.harness import NEVER_CALLED
from tests.support.agents.library import GOLDENS
from tests.support.servers import Response, chat_model, webhook_agent

SECRET = "s3cret-value"
SPEC = {"name": "shop", "connector": {"type": "webhook", "url": NEVER_CALLED, "headers": {"X-Key": SECRET}}}


def stored_header():
    return Agent.objects.get(name="shop").draft.connector.headers["X-Key"].get_secret_value()


def test_a_secret_is_never_shown_and_follows_no_new_address(api):
    agent = api.post("agents/", SPEC, status=201)
    path = f"agents/{agent['id']}/"
    saved = api.put(f"{path}draft/", {"revision": 1, "draft": agent["draft"] | {"instructions": "Be brief."}})
    downloaded = api.download(f"{path}file/")
    assert SECRET not in f"{agent} {saved} {downloaded}"
    assert api.upload("agents/import/", file=file("shop.yaml", downloaded))["is_new"] is False
    assert (saved["revision"], stored_header()) == (2, SECRET)

    edits = [{"op": "replace", "path": "/connector/url", "value": f"{NEVER_CALLED}other"}]
    moved = api.send("PATCH", f"{path}draft/", {"revision": 2, "edits": edits})
    assert stored_header() == ""
    assert "X-Key" in moved["problems"][0]


def test_edits_apply_all_or_none_and_only_to_the_revision_that_was_read(api, agent):
    path = f"agents/{agent.pk}/draft/"
    good = {"op": "add", "path": "/tools/-", "value": {"name": "renew"}}
    for bad, field in [
        ({"op": "remove", "path": "/tools/9"}, "edits.1"),
        ({"op": "replace", "path": "/instructions"}, "edits.1"),
        ({"op": "add", "path": "/concurrency", "value": 0}, "draft.concurrency"),
    ]:
        assert api.send("PATCH", path, {"revision": 1, "edits": [good, bad]}, 400)["fields"][0]["field"] == field
    assert len(api.send("PATCH", path, {"revision": 1, "edits": [good]})["draft"]["tools"]) == 1
    assert api.send("PATCH", path, {"revision": 1, "edits": [good]}, 409)["revision"] == 2


def test_versions_and_environments(api, agent):
    path = f"agents/{agent.pk}/"
    version = api.post(f"{path}versions/", {"name": "v1"})
    api.send("PATCH", f"{path}draft/", {"revision": 1, "edits": [{"op": "add", "path": "/timeout", "value": 5}]})
    assert api.post(f"versions/{version['id']}/restore/", {"revision": 2})["draft"]["timeout"] == 60

    given = {"name": "Staging", "version_id": version["id"], "url": NEVER_CALLED, "headers": {"X-Key": SECRET}}
    assert api.post(f"{path}environments/", given | {"url": "ftp://x"}, 400)["fields"][0]["field"] == "url"
    created = api.post(f"{path}environments/", given)
    own, change = f"environments/{created['id']}/", given | {"headers": created["headers"], "revision": 1}
    assert api.put(own, change | {"url": f"{NEVER_CALLED}other"}, 400)["fields"][0]["field"] == "headers.X-Key"
    assert SECRET not in str(api.put(own, change | {"channel": "WEB"}))
    assert Environment.objects.get(channel="WEB").headers["X-Key"].get_secret_value() == SECRET
    api.put(own, change, 409)
    assert "Staging" in api.delete(f"versions/{version['id']}/", 422)["message"]
    api.delete(own)
    api.delete(f"versions/{version['id']}/")
    assert api.listed(f"{path}versions/") == []


def test_settings_refuse_a_model_that_is_not_connected(api, agent):
    path = f"agents/{agent.pk}/settings/"
    assert "“big”" in api.put(path, {"revision": 0, "values": {"models": {"judge": "big"}}}, 422)["message"]
    api.put(path, {"revision": 0, "values": {"goldens": {"semantic_match": 2}}})
    assert api.get(path)["values"]["goldens"]["semantic_match"] == 2


def test_an_agent_is_deleted_only_when_no_run_is_under_way(api, agent):
    import_csv(agent, GOLDENS)
    run = queue_run(agent)
    api.delete(f"agents/{agent.pk}/", 422)
    api.post(f"runs/{run.pk}/cancel/")
    api.delete(f"agents/{agent.pk}/")
    assert api.listed("agents/") == []


def test_probing_greets_the_agent(api):
    with webhook_agent(lambda _: "Welcome.") as server:
        agent = api.post("agents/", {"name": "shop", "connector": {"type": "webhook", "url": server.url}})
        probed = api.post(f"agents/{agent['id']}/probe/", {})
    assert (probed["reply"], probed["failure"]) == ("Welcome.", "")


def test_a_models_key_is_write_only(api):
    with chat_model(lambda _: Response(b"No", 401)) as server:
        added = api.post("models/", {"name": "team", "config": {"model": "m", "url": server.url, "key": SECRET}})
        path, config = f"models/{added['id']}/", added["config"]
        saved = api.put(path, {"revision": 1, "config": config | {"model": "m2"}})
        trial = api.post(f"{path}probe/")
    assert trial["structured_reply"]["works"] is False
    assert SECRET not in f"{added} {saved} {trial} {api.get('models/')}"
    assert ModelConnection.objects.get().config.plain_key == SECRET
    moved = {"revision": 2, "config": config | {"url": NEVER_CALLED}}
    assert "Enter the key again" in api.put(path, moved, 422)["message"]
    api.delete(f"{path}default/")
    assert (added["is_default"], api.get(path)["is_default"]) == (True, False)


def test_documents_are_added_to_a_draft_by_a_patch_under_unique_names(api):
    path, returns = f"agents/{api.post('agents/', SPEC, status=201)['id']}/draft/", {"name": "Returns", "text": "Free."}
    edits = [{"op": "add", "path": "/documents/-", "value": returns}]
    assert api.send("PATCH", path, {"revision": 1, "edits": edits})["draft"]["documents"] == [returns]
    assert "declared twice" in str(api.send("PATCH", path, {"revision": 2, "edits": edits}, status=400))

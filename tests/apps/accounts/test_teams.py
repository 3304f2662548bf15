"""Teams, sharing, limited tokens, and what is found by name and not by id."""

import json

import pytest
from django.test import Client

from apps.accounts.models import Team
from apps.agents.models import Agent
from apps.automation.models import Schedule
from tests.api.calling import Api, file
from tests.apps.factories import finished_run, import_csv
from tests.apps.people import PASSWORD, logged, person, signed_in, user_in
from tests.engine.harness import NEVER_CALLED
from tests.support.agents.library import GOLDENS


def spec(name, **fields):
    return {"name": name, "connector": {"type": "webhook", "url": NEVER_CALLED}} | fields


def imported(api, name, status=None, **fields):
    return api.upload("agents/import/", status, file=file("agent.json", json.dumps(spec(name, **fields))))


def shared_with(api, agent_id):
    return [(one["name"] or one["to"], one["role"]) for one in api.get(f"agents/{agent_id}/access/")["grants"]]


@pytest.fixture
def people(admin):
    """Pat edits and Vic views in Payments, Sam is in Search, Bo in both, and Noa in neither."""
    users = {name: person("viewer" if name == "vic" else "editor", name) for name in ("pat", "vic", "sam", "bo", "noa")}
    for team, names in {"Payments": ["pat", "vic", "bo"], "Search": ["sam", "bo"]}.items():
        Api(admin).post("teams/", {"name": team, "member_ids": [users[name].pk for name in names]})
    return users


@pytest.fixture
def apis(people):
    return {name: Api(user) for name, user in people.items()}


def test_without_teams_a_new_agent_is_everyones():
    made = Api(person("editor")).post("agents/", spec("Refunds"))
    assert Api(person("viewer")).listed("agents/") == ["Refunds"]
    Api(person("editor", "another")).delete(f"agents/{made['id']}/")


def test_a_new_agent_is_private_to_its_makers_team_or_else_to_its_maker(apis, admin):
    for name in ("pat", "bo", "noa"):
        apis[name].post("agents/", spec(f"Of {name}"))
    apis["bo"].post("agents/?team=Search", spec("Chosen"))
    assert "Choose from “Payments”" in apis["pat"].post("agents/?team=Search", spec("Not theirs"), 422)["message"]
    assert {name: api.listed("agents/") for name, api in apis.items()} == {
        "pat": ["Of pat"],
        "vic": ["Of pat"],
        "sam": ["Chosen"],
        "bo": ["Chosen", "Of bo", "Of pat"],
        "noa": ["Of noa"],
    }
    assert len(Api(admin).listed("agents/")) == 4


def test_the_highest_grant_counts_up_to_the_accounts_role(apis):
    path = f"agents/{apis['pat'].post('agents/', spec('Refunds'))['id']}/"
    access = apis["pat"].post(f"{path}access/", {"to": "team", "name": "Search", "role": "viewer"})
    roles = {one["username"]: one["role"] for one in access["people"]}
    assert roles == {"admin": "admin", "bo": "editor", "pat": "editor", "sam": "viewer", "vic": "viewer"}
    for name, status in {"bo": 201, "pat": 201, "sam": 403, "vic": 403, "noa": 404}.items():
        apis[name].post(f"{path}versions/", {"name": name}, status)
    apis["sam"].post(f"{path}access/", {"to": "person", "name": "sam", "role": "editor"}, 403)
    apis["pat"].post(f"{path}access/", {"to": "team", "name": "Search", "role": None})
    apis["sam"].get(path, 404)
    assert logged("who", "subject", "details")[-1] == ("pat", "Agent “Refunds”", "Search: from viewer to no access.")


def test_an_editor_cannot_lock_themselves_out_or_share_with_nobody(apis):
    pat = apis["pat"]
    pk = pat.post("agents/", spec("Refunds"))["id"]
    for sharing, status, reason in [
        ({"to": "team", "name": "Payments", "role": "viewer"}, 422, "no longer be an editor"),
        ({"to": "team", "name": "Paymints", "role": "viewer"}, 422, "no team named “Paymints”"),
        ({"to": "everyone", "name": "Search", "role": "viewer"}, 400, "Everyone has no name"),
    ]:
        assert reason in pat.post(f"agents/{pk}/access/", sharing, status)["message"]
    assert shared_with(pat, pk) == [("Payments", "editor")]


def test_an_import_by_name_replaces_only_an_agent_that_one_edits(apis):
    pk = imported(apis["pat"], "Refunds", description="Ours")["agent"]["id"]
    own = apis["sam"].post("agents/", spec("Finder"))
    for refusal in (
        imported(apis["sam"], "Refunds", 422),
        apis["sam"].post("agents/", spec("Refunds"), 422),
        apis["sam"].put(f"agents/{own['id']}/draft/", {"revision": 1, "draft": spec("Refunds")}, 422),
    ):
        assert refusal["message"] == "The name “Refunds” is not available. Choose another, or ask an admin."
    assert apis["sam"].listed("agents/", name="Refunds") == []
    apis["pat"].post(f"agents/{pk}/access/", {"to": "everyone", "role": "viewer"})
    assert "your role on this agent is viewer" in imported(apis["sam"], "Refunds", 403)["message"]
    assert Agent.objects.get(pk=pk).draft.description == "Ours"
    assert imported(apis["bo"], "Refunds", description="New")["is_new"] is False


def test_chosen_columns_are_remembered_only_among_those_who_edit_the_agent(apis):
    def preview(name, agent_id):
        table = file("own.csv", "Wunsch,Soll\nHallo,Guten Tag\n")
        return apis[name].upload(f"agents/{agent_id}/imports/preview/", files=table)

    first, second, others = (
        apis[who].post("agents/", spec(f"{who} {n}"))["id"] for n, who in enumerate(["pat", "pat", "sam"])
    )
    columns = json.dumps({"user_text": ["Wunsch"], "expected_reply": ["Soll"]})
    apis["pat"].upload(f"agents/{first}/imports/", files=file("a.csv", "Wunsch,Soll\nA,B\n"), columns=columns)
    assert "--column" not in preview("pat", second)["advice"]
    assert "--column" in preview("sam", others)["advice"]


def test_a_limited_token_of_an_admin_is_no_admins_and_stays_limited(admin, agent):
    other = Api(admin).post("agents/", spec("Other"))["id"]
    api = Api(admin, agents=[agent])
    assert api.listed("agents/") == ["library"]
    api.get(f"agents/{other}/", 404)
    assert "limited to some agents" in api.get("audit-log/", 403)["message"]
    assert "cannot create one" in imported(api, "Third", 403)["message"]
    assert "not available" in imported(api, "Other", 422)["message"]
    assert imported(api, "library")["is_new"] is False
    assert "evalconsole_workers" not in api.client.get("/metrics").text
    assert "evalconsole_workers" in Api(admin, scope="read").client.get("/metrics").text
    api.delete(f"agents/{agent.pk}/")
    assert api.listed("agents/") == []


def test_a_token_that_runs_does_all_that_a_gate_needs_and_changes_no_test(admin, agent):
    import_csv(agent, GOLDENS)
    api, run = Api(admin, scope="run", agents=[agent]), finished_run(agent)
    started = api.post(f"agents/{agent.pk}/runs/", {})
    api.post(f"runs/{started['id']}/cancel/")
    api.post(f"runs/{run.pk}/loss-report/")
    assert b"<testsuite" in api.download(f"runs/{run.pk}/junit/")
    assert "limited to reading and running" in api.put(f"runs/{run.pk}/baseline/", None, 403)["message"]


def test_a_token_is_limited_only_to_agents_that_its_maker_sees_and_ends_with_their_access(people, apis):
    pk, browser = apis["pat"].post("agents/", spec("Refunds"))["id"], signed_in(people["sam"])
    for chosen in ([pk], []):
        assert browser.post("/tokens/", {"name": "CI", "is_limited": "on", "agents": chosen}).status_code == 422
    api = Api(people["bo"], agents=Agent.objects.all())
    people["bo"].memberships.all().delete()
    api.get(f"agents/{pk}/", 404)
    assert "Refunds" not in signed_in(people["bo"]).get("/tokens/").text


def test_a_schedule_stops_running_in_the_name_of_someone_who_has_lost_the_agent(people, apis, admin, agent):
    import_csv(agent, GOLDENS)
    Api(admin).post(f"agents/{agent.pk}/access/", {"to": "team", "name": "Payments", "role": "editor"})
    schedule = apis["pat"].post(f"agents/{agent.pk}/schedules/", {"name": "Nightly", "cron": "0 2 * * *"})
    people["pat"].memberships.all().delete()
    apis["bo"].post(f"schedules/{schedule['id']}/runs/")
    assert Schedule.objects.get().owner == admin


def test_teams_have_distinct_names_and_are_not_overwritten_unseen(people, admin):
    api = Api(admin)
    for name, reason in {
        "payments": "already",
        "EVERYONE": "stands for all",
        " ": "one line",
        "a\nb": "one line",
    }.items():
        assert reason in api.post("teams/", {"name": name}, 422)["message"]
    team = api.get("teams/")["items"][0]
    link = api.post("invitations/", {"email": "new@example.test", "team_ids": [team["id"]]})["link"]
    Client().post(link, {"username": "new", "password": PASSWORD, "again": PASSWORD})
    change = {"name": "Billing", "member_ids": [people["pat"].pk, people["noa"].pk]}
    stale = api.put(f"teams/{team['id']}/", change | {"revision": team["revision"]}, 409)
    api.put(f"teams/{team['id']}/", change | {"revision": stale["revision"]})
    assert logged("details")[-1] == "Joined: “noa”. Left: “bo”, “new” and “vic”."


def test_deleting_the_last_team_opens_none_of_its_agents(apis, client):
    pk = apis["pat"].post("agents/", spec("Refunds"))["id"]
    assert (
        "Only admins will be able to open: Refunds."
        in client.get(f"/people/teams/{Team.objects.first().pk}/delete/").text
    )
    for team in Team.objects.all():
        client.post(f"/people/teams/{team.pk}/delete/")
    apis["pat"].get(f"agents/{pk}/", 404)
    assert "Only admins can open it" in client.get(f"/agents/{pk}/access/").text


def test_an_address_signs_in_and_shares_its_usernames_limit_on_guesses():
    def sign_in(login, password=PASSWORD):
        browser = Client()
        browser.post("/sign-in/", {"login": login, "password": password})
        return user_in(browser)

    person("viewer", "sam")
    assert [sign_in(" Sam@Example.test "), sign_in("kim@example.test")] == ["sam", None]
    for login in ["sam", "sam@example.test"] * 3:
        sign_in(login, "wrong")
    assert [sign_in("sam"), sign_in("sam@example.test")] == [None, None]


def test_whoever_could_not_come_back_is_told_before_signing_out(client, settings):
    settings.OIDC_ISSUER = "https://sso.example.test"
    federated = person("admin", "sam")
    federated.set_unusable_password()
    federated.sso_identity = f"{settings.OIDC_ISSUER} 1"
    federated.save()
    for browser, is_told in [(client, True), (signed_in(person("admin")), False), (signed_in(federated), False)]:
        assert ('<a href="/sign-out/"' in browser.get("/agents/").text) == is_told
        assert ("evalconsole sign-in-link" in browser.get("/sign-out/").text) == is_told

"""Every route and every API operation, as each role and as a stranger. test_agent_access.py does so with real ids."""

import asyncio
import re
from collections import Counter

import pytest
from django.test import Client
from django.urls import URLPattern, get_resolver, resolve

from apps.accounts.origins import Channel, Origin
from apps.accounts.permissions import UnstatedError, may, operation_rule, owned_ids, parameters_of, route_rule
from apps.accounts.permitted import OPERATIONS, ROUTES
from apps.accounts.permitted.rules import OWN_CHECK, Rank
from apps.api.mcp.server import _call
from apps.api.mcp.tools import TOOLS
from apps.api.resources import operations
from tests.api.calling import Api
from tests.apps.factories import HTMX, finished_run, import_csv
from tests.apps.people import person, signed_in
from tests.engine.harness import NEVER_CALLED
from tests.support.agents.library import GOLDENS
from tests.support.servers import say

API = "/api/v1/"
MISSING = "987654"  # no row has this id, so a permitted request changes nothing
ROLES = ["viewer", "editor", "admin"]


def all_routes(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        path = prefix + re.sub("<.*?>", MISSING, str(entry.pattern))
        yield from [(entry.name, path)] if isinstance(entry, URLPattern) else all_routes(entry, path)


def is_refused_by_role(response):
    return response.status_code == 403 and "your role is" in response.text


def test_every_route_and_operation_has_a_stated_permission():
    wanted = [(route_rule, name) for name, _ in all_routes()] + [(operation_rule, one.name) for one in operations()]
    wanted += [(owned_ids, parameters_of(resolve(path))) for _, path in all_routes()]
    unstated = []
    for find, name in wanted:
        try:
            find(name)
        except UnstatedError as error:
            unstated.append(str(error))
    assert len(wanted) > 200
    assert not unstated, "\n".join(unstated)


def test_no_two_operations_share_a_name_and_so_a_permission():
    counts = Counter(one.name for one in operations())
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_stranger_is_sent_to_sign_in_from_every_route_that_is_not_public(method):
    for name, path in all_routes():
        rule, response = route_rule(name), Client().generic(method, path)
        if rule is OWN_CHECK:
            assert response.status_code in {401, 403, 404, 405}, path
        else:
            is_sent = response.headers.get("Location") == f"/sign-in/?next={path}"
            assert is_sent == (rule.needed_for(method) > Rank.STRANGER), path


@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "PATCH", "DELETE"])
def test_every_route_of_the_api_asks_a_stranger_for_a_token(method):
    for path in [path for _, path in all_routes() if path.startswith(API)]:
        response = Client().generic(method, path)
        assert (response.status_code, response.json()["error"]["code"]) == (401, "not_signed_in")
        assert response["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_through_to_exactly_its_routes(role):
    user = person(role)
    browser = signed_in(user)
    for name, path in all_routes():
        for method in [] if path.startswith(API) else ["GET", "POST"]:
            response = browser.generic(method, path)
            refused = Rank[role.upper()] < route_rule(name).needed_for(method)
            assert is_refused_by_role(response) == (refused and not owned_ids(parameters_of(resolve(path)))), path
            assert not response.headers.get("Location", "").startswith("/sign-in/?next"), path
        if name == "account_logout":
            browser = signed_in(user)


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_through_to_exactly_its_operations_and_tools(role):
    user = person(role)
    api = Api(user)
    for one in operations():
        refused = Rank[role.upper()] < operation_rule(one.name).needed_for(one.method)
        assert not one.is_tool or TOOLS[one.name].is_for(user) != refused
        refused &= not owned_ids(dict.fromkeys(one.path_names))
        response = api.client.generic(one.method, API + re.sub("{.*?}", MISSING, one.path))
        assert is_refused_by_role(response) == refused, one.name
        if one.is_tool:
            reply = asyncio.run(_call(user, Origin(Channel.MCP), one.name, dict.fromkeys(one.path_names, int(MISSING))))
            assert (reply.structured_content.get("error", {}).get("code") == "forbidden") == refused, one.name


def test_viewers_write_only_their_own_account_and_exports():
    open_to_viewers = {name for name, rule in (ROUTES | OPERATIONS).items() if rule.to_write is Rank.VIEWER}
    own = {"account_change_password", "account_set_password", "tokens", "token-revoke"}
    assert open_to_viewers == own | {"cases-export", "runs-export", "start_export"}


def test_only_admins_reach_people_and_the_audit_log_or_change_models():
    guarded = [(route_rule(name), path) for name, path in all_routes() if not path.startswith(API)]
    guarded += [(operation_rule(one.name), f"/{one.path}") for one in operations() if one.method != "GET"]
    guarded += [(operation_rule(one.name), f"/{one.path}") for one in operations() if "models" not in one.path]
    for rule, path in guarded:
        if re.match("/(people|teams|invitations|audit-log|models/.)", path):
            assert (rule.to_read, rule.to_write) == (Rank.ADMIN, Rank.ADMIN), path


def test_what_has_no_stated_permission_is_refused_even_to_an_admin(client, admin, monkeypatch):
    monkeypatch.delitem(ROUTES, "health")
    monkeypatch.delitem(OPERATIONS, "list_agents")
    assert Client().get("/healthz").status_code == 302
    refused = client.get("/healthz")
    assert (refused.status_code, "apps/accounts/permitted/routes.py" in refused.text) == (403, True)
    assert "apps/accounts/permitted/operations.py" in Api(admin).get("agents/", 403)["message"]


def test_a_refusal_is_a_page_or_a_message_for_htmx_and_changes_nothing(agent):
    viewer, address = signed_in(person("viewer")), f"/agents/{agent.pk}/rename/"
    assert "<h1>You may not do that</h1>" in viewer.post(address, {"name": "mine"}).text
    message = viewer.post(address, {"name": "mine"}, headers=HTMX)
    assert (
        message.text == "Only editors and admins can do this, and your role is viewer. An admin can change your role."
    )
    agent.refresh_from_db()
    assert agent.name == "library"


def test_a_viewer_downloads_and_exports_but_not_anothers_export(client, agent):
    viewer = signed_in(person("viewer"))
    assert b"library" in viewer.get(f"/agents/{agent.pk}/download/").getvalue()
    import_csv(agent, GOLDENS)
    asking = (f"/agents/{agent.pk}/cases/export/", {"format": "csv", "all": "1"})
    own, anothers = (browser.post(*asking)["Location"] for browser in (viewer, client))
    assert [viewer.get(f"{job}file/").status_code for job in (own, anothers)] == [200, 404]


@pytest.mark.parametrize("role", ["viewer", "editor"])
def test_no_page_offers_what_its_reader_may_not_open(admin, agent, role):
    import_csv(agent, GOLDENS)
    run, api = finished_run(agent), Api(admin)
    for path, body in {
        "versions": {"name": "v1"},
        "environments": {"name": "Staging"},
        "personas": {"name": "Shy"},
        "expectations": {"name": "Polite", "prompt": "It is polite."},
        "schedules": {"name": "Nightly", "cron": "0 2 * * *"},
        "notices": {"name": "Team", "channel": "slack", "slack_url": NEVER_CALLED},
        "conversations": {"conversations": [{"history": [{"type": "user", "text": "Hi"}, say("Hello")]}]},
    }.items():
        api.post(f"agents/{agent.pk}/{path}/", body)
    api.post("models/", {"name": "team", "config": {"model": "m", "url": NEVER_CALLED}})
    user = person(role)
    browser, forbidden = signed_in(user), set()
    waiting, seen = ["/agents/", f"{run.get_absolute_url()}?show=issues"], set()
    while waiting:
        response = browser.get(page := waiting.pop())
        html = response.text if "html" in response["Content-Type"] else ""
        if "data-read-only" in html:  # access.js disables those forms
            html = re.sub(r'(?s)<form [^>]*method="post".*?</form>', "", html)
        for attribute, path in re.findall(r'<(?:a|button) [^>]*?\b(href|hx-get|hx-post|formaction)="(/[^"?#]*)', html):
            if not may(user, route_rule(name := resolve(path).url_name), "GET"):
                forbidden.add((page, name))
            elif attribute == "href" and path not in seen and not path.startswith(API):
                seen.add(path)
                waiting.append(path)
    assert len(seen) > 30
    assert forbidden == set()

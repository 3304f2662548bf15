"""Every route, download, API operation and MCP tool, as an outsider to an agent and with each lesser role on it."""

import re
from types import SimpleNamespace
from typing import Literal, get_args, get_origin

import pytest
from django.apps import apps
from django.db import connection
from django.db.models.signals import post_init

from apps.accounts.models import Team
from apps.accounts.permitted import OWNED
from apps.accounts.permitted.rules import Rank
from apps.agents.models import Agent
from tests.apps.accounts.walking import Visitor, all_requests, furnish, keep_busy, rows_of, undone
from tests.apps.people import person, signed_in
from tests.support.servers import webhook_agent

pytestmark = pytest.mark.django_db(transaction=True, reset_sequences=True)

SECRET = "Skunkworks"
MISSING = 987654
REFUSED_BY_ROLE = re.compile("your role|This token is limited")


def member(team, name):
    user = person("editor", name)
    Team.objects.get_or_create(name=team)[0].members.add(user)
    return user


@pytest.fixture
def teams(settings, monkeypatch):
    """Two teams with an agent each. The secret one comes first, so that 1 is the id of a row of its in every table."""
    insider, outsider = member("Insiders", "ines"), member("Others", "otto")
    with webhook_agent(lambda request: f"Not {request['input']['text']}") as server:
        secret = furnish(insider, server.url, SECRET)
        own = furnish(outsider, server.url, "Plain")
    keep_busy(secret, SECRET)
    assert set(secret.values()) == {1}
    settings.OUTBOUND_HOSTS = ["nowhere.invalid"]  # so that a permitted request calls nothing
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)  # for `undone`
    return SimpleNamespace(insider=insider, outsider=outsider, secret=secret, own=own)


def stored(agent_id, tables=None):
    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    return {
        name: list(rows_of(models[name], agent_id).values_list()) for name in (models if tables is None else tables)
    }


def alike(text, number):
    return re.sub(rf"\b{number}\b|[A-Za-z0-9]{{64}}", "", text)  # but for the id and the CSRF token


def look_everywhere_else(visitor, ids, pages):
    for tool, reply in visitor.call_each_tool(ids):
        assert SECRET not in str(reply)
        if OWNED.keys() & tool.operation.path_names:
            assert reply["error"]["code"] == "not_found", tool.declaration.name
    for request in all_requests():
        if request.method == "GET" and not request.owned and (pages or request.operation or not request.needs):
            assert SECRET.lower() not in visitor.send(request, {})[1].lower(), request


def test_an_outsider_sees_nothing_of_an_agent_by_any_route_download_operation_or_tool(teams):
    before, missing = stored(1), dict.fromkeys(OWNED, MISSING)
    requests = [request for request in all_requests() if request.owned]
    assert len(requests) > 400
    outsider = Visitor(teams.outsider)
    others = [Visitor(person("viewer")), Visitor(person("admin"), agents=Agent.objects.filter(pk=2))]
    for request in requests:
        status, text = outsider.send(request, teams.secret)
        if request.needs is Rank.STRANGER and status == 405:  # it checks a token itself, and takes another method
            continue
        assert status == 404, request
        assert alike(text, 1) == alike(alike(outsider.send(request, missing)[1], MISSING), 1), request
        for name in request.owned if len(request.owned) > 1 else []:  # one of its ids among one's own
            assert outsider.send(request, teams.own | {name: 1})[0] == 404, (request, name)
        for other in others if request.operation else others[:1]:
            assert other.send(request, teams.secret)[0] == 404, request

    for visitor in (outsider, *others):
        look_everywhere_else(visitor, teams.secret, pages=visitor is not others[1])  # an admin's browser sees all
    assert outsider.browser.get("/")["Location"] == "/agents/2/evaluate/"
    assert stored(1) == before

    insider = Visitor(teams.insider)  # what was looked for is there to be seen
    for address in ("/agents/", "/activity/", "/jobs/1/file/", "/results/1/"):
        assert SECRET.encode() in insider.browser.get(address).getvalue(), address
    assert SECRET in Visitor(person("admin", "root")).api.client.get("/metrics").text
    assert SECRET in str(insider.call("list_agents"))


def least(annotation):
    """A value that a required field takes."""
    if get_origin(annotation) is Literal:
        return get_args(annotation)[0]
    return [least(get_args(annotation)[0])] if get_origin(annotation) is list else 1 if annotation is int else "x"


def naming_the_secret(request):
    """Queries and bodies in which whatever may be an id is 1."""
    if not request.operation:
        stems = {name.removesuffix("_id") for name in OWNED} | {"base", "applicable"}
        keys = {key for stem in stems for key in (stem, f"{stem}s", f"{stem}_id", f"{stem}_ids")}
        yield dict.fromkeys(keys, 1) | {"id": 1, "format": "json"}
        return
    shape = request.operation.types.get("query" if request.method == "GET" else "body")
    fields = shape.model_fields if shape else {}
    required = {name: least(field.annotation) for name, field in fields.items() if field.is_required()}
    for name, field in fields.items():
        if (found := re.search(r"(?:^|_)id(s?)$", name)) and "int" in str(field.annotation):
            yield required | {name: [1] if found[1] else 1}


def test_ids_in_queries_and_bodies_reach_no_other_teams_rows(teams):
    outsider, before, loaded = Visitor(teams.outsider), stored(1), []
    secret_rows = {model: set(rows_of(model, 1).values_list("pk", flat=True)) for model in apps.get_models()}

    def note(sender, instance, **_):
        if instance.pk in secret_rows.get(sender, ()):
            loaded.append(instance)

    post_init.connect(note)
    for request in [one for one in all_requests() if Rank.STRANGER < one.needs < Rank.ADMIN]:
        for values in naming_the_secret(request):
            with undone() as written:
                status, text = outsider.send(request, teams.own, values)
                assert (SECRET.lower() in text.lower(), loaded) == (False, []), request
                assert not (request.operation and status == 400), f"{request} did not get to the id: {text}"
                assert stored(1, written) == {table: before[table] for table in written}, request
                assert SECRET not in str(stored(2, written)), request


@pytest.mark.parametrize(
    ("role", "scope", "rank"),
    [
        ("viewer", "full", Rank.VIEWER),
        ("editor", "read", Rank.VIEWER),
        ("editor", "run", Rank.RUNNER),
        ("editor", "full", Rank.EDITOR),
    ],
)
def test_each_role_on_an_agent_and_each_token_gets_through_to_exactly_its_requests(teams, role, scope, rank):
    Agent.objects.get(pk=2).grants.update(role=role)
    visitor = Visitor(teams.outsider, scope=scope)
    for request in all_requests():
        if request.needs > Rank.STRANGER and (request.owned if scope == "full" else request.operation):
            with undone():
                status, text = visitor.send(request, teams.own)
            assert (status == 403 and bool(REFUSED_BY_ROLE.search(text))) == (rank < request.needs), request
            if request.operation and request.owned:
                name = request.owned[0]
                assert f"There is no {name.removesuffix('_id')} {teams.own[name]}." not in text, request


def test_pages_offer_what_the_role_on_their_agent_allows(teams):
    Agent.objects.get(pk=1).grants.create(person=teams.outsider, role="viewer")
    browser = signed_in(teams.outsider)
    assert re.findall(r"/agents/(\d)/delete/", browser.get("/agents/").text) == ["2"]
    assert ["data-read-only" in browser.get(f"/agents/{pk}/settings/").text for pk in (1, 2)] == [True, False]
    assert ["/review/" in browser.get(f"/results/{pk}/").text for pk in (1, 2)] == [False, True]
    beside = browser.get("/results/2/beside/1/")
    assert not beside.wsgi_request.user.is_editor  # of two agents, the lesser role counts


def test_a_route_with_an_id_that_nobody_has_stated_is_refused_even_to_an_admin(client, agent, monkeypatch):
    monkeypatch.delitem(OWNED, "result_id")
    refused = client.get("/results/1/")
    assert (refused.status_code, "apps/accounts/permitted/parameters.py" in refused.text) == (403, True)


def test_an_export_is_gone_with_its_makers_access(teams):
    visitor = Visitor(teams.insider)
    assert SECRET.encode() in visitor.api.download("jobs/1/file/")
    teams.insider.memberships.all().delete()
    assert visitor.api.get("jobs/1/file/", 404)["message"] == "There is no job 1."
    assert visitor.browser.get("/jobs/1/file/").status_code == 404

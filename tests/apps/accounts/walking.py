"""An agent with a row of every kind, and every request that there is, found by enumeration."""

import asyncio
import json
import re
from contextlib import contextmanager
from dataclasses import dataclass

from django.apps import apps
from django.db import connection, transaction
from django.urls import URLPattern, get_resolver

from apps.accounts.origins import Channel, Origin
from apps.accounts.permissions import operation_rule, route_rule
from apps.accounts.permitted import OWNED
from apps.accounts.permitted.rules import Rank, Rule
from apps.accounts.tokens import bearer_of
from apps.agents.access.checking import ways_to_agent
from apps.api.mcp.server import _call
from apps.api.mcp.tools import TOOLS
from apps.api.resources import operations
from apps.api.shapes import Multipart
from apps.core import jobs
from apps.core.models import Job
from tests.api.calling import Api, file
from tests.api.test_cases import golden
from tests.apps.factories import finished_run, queue_run
from tests.apps.people import signed_in
from tests.engine.harness import NEVER_CALLED
from tests.support.agents.library import echo_goldens
from tests.support.servers import say

API = "/api/v1/"
_PARAMETER = re.compile(r"[<{](?:\w+:)?(\w+)[>}]")


def furnish(user, url, word):
    """Makes an agent as `user`, with `word` in everything. Returns an id for each parameter of `OWNED`."""
    api = Api(user)
    made = api.post("agents/", {"name": word, "connector": {"type": "webhook", "url": url}})
    agent, path = apps.get_model(OWNED["agent_id"]).objects.get(pk=made["id"]), f"agents/{made['id']}/"
    turns = [{"inputs": [{"text": word}], "expectations": [{"type": "message", "match": "equals", "text": word}]}]
    for kind, body in {
        "cases": {"cases": [golden(word) | {"turns": turns, "tags": [word]}]},
        "versions": {"name": word},
        "environments": {"name": word},
        "personas": {"name": word},
        "expectations": {"name": word, "prompt": word},
        "schedules": {"name": word, "cron": "0 2 * * *"},
        "conversations": {"conversations": [{"history": [{"type": "user", "text": word}, say(word)]}]},
        "exports": {"format": "csv"},
    }.items():
        api.post(f"{path}{kind}/", body)
    run = finished_run(agent, name=word)
    api.post(f"runs/{run.pk}/loss-report/")
    jobs.work_off()
    run.improvements.create(most_rounds=1, most_tokens=1, held_out=[]).rounds.create(number=0, run=run)
    api.post(f"{path}notices/", {"name": word, "channel": "slack", "slack_url": NEVER_CALLED})
    signed_in(user).post(f"/{path}upload/", {"files": file(f"{word}.csv", echo_goldens(1))})
    ids = {"agent_id": agent.pk, "job_id": Job.objects.filter(created_by=user).earliest("pk").pk}
    return {name: ids.get(name) or _row_of(apps.get_model(label), agent, word).pk for name, label in OWNED.items()}


def keep_busy(ids, word):
    return queue_run(apps.get_model(OWNED["agent_id"]).objects.get(pk=ids["agent_id"]), name=word)


def rows_of(model, agent_id):
    if model._meta.label == OWNED["agent_id"]:
        return model.objects.filter(pk=agent_id)
    ways = ways_to_agent(model)
    return model._base_manager.filter(**{ways[0]: agent_id}).order_by("pk") if ways else model._base_manager.none()


def _row_of(model, agent, word):
    """The agent's first. For a model that `furnish` does not know, the least that can be stored."""
    if row := rows_of(model, agent.pk).first():
        return row
    values = {}
    for field in model._meta.concrete_fields:
        if field.null or field.has_default() or field.has_db_default() or field.primary_key:
            continue
        if field.is_relation:
            is_owned = field.related_model is type(agent) or ways_to_agent(field.related_model)
            related = field.related_model
            values[field.name] = _row_of(related, agent, word) if is_owned else related.objects.first()
        elif hasattr(field, "schema"):
            values[field.name] = field.adapter.validate_python({})
        elif not field.blank:
            values[field.name] = field.choices[0][0] if field.choices else word if field.empty_strings_allowed else 1
    return model.objects.create(**values)


@dataclass(frozen=True)
class Request:
    name: str
    method: str
    pattern: str
    rule: Rule
    operation: object = None

    @property
    def owned(self):
        return [name for name in _PARAMETER.findall(self.pattern) if name in OWNED]

    @property
    def needs(self):
        return self.rule.needed_for(self.method)

    def path(self, ids):
        others = {"case_type": "golden"}
        return _PARAMETER.sub(lambda found: str((others | ids).get(found[1], 1)), self.pattern)


def _routes(resolver, prefix):
    for entry in resolver.url_patterns:
        pattern = prefix + str(entry.pattern)
        yield from [(entry.name, pattern)] if isinstance(entry, URLPattern) else _routes(entry, pattern)


def all_requests():
    """Pages, dialogs and downloads by GET and POST, and operations. Not what is there for signing in and out."""
    found = [
        Request(name, method, pattern, route_rule(name))
        for name, pattern in _routes(get_resolver(), "/")
        for method in ("GET", "POST")
        if name != "api-operation" and not name.startswith(("account_", "openid_"))
    ]
    return found + [
        Request(one.name, one.method, API + one.path, operation_rule(one.name), one) for one in operations()
    ]


class Visitor:
    """Someone with a browser and a token."""

    def __init__(self, user, **limits):
        self.browser, self.api = signed_in(user), Api(user, **limits)

    def send(self, request, ids, values=None):
        """Returns the status and the text."""
        path = request.path(ids)
        client = self.api.client if request.operation or request.needs is Rank.STRANGER else self.browser
        if request.method == "GET":
            response = client.get(path, values)
        elif request.operation and not issubclass(request.operation.types.get("body", object), Multipart):
            response = client.generic(request.method, path, json.dumps(values or {}), "application/json")
        else:
            response = client.post(path, values)
        return response.status_code, f"{response.headers.get('Location', '')} {response.getvalue().decode('latin-1')}"

    def call(self, tool, **arguments):
        user = bearer_of(f"Bearer {self.api.token}")
        return asyncio.run(_call(user, Origin(Channel.MCP), tool, arguments)).structured_content

    def call_each_tool(self, ids):
        """Yields each tool with its reply."""
        for name, tool in TOOLS.items():
            yield tool, self.call(name, **{key: ids.get(key, 1) for key in tool.operation.path_names})


@contextmanager
def undone():
    """Takes back what is stored within. Yields the tables that were written to."""
    written = set()

    def note(execute, sql, *rest):
        written.update(re.findall(r'^(?:INSERT.*? INTO|UPDATE|DELETE FROM) "(\w+)"', sql))
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield written
        transaction.set_rollback(True)

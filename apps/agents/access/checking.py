"""The one check of access to agents, for pages, downloads, the REST API and the MCP server."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.apps import apps
from django.db.models import CASCADE, ForeignKey, Model, Q, QuerySet
from django.http import Http404
from django.urls import resolve

from apps.accounts.models import User
from apps.accounts.permissions import owned_ids, parameters_of, require
from apps.accounts.permitted import OWNED
from apps.accounts.permitted.rules import Rank, Rule
from apps.agents.models import Agent, Grant
from apps.core.models import Job


class HiddenError(Http404):
    """Says the same of what does not exist and of what the caller has no access to."""

    def __init__(self, parameter: str, number: int) -> None:
        super().__init__(f"There is no {parameter.removesuffix('_id')} {number}.")


def agents_for(user: User, rank: Rank = Rank.VIEWER) -> QuerySet[Agent]:
    """Those on which `user` has at least this rank. Whatever lists agents, or finds one by name, starts from here."""
    if user.rank < rank:
        return Agent.objects.none()
    agents = Agent.objects.filter(tokens=user.token) if user.is_limited_to_agents else Agent.objects.all()
    if user.role == User.Role.ADMIN:
        return agents
    theirs = Grant.objects.filter(Q(team=None, person=None) | Q(person=user.pk) | Q(team__in=user.teams.values("pk")))
    enough = theirs if rank <= Rank.VIEWER else theirs.filter(role=Grant.Role.EDITOR)
    return agents.filter(pk__in=enough.values("agent"))


def admit(user: User, rule: Rule, method: str, parameters: Mapping[str, Any]) -> None:
    """Let a request with these parameters in its path through, or raise. `user` then has their role on its agent."""
    ids = owned_ids(parameters)
    if ids and not user.is_admin:
        owners = _visible_owners(user, ids)
        edits = agents_for(user, Rank.RUNNER).filter(pk__in=owners).count() == len(owners)
        user.agent_rank = Rank.EDITOR if edits else Rank.VIEWER
    require(user, rule, method)


def _visible_owners(user: User, ids: Mapping[str, int]) -> set[int]:
    owners: set[int] = set()
    for parameter, number in ids.items():
        owner = _owner(parameter, number)
        if "agent_id" in ids and parameter != "agent_id":
            is_open = owner in {None, ids["agent_id"]}  # of what has gone, the agent's own page may have more to say
        elif is_open := owner is not None and agents_for(user).filter(pk=owner).exists():
            owners.add(int(owner or 0))
        if not is_open:
            raise HiddenError(parameter, number)
    return owners


def _owner(parameter: str, number: int) -> int | None:
    model = apps.get_model(OWNED[parameter])
    if model is Agent:
        return number
    rows = model._default_manager.filter(pk=number)
    if model is not Job:
        return rows.values_list(min(ways_to_agent(model), key=len), flat=True).first()  # type: ignore[no-any-return]
    # Jobs know nothing of agents. One belongs to the agent of the page to which it returns.
    page = rows.values_list("return_to", flat=True).first()
    ids = owned_ids(parameters_of(resolve(urlsplit(page).path))) if page else {}
    return _owner(*next(iter(ids.items()))) if ids else None


def ways_to_agent(model: type[Model]) -> list[str]:
    """Lookups such as `run__agent`, along the keys by which a row is deleted with its agent."""
    ways = []
    for field in model._meta.fields:
        if isinstance(field, ForeignKey) and not field.null and field.remote_field.on_delete is CASCADE:
            if field.related_model is Agent:
                ways.append(field.name)
            else:
                ways += [f"{field.name}__{way}" for way in ways_to_agent(field.related_model)]
    return ways

"""What a role may do. `apps.agents.access.checking` applies it to each request, with the role on its agent."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import ResolverMatch

from apps.accounts.models import User
from apps.accounts.permitted import OPERATIONS, OWNED, ROUTES, UNOWNED
from apps.accounts.permitted.rules import Rank, Rule
from apps.core.errors import ForbiddenError

Someone = AbstractBaseUser | AnonymousUser


class UnstatedError(ForbiddenError):
    def __init__(self, name: str, file: str, *values: str) -> None:
        lines = " or ".join(f'`"{name}": {value},`' for value in values or ("READ", "EDITORS"))
        super().__init__(
            f"No permission is stated for “{name}”, so it is refused to everyone. "
            f"Add a line such as {lines} to apps/accounts/permitted/{file}."
        )


def route_rule(name: str | None) -> Rule:
    if name not in ROUTES:
        raise UnstatedError(name or "the name that this route still lacks", "routes.py")
    return ROUTES[name]


def operation_rule(name: str) -> Rule:
    if name not in OPERATIONS:
        raise UnstatedError(name, "operations.py")
    return OPERATIONS[name]


def parameters_of(match: ResolverMatch) -> dict[str, Any]:
    """Not its `captured_kwargs`, which lack those before an `include`."""
    fixed = match.extra_kwargs  # type: ignore[attr-defined]
    return {name: value for name, value in match.kwargs.items() if name not in fixed}


def owned_ids(parameters: Mapping[str, Any]) -> dict[str, int]:
    """Those of a path's parameters that name something of an agent's."""
    if unstated := parameters.keys() - OWNED.keys() - UNOWNED:
        raise UnstatedError(min(unstated), "parameters.py", '"app.Model"')
    return {name: number for name, number in parameters.items() if name in OWNED}


def rule_of(request: HttpRequest) -> Rule | None:
    return ROUTES.get(request.resolver_match.view_name) if request.resolver_match else None


def rank_of(user: Someone) -> Rank:
    return min(user.rank, user.agent_rank) if isinstance(user, User) else Rank.STRANGER


def may(user: Someone, rule: Rule | None, method: str) -> bool:
    return rule is not None and rank_of(user) >= rule.needed_for(method)


def require(user: User, rule: Rule, method: str) -> None:
    if may(user, rule, method):
        return
    needed = rule.needed_for(method)
    only = f"Only {'admins' if needed is Rank.ADMIN else 'editors and admins'} can do this"
    if Rank[user.role.upper()] < needed:
        raise ForbiddenError(f"{only}, and your role is {user.role}. An admin can change your role.")
    if user.token and user.rank < needed:
        limit = "some agents" if user.rank is Rank.EDITOR else "reading" + " and running" * (user.rank is Rank.RUNNER)
        raise ForbiddenError(f"This token is limited to {limit}, so it cannot do this.")
    raise ForbiddenError(f"{only}, and your role on this agent is viewer. One of its editors can change that.")

"""The one check of roles, for pages, downloads, the REST API and the MCP server."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from apps.accounts.models import User
from apps.accounts.permitted import OPERATIONS, ROUTES
from apps.accounts.permitted.rules import Rank, Rule
from apps.core.errors import ForbiddenError

Someone = AbstractBaseUser | AnonymousUser


class UnstatedError(ForbiddenError):
    def __init__(self, name: str, file: str) -> None:
        super().__init__(
            f"No permission is stated for “{name}”, so it is refused to everyone. "
            f'Add a line such as `"{name}": READ,` or `"{name}": EDITORS,` '
            f"to apps/accounts/permitted/{file}."
        )


def route_rule(name: str | None) -> Rule:
    if name not in ROUTES:
        raise UnstatedError(name or "the name that this route still lacks", "routes.py")
    return ROUTES[name]


def operation_rule(name: str) -> Rule:
    if name not in OPERATIONS:
        raise UnstatedError(name, "operations.py")
    return OPERATIONS[name]


def rule_of(request: HttpRequest) -> Rule | None:
    return ROUTES.get(request.resolver_match.view_name) if request.resolver_match else None


def rank_of(user: Someone) -> Rank:
    return Rank[user.role.upper()] if isinstance(user, User) and user.is_active else Rank.STRANGER


def may(user: Someone, rule: Rule | None, method: str) -> bool:
    return rule is not None and rank_of(user) >= rule.needed_for(method)


def require(user: Someone, rule: Rule, method: str) -> None:
    if not may(user, rule, method):
        who = "admins" if rule.needed_for(method) is Rank.ADMIN else "editors and admins"
        role = rank_of(user).name.lower()
        raise ForbiddenError(f"Only {who} can do this, and your role is {role}. An admin can change your role.")

"""API tokens."""

import secrets
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Model
from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import ApiToken, User
from apps.accounts.services import digest_of
from apps.core.database import writing
from apps.core.errors import RefusedError
from evalconsole.engine.common.base import MAX_NAME_LENGTH

PREFIX = "evc_"  # so that people and secret scanners can recognise one
USE_NOTED_EVERY = timedelta(hours=1)  # or every read would be a write


def api_token_create(
    *, user: User, name: str, scope: str = ApiToken.Scope.FULL, agents: Collection[Model] | None = None
) -> str:
    """Returns the token, which cannot be had again. Without `agents`, it is for all that its user has access to."""
    name = name.strip()
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        raise RefusedError(f"A token's name is one line of 1 to {MAX_NAME_LENGTH} characters.")
    token = PREFIX + secrets.token_urlsafe(32)
    with audited("Created an API token", note=f"Scope: {scope}.") as event:
        made = user.api_tokens.create(
            name=name, digest=digest_of(token), ending=token[-4:], scope=scope, all_agents=agents is None
        )
        made.agents.set(agents or [])  # type: ignore[arg-type]
        event.concerns(*agents or [])
    return token


def api_token_revoke(*, token: ApiToken) -> None:
    with audited("Revoked an API token", token):
        token.delete()


def bearer_of(authorization: str) -> User | None:
    """The user whose token an `Authorization` header holds, within that token's limits."""
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    matching = ApiToken.objects.filter(digest=digest_of(token.strip()))
    found = matching.filter(user__is_active=True).select_related("user").first()
    if found is None:
        return None
    now = timezone.now()
    if found.used_at is None or now - found.used_at > USE_NOTED_EVERY:
        with writing():
            matching.update(used_at=now)
    found.user.token = found
    return found.user

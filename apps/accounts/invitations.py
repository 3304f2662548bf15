"""The ways in which an account comes to be. There is no open sign-up."""

import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.mail import mail_invitation
from apps.accounts.models import Invitation, Team, User
from apps.accounts.origins import Origin
from apps.accounts.people import free_email
from apps.accounts.services import digest_of
from apps.accounts.teams import LOCK, teams_join
from apps.core.database import writing
from apps.core.errors import RefusedError

LIFETIME = timedelta(days=7)
LONGEST_USERNAME = 60
GONE = "This invitation has been used, withdrawn or has expired. Ask an admin for a new one."
_NOT_IN_USERNAMES = re.compile(r"[^A-Za-z0-9._-]")  # ASCII, so that no name in the audit log can pass for another


@dataclass(frozen=True)
class Invited:
    invitation: Invitation
    link: str  # cannot be had again
    mail_problem: str  # empty if it was e-mailed


def invitation_create(*, email: str, role: str, user: User, origin: Origin, teams: Collection[Team] = ()) -> Invited:
    """Replaces an earlier invitation of the same address."""
    token = secrets.token_urlsafe(24)
    with audited("Invited someone", note=f"Role: {role}.", lock=LOCK) as event:
        email = free_email(email)
        Invitation.objects.filter(email=email).delete()
        invitation = user.invitations.create(
            email=email, role=role, digest=digest_of(token), expires_at=timezone.now() + LIFETIME
        )
        invitation.teams.set(teams)
        event.concerns(*teams)
    link = origin.link(reverse("join", args=[token]))
    return Invited(invitation, link, mail_invitation(invitation, link))


def invitation_withdraw(*, invitation: Invitation) -> None:
    with audited("Withdrew an invitation", invitation, lock=LOCK):
        invitation.delete()


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def invitation_for(token: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(token)).first()


def invitation_accept(*, token: str, username: str, password: str) -> User:
    if not 0 < len(username) <= LONGEST_USERNAME or _NOT_IN_USERNAMES.search(username):
        raise RefusedError(f"A username has up to {LONGEST_USERNAME} letters (a to z), digits, dots, “-” and “_”.")
    person = User(username=username)
    person.set_password(password)  # slow, so before the lock
    with writing(lock=LOCK):
        if (invitation := invitation_for(token)) is None:
            raise RefusedError(GONE)
        if User.objects.filter(username__iexact=username).exists():
            raise RefusedError(f"The username “{username}” is taken. Choose another.")
        return account_create(person=person, invitation=invitation)


def account_create(*, person: User, invitation: Invitation) -> User:
    """Stores `person` as they were invited, and uses the invitation up. Call it under the lock."""
    person.email, person.role = free_email(invitation.email), invitation.role
    person.save()
    teams_join(person=person, teams=invitation.teams.all())
    invitation.delete()
    return person


def free_username(email: str) -> str:
    stem = _NOT_IN_USERNAMES.sub("", email.partition("@")[0])[: LONGEST_USERNAME - 6] or "person"
    name, number = stem, 1
    while User.objects.filter(username__iexact=name).exists():
        number += 1
        name = f"{stem}{number}"
    return name

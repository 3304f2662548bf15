"""Accounts, as admins manage them."""

from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from apps.accounts import audit
from apps.accounts.audit import audited
from apps.accounts.mail import mail_password_link
from apps.accounts.models import SignInLink, User
from apps.accounts.origins import Origin
from apps.accounts.teams import LOCK, groups_follow
from apps.core.errors import RefusedError, StaleError

LONGEST_EMAIL = 254


def free_email(email: str, *, owner: User | None = None) -> str:
    """An address finds its account in password resets and single sign-on, so no two accounts share one."""
    email = email.strip()
    try:
        validate_email(email if email.isascii() and email.isprintable() and len(email) <= LONGEST_EMAIL else "")
    except ValidationError:
        raise RefusedError("That is not an e-mail address. Write it as name@example.com, in ASCII.") from None
    if (other := User.objects.filter(email__iexact=email).first()) and other != owner:
        hint = "" if other.is_active else " That account is deactivated: reactivate it."
        raise RefusedError(f"The account “{other}” has this e-mail address already.{hint}")
    return email.lower()


def person_change(
    *,
    person: User,
    role: str | None = None,
    email: str | None = None,
    server_credentials: bool | None = None,
    revision: int | None = None,
) -> None:
    with audited("Changed an account", person, lock=LOCK) as event:
        person.refresh_from_db()
        if revision not in {None, person.revision}:
            raise StaleError(
                f"Someone else changed this account meanwhile; its role is now {person.role}.", person.revision
            )
        if server_credentials not in {None, person.server_credentials}:
            person.server_credentials = bool(server_credentials)
            event.notes.append(
                f"The server's Google credentials: {'allowed' if server_credentials else 'not allowed'}."
            )
        if role is not None and role != person.role:
            _keep_an_admin(person)
            event.notes.append(f"Role: from {person.role} to {role}.")
            person.role = role
            person.invitations.all().delete()  # or a former admin could come back through one
        if email is not None and email.strip().lower() != person.email:
            email = free_email(email, owner=person) if email.strip() else ""
            event.notes.append(f"E-mail: from {person.email or 'none'} to {email or 'none'}.")
            person.email, person.sso_identity = email, ""
            groups_follow(person=person, groups=[])
        person.save()


def person_deactivate(*, person: User) -> None:
    """Nothing that was issued before works again, even after reactivation."""
    with audited("Deactivated an account", person, lock=LOCK):
        person.refresh_from_db()
        _keep_an_admin(person)
        person.is_active = False
        person.set_unusable_password()  # sessions and reset links are signed with the password's hash
        person.save()
        groups_follow(person=person, groups=[])
        person.api_tokens.all().delete()
        person.invitations.all().delete()
        SignInLink.objects.filter(user=person).delete()


def person_reactivate(*, person: User) -> None:
    with audited("Reactivated an account", person, lock=LOCK):
        person.is_active = True
        person.save(update_fields=["is_active"])


def password_link(*, person: User, origin: Origin) -> str:
    """Works until the password is changed or the person signs in, and for `PASSWORD_RESET_TIMEOUT` at most."""
    if not person.is_active:
        raise RefusedError(f"The account “{person}” is deactivated. Reactivate it first.")
    audit.emit("Made a password-reset link", person)
    key = urlsafe_base64_encode(str(person.pk).encode())
    return origin.link(reverse("password-reset", args=[key, default_token_generator.make_token(person)]))


def password_reset_request(*, email: str, origin: Origin) -> None:
    """Not for those who have only single sign-on: a password would outlast their account at the provider."""
    person = User.objects.filter(email=email.lower(), is_active=True).first()
    if person and (person.has_usable_password() or not person.sso_identity):
        with audit.acting(audit.STRANGER, origin), audited("Asked for a password reset by e-mail"):
            link = password_link(person=person, origin=origin)
        mail_password_link(person, link)


def _keep_an_admin(leaving: User) -> None:
    admins = User.objects.filter(role=User.Role.ADMIN, is_active=True)
    if list(admins[:2]) == [leaving]:
        raise RefusedError(f"“{leaving}” is the only admin. Make someone else an admin first.")

"""Whose account a sign-on provider's answer opens."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings

from apps.accounts import audit
from apps.accounts.invitations import account_create, free_username, invitation_for, open_invitations
from apps.accounts.models import Invitation, User
from apps.accounts.origins import Origin
from apps.accounts.people import free_email
from apps.accounts.teams import LOCK, groups_follow
from apps.core.database import storable, writing
from apps.core.errors import RefusedError


@dataclass(frozen=True)
class Claims:
    token: Mapping[str, Any]  # the ID token's
    userinfo: Mapping[str, Any]

    @property
    def identity(self) -> str:
        """With the issuer, since another provider may use the same `sub` for someone else."""
        if "sub" not in self.token or self.token["sub"] != (self.userinfo or self.token).get("sub"):
            raise RefusedError(f"{settings.OIDC_NAME} sent no ID token for you.")
        return f"{settings.OIDC_ISSUER} {self.token['sub']}"

    @property
    def verified_email(self) -> str:
        """Empty unless the same answer that names the address vouches for it.

        In Microsoft Entra ID a user's `email` can be set to anything. It sends no `email_verified`; its optional claim
        `xms_edov` says that the address's domain is verified as the user's own tenant's or provider's.
        """
        claims = self.userinfo if "email_verified" in self.userinfo else self.token
        email, verified = claims.get("email"), claims.get("email_verified", claims.get("xms_edov"))
        if not (isinstance(email, str) and str(verified).lower() in {"true", "1"}):
            return ""
        if not (email.isascii() and email.isprintable()):  # some other letters turn into ASCII ones in lower case
            raise RefusedError("Only e-mail addresses in ASCII can be used here.")
        return email.lower()

    @property
    def groups(self) -> list[str]:
        name = settings.OIDC_GROUPS_CLAIM
        given = self.token.get(name, self.userinfo.get(name))
        return [storable(one) for one in (given if isinstance(given, list) else [given]) if isinstance(one, str)]

    @property
    def has_too_many_groups(self) -> bool:
        """Beyond 200, Entra ID sends a pointer to Microsoft Graph in their place."""
        return settings.OIDC_GROUPS_CLAIM in (self.token.get("_claim_names") or {})


def person_vouched_for(claims: Claims, *, invitation_token: str, origin: Origin) -> User:
    """An address counts only the first time, and only if the provider has verified it or they hold its invitation."""
    identity = claims.identity
    with writing(lock=LOCK):
        person = User.objects.filter(sso_identity=identity).first() or _first_time(claims, invitation_token)
        if not person.is_active:
            raise RefusedError("Your account here is deactivated. An admin can reactivate it.")
        person.sso_identity = identity
        person.save()
        with audit.acting(person, origin):
            groups_follow(person=person, groups=claims.groups)
    return person


def _first_time(claims: Claims, invitation_token: str) -> User:
    email = claims.verified_email
    if email and (person := User.objects.filter(email=email).first()):
        if person.sso_identity.startswith(f"{settings.OIDC_ISSUER} "):
            raise RefusedError(f"The account of {email} belongs to another identity at {settings.OIDC_NAME}.")
        return person
    if invitation := invitation_for(invitation_token) or open_invitations().filter(email=email).first():
        person = User(username=free_username(invitation.email))
        person.set_unusable_password()
        return account_create(person=person, invitation=invitation)
    if email:
        return _uninvited(email)
    is_entra = "tid" in claims.token and "xms_edov" not in claims.token
    raise RefusedError(
        f"{settings.OIDC_NAME} did not confirm that your e-mail address is verified, so it opens no account here. "
        "If you have an invitation, open its link and sign in from there."
        + " An admin can also add the optional claims “email” and “xms_edov” to the app's ID token."
        * is_entra
    )


def _uninvited(email: str) -> User:
    if not {"*", email.rpartition("@")[2]} & set(settings.OIDC_DOMAINS):
        raise RefusedError(f"There is no account for {email} here. Ask an admin to invite that address.")
    Invitation.objects.filter(email=email).delete()
    return User.objects.create_user(free_username(email), free_email(email), role=settings.OIDC_ROLE)

"""Where django-allauth is told how this console differs."""

import logging
from collections.abc import Mapping
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, resolve_url

from apps.accounts import audit
from apps.accounts.invitations import free_username, open_invitations
from apps.accounts.models import Invitation, User
from apps.accounts.origins import Origin
from apps.accounts.people import LOCK, free_email
from apps.core.database import writing
from apps.core.errors import RefusedError

log = logging.getLogger(__name__)


def person_vouched_for(claims: Mapping[str, object]) -> User:
    """The e-mail address counts only the first time, and only if the provider has verified it."""
    identity = f"{settings.OIDC_ISSUER} {claims['sub']}"  # another provider may use the same `sub` for someone else
    with writing(lock=LOCK):
        person = User.objects.filter(sso_identity=identity).first() or _by_email(_verified_email(claims))
        if not person.is_active:
            raise RefusedError("Your account here is deactivated. An admin can reactivate it.")
        person.sso_identity = identity
        person.save()
    return person


def _verified_email(claims: Mapping[str, object]) -> str:
    email, verified = claims.get("email"), claims.get("email_verified")
    if not (isinstance(email, str) and email and (verified is True or verified == "true")):
        raise RefusedError(
            f"{settings.OIDC_NAME} did not confirm that your e-mail address is verified, so it opens no account here."
        )
    if not (email.isascii() and email.isprintable()):  # some other letters turn into ASCII ones in lower case
        raise RefusedError("Only e-mail addresses in ASCII can be used here.")
    return email.lower()


def _by_email(email: str) -> User:
    if person := User.objects.filter(email=email).first():
        if person.sso_identity.startswith(f"{settings.OIDC_ISSUER} "):
            raise RefusedError(f"The account of {email} belongs to another identity at {settings.OIDC_NAME}.")
        return person
    if invitation := open_invitations().filter(email=email).first():
        role = invitation.role
    elif {"*", email.rpartition("@")[2]} & set(settings.OIDC_DOMAINS):
        role = settings.OIDC_ROLE
    else:
        raise RefusedError(f"There is no account for {email} here. Ask an admin to invite that address.")
    Invitation.objects.filter(email=email).delete()
    return User.objects.create_user(free_username(email), free_email(email), role=role)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def respond_user_inactive(self, request: HttpRequest, user: Any) -> HttpResponse:
        return _back_to_sign_in(request, "Your account is deactivated. An admin can reactivate it.")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """allauth counts for each Host header, of which a guesser can send as many as there are ports."""
        return credentials.get("username", "").upper()  # as the database compares usernames


class SsoAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """allauth speaks the protocol. Its own sign-up and linking of accounts are never reached."""

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        data = sociallogin.account.extra_data
        token = data.get("id_token", {})
        claims = data.get("userinfo") or token
        try:
            if "sub" not in token or token["sub"] != claims.get("sub"):
                raise RefusedError(f"{settings.OIDC_NAME} sent no ID token for you.")
            if "email_verified" not in claims:
                claims = token  # some providers confirm the address only there
            person = person_vouched_for(claims)
        except RefusedError as refusal:
            action = "Failed to sign in with single sign-on"
            audit.record(audit.STRANGER, Origin.page(request), action, details=str(refusal), refused=True)
            raise ImmediateHttpResponse(_back_to_sign_in(request, str(refusal))) from None
        login(request, person)
        raise ImmediateHttpResponse(HttpResponseRedirect(sociallogin.get_redirect_url(request) or resolve_url("home")))

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, exception: Any = None, extra_context: Any = None
    ) -> NoReturn:
        raise ImmediateHttpResponse(sso_failed(request, exception))


def sso_failed(request: HttpRequest, cause: Exception | None) -> HttpResponse:
    if cause is None:
        return _back_to_sign_in(request, f"Signing in with {settings.OIDC_NAME} was cancelled or took too long.")
    log.warning("Single sign-on failed: %s: %s", type(cause).__name__, cause)
    return _back_to_sign_in(
        request, f"{settings.OIDC_NAME} could not be reached, or refused this console. Its log has the details."
    )


def _back_to_sign_in(request: HttpRequest, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return redirect("account_login")

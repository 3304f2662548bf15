"""Where django-allauth is told how this console differs."""

import logging
from typing import Any, NoReturn
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse

from apps.accounts import audit
from apps.accounts.origins import Origin
from apps.accounts.sign_in.sso import Claims, person_vouched_for
from apps.core.errors import RefusedError

log = logging.getLogger(__name__)

TOO_MANY_GROUPS = (
    "You are in more groups than {} lists, so you are in no team that follows a group. "
    "An admin can add you to a team, or have it list only the groups that are assigned to this app."
)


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
        claims = Claims(data.get("id_token", {}), data.get("userinfo") or {})
        wanted = sociallogin.get_redirect_url(request) or ""
        invitation_token = _invitation_token_in(wanted)
        try:
            person = person_vouched_for(claims, invitation_token=invitation_token, origin=Origin.page(request))
        except RefusedError as refusal:
            action = "Failed to sign in with single sign-on"
            audit.record(audit.STRANGER, Origin.page(request), action, details=str(refusal), refused=True)
            raise ImmediateHttpResponse(_back_to_sign_in(request, str(refusal))) from None
        login(request, person)
        if claims.has_too_many_groups:
            messages.warning(request, TOO_MANY_GROUPS.format(settings.OIDC_NAME))
        raise ImmediateHttpResponse(
            HttpResponseRedirect(wanted if wanted and not invitation_token else reverse("home"))
        )

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, exception: Any = None, extra_context: Any = None
    ) -> NoReturn:
        raise ImmediateHttpResponse(sso_failed(request, exception))


def _invitation_token_in(address: str) -> str:
    """An invitation's page sends its own address along, as the one to come back to."""
    try:
        match = resolve(urlsplit(address).path)
    except Resolver404:
        return ""
    return str(match.kwargs["token"]) if match.url_name == "join" else ""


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

"""Tells the audit log who is behind a page's request, and of what Django and allauth do: sign-ins and passwords."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponseBase

from apps.accounts import audit
from apps.accounts.models import User
from apps.accounts.origins import Channel, Origin
from apps.accounts.permissions import rule_of
from apps.accounts.permitted.rules import Rank


class AuditMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with audit.acting(request.user, Origin.page(request)):
            response = self.get_response(request)
        passed_csrf = getattr(request, "csrf_processing_done", False)  # a stale form gets a 403 too
        if response.status_code == 403 and passed_csrf and request.method not in {"GET", "HEAD"}:
            rule = rule_of(request)
            if rule and rule.to_write > Rank.STRANGER and request.user.is_authenticated:  # the API logs its own
                audit.record_forbidden(request.user, Origin.page(request), f"{request.method} {request.path}")
        return response


def signed_in(request: HttpRequest, user: User, **_: object) -> None:
    if rule := rule_of(request):
        audit.record(user, Origin.page(request), rule.sign_in, details=f"Role: {user.role}.")


def signed_out(request: HttpRequest, user: User | None, **_: object) -> None:
    if user:
        audit.record(user, Origin.page(request), "Signed out")


def sign_in_failed(credentials: Mapping[str, str], request: HttpRequest | None = None, **_: object) -> None:
    """Only a real account is named: people type their password into the wrong field."""
    person = User.objects.filter(username__iexact=credentials.get("username", "")).first()
    subject = f"Person “{person}”" if person else "An unknown username"
    audit.record(audit.STRANGER, Origin(Channel.PAGE, request), "Failed to sign in", subject=subject, refused=True)


def password_changed(**_: object) -> None:
    audit.emit("Changed their password")


def password_set(**_: object) -> None:
    audit.emit("Set their password")

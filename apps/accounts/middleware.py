from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.permissions import require, route_rule, rule_of
from apps.accounts.permitted.rules import Rank
from apps.core.errors import ForbiddenError
from apps.core.web.http import is_htmx


class AccessMiddleware(MiddlewareMixin):
    """Guards every route by its line in `apps.accounts.permitted`. Nothing on a view can open it."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        rule, method = rule_of(request), str(request.method)
        if rule and rule.needed_for(method) is Rank.STRANGER:
            return None
        if not request.user.is_authenticated:
            return _to_sign_in(request)
        try:
            require(request.user, rule or route_rule(getattr(request.resolver_match, "url_name", None)), method)
        except ForbiddenError as refusal:
            if is_htmx(request):
                return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=403)
            return render(request, "account/forbidden.html", {"reason": str(refusal)}, status=403)
        return None


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    """An htmx request sends the whole window to sign in, and then back to its page."""
    if not is_htmx(request):
        return redirect_to_login(request.get_full_path())
    page = urlsplit(request.headers.get("HX-Current-URL", "/"))._replace(scheme="", netloc="").geturl()
    return HttpResponseClientRedirect(redirect_to_login(page).url)

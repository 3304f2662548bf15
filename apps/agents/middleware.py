import inspect
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.models import User
from apps.accounts.permissions import parameters_of, route_rule, rule_of
from apps.accounts.permitted.rules import Rank
from apps.agents.access.checking import admit, agents_for
from apps.agents.models import Agent
from apps.core.errors import ForbiddenError
from apps.core.web.http import is_htmx


class AccessMiddleware(MiddlewareMixin):
    """Guards every route by its line in `apps.accounts.permitted` and the ids in its path. No view can open itself."""

    def process_view(
        self, request: HttpRequest, view: Any, arguments: object, named: dict[str, Any]
    ) -> HttpResponse | None:
        rule, method, match = rule_of(request), str(request.method), request.resolver_match
        if rule and rule.needed_for(method) is Rank.STRANGER:
            return None
        if not (match and isinstance(request.user, User)):
            return _to_sign_in(request)
        try:
            admit(request.user, rule or route_rule(match.url_name), method, parameters_of(match))
        except ForbiddenError as refusal:
            if is_htmx(request):
                return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=403)
            return render(request, "account/forbidden.html", {"reason": str(refusal)}, status=403)
        if "agent_id" in named and "agent" in inspect.get_annotations(view):
            named["agent"] = get_object_or_404(Agent, pk=named.pop("agent_id"))
        return None


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    """An htmx request sends the whole window to sign in, and then back to its page."""
    if not is_htmx(request):
        return redirect_to_login(request.get_full_path())
    page = urlsplit(request.headers.get("HX-Current-URL", "/"))._replace(scheme="", netloc="").geturl()
    return HttpResponseClientRedirect(redirect_to_login(page).url)


def navigation(request: HttpRequest) -> dict[str, Any]:
    """For the side bar: the agent switcher, and the app whose page this is."""
    view = request.resolver_match.func.__module__ if request.resolver_match else ""
    of_a_run = request.path.startswith(("/runs/", "/improvements/"))
    section = "runs" if of_a_run else view.removeprefix("apps.").partition(".")[0]

    def all_agents() -> Any:
        return agents_for(request.user).values("pk", "name") if isinstance(request.user, User) else []

    return {"all_agents": all_agents, "section": section}

import inspect
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.deprecation import MiddlewareMixin

from apps.agents.models import Agent


class AgentMiddleware(MiddlewareMixin):
    """Gives a view that takes `agent` the one of its route's `agent_id`, once the user's role has been checked."""

    def process_view(self, request: HttpRequest, view: Any, arguments: object, named: dict[str, Any]) -> None:
        if "agent_id" in named and "agent" in inspect.get_annotations(view):
            named["agent"] = get_object_or_404(Agent, pk=named.pop("agent_id"))


def navigation(request: HttpRequest) -> dict[str, Any]:
    """For the side bar: the agent switcher, and the app whose page this is."""
    view = request.resolver_match.func.__module__ if request.resolver_match else ""
    of_a_run = request.path.startswith(("/runs/", "/improvements/"))
    section = "runs" if of_a_run else view.removeprefix("apps.").partition(".")[0]
    return {"all_agents": Agent.objects.values("pk", "name"), "section": section}

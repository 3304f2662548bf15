"""Picking among suggested scenarios, and adding the probes."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.views.sign_in import user_of
from apps.agents.model_connections.roles import is_built_in
from apps.agents.models import Agent
from apps.cases.services import cases_create, settings_of
from apps.cases.suggestions import probes_add, probes_missing, scenarios_suggested
from apps.core.errors import RefusedError
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, render_form
from evalconsole.engine.analysis.probes import TAG
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.cases import Scenario


def suggestions_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    """The suggestions travel in the form, so that none is stored until it is picked."""
    form = ConfirmForm(request.POST or None)
    context: dict[str, Any] = {"agent": agent, "form": form}
    context["is_local"] = is_built_in(settings_of(agent).values.models.helper)
    context["no_model"] = context["is_local"] and not settings.LOCAL_MODEL
    if "suggest" in request.POST:
        try:
            context["offered"] = scenarios_suggested(agent)
        except RefusedError as refusal:
            context["refusal"] = str(refusal)
        return render(request, "cases/suggestions.html#offers", context)
    if form.is_valid():
        with refusals_on(form):
            offered = context["offered"] = list(map(Scenario.model_validate_json, request.POST.getlist("offered")))
            context["picked"] = request.POST.getlist("picked")
            picked = [scenario for scenario in offered if scenario.name in context["picked"]]
            if not picked:
                raise RefusedError("Tick a suggestion, or start from scratch.")
            cases = cases_create(agent=agent, definitions=picked, user=user_of(request), origin="Suggested by a model")
            messages.success(request, f"{counted(len(cases), 'scenario')} created.")
            return go_to(request, cases[0] if len(cases) == 1 else f"{agent.get_absolute_url()}?type=scenario")
    return render_form(request, "cases/suggestions.html", context)


def probes_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"{counted(len(probes_add(agent=agent, user=user_of(request))), 'probe')} added.")
            return go_to(request, f"{agent.get_absolute_url()}?tag={TAG}")
    return render_form(request, "cases/probes.html", {"agent": agent, "form": form, "probes": probes_missing(agent)})

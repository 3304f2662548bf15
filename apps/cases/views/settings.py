from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from apps.agents.models import Agent
from apps.cases.services import settings_of, settings_save
from apps.cases.settings_forms import SettingsForm
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form


def settings_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = SettingsForm(request.POST or None, stored=settings_of(agent))
    if form.is_valid():
        with refusals_on(form):
            settings_save(agent=agent, values=form.settings(), revision=form.cleaned_data["revision"])
            messages.success(request, "The settings were saved. They apply from the next run.")
            return go_to(request, agent)
    return render_form(request, "cases/settings.html", {"agent": agent, "form": form})

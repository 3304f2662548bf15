from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from apps.agents.editing.environments import EnvironmentForm
from apps.agents.models import Agent, Environment
from apps.agents.services import environment_delete, environment_save
from apps.agents.views.editing import posted, render_tab
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, render_form


def environment_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    environments = agent.environments.select_related("version").defer("version__spec", "headers")
    return render_tab(request, agent, "environments", "agents/environments.html", environments=environments)


def environment_dialog(request: HttpRequest, agent: Agent, environment_id: int | None = None) -> HttpResponse:
    stored = get_object_or_404(agent.environments, pk=environment_id) if environment_id else Environment(agent=agent)
    form, back = EnvironmentForm(posted(request), environment=stored), reverse("build-environments", args=[agent.pk])
    if "refresh" in request.POST:
        form.hide_errors()
    elif form.is_bound:
        with refusals_on(form):
            environment_save(environment=form.read())
            messages.success(request, "The environment was saved.")
            return go_to(request, back)
    return render_form(
        request, "agents/environment.html", {"form": form, "agent": agent, "stored": stored, "back": back}
    )


def delete_dialog(request: HttpRequest, agent: Agent, environment_id: int) -> HttpResponse:
    environment = get_object_or_404(agent.environments, pk=environment_id)
    form, back = ConfirmForm(posted(request)), reverse("build-environments", args=[agent.pk])
    if form.is_valid():
        environment_delete(environment=environment)
        messages.success(request, f"The environment “{environment}” was deleted.")
        return go_to(request, back)
    context = {"form": form, "agent": environment.agent, "environment": environment, "back": back}
    return render_form(request, "agents/environment_delete.html", context)

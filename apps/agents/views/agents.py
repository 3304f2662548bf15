from datetime import datetime
from functools import lru_cache

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from apps.accounts.models import Team
from apps.accounts.permitted.rules import Rank
from apps.accounts.views.sign_in import user_of
from apps.agents.access.checking import agents_for
from apps.agents.access.forms import offer_teams
from apps.agents.connector_forms import CONNECTOR_FORMS
from apps.agents.editing.agents import IdentityForm
from apps.agents.editing.connection import NewAgentForm
from apps.agents.models import Agent
from apps.agents.parts import IDENTITY
from apps.agents.services import agent_create, agent_file_of
from apps.agents.views.editing import part_form, posted, saved
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_back, go_to, render_form
from apps.runs.models import NEWEST_FIRST, Run
from apps.runs.services.deleting import idle_agent_delete
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.agents import HostedConfig


def home(request: HttpRequest) -> HttpResponse:
    """Where the work is: the agent that ran last, or the only one."""
    agents = agents_for(user_of(request)).only("pk")
    runs = Run.objects.filter(agent__in=agents).order_by(*NEWEST_FIRST)
    ran_last = agents.filter(pk__in=runs.values("agent")[:1]).first()
    return redirect(ran_last or (agents.get() if agents.count() == 1 else "agents"))


def agent_list(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    agents = agents_for(user).defer("draft").annotate(case_count=Count("cases")).order_by("name")
    agents = agents.prefetch_related("grants__team", "grants__person")
    editable = set(agents_for(user, Rank.EDITOR).values_list("pk", flat=True))
    rows = [(one, *facts, one.pk in editable) for one in agents if (facts := _facts_of_draft(one.pk, one.updated_at))]
    return render(request, "agents/list.html", {"rows": rows, "has_teams": Team.objects.exists()})


@lru_cache(maxsize=1000)  # with its documents, a draft can run to megabytes: read it once for each change
def _facts_of_draft(agent_id: int, updated_at: datetime) -> tuple[str, str, str] | None:
    """Its description, and its connector's label and summary. `None` if the agent has just been deleted."""
    if (agent := Agent.objects.filter(pk=agent_id).first()) is None:
        return None
    form = CONNECTOR_FORMS[agent.draft.connector.type]
    return agent.draft.description, form.label, form.summary(agent.draft.connector)


def new_dialog(request: HttpRequest) -> HttpResponse:
    form = NewAgentForm(posted(request))
    offer_teams(form, user_of(request))
    if form.is_bound:
        with refusals_on(form):
            agent = agent_create(spec=form.read(), team=form.cleaned_data.get("team"))
            hosted = isinstance(agent.draft.connector, HostedConfig)
            following = CONNECTOR_FORMS[agent.draft.connector.type].next_step
            messages.success(request, f"“{agent}” was created. {following}")
            return go_to(request, "build" if hosted else "build-connection", agent.pk)
    return render_form(request, "agents/new.html", {"form": form, "back": reverse("agents")})


def rename_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form, back = part_form(request, agent, IDENTITY, IdentityForm), reverse("build", args=[agent.pk])
    if saved(request, agent, IDENTITY, form, "The agent's name and description were saved."):
        return go_back(request, back)
    return render_form(request, "agents/rename.html", {"form": form, "agent": agent, "back": back})


def delete_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = ConfirmForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            idle_agent_delete(agent=agent)
            messages.success(request, f"“{agent}” was deleted.")
            return go_to(request, "agents")
    owned = {
        "test case": agent.cases.count(),
        "run": agent.runs.count(),
        "version": agent.versions.count(),
        "environment": agent.environments.count(),
    }
    losses = [counted(number, noun) for noun, number in owned.items() if number]
    context = {"form": form, "agent": agent, "losses": losses, "back": reverse("build", args=[agent.pk])}
    return render_form(request, "agents/delete.html", context)


def download(request: HttpRequest, agent: Agent) -> HttpResponse:
    name, text = agent_file_of(agent)
    disposition = content_disposition_header(True, name)
    return HttpResponse(text, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition})

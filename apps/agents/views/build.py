"""The main agent, the sub-agents, the variables and the rules."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from apps.agents.editing.agents import MainAgentForm, ReplyRuleForm, SubAgentForm, TimeZoneForm, VariableForm
from apps.agents.editing.fields import TYPES, RevisionField
from apps.agents.models import Agent
from apps.agents.parts import MAIN_AGENT, NOUNS, TIME_ZONE, Kind, Member, revision_of
from apps.agents.services import part_save
from apps.agents.views.editing import part_form, posted, render_tab, saved
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form


class DeleteMemberForm(forms.Form):
    revision = RevisionField()


def instructions(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = part_form(request, agent, MAIN_AGENT, MainAgentForm)
    if saved(request, agent, MAIN_AGENT, form, "The instructions were saved."):
        return go_to(request, "build", agent.pk)
    return render_tab(request, agent, "instructions", "agents/instructions.html", form=form)


def sub_agent_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    return render_tab(request, agent, "sub-agents", "agents/sub_agents.html")


def sub_agent_page(request: HttpRequest, agent: Agent, name: str = "") -> HttpResponse:
    part = Member("sub_agents", name)
    form = part_form(request, agent, part, SubAgentForm)
    if saved(request, agent, part, form, "The sub-agent was saved."):
        return go_to(request, "build-sub-agents", agent.pk)
    return render_tab(request, agent, "sub-agents", "agents/sub_agent.html", form=form, name=name)


def variable_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    rows = [(variable, dict(TYPES)[variable.type]) for variable in agent.draft.variables]
    return render_tab(request, agent, "variables", "agents/variables.html", rows=rows)


def variable_dialog(request: HttpRequest, agent: Agent, name: str = "") -> HttpResponse:
    part = Member("variables", name)
    form, back = part_form(request, agent, part, VariableForm), reverse("build-variables", args=[agent.pk])
    if saved(request, agent, part, form, "The variable was saved."):
        return go_to(request, back)
    return render_form(request, "agents/variable.html", {"form": form, "agent": agent, "name": name, "back": back})


def time_zone_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form, back = part_form(request, agent, TIME_ZONE, TimeZoneForm), reverse("build-variables", args=[agent.pk])
    if saved(request, agent, TIME_ZONE, form, "The time zone was saved."):
        return go_to(request, back)
    return render_form(request, "agents/time_zone.html", {"form": form, "agent": agent, "back": back})


def rule_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    return render_tab(request, agent, "rules", "agents/rules.html")


def rule_dialog(request: HttpRequest, agent: Agent, name: str = "") -> HttpResponse:
    part = Member("rules", name)
    form, back = part_form(request, agent, part, ReplyRuleForm), reverse("build-rules", args=[agent.pk])
    if saved(request, agent, part, form, "The rule was saved. It applies from the next run."):
        return go_to(request, back)
    return render_form(request, "agents/rule.html", {"form": form, "agent": agent, "name": name, "back": back})


def member_delete_dialog(request: HttpRequest, agent: Agent, name: str, kind: Kind) -> HttpResponse:
    part = Member(kind, name)
    if part.of(agent.draft) is None:
        raise Http404
    form = DeleteMemberForm(posted(request), initial={"revision": revision_of(part, agent.draft)})
    back = reverse(f"build-{kind.replace('_', '-')}", args=[agent.pk])
    if form.is_valid():
        with refusals_on(form):
            part_save(agent=agent, part=part, value=None, revision=form.cleaned_data["revision"])
            messages.success(request, f"The {NOUNS[kind]} “{name}” was deleted.")
            return go_to(request, back)
    context = {"form": form, "agent": agent, "name": name, "noun": NOUNS[kind], "back": back}
    return render_form(request, "agents/member_delete.html", context)

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.agents.editing.parameters import ParametersForm, parameter_types
from apps.agents.editing.tools import ACTIONS, McpActionForm, ToolForm
from apps.agents.models import Agent
from apps.agents.parts import Member
from apps.agents.remote.calling import tools_offered
from apps.agents.services import tools_add
from apps.agents.views.editing import part_form, posted, render_tab, saved
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.connectors.hosted.team import Team
from evalconsole.engine.schema.agents import Tool


def tool_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    members = Team(agent.draft).members.values()
    rows = [
        {
            "tool": tool,
            "parameters": list(parameter_types(tool.parameters)),
            "action": ACTIONS[tool.action.type] if tool.action else "",
            "users": [member.name for member in members if tool.name in member.tools],
        }
        for tool in agent.draft.tools
    ]
    return render_tab(request, agent, "tools", "agents/tools.html", rows=rows)


def tool_page(request: HttpRequest, agent: Agent, name: str = "") -> HttpResponse:
    part = Member("tools", name)
    form = part_form(request, agent, part, ToolForm)
    if saved(request, agent, part, form, "The tool was saved."):
        return go_to(request, "build-tools", agent.pk)
    return render_tab(request, agent, "tools", "agents/tool.html", form=form, name=name)


@require_POST
def parameters_view(request: HttpRequest) -> HttpResponse:
    """Turns the rows that are being edited into JSON Schema, or back. Stores nothing."""
    form = ParametersForm(request.POST, schema={})
    with refusals_on(form):
        form = form.in_other_view()
    return render(request, form.template_name, {"form": form})


def mcp_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = McpActionForm(posted(request))
    back = reverse("build-tools", args=[agent.pk])
    offered: list[Tool] | None = None
    chosen = request.POST.getlist("tools") if "add" in request.POST else None
    if form.is_bound:
        with refusals_on(form):
            offered = tools_offered(form.read())
            if chosen is not None:
                tools_add(agent=agent, tools=_picked(offered, chosen))
                messages.success(request, f"{counted(len(chosen), 'tool')} added.")
                return go_to(request, back)
    taken = [tool.name for tool in agent.draft.tools]
    context = {"form": form, "agent": agent, "back": back, "offered": offered, "chosen": chosen, "taken": taken}
    return render_form(request, "agents/mcp.html", context)


def _picked(offered: list[Tool], names: list[str]) -> list[Tool]:
    by_name = {tool.name: tool for tool in offered}
    if not names:
        raise RefusedError("Tick the tools to add.")
    if missing := [name for name in names if name not in by_name]:
        raise RefusedError(f"This server does not offer {listed(missing)}. Choose from its present list.")
    return [by_name[name] for name in names]

"""What the views of the Build page share."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from apps.agents.connector_forms import CONNECTOR_FORMS
from apps.agents.editing.rows import Editor
from apps.agents.models import Agent
from apps.agents.parts import DraftPart, Member, revision_of
from apps.agents.problems import draft_problems
from apps.agents.services import part_save
from apps.cases.views.bulk import offer_to_follow_renames
from apps.core.web.forms import refusals_on
from apps.core.web.http import REFUSED


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def render_tab(request: HttpRequest, agent: Agent, tab: str, template: str, **context: Any) -> HttpResponse:
    connector_form = CONNECTOR_FORMS[agent.draft.connector.type]
    context |= {
        "agent": agent,
        "spec": agent.draft,
        "tab": tab,
        "hosted": agent.draft.connector.type == "hosted",
        "connector_label": connector_form.label,
        "connector_summary": connector_form.summary(agent.draft.connector),
        "problems": draft_problems(agent),
    }
    return render(request, template, context, status=REFUSED if "form" in context and context["form"].errors else 200)


def part_form(request: HttpRequest, agent: Agent, part: DraftPart, form: Callable[..., Editor]) -> Editor:
    """A member that has gone can still be posted, so that what was typed into it is not lost."""
    current = part.of(agent.draft)
    if current is None and isinstance(part, Member) and part.name and request.method != "POST":
        raise Http404
    return form(
        posted(request), spec=agent.draft, current=current, initial={"revision": revision_of(part, agent.draft)}
    )


def saved(request: HttpRequest, agent: Agent, part: DraftPart, form: Editor, message: str) -> bool:
    if form.is_bound:
        with refusals_on(form):
            value = form.read()
            before = agent.draft
            part_save(agent=agent, part=part, value=value, revision=form.cleaned_data["revision"])
            messages.success(request, message)
            offer_to_follow_renames(request, agent, before)
            return True
    return False

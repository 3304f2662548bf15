"""Changing many test cases at once, and undoing that."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.bulk.changes import bulk_undo, edited_since
from apps.cases.bulk.forms import OfferedRenamesForm, RenameForm, ReplaceForm, UndoForm
from apps.cases.bulk.previews import Preview
from apps.cases.bulk.rewriting import cases_rewrite, is_needed, rewrite_preview
from apps.cases.models import BulkChange
from apps.cases.views.listing import selected_cases
from apps.core.web.differences import marked_words
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_back, page_of, render_form
from apps.core.web.selection import Selection
from evalconsole.engine.analysis.rewriting.renaming import Renaming, renames_between
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.agents import AgentSpec

_WITH_BUTTON = '{} <button type="button" class="btn btn-sm ms-2" hx-get="{}" hx-target="#dialog">{}</button>'


def replace_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    return _rewrite_dialog(request, agent, ReplaceForm(request.POST or None), "replace", Selection.of(request))


def rename_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    offered = (request.POST or request.GET).getlist("offered")
    form = OfferedRenamesForm(request.POST, offered) if offered else RenameForm(request.POST or None)
    return _rewrite_dialog(request, agent, form, "rename", None)


def _rewrite_dialog(
    request: HttpRequest,
    agent: Agent,
    form: ReplaceForm | RenameForm | OfferedRenamesForm,
    template: str,
    selection: Selection | None,
) -> HttpResponse:
    """Only the button that a preview brings saves, and only what that preview showed."""
    cases = selected_cases(agent, selection) if selection else agent.cases.all()
    context: dict[str, Any] = {"agent": agent, "form": form, "selection": selection, "count": cases.count()}
    if form.is_valid():
        with refusals_on(form):
            rewrite = form.rewrite()
            if token := request.POST.get("token"):
                with refusals_on(form):
                    change = cases_rewrite(
                        agent=agent, cases=cases, rewrite=rewrite, token=token, user=user_of(request)
                    )
                    announce(request, change)
                    return go_back(request, agent)
            context |= shown(rewrite_preview(agent=agent, cases=cases, rewrite=rewrite))
    return render_form(request, f"cases/bulk/{template}.html", context)


def shown(preview: Preview) -> dict[str, Any]:
    """For `cases/bulk/edits.html`."""
    rows = [
        (row, [(name, *marked_words(edit.before, edit.after)) for name, edit in row.examples.items()])
        for row in preview.rows
    ]
    return {"preview": preview, "rows": rows}


def announce(request: HttpRequest, change: BulkChange) -> None:
    done = f"{counted(change.case_count, 'test case')} changed. That applies from the next run."
    undo = reverse("bulk-undo", args=[change.agent_id, change.pk])
    messages.success(request, format_html(_WITH_BUTTON, done, undo, "Undo"))


def offer_to_follow_renames(request: HttpRequest, agent: Agent, before: AgentSpec) -> None:
    """After the draft was changed from `before`."""
    renames = list(renames_between(before, agent.draft))[:20]
    if renames and is_needed(agent, Renaming(renames=renames)):
        query = urlencode({"offered": [one.model_dump_json(exclude_none=True) for one in renames]}, doseq=True)
        url, text = f"{reverse('cases-rename', args=[agent.pk])}?{query}", "Test cases still use the old name."
        messages.warning(request, format_html(_WITH_BUTTON, text, url, "Update the test cases"))


def changes_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    return render(
        request, "cases/bulk/changes.html", {"agent": agent, "page": page_of(request, agent.bulk_changes.all())}
    )


def undo_dialog(request: HttpRequest, agent: Agent, change_id: int) -> HttpResponse:
    change = get_object_or_404(agent.bulk_changes, pk=change_id)
    form, back = UndoForm(request.POST or None), reverse("bulk-changes", args=[agent.pk])
    if form.is_valid():
        with refusals_on(form):
            undo = bulk_undo(change=change, user=user_of(request), **form.cleaned_data)
            messages.success(
                request, f"The change was undone in {counted(undo.case_count if undo else 0, 'test case')}."
            )
            return go_back(request, back)
    context = {"agent": agent, "form": form, "change": change, "back": back, "edited": edited_since(change)}
    context["deleted"] = change.case_count - change.entries.count()
    return render_form(request, "cases/bulk/undo.html", context)

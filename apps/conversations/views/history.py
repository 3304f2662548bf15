"""The History page, a conversation's page, and uploading and deleting."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.agents.models import DRAFT, Agent
from apps.conversations.forms import UploadForm
from apps.conversations.models import Source, StoredConversation
from apps.conversations.services import (
    Imported,
    conversations_delete,
    conversations_import,
    conversations_matching,
    redaction_of,
)
from apps.core.database import storable
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, page_of, render_form, render_page
from apps.core.web.selection import Selection
from evalconsole.engine.common.wording import counted

MOST_WARNINGS = 5
MOST_LINES_NAMED = 20


def history_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    environments = agent.conversations.exclude(environment_name="").values_list("environment_name", flat=True)
    sources = set(agent.conversations.order_by().values_list("source", flat=True).distinct())
    context = {
        "agent": agent,
        "page": page_of(request, _filtered(agent, request.GET)),
        "filtered": any(request.GET.get(name) for name in ("q", "source", "environment")),
        "sources": [source for source in Source if source != Source.API or source in sources],
        "environments": list(dict.fromkeys([DRAFT, *environments.order_by("environment_name").distinct()])),
        "redaction": redaction_of(agent),
    }
    return render_page(request, "conversations/history.html", context)


def conversation_page(request: HttpRequest, agent: Agent, conversation_id: int) -> HttpResponse:
    row = get_object_or_404(StoredConversation.objects.select_related("agent"), agent=agent, pk=conversation_id)
    return render(request, "conversations/conversation.html", {"agent": row.agent, "chat": row})


def upload_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with refusals_on(form):
            lines = form.cleaned_data["file"]
            _report(request, conversations_import(agent=agent, conversations=lines, user=user_of(request)))
            return go_to(request, "history", agent.pk)
    context = {"agent": agent, "form": form, "redaction": redaction_of(agent), "back": _back(agent)}
    return render_form(request, "conversations/upload.html", context)


def delete_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    rows = selection.among(conversations_matching(agent, ""), lambda query: _filtered(agent, query))
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        count = conversations_delete(agent=agent, conversations=rows)
        messages.success(request, f"{counted(count, 'conversation')} deleted.")
        return go_to(request, "history", agent.pk)
    context = {"agent": agent, "form": form, "selection": selection, "count": rows.count(), "first": rows[:5]}
    return render_form(request, "conversations/delete.html", context | {"back": _back(agent)})


def _back(agent: Agent) -> str:
    return reverse("history", args=[agent.pk])


def _filtered(agent: Agent, query: QueryDict) -> QuerySet[StoredConversation]:
    rows = conversations_matching(agent, query.get("q", ""))
    if source := storable(query.get("source", "")):
        rows = rows.filter(source=source)
    if environment := storable(query.get("environment", "")):
        names = ["", DRAFT] if environment == DRAFT else [environment]
        rows = rows.filter(source=Source.SIMULATOR, environment_name__in=names)
    return rows


def _report(request: HttpRequest, imported: Imported) -> None:
    """By line and not by id: messages may be kept in the session, and an id may be personal data."""
    if imported.created:
        messages.success(request, f"{counted(len(imported.created), 'conversation')} uploaded.")
    if lines := imported.skipped_lines:
        skipped = counted(len(lines), "conversation")
        messages.warning(request, f"{skipped} skipped as stored already: {_named(lines)}.")
    warnings = [f"{warning} See {_named(lines)}." for warning, lines in imported.warnings.items()]
    for warning in warnings[:MOST_WARNINGS]:
        messages.warning(request, warning)
    if more := warnings[MOST_WARNINGS:]:
        messages.warning(request, f"And {counted(len(more), 'more warning')} like these.")


def _named(lines: list[int]) -> str:
    lines = list(dict.fromkeys(lines))
    named = ", ".join(map(str, lines[:MOST_LINES_NAMED])) + (", …" if len(lines) > MOST_LINES_NAMED else "")
    return f"line{'s' if len(lines) > 1 else ''} {named}"

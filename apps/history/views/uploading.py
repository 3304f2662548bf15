"""Uploading a log, with a preview that stores nothing: so no unmasked copy waits anywhere."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.conversations.services import Imported, conversations_import, redaction_of
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from apps.history.forms import UploadForm
from apps.history.previews import preview_of
from evalconsole.engine.common.wording import counted
from evalconsole.formats.logs.table import ColumnsError
from evalconsole.formats.problems import UnreadableError

MOST_WARNINGS = 5
MOST_LINES_NAMED = 20


def upload_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    context = {"agent": agent, "form": form, "redaction": redaction_of(agent)}
    if form.is_valid():
        with refusals_on(form):
            try:
                imported = conversations_import(agent=agent, conversations=form.conversations(), user=user_of(request))
            except UnreadableError as error:
                form.add_error("file", "Nothing was stored. Mend what is listed below, and upload the file again.")
                context |= _about(error, form)
            else:
                _report(request, imported)
                return go_to(request, "history", agent.pk)
    return render_form(request, "history/upload.html", context | {"back": reverse("history", args=[agent.pk])})


@require_POST
def preview(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        try:
            context["preview"] = preview_of(agent, form.conversations())
            if form.chosen:  # so that the choice can be changed
                headings = request.POST.getlist("heading")
                context |= {"headings": headings, "columns": form.column_fields(headings, form.chosen)}
        except UnreadableError as error:
            context |= _about(error, form)
        except RefusedError as refusal:
            context["refusal"] = str(refusal)
    return render(request, "history/preview.html", context)


def _about(error: UnreadableError, form: UploadForm) -> dict[str, Any]:
    if not isinstance(error, ColumnsError):
        return {"problems": error.problems}
    columns = form.column_fields(error.headings, error.mapping.model_dump())
    return {"problems": error.problems, "headings": error.headings, "columns": columns}


def _report(request: HttpRequest, imported: Imported) -> None:
    """By line and not by id: messages may be kept in the session, and an id may be personal data."""
    if imported.ids:
        messages.success(request, f"{counted(len(imported.ids), 'conversation')} uploaded.")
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

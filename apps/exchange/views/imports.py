"""Uploading agents and test cases, and choosing the columns of a team's own table."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.access.forms import offer_teams
from apps.agents.models import Agent
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import REFUSED, go_to, render_form
from apps.exchange.agent_files import agent_file_import
from apps.exchange.files import refusal, remembered_mappings, size_problems
from apps.exchange.forms import AgentFileForm, ColumnsForm
from apps.exchange.models import Findings, Upload
from apps.exchange.uploads import GONE, upload_create, upload_discard, upload_read_start
from evalconsole.formats.cx_studio.golden_csv.writer import template
from evalconsole.formats.problems import UnreadableError


def upload_of(request: HttpRequest, agent: Agent, upload_id: int) -> Upload:
    upload = Upload.objects.filter(pk=upload_id, agent=agent, created_by=user_of(request)).first()
    if upload is None:
        raise RefusedError(GONE)
    return upload


def has_nothing(upload: Upload) -> bool:
    """It has been read, and there is nothing to import and no column to choose."""
    return bool(upload.findings and not (upload.findings.tables or upload.cases.exists() or upload.runs.exists()))


def refuse(request: HttpRequest, agent: Agent, findings: Findings | None) -> HttpResponse:
    return render(request, "exchange/upload.html", {"agent": agent, "findings": findings}, status=REFUSED)


def upload_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exchange/upload.html", {"agent": agent})
    files, address = request.FILES.getlist("files"), request.POST.get("address", "").strip()
    try:
        upload = upload_create(agent=agent, files=files, address=address, user=user_of(request))
    except UnreadableError as unreadable:
        return refuse(request, agent, Findings(errors=unreadable.problems, error_count=len(unreadable.problems)))
    upload_read_start(upload=upload)
    if has_nothing(upload):
        upload_discard(upload=upload)
        return refuse(request, agent, upload.findings)
    return redirect(upload)


def columns_page(request: HttpRequest, agent: Agent, upload_id: int) -> HttpResponse:
    upload = upload_of(request, agent, upload_id)
    if not upload.findings or not upload.findings.tables:
        return redirect(upload)
    chosen, data = remembered_mappings(agent, user_of(request)) | upload.mappings, request.POST or None
    has_tests = any(table.guess.has_input for table in upload.findings.tables)
    tables = []
    for table in upload.findings.tables:
        guess = table.guess if table.guess.has_input else table.fallback.model_copy(update={"skip": has_tests})
        tables.append(ColumnsForm(data, table, chosen.get(table.fingerprint, guess), prefix=table.fingerprint[:12]))
    if all(form.is_valid() for form in tables):
        upload_read_start(upload=upload, mappings={form.table.fingerprint: form.mapping() for form in tables})
        return redirect(upload)
    context: dict[str, Any] = {"agent": upload.agent, "upload": upload, "findings": upload.findings, "tables": tables}
    asked = {question.text for table in upload.findings.tables for question in table.questions}
    context["problems"] = [error for error in upload.findings.errors if error.message not in asked]
    return render(request, "exchange/columns.html", context, status=REFUSED if data else 200)


@require_POST
def choose_again(request: HttpRequest, agent: Agent, upload_id: int) -> HttpResponse:
    upload = upload_of(request, agent, upload_id)
    if upload.findings and upload.findings.is_mapped:
        upload_read_start(upload=upload, choose_again=True)
    return redirect(upload)


@require_POST
def discard(request: HttpRequest, agent: Agent, upload_id: int) -> HttpResponse:
    upload = upload_of(request, agent, upload_id)
    upload_discard(upload=upload)
    return redirect(upload.agent)


def template_file(request: HttpRequest) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename="goldens-template.csv")
    return HttpResponse(template(), "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})


def import_dialog(request: HttpRequest) -> HttpResponse:
    form = AgentFileForm(request.POST, request.FILES) if request.method == "POST" else AgentFileForm()
    offer_teams(form, user_of(request), "If the agent is new. One that exists keeps its access.")
    context = {"form": form, "back": reverse("agents")}
    if form.is_valid():
        with refusals_on(form):
            file, only_valid = form.cleaned_data["file"], form.cleaned_data["only_valid"]
            if problems := size_problems([(file.name, file.size)]):
                raise refusal(problems)
            done = agent_file_import(
                data=file.read(),
                filename=file.name,
                user=user_of(request),
                team=form.cleaned_data.get("team"),
                only_valid=only_valid,
            )
            said = f"“{done.agent}” was created." if done.is_new else f"The draft of “{done.agent}” was replaced."
            if done.cases is None:
                messages.success(request, said)
                return go_to(request, done.agent)
            return render_form(request, "exchange/app.html", context | {"done": done, "said": f"{said} {done.cases}"})
    return render_form(request, "agents/import.html", context)

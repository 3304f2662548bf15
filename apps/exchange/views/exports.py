from django.http import HttpRequest, HttpResponse

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.views.listing import selected_cases
from apps.core.views import show_job
from apps.core.web.http import render_form
from apps.core.web.selection import Selection
from apps.exchange.exporting import cases_export_start, runs_export_start
from apps.exchange.forms import CaseExportForm, RunExportForm
from evalconsole.engine.common.wording import counted


def export_cases(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    case_ids = list(selected_cases(agent, selection).order_by("pk").values_list("pk", flat=True))
    form = CaseExportForm(request.POST or None)
    if form.is_valid():
        file_format = form.cleaned_data["format"]
        job = cases_export_start(agent=agent, case_ids=case_ids, file_format=file_format, user=user_of(request))
        return show_job(request, job)
    context = {"agent": agent, "form": form, "selection": selection, "what": counted(len(case_ids), "test case")}
    return render_form(request, "exchange/export.html", context)


def export_runs(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    runs = list(selection.among(agent.runs.only("agent", "name", "state")))
    form = RunExportForm(request.POST or None)
    if form.is_valid():
        job = runs_export_start(agent=agent, runs=runs, file_format=form.cleaned_data["format"], user=user_of(request))
        return show_job(request, job)
    context = {
        "agent": agent,
        "form": form,
        "selection": selection,
        "what": runs[0] if len(runs) == 1 else counted(len(runs), "run"),
        "unfinished": any(run.open for run in runs),
    }
    return render_form(request, "exchange/export.html", context)

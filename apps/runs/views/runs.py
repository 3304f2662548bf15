"""The list of runs, a run's page, and its buttons."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page
from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.access.checking import agents_for
from apps.agents.models import DRAFT, Agent
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, page_of, render_form, render_page
from apps.core.web.selection import Selection
from apps.insights.views.issues import issues_context
from apps.runs.filters import STATUSES, ResultFilter, is_flaky
from apps.runs.judge_versions import judge_is_gone
from apps.runs.models import ACTIVE, NEWEST_FIRST, CaseNote, Result, ResultTurn, Run, State
from apps.runs.services.runs import run_cancel, run_resume, run_retry_errors, runs_delete
from apps.runs.summaries import (
    counts_of,
    download_for,
    judge_download,
    pass_rates_by_persona,
    summary_of,
    summary_so_far,
)
from apps.runs.views.badges import scale_of
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.reports.records import Counts, RunSummary

TURNS_PAGE_SIZE = 20


def run_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    runs = agent.runs.defer("setup", "choices").order_by(*NEWEST_FIRST)
    environments = sorted(set(agent.runs.values_list("environment_name", flat=True).distinct()))
    chosen = next((name for name in environments if (name or DRAFT) == request.GET.get("environment")), None)
    page = page_of(request, runs if chosen is None else runs.filter(environment_name=chosen))
    context = {
        "agent": agent,
        "page": page,
        "environments": [name or DRAFT for name in environments] if any(environments) else [],
        "rows": [(run, run.summary or RunSummary(counts=counts_of(run))) for run in page],
        "busy": any(run.active for run in page),
    }
    return render_page(request, "runs/list.html", context)


def run_page(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    result_filter = ResultFilter(request.GET, run)
    if not run.open:
        result_filter.offer_only_failed_checks()
    show_turns = request.GET.get("show") == "turns"
    types, settings = set(run.cases.values_list("type", flat=True).distinct()), run.setup.settings
    turns_by_state = dict(run.turns.order_by().values_list("state").annotate(Count("pk")))
    summary = summary_so_far(run) if run.open else summary_of(run)
    set_aside = summary.quarantined or Counts()
    context: dict[str, Any] = {
        "agent": run.agent,
        "run": run,
        "summary": summary,
        "has_errors": summary.counts.error or set_aside.error,
        "has_failures": summary.counts.failed or set_aside.failed,
        "types": types,
        "fakes_on": any((settings.goldens if kind == "golden" else settings.simulated).tool_fakes for kind in types),
        "by_persona": pass_rates_by_persona(run) if run.setup.user_model else [],
        "judge_is_gone": judge_is_gone(run),
        "judged_again": run.judged_again.only("agent", "name", "judged_from"),
        "download": download_for(run),
        "filter": result_filter,
        "show_turns": show_turns,
        "turn_count": sum(turns_by_state.values()),
        "failed_turn_count": turns_by_state.get(State.FAIL, 0),
        "scale": scale_of(request),
    }
    if request.GET.get("show") == "issues":
        context |= {"show_issues": True, **issues_context(request, run)}
    else:
        context |= {"page": _turns(request, run, result_filter)} if show_turns else _results(request, result_filter)
    return render_page(request, "runs/run.html", context)


def _results(request: HttpRequest, result_filter: ResultFilter) -> dict[str, Any]:
    page = page_of(request, result_filter.results.select_related("run_case").defer("run_case__definition"))
    flaky = set(Result.objects.filter(is_flaky(), pk__in=[row.pk for row in page]).values_list("pk", flat=True))
    notes = {note.case_id: note for note in CaseNote.objects.filter(case__in={row.case_id for row in page})}
    can_accept = any(row.state == State.FAIL and row.run_case.type == "golden" and row.case_id for row in page)
    return {
        "page": page,
        "can_accept": can_accept,
        "rows": [(row, row.pk in flaky, notes.get(row.case_id or 0)) for row in page],
    }


def _turns(request: HttpRequest, run: Run, result_filter: ResultFilter) -> Page[ResultTurn]:
    turns = run.turns.order_by("state", "result_id", "number")
    if result_filter.query:
        turns = turns.filter(result__in=result_filter.results.order_by().values("pk"))
    if state := STATUSES.get(request.GET.get("status", "")):
        turns = turns.filter(state=state)
    results = Result.whole.select_related("run_case").defer("run_case__definition", "outline")
    return page_of(request, turns.prefetch_related(Prefetch("result", results)), TURNS_PAGE_SIZE)


@require_POST
def cancel(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    run_cancel(run=run)
    return redirect(run)


@require_POST
def resume(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    run_resume(run=run)
    return redirect(run)


@require_POST
def retry_errors(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    messages.success(request, f"Retrying {counted(run_retry_errors(run=run), 'result')}.")
    return redirect(run)


def delete_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    runs = list(selection.among(agent.runs.only("agent", "name", "is_baseline", "is_kept")).order_by("-pk"))
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            runs_delete(runs=runs)
            messages.success(request, f"{counted(len(runs), 'run')} deleted.")
            return go_to(request, "runs", agent.pk)
    return render_form(
        request, "runs/delete.html", {"agent": agent, "form": form, "selection": selection, "runs": runs}
    )


def activity(request: HttpRequest) -> HttpResponse:
    """What is going on in the background, for the side bar."""
    going = Run.objects.filter(state__in=ACTIVE, agent__in=agents_for(user_of(request)))
    runs = going.only("agent", "name").order_by("-pk")[:3]
    context = {"runs": [(run, counts_of(run)) for run in runs], "download": judge_download()}
    return render(request, "runs/activity.html", context)

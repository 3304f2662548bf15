"""Reviewing, noting, pinning and judging again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_back, go_to, render_form
from apps.runs.forms import JudgeAgainForm, NoteForm, ReviewForm
from apps.runs.models import Result
from apps.runs.services.deleting import run_keep
from apps.runs.services.judging_again import run_judge_again
from apps.runs.services.triage import baseline_pin, note_of, note_save, result_review, review_withdraw


def review_dialog(request: HttpRequest, result_id: int) -> HttpResponse:
    result = get_object_or_404(Result, pk=result_id)
    if "withdraw" in request.POST:
        review_withdraw(result=result)
        return go_back(request, result)
    initial = result.review.model_dump() if result.review else {"status": result.status}
    form = ReviewForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            result_review(result=result, user=user_of(request), **form.cleaned_data)
            return go_back(request, result)
    return render_form(request, "runs/review.html", {"agent": result.run.agent, "result": result, "form": form})


def note_dialog(request: HttpRequest, agent: Agent, case_id: int) -> HttpResponse:
    case = get_object_or_404(agent.cases, pk=case_id)
    note = note_of(case)
    form = NoteForm(request.POST or None, initial={"revision": note.revision, "text": note.text, "ticket": note.ticket})
    if form.is_valid():
        with refusals_on(form):
            note_save(case=case, user=user_of(request), **form.cleaned_data)
            return go_back(request, case)
    return render_form(request, "runs/note_form.html", {"agent": case.agent, "case": case, "form": form})


@require_POST
def pin_baseline(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    baseline_pin(run=run, pinned="unpin" not in request.POST)
    if run.is_baseline:
        messages.success(request, "This run is now the baseline that other runs are compared with.")
    return redirect(run)


@require_POST
def keep(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    run_keep(run=run, kept="release" not in request.POST)
    if run.is_kept:
        messages.success(request, "This run will not be deleted for its age.")
    return redirect(run)


def judge_again_dialog(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    types = set(run.cases.values_list("type", flat=True).distinct())
    form = JudgeAgainForm(request.POST or None, run=run, types=types)
    if "judge" in request.GET:  # a comparison offers the other run's
        form.initial["models_judge"] = request.GET["judge"]
    if form.is_valid():
        with refusals_on(form):
            return go_to(request, run_judge_again(run=run, settings=form.settings(), user=user_of(request)))
    context = {"agent": run.agent, "run": run, "form": form, "has_steps": "simulation" in types}
    return render_form(request, "runs/judge_again.html", context)

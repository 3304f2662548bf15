"""The run dialog."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.agents.targets import Target
from apps.cases.models import CaseType, TestCase
from apps.cases.views.listing import selected_cases
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from apps.core.web.selection import Selection
from apps.runs.choices import RunChoices
from apps.runs.forms import RunForm
from apps.runs.models import Result
from apps.runs.services.planning import default_replay, repetition_of, run_plan
from apps.runs.services.runs import run_start
from evalconsole.engine.judges import judge_name


def run_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    initial = RunChoices()
    return _dialog(request, agent, selected_cases(agent, selection), initial, {"selection": selection})


def repeat_dialog(request: HttpRequest, agent: Agent, run_id: int, which: str) -> HttpResponse:
    """With a run's choices and random personas, for all of its cases or for those that failed."""
    run = get_object_or_404(agent.runs, pk=run_id)
    cases, initial = repetition_of(run, only_failed=which == "failed")
    return _dialog(request, run.agent, cases, initial, {})


def repeat_result_dialog(request: HttpRequest, result_id: int) -> HttpResponse:
    """Its test case alone, with its run's choices."""
    result = get_object_or_404(Result, pk=result_id)
    cases, initial = repetition_of(result.run, only_failed=False)
    return _dialog(request, result.run.agent, cases.filter(pk=result.case_id or 0), initial, {})


def _dialog(
    request: HttpRequest, agent: Agent, cases: QuerySet[TestCase], initial: RunChoices, context: dict[str, Any]
) -> HttpResponse:
    """A post with `preview` only renews the part that says what the choices would do."""
    types = set(cases.order_by().values_list("type", flat=True).distinct())
    initial.replay = initial.replay or default_replay(Target(agent))
    form = RunForm(request.POST or None, agent=agent, types=types, initial=initial)
    valid, count = form.is_valid(), cases.count()
    if form.fields.get("without_scenarios") and form["without_scenarios"].value():
        cases = cases.exclude(type=CaseType.SCENARIO)
    context |= {"agent": agent, "form": form, "count": count}
    try:
        plan = run_plan(agent=agent, cases=cases, choices=form.choices() if form.is_bound else initial)
    except RefusedError as refusal:
        context |= {"refusal": str(refusal), "offer_personas": bool(form["personas"].value())}
    else:
        if valid and not plan.refusals and "preview" not in request.POST:
            with refusals_on(form):
                return go_to(request, run_start(plan=plan, user=user_of(request)))
        context |= {
            "plan": plan,
            "judge": judge_name(plan.setup.judge),
            "offer_personas": bool(plan.setup.user_model or plan.choices.personas) or plan.setup.modality == "audio",
            "can_skip": any(notice.level == "unobservable" for notice in plan.notices),
            "needs_model": any(notice.needs_model for notice in plan.notices),
        }
    if "preview" in request.POST:
        return render(request, "runs/start.html#plan", context)
    return render_form(request, "runs/start.html", context)

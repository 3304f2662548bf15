from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.core.web.forms import ConfirmForm
from apps.core.web.http import render_form, render_page
from apps.runs.filters import ResultFilter
from apps.runs.models import Result
from apps.runs.services.triage import note_of
from apps.runs.views.badges import scale_of
from apps.runs.views.calls import call_of
from apps.runs.views.goals import goal_panels, top_card
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.verdicts import Kind


def result_page(request: HttpRequest, result_id: int) -> HttpResponse:
    results = Result.whole.select_related("run__agent", "run_case", "case").defer("case__definition")
    result = get_object_or_404(results.prefetch_related("turns"), pk=result_id)
    definition, settings = result.run_case.definition, result.run.setup.settings
    context: dict[str, Any] = {
        "agent": result.run.agent,
        "run": result.run,
        "result": result,
        "definition": definition,
        "turns": result.turns.all(),
        "call": call_of(result),
        "repeats": result.run_case.results.order_by("repeat")[:50],
        "linked_turn": request.GET.get("turn", ""),
        "scale": scale_of(request),
        "note": note_of(result.case) if result.case else None,
        **_neighbours(result, ResultFilter(request.GET, result.run)),
    }
    if isinstance(definition, Golden):
        context["thresholds"] = settings.goldens.overridden_by(definition.overrides)
        return render_page(request, "runs/result.html", context)
    context |= {
        "settings": settings.simulated,
        "goals": goal_panels(result),
        "top_card": top_card(result),
        "user_goal": [check for check in result.overall_checks if check.kind is Kind.USER_GOAL],
        "expectations": [check for check in result.overall_checks if check.kind in {Kind.EXPECTATION, Kind.JUDGED}],
    }
    return render_page(request, "runs/result.html", context)


def _neighbours(result: Result, result_filter: ResultFilter) -> dict[str, Any]:
    """In the filtered list that led here. A review moves a result in that list, so look from where it stood."""
    state = result.judged_state or result.state
    others = result_filter.results.exclude(pk=result.pk)
    before = Q(state__lt=state) | Q(state=state, pk__lt=result.pk)
    return {
        "previous": others.filter(before).last(),
        "next": others.exclude(before).first(),
        "query": result_filter.query,
    }


def raw_dialog(request: HttpRequest, result_id: int, number: int) -> HttpResponse:
    result = get_object_or_404(Result, pk=result_id)
    context = {
        "agent": result.run.agent,
        "form": ConfirmForm(),
        "number": number,
        "exchanges": result.exchanges_of(number),
        "back": result.get_absolute_url(),
    }
    return render_form(request, "runs/raw.html", context)

"""Calibrate."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.agents.targets import DRAFT_KEY, target_choices
from apps.cases.differences import Section, differences
from apps.cases.views.listing import selected_cases
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, page_of, render_form, render_page
from apps.core.web.selection import Selection
from apps.insights import calibrating
from apps.insights.models import CalibratedCase, Calibration
from apps.runs.summaries import counts_of
from evalconsole.engine.common.wording import counted

CASES_ON_A_PAGE = 20


class CalibrationForm(forms.Form):
    target = forms.ChoiceField(label="Version or environment that you trust")
    repeats = forms.IntegerField(label="Trials of each golden", initial=calibrating.USUAL_TRIALS)

    def __init__(self, data: Any, agent: Agent) -> None:
        super().__init__(data)
        self.fields["target"].choices = target_choices(agent)  # type: ignore[attr-defined]


def start_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection, form = Selection.of(request), CalibrationForm(request.POST or None, agent)
    cases = selected_cases(agent, selection)
    context: dict[str, Any] = {"agent": agent, "form": form, "selection": selection}
    chosen = form.cleaned_data if form.is_valid() else {"target": DRAFT_KEY, "repeats": calibrating.USUAL_TRIALS}
    try:
        plan = context["plan"] = calibrating.calibration_plan(agent=agent, cases=cases, **chosen)
    except RefusedError as refusal:
        context["refusal"] = str(refusal)
    else:
        if form.is_valid() and not plan.refusals:
            with refusals_on(form):
                return go_to(request, calibrating.calibration_start(plan=plan, user=user_of(request)))
    return render_form(request, "insights/calibrate.html", context)


def calibration_page(request: HttpRequest, run_id: int) -> HttpResponse:
    calibration = get_object_or_404(Calibration.objects.select_related("run__agent"), run=run_id)
    state, reason = calibrating.state_of(calibration)
    unsettled = calibration.cases.filter(is_settled=False).select_related("case")
    page = page_of(request, unsettled if state == "ready" else unsettled.none(), CASES_ON_A_PAGE)
    context = {
        "agent": calibration.run.agent,
        "run": calibration.run,
        "state": state,
        "reason": reason,
        "counts": counts_of(calibration.run),
        "totals": calibration.cases.aggregate(
            proposed=Count("pk", filter=Q(is_proposed=True)),
            open=Count("pk", filter=Q(is_proposed=True, is_applied=False)),
            settled=Count("pk", filter=Q(is_settled=True)),
            other=Count("pk", filter=Q(is_settled=False, is_proposed=False)),
        ),
        "page": page,
        "rows": [(row, _parts(row)) for row in page],
    }
    return render_page(request, "insights/calibration.html", context)


def _parts(row: CalibratedCase) -> list[Section]:
    is_open = not (row.is_applied or row.is_outdated)
    return differences(row.case.definition, row.findings.golden) if row.findings.golden and is_open else []


@require_POST
def apply(request: HttpRequest, run_id: int) -> HttpResponse:
    calibration = get_object_or_404(Calibration, run=run_id)
    case_ids = None if request.POST.get("every") else Selection.of(request).ids
    count = calibrating.calibration_apply(calibration=calibration, case_ids=case_ids, user=user_of(request))
    messages.success(request, f"{counted(count, 'golden')} calibrated. That applies from the next run.")
    return go_to(request, calibration)

"""Quarantining test cases, and releasing them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.views.listing import selected_cases
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_back, render_form
from apps.core.web.selection import Selection
from apps.runs.forms import QuarantineForm
from apps.runs.services.quarantine import STABLE_PASSES, cases_quarantine, cases_release, passes_in_a_row
from evalconsole.engine.common.wording import counted

MOST_LISTED = 10


def quarantine_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    cases = selected_cases(agent, selection)
    count, (name, reason) = cases.count(), cases.values_list("name", "quarantine")[0]
    what = f"“{name}”" if count == 1 else counted(count, "test case")
    form = QuarantineForm(request.POST or None, initial={"reason": reason if count == 1 else ""})
    if form.is_valid():
        with refusals_on(form):
            cases_quarantine(agent=agent, cases=cases, user=user_of(request), **form.cleaned_data)
            messages.success(request, f"{what} quarantined. That applies from the next run.")
            return go_back(request, agent)
    context = {"agent": agent, "form": form, "selection": selection, "what": what, "needed": STABLE_PASSES}
    return render_form(request, "runs/quarantine/add.html", context)


def release_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    cases = selected_cases(agent, selection).exclude(quarantine="")
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        released = counted(cases_release(agent=agent, cases=cases), "test case")
        messages.success(request, f"{released} released from quarantine. That applies from the next run.")
        return go_back(request, agent)
    listed, passes = cases.order_by("name").only("agent", "name", "quarantine")[:MOST_LISTED], passes_in_a_row(cases)
    context = {
        "agent": agent,
        "form": form,
        "selection": selection,
        "count": (count := cases.count()),
        "rows": [(case, passes.get(case.pk, 0)) for case in listed],
        "more": max(count - MOST_LISTED, 0),
        "needed": STABLE_PASSES,
    }
    return render_form(request, "runs/quarantine/release.html", context)

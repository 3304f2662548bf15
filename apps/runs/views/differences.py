"""Accepting single differences across a run."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.views.bulk import announce, shown
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_back, render_form
from apps.runs.services.differences import differences_accept, differences_of


def differences_dialog(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    form, chosen = ConfirmForm(request.POST or None), request.POST.getlist("difference")
    if form.is_valid():
        with refusals_on(form):
            announce(request, differences_accept(run=run, chosen=chosen, user=user_of(request)))
            return go_back(request, run)
    issue = (request.POST or request.GET).get("issue", "")
    preview = differences_of(run, issue)
    if not form.is_bound:  # only a new wording that most of them share is ticked beforehand
        most = preview.rows[0].cases if preview.rows else 0
        shared = [row for row in preview.rows if row.cases == most > max(preview.case_count / 2, 1)]
        chosen = [row.edit.id for row in shared if row.edit.is_wording]
    context = {"agent": agent, "form": form, "issue": issue, "chosen": chosen, "back": run.get_absolute_url()}
    return render_form(request, "runs/differences.html", context | shown(preview))

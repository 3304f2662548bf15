"""Making goldens of results."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.differences import Section, differences
from apps.cases.forms import NewGoldenForm
from apps.cases.services import free_name
from apps.cases.views.bulk import announce
from apps.core.errors import RefusedError
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_back, go_to, render_form
from apps.core.web.selection import Selection
from apps.runs.models import Result, Run, State
from apps.runs.services.accepting import Acceptable, acceptable, result_to_golden, results_accept
from evalconsole.engine.execution.simulation.mocks import mocks_of


@dataclass(frozen=True)
class Proposal(Acceptable):
    parts: list[Section]


def accept_dialog(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    selection = Selection.of(request)
    failed = Result.whole.filter(run=run, state=State.FAIL).select_related("run_case", "case")
    proposals, left_out = _proposals(run, list(selection.among(failed).order_by("pk")))
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            announce(
                request, results_accept(shown=proposals, seen=request.POST.getlist("shown"), user=user_of(request))
            )
            return go_back(request, run)
    context = {"agent": run.agent, "form": form, "selection": selection, "proposals": proposals, "left_out": left_out}
    return render_form(request, "runs/accept.html", context)


def _proposals(run: Run, results: list[Result]) -> tuple[list[Proposal], list[str]]:
    proposals: dict[int, Proposal] = {}
    left_out = []
    for result in results:
        result.run = run  # or each would load its own copy
        try:
            if result.case_id in proposals:
                raise RefusedError("Another of its repeats is accepted.")
            shown = acceptable(result)
            if not (parts := differences(shown.case.definition, shown.golden)):
                raise RefusedError(" ".join(["Its golden expects this already.", *shown.caveats]))
            proposals[shown.case.pk] = Proposal(**vars(shown), parts=parts)
        except RefusedError as refusal:
            left_out.append(f"“{result.run_case.name}” is left out. {refusal}")
    return list(proposals.values()), left_out


def golden_dialog(request: HttpRequest, result_id: int) -> HttpResponse:
    result = get_object_or_404(Result.whole.select_related("run__agent", "run_case"), pk=result_id)
    agent, source = result.run.agent, result.run_case.definition
    name = free_name(source.name, set(agent.cases.values_list("name", flat=True)))
    form = NewGoldenForm(request.POST or None, initial={"name": name, "tags": source.tags})
    if form.is_valid():
        with refusals_on(form):
            case = result_to_golden(result=result, user=user_of(request), **form.cleaned_data)
            messages.success(request, "The conversation was saved as a golden.")
            return go_to(request, case)
    context = {
        "agent": agent,
        "form": form,
        "result": result,
        "turn_count": result.turns.count(),
        "mocked": source.type != "golden" and mocks_of(source),
        "back": result.get_absolute_url(),
    }
    return render_form(request, "runs/golden.html", context)

"""Accepting several failed results as their goldens."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.differences import Section, differences
from apps.cases.models import TestCase
from apps.cases.services import acceptance, case_accept
from apps.core.database import writing
from apps.core.errors import RefusedError, StaleError
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_back, render_form
from apps.core.web.selection import Selection
from apps.runs.models import Result, Run, State
from evalconsole.engine.analysis.accepting.golden import Played
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.cases import Golden


@dataclass(frozen=True)
class Proposal:
    case: TestCase
    played: Played
    parts: list[Section]
    caveats: list[str]


def accept_dialog(request: HttpRequest, agent: Agent, run_id: int) -> HttpResponse:
    run = get_object_or_404(agent.runs, pk=run_id)
    selection = Selection.of(request)
    failed = Result.whole.filter(run=run, state=State.FAIL).select_related("run_case", "case").prefetch_related("turns")
    proposals, left_out = _proposals(list(selection.among(failed).order_by("pk")))
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            _accept(request, run, proposals)
            messages.success(request, f"{counted(len(proposals), 'golden')} saved. They apply from the next run.")
            return go_back(request, run)
    context = {"agent": run.agent, "form": form, "selection": selection, "proposals": proposals, "left_out": left_out}
    return render_form(request, "runs/accept.html", context)


def _proposals(results: list[Result]) -> tuple[list[Proposal], list[str]]:
    proposals: dict[int, Proposal] = {}
    left_out = []
    for result in results:
        case, golden = result.case, result.run_case.definition
        try:
            if case is None or not isinstance(golden, Golden):
                raise RefusedError("It has no golden to change.")
            if case.pk in proposals:
                raise RefusedError("Another of its repeats is accepted.")
            played = Played(golden, result.conversation, result.verdict)
            accepted = acceptance(case, played)
            if not (parts := differences(case.definition, accepted.golden)):
                raise RefusedError(" ".join(["Its golden expects this already.", *accepted.caveats]))
            proposals[case.pk] = Proposal(case, played, parts, accepted.caveats)
        except RefusedError as refusal:
            left_out.append(f"“{result.run_case.name}” is left out. {refusal}")
    return list(proposals.values()), left_out


def _accept(request: HttpRequest, run: Run, proposals: list[Proposal]) -> None:
    """All or none, and only if each case is still at the revision whose difference was shown."""
    changed = RefusedError(
        "Someone has just changed one of these test cases. Look at the differences again, then save."
    )
    if request.POST.getlist("shown") != [f"{one.case.pk}:{one.case.revision}" for one in proposals]:
        raise changed
    try:
        with writing():
            for one in proposals:
                user, origin = user_of(request), f"Accepted from {run}"
                case_accept(case=one.case, played=one.played, revision=one.case.revision, user=user, origin=origin)
    except StaleError:
        raise changed from None

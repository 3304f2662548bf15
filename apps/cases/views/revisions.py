"""Dialogs that show a difference and then save it as a new revision."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.differences import differences
from apps.cases.forms import AcceptForm, RevisionForm
from apps.cases.models import EarlierRevision
from apps.cases.services import case_save
from apps.core.errors import RefusedError, StaleError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_back, go_to, render_form
from apps.runs.models import Result
from apps.runs.services.accepting import acceptable, result_accept
from evalconsole.formats.golden_rules import CHECKS_NOTHING, checks_nothing


def revision_dialog(request: HttpRequest, agent: Agent, case_id: int, revision: int) -> HttpResponse:
    revisions = EarlierRevision.objects.select_related("case__agent")
    earlier = get_object_or_404(revisions, case_id=case_id, case__agent=agent, revision=revision)
    case = earlier.case
    form = RevisionForm(request.POST or None, initial={"revision": case.revision})
    if form.is_valid():
        with refusals_on(form), _shown_anew(form):
            case_save(
                case=case,
                definition=earlier.definition,
                revision=form.cleaned_data["revision"],
                user=user_of(request),
                origin=f"Restored from revision {revision}",
            )
            messages.success(request, f"Revision {revision} was restored, as revision {case.revision}.")
            return go_to(request, case)
    context = {
        "agent": case.agent,
        "case": case,
        "earlier": earlier,
        "form": form,
        "parts": differences(case.definition, earlier.definition),
        "back": case.get_absolute_url(),
    }
    return render_form(request, "cases/revision.html", context)


def accept_dialog(request: HttpRequest, result_id: int) -> HttpResponse:
    result = get_object_or_404(Result.objects.select_related("run__agent", "run_case", "case"), pk=result_id)
    case = result.case
    asked = request.POST.get("turn") or request.GET.get("turn", "")
    turn = int(asked) if asked.isdecimal() and len(asked) < 9 else None
    form = AcceptForm(request.POST or None, initial={"revision": case and case.revision, "turn": turn})
    context: dict[str, Any] = {"agent": result.run.agent, "result": result, "turn": turn, "form": form}
    context |= {"back": result.get_absolute_url(), "also": "also" in request.GET or "also" in request.POST}
    try:
        if asked and turn is None:
            raise RefusedError("The address names no turn of this result. Open the result and choose one there.")
        shown = acceptable(result, turn, also=context["also"])
    except RefusedError as refusal:
        return render_form(request, "cases/accept.html", context | {"refusal": str(refusal)})
    if form.is_valid():
        with refusals_on(form), _shown_anew(form):
            result_accept(shown=shown, revision=form.cleaned_data["revision"], user=user_of(request))
            saved = shown.case
            messages.success(
                request, f"“{saved}” was saved as revision {saved.revision}. It applies from the next run."
            )
            return go_back(request, result)
    context["parts"] = differences(shown.case.definition, shown.golden)
    context["caveats"] = shown.caveats + [CHECKS_NOTHING] * checks_nothing(shown.golden)
    return render_form(request, "cases/accept.html", context)


@contextmanager
def _shown_anew(form: RevisionForm) -> Iterator[None]:
    """Nobody saves a difference that they have not seen."""
    try:
        yield
    except StaleError as stale:
        form.data = {**form.cleaned_data, "revision": stale.revision}
        raise RefusedError(
            "Someone has just changed this test case. Look at the difference again, then save."
        ) from stale

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.services import case_save, settings_of
from apps.cases.settings_forms import OverridesForm
from apps.cases.usage import missing_parts
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, page_of, render_form
from apps.runs.services.quarantine import STABLE_PASSES, passes_in_a_row
from apps.runs.services.triage import note_of
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.settings import Overrides

HISTORY_PAGE_SIZE = 10
REVISIONS_SHOWN = 5


def case_page(request: HttpRequest, agent: Agent, case_id: int) -> HttpResponse:
    case = get_object_or_404(agent.cases, pk=case_id)
    results = case.results.select_related("run").defer("overall_checks", "run__setup", "run__summary")
    results = results.order_by("-run_started_at", "-pk")
    earlier = case.earlier_revisions.defer("definition")
    context: dict[str, object] = {
        "agent": case.agent,
        "case": case,
        "definition": case.definition,
        "note": note_of(case),
        "missing": missing_parts(case.names_used, case.agent.draft),
        "earlier": earlier if request.GET.get("revisions") == "all" else earlier[:REVISIONS_SHOWN],
        "earlier_count": earlier.count(),
        "page": page_of(request, results, HISTORY_PAGE_SIZE),
    }
    if case.quarantine:
        passes = passes_in_a_row(agent.cases.filter(pk=case.pk)).get(case.pk, 0)
        context |= {"passes": passes, "needed": STABLE_PASSES, "is_stable": passes >= STABLE_PASSES}
    if isinstance(case.definition, Golden):
        context["golden"] = case.definition
        context["thresholds"] = settings_of(case.agent).values.goldens.overridden_by(case.definition.overrides)
    return render(request, "cases/case.html", context)


def thresholds_dialog(request: HttpRequest, agent: Agent, case_id: int) -> HttpResponse:
    case = get_object_or_404(agent.cases, pk=case_id)
    if not isinstance(case.definition, Golden):
        raise Http404
    initial = {"revision": case.revision, **case.definition.overrides.model_dump()}
    form = OverridesForm(request.POST or None, initial=initial, inherited=settings_of(case.agent).values.goldens)
    if form.is_valid():
        with refusals_on(form):
            revision = form.cleaned_data.pop("revision")
            definition = case.definition.model_copy(update={"overrides": Overrides(**form.cleaned_data)})
            case_save(
                case=case, definition=definition, revision=revision, user=user_of(request), origin="Thresholds changed"
            )
            messages.success(request, "The thresholds were saved. They apply from the next run.")
            return go_to(request, case)
    return render_form(request, "cases/thresholds.html", {"agent": case.agent, "form": form})

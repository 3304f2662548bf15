"""Save as golden conversation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.accounts.views.sign_in import user_of
from apps.cases.forms import NewGoldenForm
from apps.cases.services import free_name
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from apps.runs.models import Result
from apps.runs.services.goldens import result_to_golden
from evalconsole.engine.execution.simulation.mocks import mocks_of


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

"""Starting and stopping the scoring, and History's settings."""

from django.conf import settings as site
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.agents.models import Agent
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_back, render_form
from apps.history.configuring import Choices, basis_of, expectations_of, history_settings_of, history_settings_save
from apps.history.forms import ScoreForm, SettingsForm
from apps.history.scoring import conversations_score, scoring_stop
from apps.history.views.listing import selected
from evalconsole.engine.common.wording import counted
from evalconsole.engine.judges import judge_name


def score_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection, rows = selected(request, agent)
    form, back = ScoreForm(request.POST or None, initial=request.GET.dict()), reverse("history", args=[agent.pk])
    if form.is_valid():
        with refusals_on(form):
            if not conversations_score(agent=agent, conversations=rows, again=form.cleaned_data["again"]):
                messages.info(request, "Nothing new to score: the verdicts would be the same.")
            return go_back(request, back)
    basis = basis_of(agent)
    context = {"agent": agent, "form": form, "selection": selection, "count": rows.count(), "back": back}
    return render_form(request, "history/score.html", context | {"basis": basis, "judge": judge_name(basis.judge)})


@require_POST
def resume(request: HttpRequest, agent: Agent) -> HttpResponse:
    conversations_score(agent=agent, conversations=agent.conversations.none())
    return go_back(request, reverse("history", args=[agent.pk]))


@require_POST
def stop(request: HttpRequest, agent: Agent) -> HttpResponse:
    messages.info(request, f"{counted(scoring_stop(agent=agent), 'conversation')} taken off the queue.")
    return go_back(request, reverse("history", args=[agent.pk]))


def settings_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    stored, back = history_settings_of(agent), reverse("history", args=[agent.pk])
    initial = {name: getattr(stored, name) for name in [*Choices.model_fields, "revision"]}
    initial |= {"people": "\n".join(stored.people), "expectations": expectations_of(stored)}
    form = SettingsForm(request.POST or None, agent=agent, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            history_settings_save(
                agent=agent, choices=form.choices, expectations=data["expectations"], revision=data["revision"]
            )
            messages.success(request, "The settings are saved.")
            return go_back(request, back)
    context = {"agent": agent, "form": form, "back": back, "longest": site.HISTORY_RETENTION_DAYS}
    return render_form(request, "history/settings.html", context)

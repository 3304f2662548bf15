"""Improve."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form, render_page
from apps.insights import improving
from apps.insights.helping import only_the_starter
from apps.insights.improving import best_of, improvement_start, improvement_stop, score_of, tokens_of
from apps.insights.models import Improvement
from apps.runs.models import Run


class BudgetForm(forms.Form):
    most_rounds = forms.IntegerField(
        label="Rounds", min_value=1, max_value=improving.MOST_ROUNDS, initial=improving.USUAL_ROUNDS
    )
    most_tokens = forms.IntegerField(
        label="Tokens",
        min_value=1,
        max_value=improving.MOST_TOKENS,
        initial=improving.USUAL_TOKENS,
        help_text="Of all models together. No round begins that would go over this if it cost as much as the last.",
    )


def improve_dialog(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=run_id)
    only_the_starter(run, user_of(request))
    form = BudgetForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return go_to(request, improvement_start(run=run, user=user_of(request), **form.cleaned_data))
    context = {"agent": run.agent, "run": run, "form": form, "back": reverse("helper", args=[run.pk])}
    return render_form(request, "insights/improve.html", context)


def improvement_page(request: HttpRequest, improvement_id: int) -> HttpResponse:
    improvement = get_object_or_404(Improvement.objects.select_related("run__agent"), pk=improvement_id)
    rows = [(one, score_of(one)) for one in improvement.rounds.select_related("run", "version")]
    best = best_of(improvement)
    context = {
        "agent": improvement.run.agent,
        "improvement": improvement,
        "rows": rows,
        "first": rows[0][1],
        "best": best,
        "best_score": score_of(best) if best else None,
        "tokens": tokens_of(improvement),
        "held_out": improvement.run.agent.cases.filter(pk__in=improvement.held_out)
        .only("agent", "name")
        .order_by("name")[:30],
        "is_starter": improvement.run.started_by_id == request.user.pk,
    }
    return render_page(request, "insights/improvement.html", context)


@require_POST
def stop(request: HttpRequest, improvement_id: int) -> HttpResponse:
    improvement = get_object_or_404(Improvement, pk=improvement_id)
    improvement_stop(improvement=improvement, user=user_of(request))
    return go_to(request, improvement)

from itertools import zip_longest

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.model_connections.roles import is_built_in
from apps.agents.models import Agent
from apps.cases.services import settings_of
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import page_of, render_form
from apps.insights.reviewing import agreement_by_judge, judge_tried, judged_results, next_to_review, waiting_for_review
from apps.runs.forms import ReviewForm
from apps.runs.models import Result, State
from apps.runs.services.triage import result_review

MOST_SKIPPED = 200  # remembered for each person, so that a skipped result does not come straight back


def review_queue(request: HttpRequest, agent: Agent) -> HttpResponse:
    skipped = request.session.get("skipped", [])
    if (skip := request.POST.get("skip", "")).isdecimal() and len(skip) < 19:
        skipped = request.session["skipped"] = [*skipped, int(skip)][-MOST_SKIPPED:]
    if result := next_to_review(agent, skipped):
        return redirect("review-blind", agent.pk, result.pk)
    request.session["skipped"] = []
    return render(request, "insights/review_empty.html", {"agent": agent, "left": waiting_for_review(agent).count()})


def blind_review(request: HttpRequest, agent: Agent, result_id: int) -> HttpResponse:
    """Nothing of the verdict reaches the page until the result has a review."""
    results = Result.whole.select_related("run__agent", "run_case")
    result = get_object_or_404(results, pk=result_id, run__agent=agent)
    form = ReviewForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            if not result.review:  # else someone was quicker, and theirs is shown
                result_review(result=result, user=user_of(request), blind=True, **form.cleaned_data)
            return redirect(request.path)
    definition = result.run_case.definition
    context = {
        "agent": result.run.agent,
        "form": form,
        "result": result,
        "definition": definition,
        "turns": list(zip_longest(getattr(definition, "turns", []), result.conversation.turns)),
        "left": waiting_for_review(result.run.agent).count(),
    }
    return render_form(request, "insights/review.html", context)


def judges_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    overridden = (
        judged_results(agent)
        .exclude(state=F("judged_state"))
        .exclude(judged_state=State.ERROR)
        .select_related("run", "run_case")
    )
    overridden = overridden.defer("run__setup", "run__summary", "run__choices", "run_case__definition")
    page = page_of(request, overridden.order_by("state", "-pk"))
    context = {"agent": agent, "judges": agreement_by_judge(agent), "page": page}
    has_model = not is_built_in(settings_of(agent).values.models.judge)
    return render(request, "insights/judges.html", context | {"has_model": has_model})


@require_POST
def judge_trial(request: HttpRequest, agent: Agent) -> HttpResponse:
    try:
        name, tried = judge_tried(agent)
    except RefusedError as refusal:
        return render(request, "insights/judge_trial.html", {"refusal": str(refusal)})
    missed = [one for one in tried if one.passed != one.good]
    context = {"name": name, "total": len(tried), "right": len(tried) - len(missed), "missed": missed}
    return render(request, "insights/judge_trial.html", context)

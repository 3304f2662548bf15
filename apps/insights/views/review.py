from itertools import zip_longest

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.core.web.forms import refusals_on
from apps.core.web.http import page_of, render_form
from apps.insights.reviewing import agreement_by_judge, judged_results, next_to_review, waiting_for_review
from apps.runs.forms import ReviewForm
from apps.runs.models import Result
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
    results = Result.whole.select_related("run__agent", "run_case").prefetch_related("turns")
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
    overridden = judged_results(agent).exclude(state=F("judged_state")).select_related("run", "run_case")
    overridden = overridden.defer("run__setup", "run__summary", "run__choices", "run_case__definition")
    page = page_of(request, overridden.order_by("state", "-pk"))
    return render(request, "insights/judges.html", {"agent": agent, "judges": agreement_by_judge(agent), "page": page})

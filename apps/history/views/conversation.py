"""One conversation with its verdict, and reviewing that."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.conversations.attributes import filterable, flattened
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from apps.history.filters import condition_for
from apps.history.forms import ReviewForm
from apps.history.models import Score
from apps.history.scoring import conversation_review
from apps.history.topics import topic_label
from evalconsole.engine.analysis.history.scoring import is_doubt
from evalconsole.engine.schema.verdicts import Check, Outcome

MOST_ATTRIBUTES_SHOWN = 200


def conversation_page(request: HttpRequest, agent: Agent, conversation_id: int) -> HttpResponse:
    row = get_object_or_404(agent.conversations, pk=conversation_id)
    score = Score.objects.filter(pk=row.pk).select_related("case").defer("case__definition").first()
    by_turn = dict(enumerate(score.verdict.turns, start=1)) if score and score.verdict else {}
    indexed = set(filterable(row.transcript.attributes))
    attributes = list(dict.fromkeys(flattened(row.transcript.attributes)))[:MOST_ATTRIBUTES_SHOWN]
    context = {
        "agent": agent,
        "chat": row,
        "score": score,
        "findings": {number: list(filter(_needs_a_look, checks)) for number, checks in by_turn.items()},
        "passed": [check for checks in by_turn.values() for check in checks if check.outcome is Outcome.PASS],
        "attributes": [(*pair, condition_for(*pair) if pair in indexed else "") for pair in attributes],
        "topic": topic_label(agent, row.topic) if row.topic else None,
    }
    return render(request, "history/conversation.html", context)


def review_dialog(request: HttpRequest, agent: Agent, conversation_id: int) -> HttpResponse:
    row = get_object_or_404(agent.conversations, pk=conversation_id)
    review = Score.objects.filter(pk=row.pk).values_list("review", flat=True).first()
    form = ReviewForm(request.POST or None, initial=review.model_dump() if review else None)
    if "withdraw" in request.POST:
        conversation_review(conversation=row, status=None, user=user_of(request))
        return go_to(request, row)
    if form.is_valid():
        with refusals_on(form):
            conversation_review(conversation=row, user=user_of(request), **form.cleaned_data)
            return go_to(request, row)
    context = {"agent": agent, "form": form, "review": review, "back": row.get_absolute_url()}
    return render_form(request, "history/review.html", context)


def _needs_a_look(check: Check) -> bool:
    return check.outcome in {Outcome.FAIL, Outcome.ERROR} or is_doubt(check)

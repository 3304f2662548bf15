"""Ask the helper."""

from collections import defaultdict

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.agents.model_connections.roles import is_built_in
from apps.cases.services import settings_of
from apps.core.web.forms import Paragraphs, refusals_on
from apps.core.web.http import REFUSED, go_to
from apps.insights.helping import helper_ask, only_the_starter, proposals_apply, proposals_dismiss, rerun_on_draft
from apps.insights.previews import Preview, previews_of
from apps.runs.analysis.comparing import Comparison
from apps.runs.models import Run
from apps.runs.records import report_of
from apps.runs.summaries import counts_of
from evalconsole.engine.analysis.comparison import Change
from evalconsole.engine.analysis.issues.briefing import is_editable
from evalconsole.engine.analysis.issues.helper import MOST_ASKED

RECONCILE = "Reconcile the open proposals: merge those that touch the same instruction, and say which ones conflict."


class HelperForm(forms.Form):
    """The page is one form; `action` is the button that was pressed."""

    action = forms.RegexField(
        r"^(ask|reconcile|rerun|apply|apply:\d{1,15}|dismiss:\d{1,15})$", widget=forms.HiddenInput
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)
    question = Paragraphs(label="Message to the helper", required=False, max_length=MOST_ASKED)


def helper_page(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(Run.objects.select_related("agent"), pk=run_id)
    form = HelperForm(request.POST or None)
    if request.method == "POST":
        only_the_starter(run, user_of(request))
    if form.is_valid():
        with refusals_on(form):
            _act(request, run, form)
            return go_to(request, reverse("helper", args=[run.pk]) + "#latest")
    by_message: dict[int | None, list[Preview]] = defaultdict(list)
    previews = previews_of(run)
    for preview in previews:
        by_message[preview.proposal.message_id].append(preview)
    context = {
        "agent": run.agent,
        "run": run,
        "form": form,
        "report": report_of(run),
        "from_report": by_message[None],
        "chat": [(message, by_message[message.pk]) for message in run.helper_messages.all()],
        "applicable": [one.proposal.pk for one in previews if one.sections and not one.conflicts],
        "needs_reconciling": any(one.conflicts or one.misfit for one in previews),
        "is_starter": run.started_by_id == request.user.pk,
        "editable": is_editable(run.agent.draft),
        "no_helper": is_built_in(settings_of(run.agent).values.models.helper),
        "improvements": run.improvements.order_by("-pk"),
    }
    return render(request, "insights/helper.html", context, status=REFUSED if form.errors else 200)


def rerun_part(request: HttpRequest, run_id: int, rerun_id: int) -> HttpResponse:
    """How a run from the chat is going, and at its end how it compares."""
    run, rerun = (get_object_or_404(Run, pk=pk) for pk in (run_id, rerun_id))
    context: dict[str, object] = {"run": run, "rerun": rerun, "counts": counts_of(rerun)}
    if not rerun.open:
        comparison = Comparison(run, rerun)
        context |= {"comparison": comparison}
        context |= {change.value: comparison.having(change) for change in (Change.FIXED, Change.REGRESSED)}
    return render(request, "insights/rerun.html", context)


def _act(request: HttpRequest, run: Run, form: HelperForm) -> None:
    user, data = user_of(request), form.cleaned_data
    action, _, one = data["action"].partition(":")
    ids = [int(text) for text in ([one] if one else request.POST.getlist("applicable")) if text.isdecimal()]
    if action == "apply":
        proposals_apply(run=run, ids=ids, revision=data["revision"], user=user)
    elif action == "dismiss":
        proposals_dismiss(run=run, ids=ids, user=user)
    elif action == "rerun":
        rerun_on_draft(run=run, user=user)
    else:
        helper_ask(run=run, question=RECONCILE if action == "reconcile" else data["question"], user=user)

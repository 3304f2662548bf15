"""Making test cases of the selected conversations."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from apps.history.forms import TestsForm
from apps.history.making import Making, cases_make
from apps.history.views.listing import selected
from evalconsole.engine.common.wording import counted


def tests_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection, rows = selected(request, agent)
    form = TestsForm(request.POST or None, making=Making(agent, rows))
    if form.is_valid():
        with refusals_on(form):
            tags = form.cleaned_data["tags"]
            cases = cases_make(agent=agent, chosen=form.chosen, tags=tags, user=user_of(request))
            messages.success(request, f"{counted(len(cases), 'test case')} made.")
            if len(cases) == 1:
                return go_to(request, cases[0])
            return go_to(request, f"{reverse('evaluate', args=[agent.pk])}?{urlencode({'tag': tags[:1]}, doseq=True)}")
    context = {"agent": agent, "form": form, "selection": selection, "back": reverse("history", args=[agent.pk])}
    return render_form(request, "history/tests.html", context)

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.agents.models import Agent
from apps.conversations.forms import RedactionForm, RulesForm
from apps.conversations.services import conversations_mask, redaction_of, redaction_save
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.common.wording import counted
from evalconsole.engine.redaction import redact
from evalconsole.engine.schema.conversation import Message


def redaction_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    setting = redaction_of(agent)
    initial = {
        "enabled": setting.enabled,
        "chats": setting.chats,
        "region": setting.rules.region,
        "patterns": "\n".join(setting.rules.patterns),
        "revision": setting.revision,
    }
    form = RedactionForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            enabled = form.cleaned_data["enabled"]
            redaction_save(
                agent=agent,
                enabled=enabled,
                chats=form.cleaned_data["chats"],
                rules=form.rules,
                revision=form.cleaned_data["revision"],
            )
            messages.success(request, f"Redaction is {'on' if enabled else 'off'}.")
            if enabled and form.cleaned_data["mask_stored"]:
                _mask_stored(request, agent)
            return go_to(request, "history", agent.pk)
    context = {"agent": agent, "form": form, "back": reverse("history", args=[agent.pk])}
    return render_form(request, "conversations/redaction.html", context | {"stored": agent.conversations.exists()})


@require_POST
def trial(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = RulesForm(request.POST)
    masked = ""
    if form.is_valid():
        try:
            masked = redact(Message(text=form.cleaned_data["sample"]), form.rules)[0].text
        except FaultError as error:
            form.add_error(None, str(error))
    problems = [problem for problems in form.errors.values() for problem in problems]
    return render(request, "conversations/trial.html", {"masked": masked, "problems": problems})


def _mask_stored(request: HttpRequest, agent: Agent) -> None:
    try:
        changed = conversations_mask(agent=agent)
    except RefusedError as refusal:
        messages.error(request, f"Not all stored conversations were masked. {refusal}")
    else:
        messages.success(request, f"Personal data was masked in {counted(changed, 'stored conversation')}.")

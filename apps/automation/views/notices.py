from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.agents.models import Agent
from apps.agents.views.editing import posted
from apps.automation.channels import NO_MAIL_SERVER
from apps.automation.delivering import notice_try
from apps.automation.forms import NoticeForm
from apps.automation.models import Notice
from apps.automation.notices import notice_delete, notice_save, notice_switch
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, render_form


def edit_dialog(request: HttpRequest, agent: Agent, notice_id: int | None = None) -> HttpResponse:
    stored = get_object_or_404(agent.notices, pk=notice_id) if notice_id else None
    form, back = NoticeForm(posted(request), stored=stored), reverse("automation", args=[agent.pk])
    if form.is_valid():
        with refusals_on(form):
            revision = form.cleaned_data["revision"]
            notice_save(agent=agent, definition=form.definition(), replacing=stored, revision=revision)
            messages.success(request, "The notice was saved. Send a test to see that it arrives.")
            return go_to(request, back)
    no_mail = "" if settings.EMAIL_HOST else NO_MAIL_SERVER
    context = {"form": form, "agent": agent, "stored": stored, "back": back, "no_mail": no_mail}
    return render_form(request, "automation/notice.html", context)


@require_POST
def switch(request: HttpRequest, agent: Agent, notice_id: int) -> HttpResponse:
    notice_switch(notice=get_object_or_404(Notice, agent=agent, pk=notice_id), on="on" in request.POST)
    return go_to(request, "automation", agent.pk)


@require_POST
def send_test(request: HttpRequest, agent: Agent, notice_id: int) -> HttpResponse:
    notice = get_object_or_404(Notice, agent=agent, pk=notice_id)
    if problem := notice_try(notice=notice).problem:
        messages.error(request, f"The test of “{notice}” was not delivered. {problem}")
    else:
        messages.success(request, f"The test of “{notice}” was delivered.")
    return go_to(request, "automation", agent.pk)


def delete_dialog(request: HttpRequest, agent: Agent, notice_id: int) -> HttpResponse:
    notice = get_object_or_404(Notice, agent=agent, pk=notice_id)
    form, back = ConfirmForm(posted(request)), reverse("automation", args=[agent.pk])
    if form.is_valid():
        notice_delete(notice=notice)
        messages.success(request, f"The notice “{notice}” was deleted.")
        return go_to(request, back)
    context = {"form": form, "agent": notice.agent, "noun": "notice", "row": notice, "back": back}
    return render_form(request, "automation/delete.html", context)

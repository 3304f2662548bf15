from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.agents.views.editing import posted
from apps.automation.forms import ScheduleForm
from apps.automation.models import Delivery, Schedule
from apps.automation.schedules import (
    broken_by,
    obstacle_to,
    schedule_delete,
    schedule_run_now,
    schedule_save,
    schedule_switch,
)
from apps.automation.timing import in_words, times_after, valid_cron
from apps.core.errors import RefusedError
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, render_form
from evalconsole.engine.common.time_zones import known_zone

LATEST_DELIVERIES = 10


def edit_dialog(request: HttpRequest, agent: Agent, schedule_id: int | None = None) -> HttpResponse:
    stored = get_object_or_404(agent.schedules, pk=schedule_id) if schedule_id else None
    form, back = ScheduleForm(posted(request), agent=agent, stored=stored), reverse("automation", args=[agent.pk])
    if form.is_valid():
        with refusals_on(form):
            saved = schedule_save(
                agent=agent,
                definition=form.definition(),
                user=user_of(request),
                replacing=stored,
                revision=form.cleaned_data["revision"],
            )
            if obstacle := obstacle_to(saved):
                messages.warning(request, f"The schedule was saved, but its run could not start now. {obstacle}")
            else:
                messages.success(request, "The schedule was saved.")
            return go_to(request, back)
    context = {"form": form, "agent": agent, "stored": stored, "back": back}
    return render_form(request, "automation/schedule.html", context)


def times_part(request: HttpRequest, agent: Agent) -> HttpResponse:
    """What the expression means, while it is typed."""
    try:
        cron, zone = valid_cron(request.GET.get("cron", "")), known_zone(request.GET.get("time_zone", ""))
    except ValueError as mistake:
        return render(request, "automation/times.html", {"mistake": mistake})
    times = [f"{time:%a %d %b %Y, %H:%M}" for time in times_after(timezone.now(), cron, zone, 2)]
    return render(request, "automation/times.html", {"words": in_words(cron), "times": times})


@require_POST
def switch(request: HttpRequest, agent: Agent, schedule_id: int) -> HttpResponse:
    schedule_switch(schedule=get_object_or_404(Schedule, agent=agent, pk=schedule_id), on="on" in request.POST)
    return go_to(request, "automation", agent.pk)


@require_POST
def run_now(request: HttpRequest, agent: Agent, schedule_id: int) -> HttpResponse:
    try:
        return go_to(request, schedule_run_now(schedule=get_object_or_404(Schedule, agent=agent, pk=schedule_id)))
    except RefusedError as refusal:
        messages.error(request, f"No run was started. {refusal}")
        return go_to(request, "automation", agent.pk)


def delete_dialog(request: HttpRequest, agent: Agent, schedule_id: int) -> HttpResponse:
    schedule = get_object_or_404(Schedule, agent=agent, pk=schedule_id)
    form, back = ConfirmForm(posted(request)), reverse("automation", args=[agent.pk])
    if form.is_valid():
        schedule_delete(schedule=schedule)
        messages.success(request, f"The schedule “{schedule}” was deleted.")
        return go_to(request, back)
    context = {"form": form, "agent": schedule.agent, "noun": "schedule", "row": schedule, "back": back}
    return render_form(request, "automation/delete.html", context)


def overview(request: HttpRequest, agent: Agent) -> HttpResponse:
    deliveries = Delivery.objects.filter(notice__agent=agent).select_related("notice").order_by("-pk")
    context = {
        "agent": agent,
        "schedules": [(schedule, broken_by(schedule)) for schedule in agent.schedules.all()],
        "notices": agent.notices.all(),
        "deliveries": deliveries[:LATEST_DELIVERIES],
    }
    return render(request, "automation/overview.html", context)

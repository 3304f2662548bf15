from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.agents.models import Agent
from apps.automation.models import Delivery

LATEST_DELIVERIES = 10


def overview(request: HttpRequest, agent: Agent) -> HttpResponse:
    deliveries = Delivery.objects.filter(notice__agent=agent).select_related("notice").order_by("-pk")
    context = {
        "agent": agent,
        "schedules": agent.schedules.all(),
        "notices": agent.notices.all(),
        "deliveries": deliveries[:LATEST_DELIVERIES],
    }
    return render(request, "automation/overview.html", context)

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client.exposition import choose_encoder

from apps.accounts.tokens import bearer_of
from apps.core.web.http import PAGE_SIZE, render_page
from apps.operations.heartbeats import a_worker_is_alive, recent_workers
from apps.operations.metrics import DatabaseCollector
from apps.operations.queue import backlog, open_runs, unfinished_jobs, with_progress
from apps.runs.models import ACTIVE, RunState


@require_safe
def operations_page(request: HttpRequest) -> HttpResponse:
    active, paused = open_runs().filter(state__in=ACTIVE), open_runs().filter(state=RunState.PAUSED)
    workers = list(recent_workers())
    context = {
        "workers": workers[:PAGE_SIZE],
        "alive_count": sum(worker.is_alive for worker in workers),  # type: ignore[attr-defined]
        "backlog": backlog(),
        "active": with_progress(list(active[:PAGE_SIZE])),
        "active_count": active.count(),
        "paused": with_progress(list(paused[:PAGE_SIZE])),
        "paused_count": paused.count(),
        "jobs": unfinished_jobs()[:PAGE_SIZE],
        "retention_days": settings.RETENTION_DAYS,
    }
    return render_page(request, "operations/page.html", context)


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    """Every page polls this. It is sent only when it changes, so that a screen reader says it once."""
    needed = not a_worker_is_alive()
    if needed == ("shown" in request.GET):
        return HttpResponse(status=204)
    return render(request, "operations/banner.html", {"no_worker": needed})


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not (user := bearer_of(request.headers.get("Authorization", ""))):
        advice = "Send an admin's API token as “Authorization: Bearer …”.\n"
        return HttpResponse(advice, "text/plain; charset=utf-8", 401, headers={"WWW-Authenticate": "Bearer"})
    if user.role != user.Role.ADMIN:  # not `is_admin`, since a token that only reads is the right one here
        return HttpResponse("Only an admin's token reads the metrics.\n", "text/plain; charset=utf-8", 403)
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(DatabaseCollector(user)), content_type)

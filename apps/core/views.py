from pathlib import PurePath

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from apps.core.database import disk_is_full
from apps.core.jobs import with_latest_progress
from apps.core.models import Job
from apps.core.web.http import go_to, is_htmx, render_page


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database cannot be reached"}, status=503)
    if disk_is_full():
        return JsonResponse({"status": "the disk is full"}, status=503)
    return JsonResponse({"status": "ok"})


def job_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = with_latest_progress(get_object_or_404(Job, pk=job_id, created_by=request.user))
    if job.state == Job.State.DONE and not job.file:
        if job.message:
            messages.success(request, job.message)
        for note in job.notes:
            messages.info(request, note)
        return go_to(request, job.return_to)
    return render_page(
        request, "core/job.html", {"frame": "dialog_page.html", "job": job, "back": job.return_to}, "progress"
    )


def show_job(request: HttpRequest, job: Job) -> HttpResponse:
    """Follow a job that has just been started: in the dialog that started it, or else on its own page."""
    if is_htmx(request):
        return render(request, "core/job.html", {"frame": "dialog.html", "job": job})
    return go_to(request, job)


def job_file(request: HttpRequest, job_id: int) -> FileResponse:
    job = get_object_or_404(Job, pk=job_id, created_by=request.user)
    if not job.file.name or not job.file.storage.exists(job.file.name):
        raise Http404
    return FileResponse(job.file.open("rb"), as_attachment=True, filename=PurePath(job.file.name).name)

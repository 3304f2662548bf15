"""Imports and exports that a worker does."""

import io
import zipfile
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from apps.core import jobs
from apps.core.database import writing
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.exchange.exporting import QUICK_ROWS
from tests.apps.factories import import_csv, make_agent
from tests.support.agents.library import echo_goldens


def create_an_agent(job):
    with writing():
        make_agent(name=f"Attempt {job.attempt}")
        jobs.job_finish(job, message="Created.")


def refuse(job):
    raise RefusedError("There is nothing to do.")


def lose_the_database_at_first(job):
    if job.attempt == 1:
        raise OperationalError("terminating connection due to administrator command")
    create_an_agent(job)


def start(handler, admin):
    return jobs.job_start(handler, {}, title="A job", return_to="/", user_id=admin.pk, quick=False)


def abandon(job, attempt):
    Job.objects.filter(pk=job.pk).update(state="running", attempt=attempt, lease_ends_at=timezone.now() - timedelta(1))
    job.refresh_from_db()


def test_a_large_export_waits_for_a_worker_and_then_downloads(client):
    agent = make_agent()
    import_csv(agent, echo_goldens(QUICK_ROWS + 1))
    waiting = client.post(reverse("cases-export", args=[agent.pk]), {"all": "1", "format": "yaml"}, follow=True)
    assert "Waiting for a worker" in waiting.text
    jobs.work_off()
    download = client.get(reverse("job-file", args=[Job.objects.get().pk]))
    assert download.filename == "library-test-cases.zip"
    with zipfile.ZipFile(io.BytesIO(download.getvalue())) as archive:
        assert sum(name.startswith("evaluations/") for name in archive.namelist()) == QUICK_ROWS + 1


def test_an_abandoned_job_is_taken_over_and_its_first_worker_stores_nothing(admin, client):
    job = start(create_an_agent, admin)
    abandon(job, attempt=1)
    jobs.work_off()
    with pytest.raises(jobs.LeaseLostError):
        create_an_agent(job)
    page = client.get("/agents/").text
    assert ("Attempt 1" in page, "Attempt 2" in page) == (False, True)


def test_a_job_that_keeps_killing_its_worker_is_given_up(admin, client):
    job = start(create_an_agent, admin)
    abandon(job, attempt=jobs.MAX_ATTEMPTS)
    jobs.work_off()
    assert "The worker stopped 3 times" in client.get(job.get_absolute_url()).text


def test_a_job_that_loses_the_database_is_tried_again(admin):
    job = start(lose_the_database_at_first, admin)
    jobs.work_off()
    Job.objects.update(lease_ends_at=timezone.now() - timedelta(1))
    jobs.work_off()
    job.refresh_from_db()
    assert (job.state, job.attempt) == (Job.State.DONE, 2)


def test_a_refusal_is_shown_on_the_jobs_page(admin, client):
    job = start(refuse, admin)
    jobs.work_off()
    assert "There is nothing to do." in client.get(job.get_absolute_url()).text

"""Which notices hear of what."""

from typing import Any

from django.db.models import QuerySet

from apps.automation.definitions import Message
from apps.automation.delivering import delivery_start
from apps.automation.messages import ended_message, paused_message, refused_message
from apps.automation.models import Notice, Schedule, ScheduledRun
from apps.core.database import writing
from apps.core.jobs import job_finish, job_start
from apps.core.models import Job
from apps.insights.models import Calibration, Round
from apps.runs.models import Run, RunState


def on_run_ended(run_id: int, **_: Any) -> None:
    is_trial = Round.objects.filter(run=run_id).exists() or Calibration.objects.filter(run=run_id).exists()
    if not is_trial and Notice.objects.filter(agent__runs=run_id, enabled=True).exists():
        job_start(announce_end, {"run_id": run_id}, title="Preparing notices", return_to="/", user_id=None, quick=False)


def announce_end(job: Job) -> None:
    """A run that has been deleted or reopened meanwhile is passed over: the second is announced when it ends again."""
    run = Run.objects.filter(pk=job.arguments["run_id"]).first()
    message = ended_message(run) if run and not run.open else None
    with writing():
        if run and message:
            for notice in _listening(run.agent_id):
                wish = notice.definition
                if (message.worse or wish.when == "ended") and (hasattr(run, "scheduled") or not wish.scheduled_only):
                    delivery_start(notice, message)
        job_finish(job, message="")


def announce_refusal(schedule: Schedule) -> None:
    _tell_all(refused_message(schedule))


def pauses_to_announce() -> QuerySet[ScheduledRun]:
    return ScheduledRun.objects.filter(run__state=RunState.PAUSED, pause_announced=False)


def resumed_since_announced() -> QuerySet[ScheduledRun]:
    return ScheduledRun.objects.filter(pause_announced=True).exclude(run__state=RunState.PAUSED)


def announce_pauses() -> None:
    with writing(lock="paused scheduled runs"):
        resumed_since_announced().update(pause_announced=False)
        for paused in pauses_to_announce().select_related("run"):
            ScheduledRun.objects.filter(pk=paused.pk).update(pause_announced=True)
            _tell_all(paused_message(paused.run))


def _tell_all(message: Message) -> None:
    """Also those who only want to hear of worse runs: they would take silence for good news."""
    for notice in _listening(message.agent.id):
        delivery_start(notice, message)


def _listening(agent_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(agent_id=agent_id, enabled=True)

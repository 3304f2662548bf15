"""Each attempt at a delivery is a job. The waits between them are in the database, so they hold up no worker."""

from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from apps.accounts.audit import emit
from apps.automation.channels import UndeliveredError, send
from apps.automation.definitions import Message
from apps.automation.messages import trial_message
from apps.automation.models import Delivery, Notice
from apps.core.database import storable, writing
from apps.core.jobs import job_finish, job_start
from apps.core.models import Job

WAITS = [timedelta(seconds=30), timedelta(minutes=5), timedelta(minutes=30)]
JOB_PRESUMED_LOST = timedelta(hours=1)
KEPT_FOR = timedelta(days=30)


def delivery_start(notice: Notice, message: Message) -> None:
    with writing():
        notice.deliveries.filter(due_at=None, updated_at__lt=timezone.now() - KEPT_FOR).delete()
        _queue_attempt(notice.deliveries.create(message=message))


def notice_try(*, notice: Notice) -> Delivery:
    """One attempt, while someone waits for its outcome."""
    emit("Sent a test of a notice", notice)
    delivery = Delivery(notice=notice, message=trial_message(notice), attempt=1, state=Delivery.State.DELIVERED)
    try:
        send(notice.definition, delivery.message, delivery.key)
    except UndeliveredError as failure:
        delivery.state, delivery.problem = Delivery.State.FAILED, storable(str(failure))
    with writing():
        if Notice.objects.filter(pk=notice.pk).exists():
            delivery.save()
    return delivery


def due_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=Now())


def retry_due() -> None:
    with writing(lock="deliveries"):
        for delivery in due_deliveries():
            if delivery.attempt > len(WAITS):
                _settle(delivery, Delivery.State.FAILED, "The console could not send it. Its log may say why.")
            else:
                _queue_attempt(delivery)


def attempt_delivery(job: Job) -> None:
    wanted = Delivery.objects.filter(state=Delivery.State.PENDING, attempt=job.arguments["attempt"])
    if delivery := wanted.filter(pk=job.arguments["delivery_id"]).select_related("notice").first():
        _attempt(delivery)
    job_finish(job, message="")


def _attempt(delivery: Delivery) -> None:
    if not delivery.notice.enabled:
        _settle(delivery, Delivery.State.FAILED, "The notice was switched off before this could be sent.")
        return
    try:
        send(delivery.notice.definition, delivery.message, delivery.key)
    except UndeliveredError as failure:
        if failure.lasting or delivery.attempt > len(WAITS):
            _settle(delivery, Delivery.State.FAILED, str(failure))
        else:
            _update(delivery, problem=storable(str(failure)), due_at=Now() + WAITS[delivery.attempt - 1])
    else:
        _settle(delivery, Delivery.State.DELIVERED, "")


def _queue_attempt(delivery: Delivery) -> None:
    attempt, run = delivery.attempt + 1, delivery.message.run
    _update(delivery, attempt=attempt, due_at=Now() + JOB_PRESUMED_LOST)
    arguments = {"run_id": run.id if run else None, "delivery_id": delivery.pk, "attempt": attempt}
    job_start(attempt_delivery, arguments, title="Sending a notice", return_to="/", user_id=None, quick=False)


def _settle(delivery: Delivery, state: Delivery.State, problem: str) -> None:
    _update(delivery, state=state, problem=storable(problem), due_at=None)


def _update(delivery: Delivery, **values: object) -> None:
    with writing():
        Delivery.objects.filter(pk=delivery.pk, attempt=delivery.attempt).update(updated_at=timezone.now(), **values)

import uuid

from django.db import models

from apps.accounts.models import User
from apps.agents.models import DRAFT, Agent
from apps.automation.definitions import CHANNELS, OCCASIONS, Message, NoticeDefinition, ScheduleDefinition
from apps.automation.timing import in_words
from apps.core.fields import DocumentField
from apps.runs.models import Run
from evalconsole.engine.common.base import MAX_NAME_LENGTH


class Schedule(models.Model):
    class Outcome(models.TextChoices):
        STARTED = "started"
        SKIPPED = "skipped"
        REFUSED = "refused"

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="schedules")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    definition = DocumentField[ScheduleDefinition](ScheduleDefinition)
    revision = models.PositiveIntegerField(default=0)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", help_text="Who saved it last")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Null while it is off")
    fired_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    reason = models.TextField(blank=True, help_text="Why it last started no run")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="schedule_name_is_unique")]

    def __str__(self) -> str:
        return self.name

    @property
    def enabled(self) -> bool:
        return self.due_at is not None

    @property
    def timing(self) -> str:
        return in_words(self.definition.cron)

    @property
    def target_name(self) -> str:
        return self.definition.target.partition(":")[2] or DRAFT

    @property
    def runs(self) -> models.QuerySet[Run]:
        return Run.objects.filter(scheduled__schedule=self).order_by("pk")

    @property
    def last_run(self) -> Run | None:
        return self.runs.defer("setup", "choices").last()

    @property
    def last_run_id(self) -> int | None:
        return self.runs.values_list("pk", flat=True).last()


class ScheduledRun(models.Model):
    run = models.OneToOneField(Run, models.CASCADE, related_name="scheduled")
    schedule = models.ForeignKey(Schedule, models.SET_NULL, null=True, related_name="+")
    pause_announced = models.BooleanField(default=False, db_index=True)

    def __str__(self) -> str:
        return f"Scheduled run {self.run_id}"


class Notice(models.Model):
    """A standing wish to be told of an agent's runs."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="notices")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    definition = DocumentField[NoticeDefinition](NoticeDefinition)
    revision = models.PositiveIntegerField(default=0)
    enabled = models.BooleanField(default=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="notice_name_is_unique")]

    def __str__(self) -> str:
        return self.name

    @property
    def channel_label(self) -> str:
        return CHANNELS[self.definition.channel]

    @property
    def occasion_label(self) -> str:
        return OCCASIONS[self.definition.when]

    @property
    def last_delivery(self) -> "Delivery | None":
        return self.deliveries.order_by("pk").last()


class Delivery(models.Model):
    """One message on its way to one notice's address."""

    class State(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    key = models.UUIDField(
        default=uuid.uuid4, help_text="The same in every attempt, so that a receiver can drop copies"
    )
    message = DocumentField[Message](Message)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    attempt = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Of the next attempt; null once it is settled")
    problem = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.message.title

from django.db import models
from django.urls import reverse

from apps.agents.models import Version
from apps.cases.models import TestCase
from apps.core.fields import DocumentField
from apps.runs.models import Run
from evalconsole.engine.schema.reports.calibration import Findings
from evalconsole.engine.schema.reports.loss_report import Edit

Edits = list[Edit]


class HelperMessage(models.Model):
    """One line of the chat about a run."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="helper_messages")
    author = models.CharField(max_length=150, blank=True, help_text="Empty: the helper")
    text = models.TextField()
    offers_rerun = models.BooleanField(default=False)
    rerun = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Proposal(models.Model):
    """A change to the draft that waits for the approval of the run's starter."""

    class State(models.TextChoices):
        OPEN = "open"
        APPLIED = "applied"
        DISMISSED = "dismissed"
        REPLACED = "replaced"

    run = models.ForeignKey(Run, models.CASCADE, related_name="proposals")
    message = models.ForeignKey(
        HelperMessage, models.CASCADE, null=True, related_name="proposals", help_text="Null: from the report"
    )
    title = models.TextField()
    reason = models.TextField(blank=True)
    edits = DocumentField[Edits](Edits)
    contradicts = models.ManyToManyField("self", help_text="In the helper's view")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Improvement(models.Model):
    """One use of *Improve*."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="improvements")
    most_rounds = models.PositiveSmallIntegerField()
    most_tokens = models.PositiveBigIntegerField()
    held_out = models.JSONField(help_text="The ids of the test cases that the proposer never sees")
    helper_tokens = models.PositiveBigIntegerField(default=0)
    ending = models.TextField(blank=True, help_text="Why it ended; empty while it goes on")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Improvement {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("improvement", args=[self.pk])


class Round(models.Model):
    """A candidate version and its run. Round 0 is the draft that the improvement began with."""

    improvement = models.ForeignKey(Improvement, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    change = models.TextField(blank=True)
    version = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    kept = models.BooleanField(null=True, help_text="Null until its run has been weighed")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["improvement", "number"], name="round_is_unique")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Calibration(models.Model):
    """Several trials of some goldens, and what follows from them."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="calibration")

    def __str__(self) -> str:
        return f"Calibration in run {self.run_id}"

    def get_absolute_url(self) -> str:
        return reverse("calibration", args=[self.run_id])


class CalibratedCase(models.Model):
    calibration = models.ForeignKey(Calibration, models.CASCADE, related_name="cases")
    case = models.ForeignKey(TestCase, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField(help_text="Of the case, when it was run")
    findings = DocumentField[Findings](Findings)
    is_proposed = models.BooleanField(help_text="From the findings, as is the next")
    is_settled = models.BooleanField(help_text="Nothing is proposed, unstable or in error")
    is_applied = models.BooleanField(default=False)

    class Meta:
        ordering = ["-is_proposed", "is_settled", "pk"]
        constraints = [models.UniqueConstraint(fields=["calibration", "case"], name="calibrated_once")]

    def __str__(self) -> str:
        return f"Calibration of {self.case}"

    @property
    def is_outdated(self) -> bool:
        return not self.is_applied and self.case.revision != self.revision

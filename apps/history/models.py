from django.db import models

from apps.agents.models import Agent
from apps.cases.models import SharedExpectation, TestCase
from apps.conversations.models import StoredConversation
from apps.core.fields import DocumentField
from evalconsole.engine.schema.reports.records import Review
from evalconsole.engine.schema.usage import Spending
from evalconsole.engine.schema.verdicts import Verdict


class HistorySettings(models.Model):
    agent = models.OneToOneField(Agent, models.CASCADE, related_name="+")
    signs = models.BooleanField(default=True)
    rules = models.BooleanField(default=True)
    hallucination = models.BooleanField(default=True)
    handoffs_fail = models.BooleanField(default=True)
    people = models.JSONField(default=list, help_text="Further tools and hand-off targets that stand for a person")
    expectations = models.ManyToManyField(SharedExpectation, related_name="+")
    sample_percent = models.PositiveSmallIntegerField(default=0, help_text="Of new conversations, scored as they come")
    retention_days = models.PositiveIntegerField(null=True, help_text="Null: as long as the operator allows")
    revision = models.PositiveIntegerField(default=0)
    pause_reason = models.TextField(blank=True, help_text="Why nothing is being scored")

    def __str__(self) -> str:
        return f"History settings of {self.agent}"


class Topic(models.Model):
    """Conversations whose users wanted much the same. It holds no text, so none outlives its conversation."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+")
    total = models.BinaryField(help_text="The sum of the meanings that have joined it")
    joined = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Topic {self.pk}"


class Score(models.Model):
    """A conversation's verdict and, while it is due, its place in the queue."""

    conversation = models.OneToOneField(StoredConversation, models.CASCADE, primary_key=True, related_name="score")
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+", db_index=False)
    due_at = models.DateTimeField(null=True, help_text="A worker's write must name it, so it cannot be out of date")
    basis = models.CharField(max_length=32, blank=True, help_text="Equal where scoring again would change nothing")
    scored_at = models.DateTimeField(null=True)
    judge_name = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    reason_turn = models.PositiveIntegerField(null=True)
    review = DocumentField[Review | None](Review, null=True)
    case = models.ForeignKey(TestCase, models.SET_NULL, null=True, related_name="+", help_text="Last made from it")

    topic = models.ForeignKey(Topic, models.SET_NULL, null=True, related_name="scores", db_index=False)
    closeness = models.FloatField(default=0, help_text="To its topic, as that was when it joined")
    wanted = models.TextField(blank=True, help_text="The user's first request")
    requests = models.JSONField(default=list, help_text="The indexes of the turns that ask for something new")
    spending = DocumentField[Spending](Spending, default=dict)
    verdict = DocumentField[Verdict | None](Verdict, null=True)

    class Meta:
        indexes = [
            models.Index(fields=["agent", "due_at"]),
            models.Index(fields=["due_at", "agent"], condition=models.Q(due_at__isnull=False), name="scores_due"),
            models.Index(fields=["topic", "-closeness"]),
        ]

    def __str__(self) -> str:
        return f"Score of conversation {self.pk}"


class CaseMeanings(models.Model):
    """What the user of a test case asks for, to compare with topics."""

    case = models.OneToOneField(TestCase, models.CASCADE, primary_key=True, related_name="meanings")
    revision = models.PositiveIntegerField()
    vectors = models.BinaryField()

    def __str__(self) -> str:
        return f"Meanings of case {self.pk}"

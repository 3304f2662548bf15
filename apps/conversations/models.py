from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.agents.models import Agent
from apps.conversations.transcripts import Transcript
from apps.core.fields import DocumentField
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.redaction import Rules
from evalconsole.engine.schema.usage import Spending
from evalconsole.formats.traces.spans import Span


class Source(models.TextChoices):
    SIMULATOR = "simulator"
    UPLOAD = "upload"
    API = "api", "API"
    TRACE = "trace"


class StoredConversation(models.Model):
    """`transcript` is the truth; the columns after it repeat parts of it for lists."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="conversations")
    source = models.CharField(max_length=10, choices=Source)
    id_digest = models.CharField(max_length=64, help_text="Keyed. Tells ids apart even where they are masked")
    redacted = models.BooleanField(default=False)
    created_by = models.CharField(max_length=150)
    updated_at = models.DateTimeField()
    started_at = models.DateTimeField(default=timezone.now, help_text="When it was stored, unless it has its own time")
    has_own_time = models.BooleanField(default=False)

    target_key = models.TextField(blank=True, help_text="What a chat talks to; see `Target.of`")
    version_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    environment_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty: the default one")
    given_turns = models.PositiveIntegerField(default=0, help_text="How many of its first turns happened elsewhere")
    tool_fakes = models.BooleanField(default=False)
    spending = DocumentField[Spending](Spending, default=dict)
    busy_until = models.DateTimeField(null=True, help_text="Until then, one tab is waiting for the agent's answer")

    transcript = DocumentField[Transcript](Transcript)
    conversation_id = models.TextField()
    turn_count = models.PositiveIntegerField(default=0)
    opening_words = models.TextField(blank=True)
    search_text = models.TextField(blank=True, help_text="Case-folded, since SQLite folds only ASCII")

    # Of its score, which `apps.history` keeps.
    status = models.CharField(max_length=5, blank=True, default="", help_text="As reviewed, if it was. Empty: unscored")
    causes = models.PositiveSmallIntegerField(default=0, help_text="The bits of `Cause`")
    trouble = models.PositiveSmallIntegerField(default=0, help_text="Higher for one that went worse")
    topic = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["-started_at", "-pk"]
        constraints = [models.UniqueConstraint(fields=["agent", "id_digest"], name="conversation_id_is_unique")]
        indexes = [
            models.Index(fields=["agent", "-updated_at", "-id"]),
            # With all that History filters and counts by, so that it never reads the rows, which are wide.
            models.Index(
                fields=["agent", "-started_at", "-id", "source", "status", "causes", "trouble", "topic"],
                name="conversations_listed",
            ),
        ]

    def __str__(self) -> str:
        return self.opening_words or self.conversation_id

    def get_absolute_url(self) -> str:
        return reverse("conversation", args=[self.agent_id, self.pk])

    @property
    def is_chat(self) -> bool:
        return self.source == Source.SIMULATOR


class Attribute(models.Model):
    """One of a transcript's attributes, repeated for filtering."""

    conversation = models.ForeignKey(StoredConversation, models.CASCADE, related_name="attributes")
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    value = models.CharField(max_length=MAX_NAME_LENGTH)
    number = models.FloatField(null=True, help_text="The value, if it is one")

    class Meta:
        indexes = [models.Index(fields=["agent", "name", "value", "number", "conversation"])]

    def __str__(self) -> str:
        return f"{self.name}: {self.value}"


class StoredSpan(models.Model):
    """One of the spans that a traced conversation is built from."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+", db_index=False)
    trace_id = models.CharField(max_length=32)
    span_id = models.CharField(max_length=16)
    id_digest = models.CharField(max_length=64, blank=True, help_text="Its conversation's. Empty: no user saw it")
    conversation = models.ForeignKey(StoredConversation, models.CASCADE, null=True, related_name="+")
    received_at = models.DateTimeField(default=timezone.now)
    span = DocumentField[Span](Span)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "trace_id", "span_id"], name="span_is_unique")]
        indexes = [models.Index(fields=["agent", "id_digest"])]

    def __str__(self) -> str:
        return f"Span {self.span_id}"


class RedactionSetting(models.Model):
    agent = models.OneToOneField(Agent, models.CASCADE, related_name="+")
    enabled = models.BooleanField(default=True, help_text="For uploaded and posted conversations")
    chats = models.BooleanField(default=False, help_text="For the simulator's chats too")
    rules = DocumentField[Rules](Rules, default=Rules)
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Redaction for {self.agent}"

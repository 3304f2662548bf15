from hashlib import sha256

from django.db import models
from django.urls import reverse

from apps.agents.models import Agent
from apps.core.fields import DocumentField
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.schema.cases import Case, JudgedExpectation
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.settings import Settings

IMPORTED = "Imported from "  # begins the origin of a revision that came from a file


class CaseType(models.TextChoices):
    GOLDEN = "golden"
    SCENARIO = "scenario"
    SIMULATION = "simulation"


class Tag(models.Model):
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="tag_name_is_unique")]

    def __str__(self) -> str:
        return self.name


class SharedExpectation(models.Model):
    """A judged expectation on offer to all of an agent's test cases. Each case that uses it holds a copy."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="shared_expectations")
    definition = DocumentField[JudgedExpectation](JudgedExpectation)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    prompt_key = models.CharField(max_length=64)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["agent", "name"], name="expectation_name_is_unique"),
            models.UniqueConstraint(fields=["agent", "prompt_key"], name="expectation_prompt_is_unique"),
        ]

    def __str__(self) -> str:
        return self.name


def prompt_key(prompt: str) -> str:
    """Equal for prompts that differ only in case and outer white space."""
    return sha256(prompt.strip().casefold().encode()).hexdigest()


class OwnPersona(models.Model):
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="personas")
    definition = DocumentField[Persona](Persona)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="persona_name_is_unique")]

    def __str__(self) -> str:
        return self.name


class Revised(models.Model):
    """One state of a test case, and where it came from."""

    definition = DocumentField[Case](Case)
    revision = models.PositiveIntegerField(default=1)
    origin = models.TextField(help_text="How this revision came about, in words")
    updated_by = models.CharField(max_length=150)
    updated_at = models.DateTimeField()

    class Meta:
        abstract = True


class TestCase(Revised):
    """`definition` is the truth; the other columns and the tags repeat parts of it for lists."""

    __test__ = False  # not for pytest to collect

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="cases")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    type = models.CharField(max_length=12, choices=CaseType)
    notes = models.TextField(blank=True)
    external_id = models.CharField(max_length=200, blank=True)
    tags = models.ManyToManyField(Tag, related_name="cases")
    shared_expectations = models.ManyToManyField(SharedExpectation, related_name="cases")
    names_used = models.JSONField(default=dict, help_text="Of tools and sub-agents, by kind")
    search_text = models.TextField(blank=True, help_text="What the list's search looks in, folded")
    quarantine = models.TextField(blank=True, help_text="Why its results decide nothing; empty if they do")
    quarantined_by = models.CharField(max_length=150, blank=True)
    quarantined_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="case_name_is_unique")]
        indexes = [
            models.Index(fields=["agent", "type"]),
            models.Index(fields=["agent", "quarantined_at"], name="quarantined_cases"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.agent_id, self.pk])

    @property
    def is_as_imported(self) -> bool:
        return self.origin.startswith(IMPORTED)


class EarlierRevision(Revised):
    case = models.ForeignKey(TestCase, models.CASCADE, related_name="earlier_revisions")

    class Meta:
        ordering = ["-revision"]
        constraints = [models.UniqueConstraint(fields=["case", "revision"], name="revision_is_unique")]

    def __str__(self) -> str:
        return f"Revision {self.revision}"


class BulkChange(models.Model):
    """One change to many test cases, which can be undone as one."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="bulk_changes")
    title = models.TextField()
    case_count = models.PositiveIntegerField(default=0)
    made_by = models.CharField(max_length=150)
    made_at = models.DateTimeField(auto_now_add=True)
    is_undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title


class BulkChangeEntry(models.Model):
    change = models.ForeignKey(BulkChange, models.CASCADE, related_name="entries", db_index=False)
    case = models.ForeignKey(TestCase, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField(help_text="The one that the change made")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["change", "case"], name="changed_once")]

    def __str__(self) -> str:
        return f"Revision {self.revision} of test case {self.case_id}"


class AgentSettings(models.Model):
    agent = models.OneToOneField(Agent, models.CASCADE, related_name="+")
    values = DocumentField[Settings](Settings)
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Settings of {self.agent}"

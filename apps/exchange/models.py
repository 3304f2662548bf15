from django.db import models
from django.urls import reverse

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import CaseType, TestCase
from apps.core.fields import DocumentField
from evalconsole.engine.common.base import MAX_NAME_LENGTH, Model
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.reports.records import ResultRecord, RunRecord
from evalconsole.formats.problems import Problem
from evalconsole.formats.tables.mapping import ColumnMapping, TableSample

Mappings = dict[str, ColumnMapping]  # by `TableSample.fingerprint`


class OnConflict(models.TextChoices):
    UPDATE = "update", "Update, unless edited here"
    SKIP = "skip", "Skip"
    OVERWRITE = "overwrite", "Overwrite"
    DUPLICATE = "duplicate", "Keep both"


class Findings(Model):
    """What reading an upload gave, apart from its test cases and runs."""

    errors: list[Problem] = []  # the first few
    error_count: int = 0
    warnings: list[Problem] = []
    warning_count: int = 0
    tables: list[TableSample] = []  # those whose columns have to be chosen
    is_mapped: bool = False  # some table was read by chosen columns
    personas: list[Persona] = []
    missing: dict[str, list[str]] = {}  # names that the agent does not declare, by kind


class Upload(models.Model):
    """Files and what they hold, kept between their preview and their import."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+")
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    title = models.TextField(default="")
    address = models.TextField(blank=True, default="", help_text="A gs:// path that has yet to be fetched")
    is_large = models.BooleanField(default=False, help_text="A worker reads and imports it")
    readings = models.PositiveIntegerField(default=0, help_text="How many were asked for; only the latest is stored")
    findings = DocumentField[Findings | None](Findings, null=True, help_text="Null until read")
    mappings = DocumentField[Mappings](Mappings, default=dict)
    on_conflict = models.CharField(max_length=10, choices=OnConflict, default=OnConflict.UPDATE)
    declare_missing = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("upload-preview", args=[self.agent_id, self.pk])


class UploadedFile(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    name = models.TextField()
    data = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class UploadedCase(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="cases")
    definition = DocumentField[Case](Case)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    type = models.CharField(max_length=12, choices=CaseType)
    opening = models.TextField()
    turns = models.PositiveSmallIntegerField(null=True, help_text="Of a golden")
    tags = models.JSONField(default=list)
    existing = models.ForeignKey(
        TestCase, models.DO_NOTHING, db_constraint=False, db_index=False, null=True, related_name="+"
    )
    existing_revision = models.PositiveIntegerField(null=True, help_text="As it was previewed")
    is_edited_here = models.BooleanField(default=False)
    is_identical = models.BooleanField(default=False)
    on_conflict = models.CharField(max_length=10, choices=OnConflict, blank=True, help_text="Empty: the upload's")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class UploadedRun(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="runs")
    record = DocumentField[RunRecord](RunRecord)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.record.name


class UploadedResult(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="results")
    run = models.ForeignKey(UploadedRun, models.DO_NOTHING, related_name="results")  # it goes with the upload
    record = DocumentField[ResultRecord](ResultRecord)

    def __str__(self) -> str:
        return f"Result {self.record.id}"


class RememberedMapping(models.Model):
    """The columns that were last chosen for tables with these headings. The newest has the highest id."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+")
    fingerprint = models.CharField(max_length=64)
    mapping = DocumentField[ColumnMapping](ColumnMapping)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "fingerprint"], name="mapping_is_unique")]

    def __str__(self) -> str:
        return self.fingerprint

from django.db import models
from django.urls import reverse

from apps.accounts.models import ApiToken, Team, User
from apps.core.fields import DocumentField
from evalconsole.engine.common.base import MAX_NAME_LENGTH, JsonObject, Secret
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.model_config import ModelConfig

DRAFT = "Draft"

Headers = dict[str, Secret]


class Agent(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    draft = DocumentField[AgentSpec](AgentSpec)
    revision = models.PositiveIntegerField(default=1, help_text="Raised by every change to the draft")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    tokens = models.ManyToManyField(ApiToken, related_name="agents", help_text="Those limited to it, among others")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evaluate", args=[self.pk])

    @property
    def is_sample(self) -> bool:
        return self.draft.connector.type == "sample"


class Grant(models.Model):
    """A role on an agent: a team's, a person's, or with neither everyone's. Nobody gets more than their account's."""

    class Role(models.TextChoices):
        VIEWER = "viewer"
        EDITOR = "editor"

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="grants")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="grants")
    person = models.ForeignKey(User, models.CASCADE, null=True, related_name="grants")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.team or self.person or "Everyone")


class Version(models.Model):
    """A frozen, named copy of an agent's draft."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="versions")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    spec = DocumentField[AgentSpec](AgentSpec)
    created_by = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="version_name_is_unique")]

    def __str__(self) -> str:
        return self.name


class Environment(models.Model):
    """A way to meet the agent. The default one, the draft as it is, has no row."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="environments")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    version = models.ForeignKey(Version, models.RESTRICT, null=True, blank=True, help_text="Null: the draft")
    modality = models.CharField(max_length=10, default="text")
    channel = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    model = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="A hosted agent's model connection")
    url = models.TextField(blank=True, help_text="A remote agent's address")
    headers = DocumentField[Headers](Headers, default=dict, help_text="Sent to that address")
    variables = DocumentField[JsonObject](JsonObject, default=dict)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="environment_name_is_unique")]

    def __str__(self) -> str:
        return self.name


class ModelConnection(models.Model):
    """Agents, environments and settings refer to it by name, so it keeps the one that it was given."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    config = DocumentField[ModelConfig](ModelConfig)
    is_default = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

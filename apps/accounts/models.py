import zlib

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from apps.accounts.permitted.rules import Rank


class User(AbstractUser):
    class Role(models.TextChoices):
        ADMIN = "admin"
        EDITOR = "editor"
        VIEWER = "viewer"

    role = models.CharField(max_length=10, choices=Role, default=Role.VIEWER)
    sso_identity = models.TextField(
        blank=True, db_default="", default="", help_text="The OpenID Connect issuer and subject"
    )
    sso_groups = models.JSONField(default=list, db_default=[], help_text="As of the last single sign-on")

    server_credentials = models.BooleanField(
        default=False, db_default=False, help_text="An admin has allowed their use"
    )

    # Of one request, and never stored:
    token: "ApiToken | None" = None  # with which it was sent
    agent_rank = Rank.ADMIN  # the most that they may do with the agent that it is about

    @property
    def rank(self) -> Rank:
        """The most that they may do anywhere."""
        own = Rank[self.role.upper()] if self.is_active else Rank.STRANGER
        return min(own, self.token.rank) if self.token else own

    @property
    def is_limited_to_agents(self) -> bool:
        return self.token is not None and not self.token.all_agents

    @property
    def can_sign_in(self) -> bool:
        """By themselves, once their session has ended."""
        return self.has_usable_password() or self.sso_identity.startswith(f"{settings.OIDC_ISSUER} ")

    @property
    def may_use_server_credentials(self) -> bool:
        """The server's own Google credentials, which may reach far more than agents and test files."""
        return self.is_admin or self.server_credentials

    @property
    def revision(self) -> int:
        """Changes with what an admin can edit."""
        return zlib.crc32(f"{self.role} {self.email} {self.server_credentials}".encode())

    @property
    def is_admin(self) -> bool:
        return self.rank is Rank.ADMIN

    @property
    def is_editor(self) -> bool:
        """Of the agent at hand, if there is one. An admin is one too."""
        return min(self.rank, self.agent_rank) >= Rank.EDITOR


class Team(models.Model):
    name = models.CharField(max_length=100, unique=True)
    sso_group = models.CharField(max_length=300, blank=True, help_text="Whoever has it at the provider is a member")
    members = models.ManyToManyField(User, through="Membership", related_name="teams")
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """Someone can be a member both by an admin's choice and by their group, and then stays one when either ends."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    person = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    by_group = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "person", "by_group"], name="membership_is_unique")]

    def __str__(self) -> str:
        return f"{self.person} in {self.team}"


class SignInLink(models.Model):
    """Signs its user in, once. Only the token's hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"


class ApiToken(models.Model):
    """Lets a program act as its user, until it is revoked. Only the token's hash is kept."""

    class Scope(models.TextChoices):
        READ = "read", "Read"
        RUN = "run", "Read and run"
        FULL = "full", "Everything"

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    scope = models.CharField(max_length=10, choices=Scope, default=Scope.FULL)
    all_agents = models.BooleanField(default=True, help_text="Else only its `agents`, even when none is left")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Its last characters, by which people can tell it from others")
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def rank(self) -> Rank:
        """The most that it lets its user do. One with any limit is no admin's."""
        if self.scope == self.Scope.FULL:
            return Rank.ADMIN if self.all_agents else Rank.EDITOR
        return Rank.RUNNER if self.scope == self.Scope.RUN else Rank.VIEWER


class Invitation(models.Model):
    """Lets one person join, once. Only the token's hash is kept."""

    email = models.EmailField(unique=True)
    role = models.CharField(max_length=10, choices=User.Role)
    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    teams = models.ManyToManyField(Team, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["email"]

    def __str__(self) -> str:
        return self.email

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class AuditEntry(models.Model):
    """Something that someone did. It holds names and no keys to other rows, so it outlives what it tells of."""

    class Channel(models.TextChoices):
        PAGE = "page", "Browser"
        API = "api", "API"
        MCP = "mcp", "MCP"
        COMMAND = "command", "Command line"
        SCHEDULE = "schedule", "Schedule"

    at = models.DateTimeField(default=timezone.now, db_index=True)
    who = models.CharField(max_length=150, db_index=True)
    channel = models.CharField(max_length=10, choices=Channel)
    address = models.CharField(max_length=64, blank=True)
    action = models.CharField(max_length=200)
    subject = models.TextField(blank=True)
    details = models.TextField(blank=True)
    refused = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.who}: {self.action}"


class CacheEntry(models.Model):
    """The table of Django's database cache, in which all processes count sign-in attempts together."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "accounts_cache"

    def __str__(self) -> str:
        return self.cache_key

import zlib

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    class Role(models.TextChoices):
        ADMIN = "admin"
        EDITOR = "editor"
        VIEWER = "viewer"

    role = models.CharField(max_length=10, choices=Role, default=Role.VIEWER)
    sso_identity = models.TextField(
        blank=True, db_default="", default="", help_text="The OpenID Connect issuer and subject"
    )

    server_credentials = models.BooleanField(
        default=False, db_default=False, help_text="An admin has allowed their use"
    )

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
        return self.role == self.Role.ADMIN

    @property
    def is_editor(self) -> bool:
        """An admin is one too."""
        return self.role != self.Role.VIEWER


class SignInLink(models.Model):
    """Signs its user in, once. Only the token's hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"


class ApiToken(models.Model):
    """Lets a program act as its user, until it is revoked. Only the token's hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Its last characters, by which people can tell it from others")
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """Lets one person join, once. Only the token's hash is kept."""

    email = models.EmailField(unique=True)
    role = models.CharField(max_length=10, choices=User.Role)
    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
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

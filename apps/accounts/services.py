import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import SignInLink, User
from apps.core.database import writing

LINK_LIFETIME = timedelta(hours=24)


def first_admin() -> User:
    """The user for whom the command line acts, created without a password on first use."""
    with writing(lock="first admin"):
        admin = User.objects.filter(role=User.Role.ADMIN, is_active=True).order_by("pk").first()
        return admin or User.objects.create_user("admin", role=User.Role.ADMIN)


def an_admin_has_a_password() -> bool:
    return any(admin.has_usable_password() for admin in User.objects.filter(role=User.Role.ADMIN, is_active=True))


def sign_in_token_create(user: User) -> str:
    token = secrets.token_urlsafe(24)
    with audited("Made a sign-in link"):
        SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
        SignInLink.objects.create(user=user, digest=digest_of(token), expires_at=timezone.now() + LINK_LIFETIME)
    return token


def sign_in_token_redeem(token: str) -> User | None:
    links = SignInLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now(), user__is_active=True)
    with writing():
        link = links.select_related("user").first()
        deleted, _ = links.delete()
    return link.user if link and deleted else None


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

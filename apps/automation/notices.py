"""Keeping notices."""

from django.conf import settings
from pydantic import SecretStr, TypeAdapter, ValidationError

from apps.accounts.audit import audited
from apps.agents.models import Agent
from apps.automation.channels import NO_MAIL_SERVER
from apps.automation.definitions import NoticeDefinition
from apps.automation.models import Notice
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.common.base import MASK
from evalconsole.engine.schema.connectors.base import Url

LOCK = "notices"
SHORTEST_SECRET = 16


def notice_save(
    *, agent: Agent, definition: NoticeDefinition, replacing: Notice | None = None, revision: int = 0
) -> Notice:
    """A secret that is left out or masked stays as it was, unless its address changes."""
    with audited("Changed a notice" if replacing else "Added a notice", lock=LOCK) as event:
        row = agent.notices.filter(pk=replacing.pk).first() if replacing else Notice(agent=agent)
        if row is None:
            raise RefusedError(f"The notice “{replacing}” has been deleted.")
        if replacing and row.revision != revision:
            raise StaleError("Someone else changed this notice while you were editing it.", row.revision)
        if agent.notices.filter(name=definition.name).exclude(pk=row.pk or 0).exists():
            raise RefusedError(f"There is a notice named “{definition.name}” already. Choose another name.")
        blank = NoticeDefinition(**definition.model_dump(include={"name", "channel", "when", "scheduled_only"}))
        row.definition = blank.model_copy(update=_destination(definition, row.definition if replacing else blank))
        row.name, row.revision = definition.name, row.revision + 1
        row.save()
        event.concerns(row)
    return row


def notice_switch(*, notice: Notice, on: bool) -> None:
    with audited(f"Switched a notice {'on' if on else 'off'}", notice, lock=LOCK):
        Notice.objects.filter(pk=notice.pk).update(enabled=on)


def notice_delete(*, notice: Notice) -> None:
    with audited("Deleted a notice", notice, lock=LOCK):
        notice.delete()


def _destination(given: NoticeDefinition, stored: NoticeDefinition) -> dict[str, object]:
    """Only the fields of the chosen channel, so that no unused secret is kept."""
    if given.channel == "email":
        if not settings.EMAIL_HOST:
            raise RefusedError(NO_MAIL_SERVER)
        if not given.recipients:
            raise RefusedError("Give at least one e-mail address.")
        return {"recipients": list(dict.fromkeys(given.recipients))}
    if given.channel == "slack":
        address = _typed(given.slack_url) or _typed(stored.slack_url)
        return {"slack_url": SecretStr(_web_address(address, "Slack address"))}
    url = _web_address(given.url, "webhook's address")
    secret = _typed(given.signing_secret) or (_typed(stored.signing_secret) if url == stored.url else "")
    if len(secret) < SHORTEST_SECRET:
        again = " A new address needs it entered again." if stored.url and url != stored.url else ""
        raise RefusedError(f"Give a signing secret of {SHORTEST_SECRET} characters or more.{again}")
    return {"url": url, "signing_secret": SecretStr(secret)}


def _typed(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret and secret.get_secret_value() != MASK else ""


def _web_address(text: str, what: str) -> str:
    try:
        return TypeAdapter[str](Url).validate_python(text)
    except ValidationError:
        raise RefusedError(
            f"Give the {what}. It starts with https:// or http://, names a host, and holds no user name or password."
        ) from None

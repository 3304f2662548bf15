from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.shapes import Page, Paging, Revision, Shown, page_of
from apps.automation.definitions import NoticeDefinition
from apps.automation.delivering import notice_try
from apps.automation.models import Notice
from apps.automation.notices import notice_delete, notice_save, notice_switch


class NoticeChange(Shown):
    revision: Revision
    definition: NoticeDefinition


class NoticeRow(NoticeChange):
    id: int
    agent_id: int
    enabled: bool


class DeliveryRow(Shown):
    key: UUID = Field(description="The `id` in a webhook's body.")
    title: str
    state: Literal["pending", "delivered", "failed"]
    attempt: int
    problem: str
    updated_at: datetime


@operation("GET", "agents/{agent_id}/notices/")
def list_notices(agent: Agent, query: Paging) -> Page[NoticeRow]:
    return page_of(agent.notices.all(), query, get_notice)


@operation("POST", "agents/{agent_id}/notices/", status=201)
def create_notice(agent: Agent, body: NoticeDefinition) -> NoticeRow:
    """A `webhook` needs `url` and `signing_secret`; `slack` needs `slack_url`; `email` needs `recipients`."""
    return get_notice(notice_save(agent=agent, definition=body))


@operation("GET", "notices/{notice_id}/")
def get_notice(notice: Notice) -> NoticeRow:
    """`signing_secret` and `slack_url` are masked."""
    return NoticeRow.model_validate(notice)


@operation("PUT", "notices/{notice_id}/")
def replace_notice(notice: Notice, body: NoticeChange) -> NoticeRow:
    """A secret that is left out or masked is kept, but a signing secret only for the same address."""
    return get_notice(
        notice_save(agent=notice.agent, definition=body.definition, replacing=notice, revision=body.revision)
    )


@operation("DELETE", "notices/{notice_id}/")
def delete_notice(notice: Notice) -> None:
    notice_delete(notice=notice)


@operation("PUT", "notices/{notice_id}/enabled/")
def enable_notice(notice: Notice) -> None:
    notice_switch(notice=notice, on=True)


@operation("DELETE", "notices/{notice_id}/enabled/")
def disable_notice(notice: Notice) -> None:
    notice_switch(notice=notice, on=False)


@operation("POST", "notices/{notice_id}/test/")
def send_test_notice(notice: Notice) -> DeliveryRow:
    """Makes one attempt, and waits for its outcome."""
    return DeliveryRow.model_validate(notice_try(notice=notice))


@operation("GET", "notices/{notice_id}/deliveries/")
def list_deliveries(notice: Notice, query: Paging) -> Page[DeliveryRow]:
    """The newest first."""
    return page_of(notice.deliveries.order_by("-pk"), query, DeliveryRow.model_validate)

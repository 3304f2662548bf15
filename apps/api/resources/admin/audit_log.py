from datetime import date, datetime
from typing import Literal

from pydantic import Field

from apps.accounts.filters import AuditFilter
from apps.accounts.models import AuditEntry
from apps.api.operations import operation
from apps.api.shapes import Page, Paging, Shown, Text, filter_data, page_of, refuse_invalid

Channel = Literal["page", "api", "mcp", "command", "schedule"]


class AuditQuery(Paging):
    q: Text | None = Field(default=None, description="Text in the action, subject or details, or a client's address.")
    who: Text | None = Field(default=None, description="A username, `(operator)` or `(not signed in)`.")
    channel: Channel | None = None
    outcome: Literal["done", "refused"] | None = None
    since: date | None = Field(default=None, description="The first day, in UTC.")
    until: date | None = Field(default=None, description="The last day, in UTC.")


class AuditRow(Shown):
    id: int
    at: datetime
    who: str
    channel: Channel
    address: str
    action: str
    subject: str
    details: str
    refused: bool


@operation("GET", "audit-log/")
def list_audit_log(query: AuditQuery) -> Page[AuditRow]:
    """Who changed or ran what, newest first."""
    chosen = AuditFilter(filter_data(query), AuditEntry.objects.all())
    refuse_invalid(chosen)
    return page_of(chosen.qs, query, AuditRow.model_validate)

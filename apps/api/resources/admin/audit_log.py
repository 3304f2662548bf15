from datetime import datetime
from typing import Any

from apps.accounts.filters import AuditFilter
from apps.accounts.models import AuditEntry
from apps.api.operations import operation
from apps.api.shapes import Page, Shown, filtered, page_of, query_of

AuditQuery: Any = query_of(AuditFilter, *AuditFilter.base_filters)


class AuditRow(Shown):
    id: int
    at: datetime
    who: str
    channel: AuditEntry.Channel
    address: str
    action: str
    subject: str
    details: str
    refused: bool


@operation("GET", "audit-log/")
def list_audit_log(query: AuditQuery) -> Page[AuditRow]:
    """Who changed or ran what, newest first."""
    return page_of(filtered(AuditFilter, query, AuditEntry.objects.all()).qs, query, AuditRow.model_validate)

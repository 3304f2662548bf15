from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.accounts.filters import AuditFilter
from apps.accounts.models import AuditEntry
from apps.core.web.http import page_of, render_page


def audit_page(request: HttpRequest) -> HttpResponse:
    chosen: Any = AuditFilter(request.GET, AuditEntry.objects.all())
    names = AuditEntry.objects.order_by("who").values_list("who", flat=True).distinct()
    chosen.form.fields["who"].widget.choices = [("", "Anyone"), *((name, name) for name in names)]
    entries = chosen.qs if chosen.is_valid() else AuditEntry.objects.none()
    return render_page(request, "account/audit_log.html", {"filter": chosen, "page": page_of(request, entries)})

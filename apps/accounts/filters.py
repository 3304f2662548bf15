import django_filters
from django import forms
from django.db.models import Q, QuerySet

from apps.accounts.models import AuditEntry


class AuditFilter(django_filters.FilterSet):  # type: ignore[misc]
    q = django_filters.CharFilter(
        label="Search", method="search", widget=forms.SearchInput({"placeholder": "Action, name or address"})
    )
    who = django_filters.CharFilter(label="Who", widget=forms.Select, help_text="A username, or `(operator)`.")
    channel = django_filters.ChoiceFilter(label="Through", choices=AuditEntry.Channel.choices, empty_label="Any")
    outcome = django_filters.ChoiceFilter(
        label="Outcome", choices=[("done", "Done"), ("refused", "Refused")], empty_label="Any", method="ended"
    )
    since = django_filters.DateFilter("at", "date__gte", label="From (UTC)", widget=forms.DateInput({"type": "date"}))
    until = django_filters.DateFilter("at", "date__lte", label="To (UTC)", widget=forms.DateInput({"type": "date"}))

    def search(self, entries: QuerySet[AuditEntry], name: str, text: str) -> QuerySet[AuditEntry]:
        found = Q(action__icontains=text) | Q(subject__icontains=text) | Q(details__icontains=text)
        return entries.filter(found | Q(address=text))

    def ended(self, entries: QuerySet[AuditEntry], name: str, outcome: str) -> QuerySet[AuditEntry]:
        return entries.filter(refused=outcome == "refused")

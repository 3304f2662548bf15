"""Narrowing a run's results down, for triage."""

from collections import Counter
from urllib.parse import urlencode

from django import forms
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import QueryDict
from django_filters import CharFilter, ChoiceFilter, FilterSet

from apps.cases.search import words_of
from apps.runs.models import Result, Run, State
from apps.runs.records import report_of
from evalconsole.engine.schema.verdicts import Kind

STATUSES = {"fail": State.FAIL, "error": State.ERROR, "pass": State.PASS}
TRAITS = {
    "new": "New since the baseline",
    "flaky": "Flaky",
    "quarantined": "Quarantined",
    "deciding": "Not quarantined",
    "additions": "Passed with additions",
    "reviewed": "Reviewed",
    "unnoted": "Without a note",
}

Results = QuerySet[Result]


class ResultFilter(FilterSet):  # type: ignore[misc]
    q = CharFilter(
        label="Search",
        method="search",
        max_length=1000,
        widget=forms.SearchInput({"placeholder": "Search"}),
    )
    status = ChoiceFilter(
        label="Status",
        method="by_status",
        empty_label="Any status",
        choices=[(key, state.label) for key, state in STATUSES.items()],
    )
    check = ChoiceFilter(
        label="Failed check",
        method="by_check",
        empty_label="Any failed check",
        choices=sorted(((kind.value, kind.label) for kind in Kind), key=lambda choice: choice[1]),
    )
    tag = ChoiceFilter(label="Tag", field_name="case__tags__name", empty_label="Any tag")
    only = ChoiceFilter(label="Only", method="by_trait", choices=list(TRAITS.items()), empty_label="All results")
    issue = CharFilter(label="Issue", method="by_issue", strip=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict, run: Run) -> None:
        super().__init__(data, run.results.all())
        self.run = run
        self.baseline = run.agent.runs.filter(is_baseline=True).exclude(pk=run.pk).only("agent", "name").first()
        if not self.baseline:
            self.filters["only"].extra["choices"] = [trait for trait in TRAITS.items() if trait[0] != "new"]
        self.filters["tag"].extra["choices"] = [(name, name) for name in run.agent.tags.values_list("name", flat=True)]

    @property
    def results(self) -> Results:
        """What needs attention first."""
        results: Results = self.qs if self.is_valid() else self.queryset.none()
        return results.order_by("state", "pk")

    @property
    def query(self) -> str:
        """For links that keep the filter."""
        return urlencode({name: self.data[name] for name in self.filters if self.data.get(name)})

    def offer_only_failed_checks(self) -> None:
        """Of all the kinds, those that failed in this run, the most frequent first. A link can still ask for any."""
        counts: Counter[str] = Counter()
        for kinds, count in self.queryset.exclude(failed_checks="").values_list("failed_checks").annotate(Count("pk")):
            counts.update(dict.fromkeys(kinds.split(), count))
        if (chosen := self.data.get("check")) in list(Kind):
            counts.setdefault(chosen, 0)
        field = self.form.fields["check"]
        offered = [(kind, f"{Kind(kind).label} ({count:,})") for kind, count in counts.most_common()]
        field.widget.choices = [("", field.empty_label), *offered]

    def search(self, results: Results, _: str, text: str) -> Results:
        """As the list of test cases does, or by the name that a case had then."""
        words = Q(*(Q(case__search_text__contains=word) for word in words_of(text)))
        return results.filter(words | Q(run_case__name__icontains=text))

    def by_status(self, results: Results, _: str, status: str) -> Results:
        return results.filter(state=STATUSES[status])

    def by_check(self, results: Results, _: str, kind: str) -> Results:
        return results.filter(failed_checks__contains=f" {kind} ")

    def by_issue(self, results: Results, _: str, title: str) -> Results:
        """A group of the loss report, by its title, which stays the same when the report is made again."""
        report = report_of(self.run)
        groups = [group for group in report.groups if group.title == title] if report else []
        return results.filter(pk__in=[example.result for group in groups for example in group.examples])

    def by_trait(self, results: Results, _: str, trait: str) -> Results:
        if trait == "new":
            failed_before = Result.objects.filter(
                run=self.baseline, case=OuterRef("case"), row=OuterRef("row"), state=State.FAIL
            )
            return results.filter(~Exists(failed_before), state=State.FAIL)
        if trait == "flaky":
            return results.filter(is_flaky())
        if trait in {"quarantined", "deciding"}:
            return results.filter(is_quarantined=trait == "quarantined")
        if trait == "additions":
            return results.filter(has_additions=True, state=State.PASS)
        if trait == "reviewed":
            return results.exclude(review=None)
        return results.exclude(case__triage_note__text__gt="").exclude(case__triage_note__ticket__gt="")


def is_flaky() -> Q:
    """Its case both passed and failed among this run's repeats."""
    repeats = Result.objects.filter(run_case=OuterRef("run_case"))
    return Q(Exists(repeats.filter(state=State.PASS)), Exists(repeats.filter(state=State.FAIL)))

"""Searching, filtering and sorting the list of test cases."""

from typing import Any, Self

from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import QueryDict
from django_filters import CharFilter, ChoiceFilter, FilterSet, NumberFilter

from apps.agents.models import DRAFT, Agent
from apps.cases.models import CaseType, TestCase
from apps.cases.search import words_of
from apps.cases.services import ids_tagged
from apps.runs.models import IS_DECIDED, Result, State
from apps.runs.services.quarantine import stable_ids

METRICS = {
    "semantic_match": "Semantic match",
    "call_tool_correctness": "Tool correctness of calls",
    "turn_tool_correctness": "Tool correctness of turns",
    "conversation_expectations": "Conversation expectations",
    "goals_achieved": "Goals achieved",
    "user_goal": "User goal satisfaction",
    "expectations": "Expectations",
    "hallucination": "Hallucination",
    "latency": "Latency",
}
ALWAYS_SHOWN = {"semantic_match", "call_tool_correctness", "goals_achieved", "hallucination", "latency"}
STATUSES = {"fail": State.FAIL, "error": State.ERROR, "pass": State.PASS, "none": None}

Cases = QuerySet[TestCase]


class CaseFilter(FilterSet):  # type: ignore[misc]
    q = CharFilter(
        label="Search",
        method="search",
        max_length=1000,
        help_text="Words in any order, in names, notes, tags, what users say and the names of tools.",
        widget=forms.SearchInput({"placeholder": "Search"}),
    )
    type = ChoiceFilter(label="Type", choices=CaseType.choices, empty_label="Any type")
    tag = ChoiceFilter(label="Tag", field_name="tags__name", empty_label="Any tag")
    exclude_tag = ChoiceFilter(label="Without the tag", method="without_tag", empty_label="Without tag…")
    status = ChoiceFilter(
        label="Status",
        method="by_status",
        empty_label="Any status",
        choices=[(key, state.label if state else "Not run yet") for key, state in STATUSES.items()]
        + [("flaky", "Flaky"), ("quarantined", "Quarantined"), ("stable", "Ready for release")],
    )
    environment = ChoiceFilter(label="Environment", method="unchanged", empty_label="Any environment")
    metric = ChoiceFilter(label="Metric", method="by_metric", choices=list(METRICS.items()), empty_label="Any metric")
    side = ChoiceFilter(
        label="Comparison", method="unchanged", choices=[("below", "below"), ("above", "above")], empty_label=None
    )
    bound = NumberFilter(label="Value", method="unchanged", widget=forms.NumberInput({"placeholder": "value"}))

    def __init__(self, data: QueryDict, agent: Agent) -> None:
        super().__init__(data, agent.cases.all())
        self._tags = list(agent.tags.values_list("name", flat=True))
        self.missing_tags: list[str] = []
        self._offer_tags()
        environments = list(agent.environments.values_list("name", flat=True))
        self.filters["environment"].extra["choices"] = [(name, name) for name in (DRAFT, *environments)]
        if not environments and not data.get("environment"):
            del self.filters["environment"]

    def allow_missing_tags(self) -> Self:
        """A tag goes with its last test case, perhaps while a page is filtered by it."""
        asked = (self.data.get(name) for name in ("tag", "exclude_tag"))
        self.missing_tags = [
            name for name in dict.fromkeys(asked) if name and name.isprintable() and name not in self._tags
        ]
        self._offer_tags()
        return self

    def _offer_tags(self) -> None:
        names = self._tags + self.missing_tags
        self.filters["tag"].extra["choices"] = [(name, name) for name in names]
        self.filters["exclude_tag"].extra["choices"] = [(name, f"Without {name}") for name in names]

    @property
    def results(self) -> QuerySet[Result]:
        """Those that speak for the cases: of the chosen environment, or of any."""
        results = Result.objects.filter(IS_DECIDED)
        if not (environment := self.data.get("environment")) or not self.is_valid():
            return results
        return results.filter(run__environment_name="" if environment == DRAFT else environment)

    def of_latest_result(self, column: str) -> Subquery:
        """A case stands for its latest run, and among that run's repeats for the worst."""
        results = self.results.filter(case=OuterRef("pk"))
        return Subquery(results.order_by("-run_started_at", "state").values(column)[:1])

    @property
    def cases(self) -> Cases:
        """A filter that cannot be understood matches nothing, so that an action never reaches too many cases."""
        cases: Cases = self.qs if self.is_valid() else self.queryset.none()
        return cases.order_by(*self._ordering(self.data.get("sort", "")), "name")

    @property
    def in_use(self) -> bool:
        return any(self.data.get(name) for name in self.filters if name != "side")

    @property
    def mixes_environments(self) -> bool:
        return "environment" in self.filters and not self.data.get("environment")

    @property
    def further_metric(self) -> tuple[str, str] | None:
        """The chosen metric and its label, if the list has no column for it otherwise."""
        key = self.data.get("metric", "")
        return (key, METRICS[key]) if key in METRICS and key not in ALWAYS_SHOWN else None

    def search(self, cases: Cases, _: str, text: str) -> Cases:
        return cases.filter(*(Q(search_text__contains=word) for word in words_of(text)))

    def without_tag(self, cases: Cases, _: str, tag: str) -> Cases:
        return cases.exclude(pk__in=ids_tagged([tag]))

    def by_status(self, cases: Cases, _: str, status: str) -> Cases:
        if status == "quarantined":
            return cases.exclude(quarantine="")
        if status == "stable":
            return cases.filter(pk__in=stable_ids(self.queryset))
        if status == "flaky":
            failed = self.by_status(cases, _, "fail").annotate(latest_copy=self.of_latest_result("run_case"))
            return failed.filter(Exists(Result.objects.filter(run_case=OuterRef("latest_copy"), state=State.PASS)))
        return cases.alias(state=self.of_latest_result("state")).filter(state=STATUSES[status])

    def by_metric(self, cases: Cases, _: str, metric: str) -> Cases:
        bound = self.form.cleaned_data.get("bound")
        if bound is None:
            return cases
        lookup = "gt" if self.form.cleaned_data.get("side") == "above" else "lt"
        return cases.alias(measured=self.of_latest_result(metric)).filter(**{f"measured__{lookup}": float(bound)})

    def unchanged(self, cases: Cases, *_: object) -> Cases:
        return cases

    def _ordering(self, sort: str) -> list[Any]:
        key = sort.removeprefix("-")
        column: F | Subquery
        if key in METRICS or key == "status":
            column = self.of_latest_result("state" if key == "status" else key)
        elif key == "environment":
            column = self.of_latest_result("run__environment_name")
        elif key == "tag":
            links = TestCase.tags.through.objects.filter(testcase=OuterRef("pk"))
            column = Subquery(links.order_by("tag__name").values("tag__name")[:1])
        elif key in {"name", "type"}:
            column = F(key)
        else:
            return []
        return [column.desc(nulls_last=True) if sort.startswith("-") else column.asc(nulls_last=True)]

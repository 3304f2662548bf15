"""Which conversations History shows, for pages and the API alike."""

import re
from datetime import UTC, date, datetime, time
from typing import Any

import django_filters
from django import forms
from django.db.models import F, QuerySet
from django.http import QueryDict

from apps.agents.models import DRAFT, Agent
from apps.conversations.attributes import number_in
from apps.conversations.models import Attribute, Source, StoredConversation
from apps.conversations.services import conversations_matching
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.reports.history import Cause

Rows = QuerySet[StoredConversation]
Condition = tuple[str, str, str]

VERDICTS = [("fail", "Failed"), ("pass", "Passed"), ("error", "Error"), ("unscored", "Not scored")]
LOGS = "logs"
MOST_CONDITIONS = 8
_CONDITION = re.compile(r"(.+?)\s*(!=|<=|>=|=|<|>)\s*(.+)", re.DOTALL)
_BOUNDS = {"<": "lt", "<=": "lte", ">": "gt", ">=": "gte"}


class ConditionsField(forms.CharField):
    def clean(self, value: Any) -> list[Condition]:
        parts = filter(None, map(str.strip, re.split(r"(?<!\\);", super().clean(value))))
        conditions = [_condition(part.replace("\\;", ";")) for part in parts]
        if len(conditions) > MOST_CONDITIONS:
            raise forms.ValidationError(f"Use at most {MOST_CONDITIONS} conditions.")
        return conditions


class ConditionsFilter(django_filters.Filter):  # type: ignore[misc]
    field_class = ConditionsField


class HistoryFilter(django_filters.FilterSet):  # type: ignore[misc]
    q = django_filters.CharFilter(method="by_words", help_text="Its id, or words that were said.")
    source = django_filters.ChoiceFilter(
        choices=[*Source.choices, (LOGS, "All but chats")], method="by_source", empty_label="Any source"
    )
    environment = django_filters.CharFilter(method="by_environment", help_text="Of a chat in the simulator.")
    status = django_filters.ChoiceFilter(choices=VERDICTS, method="by_status", empty_label="Any verdict")
    cause = django_filters.ChoiceFilter(
        choices=[(str(cause.name).lower(), cause.label) for cause in Cause], method="by_cause", empty_label="Any cause"
    )
    since = django_filters.DateFilter(method="by_day", help_text="The first day, in UTC.")
    until = django_filters.DateFilter(method="by_day", help_text="The last day, in UTC.")
    where = ConditionsFilter(method="by_attributes", help_text="Attributes, such as `channel=web; rating<=2`.")
    topic = django_filters.CharFilter(method="by_topic", help_text="A topic's id.")

    def __init__(self, data: QueryDict, agent: Agent) -> None:
        self._agent = agent
        super().__init__(data, conversations_matching(agent, ""))

    @property
    def qs(self) -> Rows:
        """None for a filter that cannot be understood: an action on “all that match” must not reach more."""
        rows: Rows = super().qs
        return rows if self.is_valid() else rows.none()

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(name) for name in self.filters)

    def by_words(self, rows: Rows, _: str, text: str) -> Rows:
        return rows & conversations_matching(self._agent, text)

    def by_source(self, rows: Rows, _: str, source: str) -> Rows:
        return rows.exclude(source=Source.SIMULATOR) if source == LOGS else rows.filter(source=source)

    def by_environment(self, rows: Rows, _: str, name: str) -> Rows:
        return rows.filter(source=Source.SIMULATOR, environment_name__in=["", DRAFT] if name == DRAFT else [name])

    def by_status(self, rows: Rows, _: str, status: str) -> Rows:
        return rows.filter(status="" if status == "unscored" else status)

    def by_cause(self, rows: Rows, _: str, name: str) -> Rows:
        return rows.alias(has_cause=F("causes").bitand(Cause[name.upper()].value)).filter(has_cause__gt=0)

    def by_day(self, rows: Rows, side: str, day: date) -> Rows:
        return on_days(rows, day, None) if side == "since" else on_days(rows, None, day)

    def by_attributes(self, rows: Rows, _: str, conditions: list[Condition]) -> Rows:
        for name, operator, value in conditions:
            named = Attribute.objects.filter(agent=self._agent, name=name).values("conversation")
            if operator in _BOUNDS:
                rows = rows.filter(pk__in=named.filter(**{f"number__{_BOUNDS[operator]}": number_in(value)}))
            else:
                rows = (rows.filter if operator == "=" else rows.exclude)(pk__in=named.filter(value=value))
        return rows

    def by_topic(self, rows: Rows, _: str, topic: str) -> Rows:
        return rows.filter(topic=int(topic)) if topic.isdecimal() and len(topic) < 19 else rows.none()


def on_days(rows: Rows, first: date | None, last: date | None) -> Rows:
    rows = rows.filter(started_at__gte=datetime.combine(first, time.min, UTC)) if first else rows
    return rows.filter(started_at__lte=datetime.combine(last, time.max, UTC)) if last else rows


def in_order(rows: Rows, sort: str | None) -> Rows:
    return rows.order_by("-trouble", "-started_at", "-pk") if sort == "worst" else rows


def with_scores(rows: Rows) -> Rows:
    return rows.select_related("score").defer("score__verdict", "score__spending", "score__requests")


def condition_for(name: str, value: str) -> str:
    return f"{name}={value}".replace(";", "\\;")


def _condition(text: str) -> Condition:
    if not (match := _CONDITION.fullmatch(text)):
        raise forms.ValidationError(f"{quoted(text)} is no condition. Write one such as channel=web or rating<=2.")
    if match[2] in _BOUNDS and number_in(match[3]) is None:
        raise forms.ValidationError(f"{quoted(match[3])} is no number, so it can only follow = or !=.")
    return match[1], match[2], match[3]

"""How conversations went over time."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import CharField, Count, Func, QuerySet

from apps.conversations.models import StoredConversation

MOST_PERIODS = 62

# Each gives the first day of a date's period, and has its greatest length.
_UNITS: dict[str, tuple[Callable[[date], date], int]] = {
    "day": (lambda day: day, 1),
    "week": (lambda day: day - timedelta(day.weekday()), 7),
    "month": (lambda day: day.replace(day=1), 31),
    "year": (lambda day: day.replace(month=1, day=1), 366),
}


class _Day(Func):
    """In UTC. Django's own calls Python for each row on SQLite."""

    template = "TO_CHAR(%(expressions)s AT TIME ZONE 'UTC', 'YYYY-MM-DD')"
    output_field = CharField()

    def as_sqlite(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, template="SUBSTR(%(expressions)s, 1, 10)", **options)


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    counts: Counter[str]  # by status, which is empty for those not scored


@dataclass(frozen=True)
class Timeline:
    unit: str
    periods: list[Period]

    @property
    def counts(self) -> Counter[str]:
        return sum((period.counts for period in self.periods), Counter())


def timeline_of(conversations: QuerySet[StoredConversation]) -> Timeline:
    """By the finest unit that keeps the periods few."""
    found = conversations.order_by().values_list(_Day("started_at"), "status").annotate(Count("pk"))
    rows = [(date.fromisoformat(day), status, count) for day, status, count in found]
    if not rows:
        return Timeline("day", [])
    first, last = min(rows)[0], max(rows)[0]
    unit = next((name for name, (_, days) in _UNITS.items() if (last - first).days < days * (MOST_PERIODS - 2)), "year")
    start_of, days = _UNITS[unit]
    counts: dict[date, Counter[str]] = defaultdict(Counter)
    for day, status, count in rows:
        counts[start_of(day)][status] += count

    def end_of(start: date) -> date:
        return date.max if (date.max - start).days < days else start_of(start + timedelta(days)) - timedelta(1)

    starts = [start_of(first)]
    while unit != "year" and end_of(starts[-1]) < last:
        starts.append(end_of(starts[-1]) + timedelta(1))
    return Timeline(unit, [Period(start, end_of(start), counts[start]) for start in sorted({*starts, *counts})])

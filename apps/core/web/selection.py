"""The rows that a list's action applies to: those ticked, or everything that matches its filter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

from apps.core.errors import RefusedError

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Selection:
    ids: list[int]
    filter: str | None  # the list's query string, when everything that matches it is selected

    @classmethod
    def of(cls, request: HttpRequest) -> "Selection":
        data = request.POST if request.method == "POST" else request.GET
        ids = [int(text) for text in data.getlist("id") if text.isdecimal() and len(text) < 19]
        return cls(ids, data.get("filter", "") if data.get("all") else None)

    def among(self, rows: QuerySet[M], matching: Callable[[QueryDict], QuerySet[M]] | None = None) -> QuerySet[M]:
        if self.filter is None:
            rows = rows.filter(pk__in=self.ids)
        elif matching:
            rows = rows.filter(pk__in=matching(QueryDict(self.filter)).order_by().values("pk"))
        if not rows.exists():
            raise RefusedError("Nothing is selected. Tick at least one row, or reload the list if rows were deleted.")
        return rows

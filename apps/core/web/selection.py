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
    ids: list[int]  # the rows that were ticked or, with a filter, unticked
    filter: str | None  # the list's query string, when everything that matches it is selected
    total: int | None = None  # how many that was, as far as the person knew

    @classmethod
    def of(cls, request: HttpRequest) -> "Selection":
        data = request.POST if request.method == "POST" else request.GET

        def numbers(name: str) -> list[int]:
            return [int(text) for text in data.getlist(name) if text.isdecimal() and len(text) < 19]

        if not data.get("all"):
            return cls(numbers("id"), None)
        return cls(numbers("except"), data.get("filter", ""), next(iter(numbers("total")), None))

    def among(self, rows: QuerySet[M], matching: Callable[[QueryDict], QuerySet[M]] | None = None) -> QuerySet[M]:
        rows = rows.filter(pk__in=self.ids) if self.filter is None else rows.exclude(pk__in=self.ids)
        if self.filter is not None and matching:
            rows = rows.filter(pk__in=matching(QueryDict(self.filter)).order_by().values("pk"))
        if self.total is not None and (count := rows.count()) > self.total:
            raise RefusedError(
                f"You selected {self.total:,}, but {count:,} match now. Reload the list, and select again."
            )
        if not rows.exists():
            raise RefusedError("Nothing is selected. Tick at least one row, or reload the list if rows were deleted.")
        return rows

"""Types that requests and replies share, and paging."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from typing import IO, Annotated, Any, Generic, Literal, TypeVar, cast

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model as Row
from django.db.models import QuerySet
from django.forms import DateField
from django.http import QueryDict
from pydantic import AfterValidator, ConfigDict, Field, InstanceOf, WithJsonSchema, create_model

from apps.api.errors import ApiError, invalid
from apps.core.database import batches
from apps.core.web.http import PAGE_SIZE
from apps.runs.choices import Label as Label
from evalconsole.engine.common.base import Model

T = TypeVar("T")
R = TypeVar("R", bound=Row)

LARGEST_PAGE = 500
MOST_IDS = 10_000


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("a text cannot hold the character NUL")
    return text


Id = Annotated[int, Field(ge=1, le=2**53)]
Ids = Annotated[list[Id], Field(min_length=1, max_length=MOST_IDS)]
Revision = Annotated[int, Field(ge=0, le=2**53, description="The revision that you last read.")]
Text = Annotated[str, Field(max_length=5000), AfterValidator(_without_nul)]  # fit for a column or a query
TargetKey = Annotated[Text, Field(description="`draft`, `version:NAME` or `environment:NAME`.")]
Upload = Annotated[InstanceOf[UploadedFile[bytes]], WithJsonSchema({"type": "string", "format": "binary"})]


class Shown(Model):
    """A reply whose fields can be read off a row with `model_validate`."""

    model_config = ConfigDict(from_attributes=True)


class Multipart(Model):
    """A request that is sent as `multipart/form-data`."""


@dataclass(frozen=True)
class Download:
    file: IO[bytes]
    name: str


class Count(Model):
    count: int


class Paging(Model):
    page: int = Field(default=1, ge=1, le=10**9)
    page_size: int = Field(default=PAGE_SIZE, ge=1, le=LARGEST_PAGE)


class Page(Model, Generic[T]):
    count: int = Field(description="Over all pages.")
    next_page: int | None
    items: list[T]

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


def page_of(rows: QuerySet[R], paging: Paging, show: Callable[[R], T]) -> Page[T]:
    count, end = rows.count(), paging.page * paging.page_size
    items = [show(row) for row in rows[end - paging.page_size : end]]
    return Page(count=count, next_page=paging.page + 1 if end < count else None, items=items)


def chosen(rows: QuerySet[R], ids: Iterable[int]) -> QuerySet[R]:
    """All of them or none: an id that is not among `rows` may be mistyped."""
    wanted = sorted(set(ids))
    found = {pk for batch in batches(wanted) for pk in rows.filter(pk__in=batch).values_list("pk", flat=True)}
    if missing := [pk for pk in wanted if pk not in found]:
        raise ApiError("not_found", f"There is no {rows.model._meta.verbose_name} {missing[0]} here.")
    return rows.filter(pk__in=wanted)


def query_of(filter_set: Any, *names: str) -> Any:
    """The parameters of these filters of a page's list, with paging."""
    fields: dict[str, Any] = {}
    for name in names:
        field = deepcopy(filter_set.base_filters[name]).field  # or every list would share it
        values = tuple(value for value, _ in getattr(field, "choices", []) if value)
        kind: Any = Literal[values] if values else date if isinstance(field, DateField) else Text
        fields[name] = kind | None, Field(default=None, description=field.help_text or None)
    return create_model(filter_set.__name__.replace("Filter", "Query"), __base__=Paging, **fields)


def filtered(filter_set: Callable[[QueryDict, Any], T], query: Model, within: object) -> T:
    """A page shows nothing for a filter that it cannot understand, which a program would take for no failures."""
    data = QueryDict(mutable=True)
    data.update({name: str(value) for name, value in query.model_dump(mode="json", exclude_none=True).items()})
    chosen: Any = filter_set(data, within)
    if not chosen.is_valid():
        raise invalid([((name,), text) for name, texts in chosen.errors.items() for text in texts])
    return cast(T, chosen)

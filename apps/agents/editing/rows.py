"""Forms that hold lists of smaller forms, to which people add rows in the browser (static/js/builder.js)."""

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from django import forms
from django.forms.utils import ErrorDict
from django.http import QueryDict
from pydantic import ValidationError

from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.typed_values import text_from_value, value_from_text
from evalconsole.engine.common.base import Json


class MarkedError(RefusedError):
    """The reasons stand beside the fields."""

    def __init__(self) -> None:
        super().__init__("Correct the marked fields and try again.")


class Editor(forms.Form):
    """A form that stands for one value, which `build` makes from its fields and from the forms inside it."""

    use_required_attribute = False  # a browser will not send a form while a hidden part of it is incomplete
    initial: dict[str, Any]

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.posted = data
        self.rows: dict[str, Rows] = {}

    def add_rows(self, name: str, row: type["Row"], initials: Iterable[dict[str, Any]], **options: Any) -> None:
        self.rows[name] = Rows(self.add_prefix(name), row, self.posted, initials, options)

    def build(self) -> Any:
        raise NotImplementedError

    def read(self) -> Any:
        """The value; or `MarkedError`, with the reasons on the fields."""
        if self.is_valid():
            try:
                return self.build()
            except ValidationError:
                with refusals_on(self):
                    raise
        raise MarkedError

    def refuse(self, field: str, reason: str | forms.ValidationError) -> NoReturn:
        self.add_error(field, reason)
        raise MarkedError

    def typed(self, field: str, declared: str, stored: Iterable[Json] = ()) -> Json:
        """A text box's value, of the declared type. While the text is that of the `stored` value, it is that value."""
        text = self.cleaned_data[field]
        for value in stored:
            if text == text_from_value(value):
                return value
        try:
            return value_from_text(text, declared)
        except forms.ValidationError as mistake:
            self.refuse(field, mistake)

    def hide_errors(self) -> None:
        """To show it again as it was typed, when it was sent for another purpose than saving."""
        self._errors = ErrorDict()
        for rows in self.rows.values():
            for row in rows:
                row.hide_errors()


class Row(Editor):
    template_name = "agents/forms/row.html"
    noun = "row"  # in "Add row" and "Remove row"
    layout = ""  # a class of static/css/builder.css
    typed_fields: tuple[str, ...] = ("name", "value")  # with all of these empty, the row is left out

    list_name = key = ""

    @property
    def is_blank(self) -> bool:
        return bool(self.typed_fields) and not any(str(self[name].data or "").strip() for name in self.typed_fields)


class Rows:
    """Each row posts its key under the list's name, so rows can come, go and move without being renumbered."""

    def __init__(
        self,
        name: str,
        row: type[Row],
        data: QueryDict | None,
        initials: Iterable[dict[str, Any]],
        options: dict[str, Any],
    ) -> None:
        self.name, self._row, self._options = name, row, options
        self.placeholder = f"__{name.rpartition('-')[2]}__"
        if data is None:
            self._rows = [self._make(str(key), None, initial) for key, initial in enumerate(initials)]
        else:
            self._rows = [self._make(key, data, {}) for key in dict.fromkeys(data.getlist(name))]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    @property
    def blank(self) -> Row:
        return self._make(self.placeholder, None, {})

    def read(self) -> list[Any]:
        return [row.read() for row in self if not row.is_blank]

    def read_by_name(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for row in self:
            if not row.is_blank:
                value, name = row.read(), row.cleaned_data["name"]
                if name in values:
                    row.refuse("name", f"“{name}” is in this list twice.")
                values[name] = value
        return values

    def _make(self, key: str, data: QueryDict | None, initial: dict[str, Any]) -> Row:
        row = self._row(data, prefix=f"{self.name}-{key}", initial=initial, **self._options)
        row.list_name, row.key = self.name, key
        if data is not None and row.is_blank:
            row.hide_errors()
        return row

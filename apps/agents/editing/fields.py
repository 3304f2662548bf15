from collections.abc import Iterable
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from evalconsole.engine.common.base import MAX_NAME_LENGTH, Json, Name
from evalconsole.engine.common.values import parse_json, show

TYPES = [
    ("string", "Text"),
    ("integer", "Whole number"),
    ("number", "Number"),
    ("boolean", "True or false"),
    ("object", "Object"),
    ("array", "List"),
]

_NAME = TypeAdapter(Name)


def choices_of(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in dict.fromkeys(names)]


def with_plain_newlines(text: str) -> str:
    """Browsers send every line break as CR LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, **options)
        self.widget.attrs["autocomplete"] = "off"

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and len(value) <= MAX_NAME_LENGTH:
            try:
                _NAME.validate_python(value)
            except ValidationError:
                raise forms.ValidationError("A name cannot hold line breaks, tabs or other control codes.") from None


class TextField(forms.CharField):
    """Optional text, kept as typed, in a box that grows with it."""

    def __init__(self, rows: int = 1, style: str = "", **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "class": f"grows {style}".strip()})
        super().__init__(required=False, strip=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return with_plain_newlines(super().to_python(value) or "")


class SecretField(forms.CharField):
    """Never sent to the browser. When a form is refused, htmx keeps the box, with what was typed into it."""

    def __init__(self, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": "new-password", "hx-preserve": "true"})
        super().__init__(required=False, widget=widget, **options)


class KeptField(forms.CharField):
    """Carries the stored value through the browser, so that what a form cannot show is saved as it was.

    Its initial value is `keep(value)`. It cleans to a list of that one value, or to an empty list.
    """

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)

    def clean(self, value: Any) -> list[Json]:
        try:
            return [parse_json(value)] if value else []
        except ValueError:
            raise forms.ValidationError("This form is out of date. Reload the page.") from None


def keep(value: Json) -> str:
    return show(value)


class RevisionField(forms.IntegerField):
    widget = forms.HiddenInput

"""How forms look, and the parts that several share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from pydantic import ValidationError

from apps.core.errors import RefusedError, StaleError


class StyledField(forms.BoundField):
    def build_widget_attrs(self, attrs: dict[str, Any], widget: forms.Widget | None = None) -> dict[str, Any]:
        attrs = super().build_widget_attrs(attrs, widget)
        widget = widget or self.field.widget
        if isinstance(widget, forms.CheckboxInput | forms.RadioSelect):
            style = "form-check-input"
        elif isinstance(widget, forms.Select):
            style = "form-select"
        else:
            style = "form-control"
            attrs.setdefault("dir", "auto")
        attrs["class"] = " ".join(filter(None, [style, widget.attrs.get("class"), "is-invalid" if self.errors else ""]))
        return attrs


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = StyledField


class Paragraphs(forms.CharField):
    """Text of several lines, whose line breaks a browser sends as CRLF."""

    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ConfirmForm(forms.Form):
    """Has no fields: it is valid once posted."""


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's or an engine type's refusal on the form, which keeps what was typed."""
    try:
        yield
    except StaleError as stale:
        form.add_error(None, f"{stale} Your input is kept below. Save again to overwrite theirs, or reload to see it.")
        if "revision" in form.fields:
            data = form.data.copy()  # type: ignore[attr-defined]
            data[form.add_prefix("revision")] = stale.revision
            form.data = data
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
    except ValidationError as invalid:
        for error in invalid.errors():
            field = next((str(part) for part in reversed(error["loc"]) if part in form.fields), None)
            message = error["msg"].removeprefix("Value error, ")
            form.add_error(field, f"{message[0].upper()}{message[1:]}.")

"""The form of a connector that has none of its own, made from its config."""

import inspect
from typing import Any

from django import forms
from django.core.exceptions import ImproperlyConfigured

from apps.agents.connector_forms.base import ConnectorForm
from apps.agents.editing.fields import SecretField, choices_of
from evalconsole.engine.schema.connectors.base import BaseConfig

_FIELDS: dict[str, type[forms.Field]] = {
    "string": forms.CharField,
    "integer": forms.IntegerField,
    "number": forms.FloatField,
}


def default_form(config: type[BaseConfig]) -> type[ConnectorForm]:
    schema = config.model_json_schema()
    fields = {
        name: _field(name, described, name in schema.get("required", []))
        for name, described in schema["properties"].items()
        if name not in {"type", "headers"}  # every form adds the rows for headers
    }
    about = {"config": config, "label": config.label, "description": inspect.cleandoc(config.__doc__ or "")}
    return type(f"{config.__name__}Form", (ConnectorForm,), about | fields)


def _field(name: str, described: dict[str, Any], required: bool) -> forms.Field:
    kind = described.get("anyOf", [described])[0]  # without the null of an optional one
    options = {"help_text": described.get("description", ""), "initial": described.get("default")}
    if kind.get("format") == "password":
        return SecretField(help_text=options["help_text"])
    if kind.get("type") == "boolean":
        return forms.BooleanField(required=False, **options)
    if kind.get("type") == "string" and "enum" in kind:
        return forms.ChoiceField(choices=choices_of(kind["enum"]), required=required, **options)
    if kind.get("type") in _FIELDS:
        return _FIELDS[kind["type"]](required=required, **options)
    raise ImproperlyConfigured(f"The setting “{name}” is no plain value, so its connector needs a form of its own.")

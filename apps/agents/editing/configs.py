"""Forms for an address with its secrets. Secrets are write-only, and go only to the address they were saved with."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from pydantic import SecretStr

from apps.agents.credentials import ADDRESS_FIELDS
from apps.agents.editing.fields import SecretField
from apps.agents.editing.rows import Editor, Row
from evalconsole.engine.common.base import Model

SAVED = "Saved. Leave blank to keep it."
MOVED = "The address has changed, and a secret is sent only to the address that it was saved with."

_HEADER_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")


class HeaderRow(Row):
    noun = "header"
    layout = "two-columns"

    name = forms.CharField(label="Header name", widget=forms.TextInput({"autocomplete": "off"}))
    value = SecretField(label="Header value")

    def __init__(self, data: QueryDict | None, *, stored: Mapping[str, SecretStr], moved: bool, **options: Any) -> None:
        super().__init__(data, **options)
        self._moved = moved
        name = (self["name"].value() or "").strip().lower()
        self._stored = next((secret for header, secret in stored.items() if header.lower() == name), None)
        if self._stored:
            self.fields["value"].widget.attrs["placeholder"] = SAVED

    def build(self) -> SecretStr:
        if not _HEADER_NAME.fullmatch(self.cleaned_data["name"]):
            self.refuse("name", "A header's name has no spaces or colon. An example is X-Api-Key.")
        if value := self.cleaned_data["value"]:
            return SecretStr(value)
        if not self._stored:
            self.refuse("value", "Enter its value.")
        if self._moved:
            self.refuse("value", f"Enter it again. {MOVED}")
        return self._stored


def add_headers(form: Editor, stored: Mapping[str, SecretStr], moved: bool) -> None:
    form.add_rows("headers", HeaderRow, ({"name": name} for name in stored), stored=stored, moved=moved)


class ConfigForm(Editor):
    """Edits one engine type, `config`. Declare a field for each of its fields, and `SecretField` for a secret.

    The rows for `headers` and the box that removes an optional secret are added here.
    """

    template_name = "agents/forms/config.html"
    config: ClassVar[type[Model]]

    def __init__(self, data: QueryDict | None = None, *, current: Model | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.current = current if isinstance(current, self.config) else None
        stored = dict(self.current or ())
        self._secrets = {name: stored.get(name) for name, one in self.fields.items() if isinstance(one, SecretField)}
        self.initial = {name: value for name, value in stored.items() if name not in self._secrets}
        address = [name for name in ADDRESS_FIELDS if name in self.fields]
        self._moved = any(str(self[name].value() or "").strip() != (stored.get(name) or "") for name in address)
        for name, secret in self._secrets.items():
            if secret:
                self.fields[name].widget.attrs["placeholder"] = SAVED
                if not self._needs(name):
                    label = f"Remove the saved {str(self[name].label).lower()}"
                    self.fields[f"remove_{name}"] = forms.BooleanField(label=label, required=False)
        if "headers" in self.config.model_fields:
            add_headers(self, stored.get("headers", {}), self._moved)

    @property
    def essentials(self) -> list[forms.BoundField]:
        """The fields without which it cannot be saved."""
        return [field for field in self if field.field.required or self._needs(field.name)]

    def build(self) -> Any:
        values = {name: value for name, value in self.cleaned_data.items() if name in self.config.model_fields}
        values |= {name: self._secret(name) for name in self._secrets}
        if "headers" in self.rows:
            values["headers"] = self.rows["headers"].read_by_name()
        return self.config.model_validate({name: value for name, value in values.items() if value not in (None, "")})

    def _needs(self, name: str) -> bool:
        return name in self.config.model_fields and self.config.model_fields[name].is_required()

    def _secret(self, name: str) -> SecretStr | None:
        if typed := self.cleaned_data[name]:
            return SecretStr(typed)
        stored: SecretStr | None = self._secrets[name]
        if not stored or self.cleaned_data.get(f"remove_{name}"):
            return None
        if self._moved:
            self.refuse(name, f"Enter it again{'' if self._needs(name) else ', or remove it'}. {MOVED}")
        return stored

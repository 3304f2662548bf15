from copy import copy
from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from apps.agents.editing.agents import FLAGS
from apps.agents.editing.configs import add_headers
from apps.agents.editing.fields import TYPES, NameField, RevisionField, TextField, choices_of
from apps.agents.editing.rows import Editor
from apps.agents.model_connections.roles import model_names
from apps.agents.models import DRAFT, Environment
from apps.core.web.typed_values import text_from_value
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.agents import HostedConfig, Url, Variable


class EnvironmentForm(Editor):
    """Its fields follow the chosen version: a model or an address, and that version's variables."""

    revision = RevisionField()
    name = NameField()
    channel = NameField(required=False, help_text="Such as WEB_UI. Instructions can have sections for one channel.")
    modality = forms.ChoiceField(label="Text or audio", choices=[("text", "Text"), ("audio", "Audio")], required=False)
    url = forms.CharField(
        label="Address",
        required=False,
        help_text="Blank: the version's own. Another gets none of its secrets. Headers below replace its own.",
    )

    def __init__(self, data: QueryDict | None, *, environment: Environment) -> None:
        super().__init__(data)
        self._stored, agent = environment, environment.agent
        shown = ("revision", "name", "modality", "channel", "model", "url")
        self.initial = {name: getattr(environment, name) for name in shown}
        self.initial["version"] = str(environment.version_id or "")
        versions = {str(pk): name for pk, name in agent.versions.values_list("pk", "name")}
        self._offer("version", [("", DRAFT), *versions.items()])
        self._offer(
            "model", [("", "The version's own"), *choices_of(filter(None, [*model_names(), environment.model]))]
        )
        chosen = self["version"].value()
        self._version = agent.versions.filter(pk=chosen).first() if chosen in versions else None
        spec = self._version.spec if self._version else agent.draft
        self._own_url = getattr(spec.connector, "url", None)
        if not isinstance(spec.connector, HostedConfig):
            del self.fields["model"]
        if self._own_url is None:
            del self.fields["url"]
        else:
            self.fields["url"].widget.attrs["placeholder"] = self._own_url
            add_headers(self, environment.headers, moved=(self["url"].value() or "").strip() != environment.url)
        self._variables: dict[str, tuple[str, str]] = {}  # by field: the variable's name and type
        declared = {variable.name: variable for variable in spec.variables}
        for name in dict.fromkeys([*declared, *environment.variables]):
            self._add_variable(name, declared.get(name))

    @property
    def variable_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in self._variables]

    def build(self) -> Environment:
        typed, environment = self.cleaned_data, copy(self._stored)
        environment.name, environment.channel, environment.revision = typed["name"], typed["channel"], typed["revision"]
        environment.version, environment.model = self._version, typed.get("model", "")
        environment.modality = typed["modality"] or "text"
        environment.headers = self.rows["headers"].read_by_name() if "headers" in self.rows else {}
        environment.url = self._address(needed=bool(environment.headers))
        environment.variables = self._values()
        return environment

    def _offer(self, field: str, choices: list[tuple[str, str]]) -> None:
        self.fields[field] = forms.ChoiceField(choices=choices, required=False)

    def _add_variable(self, name: str, variable: Variable | None) -> None:
        field = f"variable-{sha256(name.encode()).hexdigest()[:12]}"
        hint = dict(TYPES)[variable.type] if variable else "Not declared in this version"
        if variable and variable.default is not None:
            hint += f". Default: {text_from_value(variable.default)}"
        options: dict[str, Any] = {"label": name, "help_text": hint}
        is_flag = variable and variable.type == "boolean"
        self.fields[field] = (
            forms.ChoiceField(choices=FLAGS, required=False, **options) if is_flag else TextField(**options)
        )
        self._variables[field] = name, variable.type if variable else "string"
        if name in self._stored.variables:
            self.initial[field] = text_from_value(self._stored.variables[name])

    def _address(self, needed: bool) -> str:
        url = self.cleaned_data.get("url", "")
        url = url or (self._own_url if needed else "")  # headers go only to the address that they are saved with
        try:
            return TypeAdapter(Url).validate_python(url) if url else ""
        except ValidationError as invalid:
            reason = invalid.errors()[0]["msg"].removeprefix("Value error, ")
            self.refuse("url", f"{reason[0].upper()}{reason[1:]}.")

    def _values(self) -> JsonObject:
        values = {}
        for field, (name, declared) in self._variables.items():
            if self.cleaned_data[field] == self.initial.get(field):
                values[name] = self._stored.variables[name]
            elif self.cleaned_data[field]:
                values[name] = self.typed(field, declared)
        return values

"""A tool's parameters, as rows or as JSON Schema. A row changes only the keywords that someone has edited."""

import csv
import io
from typing import Any

from django import forms
from django.http import QueryDict

from apps.agents.editing.fields import TYPES, KeptField, TextField, keep, with_plain_newlines
from apps.agents.editing.rows import Editor, Row
from apps.core.errors import RefusedError
from apps.core.web.typed_values import text_from_value, value_from_text
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import parse_json, show
from evalconsole.engine.connectors.hosted.tools.schemas import schema_problem

_IN_A_ROW = {"type", "description", "enum"}
_LIST_OF_TEXT: JsonObject = {"type": "string"}  # some models refuse a list that does not say what it holds


def parameter_types(schema: JsonObject) -> dict[str, str]:
    """Each parameter's type, or "" if it has no single one."""
    return {name: _type_of(member) for name, member in _object(schema.get("properties")).items()}


def parameters_in_words(schema: JsonObject) -> str:
    """A line for each parameter, with whatever rows do not show as JSON."""
    if not _fits_rows(schema):
        return show(schema, 2)
    lines = []
    for name, member in _object(schema.get("properties")).items():
        rest, declared = dict(_object(member)), _type_of(member)
        if declared:
            del rest["type"]
        traits = [dict(TYPES).get(declared, "").lower(), "required" if name in _required(schema) else "optional"]
        traits += [f"one of {show(rest.pop('enum'))}"] if "enum" in rest else []
        meaning = text_from_value(rest.pop("description", ""))
        words = [f"{name} ({', '.join(filter(None, traits))})", meaning, show(rest) if rest else ""]
        lines.append(" ".join(filter(None, words)))
    rest = {key: value for key, value in schema.items() if key != "properties" and (key, value) != ("type", "object")}
    if set(_required(schema)) <= parameter_types(schema).keys():
        rest.pop("required", None)
    return "\n".join([*lines, show(rest)] if rest else lines)


class ParameterRow(Row):
    noun = "parameter"
    layout = "parameter-columns"
    typed_fields = ("name", "description", "allowed")

    name = forms.CharField(label="Parameter name", widget=forms.TextInput({"autocomplete": "off"}))
    type = forms.ChoiceField(choices=[*TYPES, ("", "Other")], required=False, initial="string")
    required = forms.BooleanField(required=False)
    description = TextField(label="Meaning")
    allowed = TextField(label="Allowed values")
    kept = KeptField()

    @property
    def note(self) -> str:
        try:
            stored = _object(next(iter(self.fields["kept"].clean(self["kept"].value())), None))
        except forms.ValidationError:
            return ""
        more = [key for key in stored if key not in _IN_A_ROW or (key == "type" and not _type_of(stored))]
        return f"Also in its JSON Schema, and kept: {', '.join(more)}." if more else ""

    def build(self) -> JsonObject:
        typed = self.cleaned_data
        member = dict(_object(next(iter(typed["kept"]), None)))
        shown = _columns(member)
        changes: JsonObject = {key: typed[key] for key in ("type", "description") if typed[key] != shown[key]}
        if "type" in changes or typed["allowed"] != shown["allowed"]:
            changes["enum"] = self._allowed_values()
        if "type" in changes and shown["type"] == "array":
            changes["items"] = None
        if changes.get("type") == "array":
            changes["items"] = member.get("items", _LIST_OF_TEXT)
        return {key: value for key, value in (member | changes).items() if value or key not in changes}

    def _allowed_values(self) -> list[Json]:
        lines = csv.reader(io.StringIO(self.cleaned_data["allowed"]), skipinitialspace=True)
        try:
            texts = dict.fromkeys(cell.strip() for line in lines for cell in line if cell.strip())
            return [value_from_text(text, self.cleaned_data["type"] or "string") for text in texts]
        except forms.ValidationError as mistake:
            self.refuse("allowed", f"Separate the values with commas. For each: {mistake.message}")
        except csv.Error:
            self.refuse("allowed", "A value is too long.")


class ParametersForm(Editor):
    template_name = "agents/forms/parameters.html"

    view = forms.ChoiceField(choices=[("rows", "Rows"), ("json", "JSON Schema")], widget=forms.HiddenInput)
    json = TextField(label="JSON Schema", rows=8, style="mono")
    kept = KeptField()

    def __init__(self, data: QueryDict | None = None, *, schema: JsonObject, as_json: bool = False) -> None:
        super().__init__(data, prefix="parameters")
        as_json = as_json or not _fits_rows(schema)
        self.initial = {"view": "json" if as_json else "rows", "json": show(schema, 2), "kept": keep(schema)}
        rows = (
            {"name": name, "required": name in _required(schema), "kept": keep(member), **_columns(_object(member))}
            for name, member in _object(schema.get("properties")).items()
        )
        self.add_rows("rows", ParameterRow, rows)

    def build(self) -> JsonObject:
        return self._from_json() if self.cleaned_data["view"] == "json" else self._from_rows()

    def in_other_view(self) -> "ParametersForm":
        schema, as_json = self.read(), self.cleaned_data["view"] == "rows"
        if not as_json and not _fits_rows(schema):
            raise RefusedError("Rows cannot show this schema, so it stays as JSON.")
        return ParametersForm(schema=schema, as_json=as_json)

    def _from_json(self) -> JsonObject:
        try:
            schema = parse_json(self.cleaned_data["json"])
        except ValueError as error:
            self.refuse("json", f"This is not valid JSON: {error}.")
        if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
            self.refuse("json", 'A JSON Schema is an object, such as {"type": "object", "properties": {}}.')
        if [schema] != self.cleaned_data["kept"] and (problem := schema_problem(schema)):
            self.refuse("json", f"This is not a valid JSON Schema: {problem}.")
        return schema

    def _from_rows(self) -> JsonObject:
        schema = dict(_object(next(iter(self.cleaned_data["kept"]), None)))
        before, members = _object(schema.get("properties")), self.rows["rows"].read_by_name()
        rows = [row.cleaned_data for row in self.rows["rows"] if not row.is_blank]
        required = [row["name"] for row in rows if row["required"]]
        required += [name for name in _required(schema) if name not in before and name not in members]
        if members or before:
            schema["properties"] = members
        if set(required) != set(_required(schema)):
            schema["required"] = required
        return schema


def _fits_rows(schema: JsonObject) -> bool:
    members = schema.get("properties", {})
    if not isinstance(members, dict) or (not members and schema.keys() & {"$ref", "allOf", "anyOf", "oneOf"}):
        return False
    return all(
        isinstance(one, dict) and name.isprintable() and name == name.strip() != "" for name, one in members.items()
    )


def _columns(member: JsonObject) -> dict[str, Any]:
    allowed = member.get("enum")
    texts = map(text_from_value, allowed if isinstance(allowed, list) else [])
    quoted = ('"' + text.replace('"', '""') + '"' if set(text) & set(',"\n') else text for text in texts)
    return {
        "type": _type_of(member),
        "description": with_plain_newlines(text_from_value(member.get("description", ""))),
        "allowed": with_plain_newlines(", ".join(quoted)),
    }


def _type_of(member: Json) -> str:
    declared = _object(member).get("type")
    return declared if isinstance(declared, str) and declared in dict(TYPES) else ""


def _required(schema: JsonObject) -> list[str]:
    names = schema.get("required")
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def _object(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}

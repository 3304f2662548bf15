"""Canned answers and fakes: conditions on a call's arguments, and a response or an error."""

from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict

from apps.agents.editing.fields import KeptField, TextField, choices_of, keep, with_plain_newlines
from apps.agents.editing.rows import Row
from apps.core.web.typed_values import text_from_value
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show, type_name
from evalconsole.engine.schema.agents import Fake
from evalconsole.engine.schema.matchers import build_matcher, parse_matcher

MATCHES = {"exact": "is", "contains": "contains", "regexp": "matches the pattern", "ignore": "is anything"}
VALUE_TYPES = {"string": "Text", "number": "Number", "boolean": "True or false", "json": "JSON"}


@dataclass
class ParameterTypes:
    """A condition's value has its parameter's type, which the same form may be changing."""

    before: dict[str, str]
    now: dict[str, str] = field(default_factory=dict)


class ConditionRow(Row):
    noun = "condition"
    layout = "three-columns"

    name = forms.CharField(label="Argument", widget=forms.TextInput({"list": "parameter-names", "autocomplete": "off"}))
    match = forms.ChoiceField(label="Comparison")
    value = TextField(label="Compared with")
    kept = KeptField()

    def __init__(self, data: QueryDict | None, *, parameters: ParameterTypes, **options: Any) -> None:
        super().__init__(data, **options)
        self._parameters = parameters
        chosen = self["match"].value() or "exact"  # a file may have brought one that is not offered
        self.fields["match"].choices = (MATCHES | {chosen: MATCHES.get(chosen, chosen)}).items()  # type: ignore[attr-defined]

    @staticmethod
    def columns(expected: Json) -> dict[str, str]:
        matcher = parse_matcher(expected)
        value = "" if matcher and matcher.type == "ignore" else matcher.value if matcher else expected
        return {"match": matcher.type if matcher else "exact", "value": with_plain_newlines(text_from_value(value))}

    def build(self) -> Json:
        typed = self.cleaned_data
        name, stored = typed["name"], typed["kept"]
        unchanged = stored and self.columns(stored[0]) == {"match": typed["match"], "value": typed["value"]}
        if unchanged and self._parameters.before.get(name) == self._parameters.now.get(name):
            kept: Json = stored[0]
            return kept
        if typed["match"] == "exact" and not typed["value"]:  # it was suggested, and left blank
            return build_matcher("ignore")
        if typed["match"] == "exact":
            seen = type_name(stored[0]) if stored and _is_scalar(stored[0]) else "string"
            return self.typed("value", self._parameters.now.get(name) or seen)
        expected = build_matcher(typed["match"], typed["value"])
        if (matcher := parse_matcher(expected)) and matcher.problem:
            problem = matcher.problem if typed["value"] else "enter what the argument is compared with"
            self.refuse("value", f"{problem[0].upper()}{problem[1:]}.")
        return expected


class ValueRow(Row):
    noun = "field"
    layout = "three-columns"

    name = forms.CharField(label="Field name", widget=forms.TextInput({"autocomplete": "off"}))
    type = forms.ChoiceField(label="Field type", choices=VALUE_TYPES.items())
    value = TextField(label="Field value")

    def build(self) -> Json:
        return self.typed("value", self.cleaned_data["type"])


class VariableRow(Row):
    """Begins with a choice of the declared variables; `variables` has their types."""

    noun = "variable"
    layout = "two-columns"

    name = forms.ChoiceField(label="Variable")
    value = TextField(label="Set to")
    kept = KeptField()

    def __init__(self, data: QueryDict | None, *, variables: dict[str, str], **options: Any) -> None:
        super().__init__(data, **options)
        self._variables = variables
        names = filter(None, [*variables, self["name"].value()])
        self.fields["name"].choices = choices_of(names)  # type: ignore[attr-defined]

    def build(self) -> Json:
        return self.typed("value", self._variables.get(self.cleaned_data["name"], "string"), self.cleaned_data["kept"])


class RuleRow(Row):
    template_name = "agents/forms/rule.html"
    noun = "answer"
    typed_fields = ()

    outcome = forms.ChoiceField(
        label="Respond with", choices=[("values", "Fields"), ("json", "JSON"), ("error", "An error")], initial="values"
    )
    json = TextField(label="Response as JSON", rows=3, style="mono")
    error = TextField(label="Error message")

    def __init__(
        self, data: QueryDict | None, *, parameters: ParameterTypes, variables: dict[str, str], **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.can_set_variables = bool(variables)
        rule: Fake | None = self.initial.get("rule")
        conditions, values, settings = (rule.args, _as_rows(rule.response), rule.variables) if rule else ({}, [{}], {})
        if rule:
            outcome = "error" if rule.error is not None else "json" if values is None else "values"
            self.initial = {"outcome": outcome, "json": show(rule.response, 2), "error": rule.error}
        self.add_rows(
            "conditions",
            ConditionRow,
            ({"name": name, "kept": keep(one), **ConditionRow.columns(one)} for name, one in conditions.items()),
            parameters=parameters,
        )
        self.add_rows("response", ValueRow, values or [])
        self.add_rows(
            "variables",
            VariableRow,
            ({"name": name, "value": text_from_value(one), "kept": keep(one)} for name, one in settings.items()),
            variables=variables,
        )

    def build(self) -> Fake:
        rule = Fake(args=self.rows["conditions"].read_by_name(), variables=self.rows["variables"].read_by_name())
        if self.cleaned_data["outcome"] == "values":
            rule.response = self.rows["response"].read_by_name()
        elif self.cleaned_data["outcome"] == "json":
            rule.response = self.typed("json", "json")
        else:
            rule.error = self.cleaned_data["error"].strip() or self.refuse("error", "Say what went wrong.")
        return rule


class FakeRow(RuleRow):
    noun = "fake"


def _is_scalar(value: Json) -> bool:
    return isinstance(value, str | int | float)


def _as_rows(response: Json) -> list[dict[str, str]] | None:
    """`None` for a response that reads better as JSON, or that rows would alter."""
    if not isinstance(response, dict):
        return None
    for name, value in response.items():
        if not _is_scalar(value) or "\r" in str(value) or not name.isprintable() or not name == name.strip() != "":
            return None
    return [{"name": name, "type": type_name(one), "value": text_from_value(one)} for name, one in response.items()]

from typing import Any

from django import forms
from django.http import QueryDict

from apps.agents.editing.configs import ConfigForm
from apps.agents.editing.fields import NameField, RevisionField, TextField, choices_of
from apps.agents.editing.parameters import ParametersForm, parameter_types
from apps.agents.editing.rows import Editor, Row
from apps.agents.editing.rules import FakeRow, ParameterTypes, RuleRow, VariableRow
from evalconsole.engine.schema.agents import AgentSpec, CannedAction, HostedConfig, HttpAction, McpAction, Tool

ACTIONS = {"canned": "Canned data", "http": "HTTP call", "mcp": "MCP tool"}
COMPARISONS = {"semantic": "By meaning", "ignore": "Ignored"}


class HttpActionForm(ConfigForm):
    config = HttpAction

    method = forms.ChoiceField(choices=choices_of(["GET", "POST", "PUT", "PATCH", "DELETE"]), initial="POST")
    url = forms.CharField(
        label="Address",
        help_text="{name} in the address takes that argument. The rest go in the query (GET, DELETE) or a JSON body.",
    )


class McpActionForm(ConfigForm):
    config = McpAction

    url = forms.CharField(label="MCP server address", help_text="Its HTTP address, such as https://example.com/mcp.")


class ResultRow(VariableRow):
    value = TextField(label="Taken from")

    def build(self) -> str:
        path: str = self.cleaned_data["value"].strip()
        return path


class CompareRow(Row):
    noun = "argument"
    layout = "compare-columns"
    typed_fields = ("name",)

    name = forms.CharField(label="Argument", widget=forms.TextInput({"list": "parameter-names", "autocomplete": "off"}))
    way = forms.ChoiceField(label="Compared", choices=COMPARISONS.items())

    def build(self) -> str:
        way: str = self.cleaned_data["way"]
        return way


class ToolForm(Editor):
    revision = RevisionField()
    name = NameField(help_text="As the agent calls it, such as find_order.")
    description = TextField(rows=2, help_text="What it is for, and when to use it.")
    action = forms.ChoiceField(label="What it does", choices=ACTIONS.items(), widget=forms.RadioSelect)
    safe_to_run = forms.BooleanField(
        label="Safe to run in tests",
        required=False,
        help_text="Otherwise a run answers it from fakes, unless it is a GET or its MCP server calls it read-only.",
    )
    optional = forms.BooleanField(
        label="Its calls are optional",
        required=False,
        help_text="No golden fails because a call is missing or extra. An expected call's arguments are still checked.",
    )
    read_only = forms.NullBooleanField(
        label="Does it change anything?",
        widget=forms.Select(choices=[("", "Tell by its name"), (True, "No, it only reads"), (False, "Yes")]),
        help_text="Calibration lets only the calls of a tool that reads come and go.",
    )

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: Tool | None, **options: Any) -> None:
        super().__init__(data, **options)
        self._stored = tool = current or Tool(name="new")
        if current:
            self.initial |= tool.model_dump(include={"name", "description", "safe_to_run", "optional", "read_only"})
        self.initial["action"] = tool.action.type if tool.action else "canned"
        # By what the page had, in case the agent's connection has changed since it was opened.
        self.runs_here = isinstance(spec.connector, HostedConfig) if data is None else "action" in data
        if not self.runs_here:
            del self.fields["action"]
        self.parameters = ParametersForm(data, schema=tool.parameters)
        self.http = HttpActionForm(data, current=tool.action, prefix="http")
        self.mcp = McpActionForm(data, current=tool.action, prefix="mcp")
        for name, form in (("http", self.http), ("mcp", self.mcp)):
            if data is not None and data.get("action") != name:
                form.hide_errors()
        self._parameter_types = ParameterTypes(before=parameter_types(tool.parameters))
        variables: dict[str, str] = {one.name: one.type for one in spec.variables} if self.runs_here else {}
        self.can_set_variables = bool(variables or tool.sets)
        answers = tool.action.answers if isinstance(tool.action, CannedAction) else []
        context = {"parameters": self._parameter_types, "variables": variables}
        self.add_rows("answers", RuleRow, [{"rule": rule} for rule in answers] if current else [{}], **context)
        self.add_rows("fakes", FakeRow, ({"rule": rule} for rule in tool.fakes), **context)
        self.add_rows("compare", CompareRow, ({"name": name, "way": way} for name, way in tool.compare.items()))
        self.add_rows("sets", ResultRow, ({"name": k, "value": v} for k, v in tool.sets.items()), variables=variables)

    def build(self) -> Tool:
        parameters = self.parameters.read()
        self._parameter_types.now = parameter_types(parameters)
        return Tool(
            name=self.cleaned_data["name"],
            description=self.cleaned_data["description"],
            parameters=parameters,
            action=self._action() if self.runs_here else self._stored.action,
            sets=self.rows["sets"].read_by_name() if self.runs_here else self._stored.sets,
            fakes=self.rows["fakes"].read(),
            compare=self.rows["compare"].read_by_name(),
            optional=self.cleaned_data["optional"],
            read_only=self.cleaned_data["read_only"],
            safe_to_run=self.cleaned_data["safe_to_run"] if self.runs_here else self._stored.safe_to_run,
        )

    def _action(self) -> Any:
        if self.cleaned_data["action"] == "canned":
            return CannedAction(answers=self.rows["answers"].read())
        return (self.http if self.cleaned_data["action"] == "http" else self.mcp).read()

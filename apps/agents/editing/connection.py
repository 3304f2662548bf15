"""How the agent is reached: a choice among the connector forms."""

from typing import Any

from django import forms
from django.http import QueryDict

from apps.agents.connector_forms import connector_forms_for
from apps.agents.editing.fields import NameField, RevisionField
from apps.agents.editing.rows import Editor
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.agents import AgentSpec


class ConnectorChoiceForm(Editor):
    def __init__(self, data: QueryDict | None, connector: Model | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        offered = connector_forms_for(connector)
        self.connectors = {kind: form(data, current=connector, prefix=kind) for kind, form in offered.items()}
        self.fields["type"] = forms.ChoiceField(
            label="Kind of agent",
            choices=[(kind, form.label) for kind, form in offered.items()],
            initial=getattr(connector, "type", next(iter(offered))),
        )
        for kind, form in self.connectors.items():
            if data is not None and data.get("type") != kind:
                form.hide_errors()

    def connector(self) -> Any:
        return self.connectors[self.cleaned_data["type"]].read()


class NewAgentForm(ConnectorChoiceForm):
    name = NameField()

    def build(self) -> AgentSpec:
        return AgentSpec(name=self.cleaned_data["name"], connector=self.connector())


class ConnectionForm(ConnectorChoiceForm):
    revision = RevisionField()
    concurrency = forms.IntegerField(
        label="Conversations at once", min_value=1, max_value=1000, help_text="Across all runs of this agent."
    )
    timeout = forms.FloatField(label="Time-out", min_value=0, max_value=3600, help_text="In seconds, for one call.")

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: dict[str, Any], **options: Any) -> None:
        super().__init__(data, spec.connector, **options)
        for form in self.connectors.values():
            form.offer_tools([tool.name for tool in spec.tools])
        self.initial |= {"concurrency": spec.concurrency, "timeout": f"{spec.timeout:g}"}

    def build(self) -> dict[str, Any]:
        if not self.cleaned_data["timeout"]:
            self.refuse("timeout", "Allow more than 0 seconds.")
        return {"connector": self.connector()} | {name: self.cleaned_data[name] for name in ("concurrency", "timeout")}

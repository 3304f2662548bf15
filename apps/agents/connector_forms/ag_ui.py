from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from apps.agents.connector_forms.base import ConnectorForm, EventTextField
from apps.agents.editing.fields import NameField, choices_of
from apps.agents.editing.rows import Row
from evalconsole.engine.schema.connectors.protocols import AgUiConfig


class HandoffRow(Row):
    noun = "hand-off"
    layout = "two-columns"

    name = NameField(label="Step or sub-agent")
    value = NameField(label="Hands over to")

    def build(self) -> str:
        return str(self.cleaned_data["value"])


class AgUiForm(ConnectorForm):
    config = AgUiConfig
    template_name = "agents/forms/ag_ui.html"
    label = "Remote: AG-UI"
    description = "A LangGraph, Pydantic AI, CrewAI or Mastra agent behind AG-UI. Its own tools always run for real."

    url = forms.CharField(label="Address", help_text="The agent's endpoint, such as http://127.0.0.1:8000/.")
    runtime_agent = NameField(
        required=False, help_text="Only for a CopilotKit runtime with a single route: the agent's id on it."
    )
    reports_state = forms.BooleanField(
        required=False,
        help_text="The agent sends its state, so variables can be checked. LangGraph does; Pydantic AI does only if "
        "a tool emits it.",
    )
    event_text = EventTextField()

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        handoffs = self.initial.get("handoffs", {})
        self.add_rows("handoffs", HandoffRow, ({"name": step, "value": target} for step, target in handoffs.items()))
        self.offer_tools([])

    def offer_tools(self, names: Sequence[str]) -> None:
        choices = choices_of([*names, *self.initial.get("client_tools", [])])
        self.fields["client_tools"] = forms.MultipleChoiceField(
            choices=choices,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="The console offers these to the agent, and answers them from their fakes."
            + ("" if choices else " Declare them under Tools first."),
        )

    def build(self) -> AgUiConfig:
        return AgUiConfig.model_validate(dict(super().build()) | {"handoffs": self.rows["handoffs"].read_by_name()})

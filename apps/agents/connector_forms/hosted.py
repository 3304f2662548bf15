from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.html import format_html

from apps.agents.connector_forms.base import ConnectorForm
from apps.agents.editing.fields import choices_of
from apps.agents.model_connections.roles import model_names
from evalconsole.engine.schema.agents import HostedConfig, SampleConfig


class HostedForm(ConnectorForm):
    config = HostedConfig
    label = "Hosted"
    description = "The console runs the agent's instructions and tools on a language model."
    next_step = "Write its instructions next."

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        names, stored = model_names(), self.initial.get("model")
        choices = [("", "The default model"), *choices_of(names)]
        if stored and stored not in names:
            choices.append((stored, f"{stored} (deleted)"))
        hint = 'Models are connected under <a href="{}">Models</a>.'
        if not names:
            hint = 'No model connection has been added yet. Add one under <a href="{}">Models</a>.'
        help_text = format_html(hint, reverse("models"))
        self.fields["model"] = forms.ChoiceField(choices=choices, required=False, help_text=help_text)

    @staticmethod
    def summary(config: HostedConfig) -> str:
        return config.model or "The default model"


class SampleForm(ConnectorForm):
    config = SampleConfig
    label = "Sample agent"
    description = "The rule-based sample hotel agent, which runs inside the console and needs no model."
    for_any_agent = False

    release = forms.TypedChoiceField(coerce=int, choices=[(1, "Release 1"), (2, "Release 2, with regressions")])

    @staticmethod
    def summary(config: SampleConfig) -> str:
        return f"Release {config.release}"

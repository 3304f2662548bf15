from django import forms

from apps.agents.connector_forms.base import ConnectorForm
from evalconsole.engine.schema.agents import SampleConfig


class SampleForm(ConnectorForm):
    config = SampleConfig
    label = "Sample agent"
    description = "The rule-based sample hotel agent, which runs inside the console and needs no model."
    for_any_agent = False

    release = forms.TypedChoiceField(coerce=int, choices=[(1, "Release 1"), (2, "Release 2, with regressions")])

    @staticmethod
    def summary(config: SampleConfig) -> str:
        return f"Release {config.release}"

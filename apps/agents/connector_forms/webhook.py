from django import forms

from apps.agents.connector_forms.base import ConnectorForm
from apps.agents.editing.fields import SecretField
from evalconsole.engine.schema.agents import WebhookConfig


class WebhookForm(ConnectorForm):
    config = WebhookConfig
    label = "Remote: webhook"
    description = "Your agent runs elsewhere, and answers one HTTP request for each turn in the console's own format."

    url = forms.CharField(label="Address", help_text="Such as https://agent.example.com/turn.")
    supports = forms.MultipleChoiceField(
        label="The agent supports",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=[
            ("history", "History: it takes earlier turns as given, which stable replay needs"),
            ("tool_fakes", "Tool fakes: it answers its tool calls from the fakes, and runs no real tool"),
            (
                "tool_intercepts",
                "Tool intercepts: it gives a test case's mock tool responses, and runs other tools",
            ),
            ("start_agent", "Start agent: it can begin in a named sub-agent"),
            ("audio", "Audio: in an audio run it takes speech, and answers with speech"),
        ],
    )
    signing_secret = SecretField(help_text="Optional. With it, the agent can check that a request is the console's.")

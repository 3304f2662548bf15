from django import forms

from apps.agents.connector_forms.base import ConnectorForm, EventTextField
from apps.agents.editing.fields import NameField, SecretField
from evalconsole.engine.schema.connectors.protocols import OpenAiConfig


class OpenAiForm(ConnectorForm):
    config = OpenAiConfig
    label = "Remote: OpenAI-compatible"
    description = "A finished agent behind Chat Completions. It runs its own tools, so only its text is seen."

    url = forms.CharField(label="Address", help_text="It ends in /v1, such as https://agent.example.com/v1.")
    model = NameField(help_text="The name under which the server offers the agent.")
    key = SecretField(help_text="Optional. Sent as a bearer token.")
    stream = forms.BooleanField(
        required=False, initial=True, help_text="Latency is then the time to the first text, not to the whole reply."
    )
    stateless = forms.BooleanField(
        required=False,
        initial=True,
        help_text="The agent reads all the messages that it is sent, which stable replay needs. "
        "Untick it if the agent reads only the last one.",
    )
    event_text = EventTextField()

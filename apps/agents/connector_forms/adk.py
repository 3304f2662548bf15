from django import forms

from apps.agents.connector_forms.base import ConnectorForm, EventTextField
from apps.agents.editing.fields import NameField
from evalconsole.engine.schema.connectors.protocols import AdkConfig


class AdkForm(ConnectorForm):
    config = AdkConfig
    label = "Remote: Google ADK"
    description = "An app on “adk api_server”. Its tool calls, state and hand-offs are seen as they are."
    next_step = "Test its connection next, and read its instructions and tools from the server."

    url = forms.CharField(label="Address", help_text="The server's, such as http://127.0.0.1:8000.")
    app = NameField(required=False, help_text="The name of the app's folder. Blank: the server's only app.")
    stream = forms.BooleanField(
        required=False, initial=True, help_text="Latency is then the time to the first text, not to a whole message."
    )
    fakes_plugin = forms.BooleanField(
        required=False, help_text="The server has loaded the console's plugin, which tool fakes need."
    )
    event_text = EventTextField()

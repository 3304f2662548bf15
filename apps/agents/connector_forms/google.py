from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from apps.agents.connector_forms.base import ConnectorForm
from apps.agents.editing.fields import SecretField
from evalconsole.engine.common.base import Model
from evalconsole.engine.common.faults import BlockedError
from evalconsole.engine.connectors.google.service import is_service_account
from evalconsole.engine.llm.google_tokens import ServiceAccount
from evalconsole.engine.schema.connectors.google import CxAgentStudioConfig, DialogflowCxConfig, GoogleConfig, id_of

_UNTRIED = "This connector has not been tried against the live service."
_SIGN_IN = ["key", "remove_key", "default_credentials"]


class GoogleForm(ConnectorForm):
    config: ClassVar[type[GoogleConfig]]

    key = SecretField(help_text="Paste the whole JSON file of a service account's key, or an access token.")
    default_credentials = forms.BooleanField(
        label="Use this server's own Google credentials",
        required=False,
        help_text="Its application default credentials, in place of a key.",
    )
    url = forms.CharField(
        label="Other address", required=False, help_text="For a proxy. Blank: Google's address for the location."
    )

    def __init__(self, data: QueryDict | None = None, *, current: Model | None = None, **options: Any) -> None:
        if isinstance(current, GoogleConfig) and current.has_usual_address:
            current = current.model_copy(update={"url": ""})  # so that it follows the location
        super().__init__(data, current=current, **options)
        own = [name for name in self.fields if name not in {*_SIGN_IN, "url"}]
        self.order_fields([*own[:2], *_SIGN_IN, *own[2:], "url"])

    @property
    def essentials(self) -> list[forms.BoundField]:
        return [self[name] for name in (self.config.resource_field, "key", "default_credentials")]

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        try:
            if is_service_account(key):
                ServiceAccount.read(key)
        except (ValueError, BlockedError) as error:
            raise forms.ValidationError(str(error)) from None
        return key

    def build(self) -> GoogleConfig:
        config: GoogleConfig = super().build()
        if config.key and config.default_credentials:
            self.refuse("default_credentials", "Choose one: untick this, or do without the key.")
        if config.has_usual_address and not (config.key or config.default_credentials or config.headers):
            self.refuse("key", "Paste a key, or use this server's own Google credentials.")
        return config

    @staticmethod
    def summary(config: GoogleConfig) -> str:
        return f"{id_of(config.resource)} in {config.resource.split('/')[1]}"


class CxAgentStudioForm(GoogleForm):
    config = CxAgentStudioConfig
    label = "Remote: CX Agent Studio"
    description = f"An app in Google's CX Agent Studio. {_UNTRIED}"

    app = forms.CharField(help_text="Its resource name: projects/PROJECT/locations/LOCATION/apps/ID.")
    deployment = forms.CharField(required=False, help_text="Its id or resource name. Blank: the app's draft.")
    app_fakes = forms.BooleanField(
        label="Use the app's own tool fakes",
        required=False,
        help_text="The app cannot take the console's fakes. A tool that has no fake in the app really runs.",
    )


class DialogflowCxForm(GoogleForm):
    config = DialogflowCxConfig
    label = "Remote: Dialogflow CX"
    description = f"An agent in Dialogflow CX. Run it with naive replay and without tool fakes. {_UNTRIED}"

    agent = forms.CharField(help_text="Its resource name: projects/PROJECT/locations/LOCATION/agents/ID.")
    environment = forms.CharField(
        label="Dialogflow environment", required=False, help_text="Its id or resource name. Blank: the agent's draft."
    )
    language = forms.CharField(required=False, initial="en", help_text="For chats, and test cases that state none.")
    disable_webhooks = forms.BooleanField(
        required=False, help_text="Dialogflow then calls none of the agent's webhooks."
    )
    allow_webhook_failures = forms.BooleanField(
        required=False, help_text="Judge the reply even if a webhook failed. Otherwise that turn is an error."
    )

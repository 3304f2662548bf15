import re
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from apps.agents.models import ModelConnection
from evalconsole.engine.common.base import MAX_NAME_LENGTH, Name
from evalconsole.engine.common.faults import BlockedError
from evalconsole.engine.llm.google_tokens import ServiceAccount
from evalconsole.engine.schema.agents import Url
from evalconsole.engine.schema.model_config import LOCATION_PATTERN, PROJECT_PATTERN, ModelConfig, Provider

_AS_TYPED = {"autocomplete": "off", "spellcheck": "false", "autocapitalize": "off"}
_SECRET = _AS_TYPED | {"hx-preserve": "true"}  # the browser keeps what was typed, which no response holds
_KEYED = {Provider.OPENAI, Provider.ANTHROPIC, Provider.GEMINI}
_USED_BY = {
    "url": {Provider.OPENAI_COMPATIBLE},
    "key_header": {Provider.OPENAI_COMPATIBLE},
    "remove_key": {Provider.OPENAI_COMPATIBLE},
    "key": {Provider.OPENAI_COMPATIBLE, *_KEYED},
    "other_url": {Provider.VERTEX, *_KEYED},
    "project": {Provider.VERTEX},
    "location": {Provider.VERTEX},
    "default_credentials": {Provider.VERTEX},
    "service_account": {Provider.VERTEX},
}


class SecretTextarea(forms.Textarea):
    def format_value(self, value: Any) -> None:
        return None


def _text(placeholder: str = "") -> forms.TextInput:
    return forms.TextInput(_AS_TYPED | {"placeholder": placeholder})


def _checked(kind: Any, value: str) -> str:
    try:
        return str(TypeAdapter(kind).validate_python(value)) if value else ""
    except ValidationError as invalid:
        message = invalid.errors()[0]["msg"].removeprefix("Value error, ")
        raise forms.ValidationError(f"{message[0].upper()}{message[1:]}.") from None


class ConnectionForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH,
        widget=_text("Team judge"),
        help_text="Agents and settings refer to it by this name, so it cannot be changed later.",
    )
    provider = forms.ChoiceField(choices=[(provider.value, provider.label) for provider in Provider])
    url = forms.CharField(
        label="Address",
        required=False,
        widget=_text("http://127.0.0.1:11434/v1"),
        help_text="As the console's server reaches it. Most end in /v1.",
    )
    model = forms.CharField(max_length=MAX_NAME_LENGTH, widget=_text(), help_text="As the provider spells it.")
    key = forms.CharField(
        label="API key",
        required=False,
        widget=forms.PasswordInput(_SECRET | {"autocomplete": "new-password"}),
        help_text="Stored encrypted, and never shown again.",
    )
    key_header = forms.ChoiceField(
        label="Send the key as",
        required=False,
        choices=[("authorization", "Bearer token"), ("api-key", "api-key header")],
        help_text="Azure takes api-key.",
    )
    remove_key = forms.BooleanField(label="Remove the stored key", required=False)
    project = forms.RegexField(
        PROJECT_PATTERN,
        label="Project ID",
        required=False,
        strip=True,
        widget=_text("my-project-123"),
        error_messages={"invalid": "Give the project's ID, in lower case, and not its name."},
    )
    location = forms.RegexField(
        LOCATION_PATTERN,
        required=False,
        strip=True,
        widget=_text("global"),
        error_messages={"invalid": "A location looks like europe-west4 or global."},
    )
    default_credentials = forms.BooleanField(
        label="Use this server's own Google credentials",
        required=False,
        help_text="Its application default credentials, such as the service account of the machine.",
    )
    service_account = forms.CharField(
        label="Service account key",
        required=False,
        widget=SecretTextarea(_SECRET | {"rows": "4", "placeholder": '{"type": "service_account", …}'}),
        help_text="The whole JSON file. Stored encrypted, and never shown again.",
    )
    other_url = forms.CharField(
        label="Another address",
        required=False,
        widget=_text(),
        help_text="For a gateway that speaks this provider's protocol. Empty: the provider's own.",
    )
    concurrency = forms.IntegerField(
        label="Calls at once",
        min_value=1,
        max_value=1000,
        initial=ModelConfig.model_fields["concurrency"].default,
        help_text="For each run. Lower it for a small server or a tight rate limit.",
    )
    input_price = forms.FloatField(label="Input price", required=False, min_value=0, max_value=1e9)
    output_price = forms.FloatField(label="Output price", required=False, min_value=0, max_value=1e9)

    def __init__(self, data: Any = None, *, connection: ModelConnection | None = None, saving: bool = True) -> None:
        super().__init__(data, initial=_initial(connection) if connection else None)
        self.has_stored_key = bool(connection and connection.config.plain_key)
        if connection or not saving:
            del self.fields["name"]
        if not (connection and saving):
            del self.fields["revision"]
        if self.has_stored_key:
            for name in ("key", "service_account"):
                self.fields[name].widget.attrs["placeholder"] = "Stored. Leave empty to keep it."

    def clean_name(self) -> str:
        return _checked(Name, self.cleaned_data["name"])

    def clean_url(self) -> str:
        return _checked(Url, self.cleaned_data["url"])

    def clean_other_url(self) -> str:
        return _checked(Url, self.cleaned_data["other_url"])

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        if not re.fullmatch("[!-~]*", key):
            raise forms.ValidationError("A key has no spaces or unusual characters. Copy it again, and only the key.")
        return key

    def clean_service_account(self) -> str:
        if self.cleaned_data["default_credentials"] or not (text := self.cleaned_data["service_account"]):
            return ""
        try:
            ServiceAccount.read(text)
        except (ValueError, BlockedError) as error:
            raise forms.ValidationError(str(error)) from None
        return str(text)

    def clean(self) -> None:
        """The fields of other providers are out of sight, so whatever they hold does not count."""
        provider = self.cleaned_data.get("provider")
        for name, providers in _USED_BY.items():
            if provider not in providers:
                self.cleaned_data.pop(name, None)
                self.errors.pop(name, None)
        for name in ("url", "project"):
            if self.cleaned_data.get(name) == "":
                self.add_error(name, "This field is required.")

    @property
    def remove_key_ticked(self) -> bool:
        return bool(self.cleaned_data.get("remove_key"))

    def config(self) -> ModelConfig:
        typed = {name: value for name, value in self.cleaned_data.items() if value != ""}
        given = {name: value for name, value in typed.items() if name in ModelConfig.model_fields}
        given["url"] = typed.get("url") or typed.get("other_url")
        given["key"] = typed.get("key") or typed.get("service_account")
        return ModelConfig.model_validate(given)


def _initial(connection: ModelConnection) -> dict[str, Any]:
    config = connection.config
    initial = config.model_dump(mode="json", exclude={"key", "url"}) | {"revision": connection.revision}
    if not config.has_usual_address:
        initial["url" if config.provider is Provider.OPENAI_COMPATIBLE else "other_url"] = config.url
    return initial

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from apps.agents.connector_forms import picking
from apps.agents.connector_forms.base import ConnectorForm, EventTextField
from apps.agents.editing.fields import TextField
from apps.agents.remote.probe import GREETING
from apps.core.errors import RefusedError
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import parse_json, show
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.schema.connectors.mapped import HttpConfig
from evalconsole.engine.schema.connectors.templates import PLACEHOLDERS, placeholders_in

LONGEST_RESPONSE = 200_000  # characters; the page carries it from one pick to the next


class BodyField(TextField):
    def prepare_value(self, value: Json) -> str | None:
        return value if isinstance(value, str | None) else json.dumps(value, indent=2, ensure_ascii=False)

    def clean(self, value: Any) -> Json:
        text = super().clean(value)
        try:
            return parse_json(text) if text.strip() else None
        except ValueError as error:
            raise forms.ValidationError(
                f'This is not JSON: {error}. A placeholder goes inside quotes: "{{{{text}}}}".'
            ) from None


class PathField(forms.CharField):
    def __init__(self, label: str, hint: str, initial: str | None = None) -> None:
        widget = forms.TextInput({"class": "font-monospace", "autocomplete": "off", "spellcheck": "false"})
        super().__init__(label=f"{label} path", help_text=hint, initial=initial, required=False, widget=widget)
        self.noun = label


@dataclass(frozen=True)
class Use:
    field: str
    noun: str
    path: str
    is_chosen: bool


class HttpForm(ConnectorForm):
    config = HttpConfig
    template_name = "agents/forms/http.html"
    label = "Remote: any JSON endpoint"
    description = "Your agent's own HTTP API, as it is. You give the request, and pick the answer out of a response."
    next_step = "Next, give the request that it takes and pick the reply from its response."
    placeholders = PLACEHOLDERS

    url = forms.CharField(label="Address", help_text="Such as https://agent.example.com/chat.")
    method = forms.ChoiceField(choices=[(one, one) for one in ("POST", "PUT", "GET")], initial="POST", required=False)
    body = BodyField(
        rows=3,
        style="instructions",
        initial='{\n  "message": "{{text}}"\n}',
        help_text="The JSON that your endpoint takes, with {{text}} where the user's words go. Blank: no body.",
    )
    event_text = EventTextField()
    reply_path = PathField("Reply", "A text, or a list of texts.", "reply")
    conversation_id_path = PathField("Conversation id", "If the agent names the conversation, and wants that id back.")
    tool_calls_path = PathField("Tool calls", "A list of calls, or one.")
    tool_name_path = PathField("Tool name", "Inside each call.", "name")
    tool_args_path = PathField("Tool arguments", "Inside each call.", "args")
    tool_result_path = PathField("Tool result", "Inside each call.", "result")
    variables_path = PathField("Variables", "An object of names and values.")
    handoff_path = PathField("Hand-off", "The target's name, or true for a person.")
    ended_path = PathField("End of session", "True once the conversation is over.")
    error_path = PathField("Error", "A turn with anything here is an error.", "error")
    message = forms.CharField(label="Message to send", initial=GREETING, required=False)
    response = forms.CharField(required=False, widget=forms.HiddenInput)

    picked = note = failure = ""  # of the step that was just taken
    is_fresh = False

    @property
    def essentials(self) -> list[forms.BoundField]:
        return [self["url"]]

    @cached_property
    def sample(self) -> list[Json]:
        """The response to pick from, as a list of one; or none."""
        try:
            return [parse_json(self._text("response"))]
        except ValueError:
            return []

    @property
    def lines(self) -> Iterator[tuple[picking.Line, list[Use]]]:
        paths = {name: self._text(name) for name in self._nouns}
        for line in picking.lines_of(self.sample[0], paths):
            yield line, [Use(name, self._nouns[name], path, paths[name] == path) for name, path in line.uses.items()]

    @property
    def is_cut_short(self) -> bool:
        return picking.is_cut_short(self.sample[0])

    @property
    def findings(self) -> Iterator[tuple[forms.BoundField, str]]:
        """Each path, with what it finds in the sample."""
        response = next(iter(self.sample), None)
        call = picking.first_call(self._text("tool_calls_path"), response)
        for name in self._nouns:
            found = picking.found_at(self._text(name), call if name in picking.IN_A_CALL else response)
            yield self[name], "" if found is None else shorten(show(found), 100)

    def build(self) -> HttpConfig:
        if not self.cleaned_data["reply_path"]:
            self.refuse("reply_path", "Get a response, and pick the reply from it.")
        config: HttpConfig = super().build()
        return config.model_copy(update={"error_path": config.error_path if self.cleaned_data["error_path"] else None})

    def read_request(self) -> HttpConfig:
        """Enough to ask for a response, whatever state the paths are in."""
        if self.is_valid():
            self.cleaned_data |= dict.fromkeys(self._nouns, "") | {"reply_path": "@"}
        config: HttpConfig = self.read()
        return config.model_copy(update={"conversation_id_path": self._text("conversation_id_path") or None})

    def show_response(self, response: Json) -> None:
        if len(text := show(response)) > LONGEST_RESPONSE:
            raise RefusedError(
                f"The response has {len(text):,} characters, and only one of up to {LONGEST_RESPONSE:,} can be shown. "
                "Send a message that gets a shorter one."
            )
        self._put(response=text)
        self.is_fresh = True

    def pick(self, choice: str) -> None:
        """`choice` is a field, its new path, and the line that was clicked, with tabs between: no path holds one."""
        field, path, self.picked = [*choice.split("\t"), "", ""][:3]
        if field not in self._nouns or not self.sample:
            return
        self._put(**{field: path})
        if field == "tool_calls_path":
            self._put(**picking.guesses_in(picking.first_call(path, self.sample[0])))
        elif field == "conversation_id_path" and path:
            self._send_id_back(picking.last_key(path))

    def _send_id_back(self, key: str) -> None:
        try:
            body = self.fields["body"].clean(self["body"].value())
        except forms.ValidationError:
            body = None
        if "conversation_id" in placeholders_in([self._text("url"), body]):
            return
        if key and isinstance(body, dict) and key not in body:
            self._put(body=self.fields["body"].prepare_value(body | {key: "{{conversation_id}}"}))
            self.note = f"The body now sends this id back as “{key}”. Rename that if your endpoint expects another key."
        else:
            self.note = "Put {{conversation_id}} in the body or address, where your endpoint expects this id back."

    @property
    def _nouns(self) -> dict[str, str]:
        return {name: field.noun for name, field in self.fields.items() if isinstance(field, PathField)}

    def _text(self, name: str) -> str:
        return str(self[name].value() or "").strip()

    def _put(self, **values: str) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            data[self.add_prefix(name)] = value
        self.data = data

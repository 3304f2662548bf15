from collections.abc import Iterator
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from apps.agents.models import Agent
from apps.cases.forms import TagsField
from apps.cases.models import SharedExpectation
from apps.conversations.goldens import replacement_problem
from apps.core.web.forms import Paragraphs
from apps.history.configuring import LONGEST_RETENTION, Choices
from apps.history.making import TAG, Making, Proposal
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Name
from evalconsole.formats.logs.reading import read_log
from evalconsole.formats.logs.record import LoggedConversation
from evalconsole.formats.tables.mapping import ColumnMapping

_COLUMNS = {
    "name": "Conversation id",
    "speaker": "Speaker",
    "text": "Text",
    "user_text": "Or: what the user said",
    "expected_reply": "And the agent’s reply",
}


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Log file",
        allow_empty_file=True,
        help_text="Up to 50 MB. If any conversation is wrong, nothing is stored.",
    )
    user_speaker = forms.CharField(label="Who the user is", required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for role, label in _COLUMNS.items():
            self.fields[role] = forms.CharField(label=label, required=False, widget=forms.Select)

    def conversations(self) -> Iterator[LoggedConversation]:
        file = self.cleaned_data["file"]
        return read_log(file.read(limits.UPLOAD_BYTES + 1), file.name, ColumnMapping(**self.chosen))

    @property
    def chosen(self) -> dict[str, Any]:
        """Nothing, once another file has been picked."""
        if self.data.get("columns_of") != self.cleaned_data["file"].name:
            return {}
        return {role: self.cleaned_data[role] or None for role in [*_COLUMNS, "user_speaker"]}

    @staticmethod
    def column_fields(headings: list[str], chosen: dict[str, Any]) -> list[forms.BoundField]:
        choosing = UploadForm(initial=chosen)
        for role in _COLUMNS:
            choosing.fields[role].widget.choices = [("", "--"), *((one, one) for one in headings)]
        return [choosing[role] for role in [*_COLUMNS, "user_speaker"]]


class SettingsForm(forms.Form):
    signs = forms.BooleanField(
        label="Signs of trouble",
        required=False,
        help_text="A tool error, a repeated question, a hand-off to a person, a user who gives up, or no answer.",
    )
    handoffs_fail = forms.BooleanField(
        label="A hand-off to a person is a failure",
        required=False,
        help_text="Switch this off if your agent is meant to hand some requests over.",
    )
    people = Paragraphs(
        label="Tools and hand-off targets that stand for a person",
        required=False,
        widget=forms.Textarea({"rows": 1, "class": "mono"}),
        help_text="One a line. Names such as human, live_agent and transfer_to_human are known already.",
    )
    rules = forms.BooleanField(label="The agent’s rules", required=False)
    hallucination = forms.BooleanField(
        required=False, help_text="Against a conversation’s tool results, and the agent’s documents and instructions."
    )
    expectations = forms.ModelMultipleChoiceField(
        SharedExpectation.objects.none(),
        label="Judged expectations",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    sample_percent = forms.IntegerField(
        label="Score new conversations (%)",
        min_value=0,
        max_value=100,
        help_text="This share of them is scored as they come.",
    )
    retention_days = forms.IntegerField(
        label="Keep conversations for (days)",
        required=False,
        min_value=1,
        max_value=LONGEST_RETENTION,
        help_text="From when each was stored, chats included. Empty: for ever.",
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, agent: Agent, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["expectations"].queryset = agent.shared_expectations.all()  # type: ignore[attr-defined]

    def clean_people(self) -> list[str]:
        try:
            return TypeAdapter(list[Name]).validate_python(
                list(filter(None, map(str.strip, self.cleaned_data["people"].splitlines())))
            )
        except ValidationError:
            raise forms.ValidationError("A name is one short line.") from None

    @property
    def choices(self) -> Choices:
        return Choices(**{name: self.cleaned_data[name] for name in Choices.model_fields})


class ScoreForm(forms.Form):
    again = forms.BooleanField(label="Also those that were scored like this already", required=False)


class ReviewForm(forms.Form):
    status = forms.ChoiceField(
        label="This conversation", choices=[("pass", "Went well"), ("fail", "Went badly")], widget=forms.RadioSelect
    )
    comment = Paragraphs(required=False, max_length=5000)


class TestsForm(forms.Form):
    tags = TagsField(required=False, initial=[TAG], help_text="Separate several with commas.")

    def __init__(self, *arguments: Any, making: Making, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._making = making
        for placeholder, value in making.invented.items():
            self.fields[placeholder.strip("[]")] = forms.CharField(label=placeholder, initial=value)
        typed = {key: self.data.get(key.strip("[]"), "").strip() for key in making.masked}
        sound = {key: text for key, text in typed.items() if not replacement_problem(making.masked[key], text)}
        self.proposals = making.proposals(sound)
        for proposal in self.proposals:
            self.fields[f"kind_{proposal.conversation.pk}"] = forms.ChoiceField(
                required=False,
                initial=proposal.advised,
                choices=[*((kind, kind.capitalize()) for kind in proposal.options), ("", "Leave out")],
                widget=forms.Select({"aria-label": f"What to make of {proposal.conversation}"}),
            )

    def rows(self) -> list[tuple[Proposal, forms.BoundField]]:
        return [(proposal, self[f"kind_{proposal.conversation.pk}"]) for proposal in self.proposals]

    def replacement_fields(self) -> list[forms.BoundField]:
        return [self[placeholder.strip("[]")] for placeholder in self._making.invented]

    def clean(self) -> None:
        for placeholder, value in self._making.masked.items():
            text = self.cleaned_data.get(placeholder.strip("[]"))
            if text and (problem := replacement_problem(value, text)):
                self.add_error(placeholder.strip("[]"), problem)
        kinds = ((one, self.cleaned_data.get(f"kind_{one.conversation.pk}")) for one in self.proposals)
        self.chosen = [(one.conversation, one.options[kind]) for one, kind in kinds if kind]
        if not self.chosen:
            raise forms.ValidationError("Every conversation is left out. Choose what to make of at least one.")

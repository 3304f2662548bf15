from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from apps.core.web.forms import Paragraphs
from evalconsole.engine.common.base import MAX_NAME_LENGTH, Name


class TagsField(forms.CharField):
    """Tags typed with commas between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        tags = list(dict.fromkeys(tag.strip() for tag in super().clean(value).split(",") if tag.strip()))
        try:
            return TypeAdapter(list[Name]).validate_python(tags)
        except ValidationError:
            raise forms.ValidationError(f"A tag is one line of at most {MAX_NAME_LENGTH} characters.") from None


class NewGoldenForm(forms.Form):
    name = forms.RegexField(
        r"^[^\x00-\x1f]*\Z",
        max_length=MAX_NAME_LENGTH,
        strip=True,
        error_messages={"invalid": "A name is one line, without tabs."},
    )
    tags = TagsField(required=False, help_text="Separate several with commas.")
    notes = Paragraphs(required=False)


class RevisionForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)


class AcceptForm(RevisionForm):
    turn = forms.IntegerField(widget=forms.HiddenInput, required=False)


class TagForm(forms.Form):
    add = TagsField(label="Add tags", required=False, help_text="Separate several with commas.")
    remove = forms.MultipleChoiceField(label="Remove tags", required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, *arguments: Any, present: list[str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        if present:
            self.fields["remove"].choices = [(name, name) for name in present]  # type: ignore[attr-defined]
        else:
            del self.fields["remove"]

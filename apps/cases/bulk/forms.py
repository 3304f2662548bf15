from typing import Any, get_args

from django import forms
from pydantic import ValidationError

from apps.core.errors import RefusedError
from apps.core.web.forms import Paragraphs
from evalconsole.engine.analysis.rewriting.renaming import Kind, Rename, Renaming
from evalconsole.engine.analysis.rewriting.replacing import PLACES, Replacement
from evalconsole.engine.common.base import MAX_NAME_LENGTH


class ReplaceForm(forms.Form):
    find = Paragraphs(strip=False, max_length=5000, widget=forms.Textarea({"rows": 2, "autofocus": True}))
    replace = Paragraphs(label="Replace with", required=False, strip=False, widget=forms.Textarea({"rows": 2}))
    where = forms.MultipleChoiceField(
        label="Look in",
        choices=list(PLACES.items()),
        initial=Replacement.model_fields["where"].default,
        widget=forms.CheckboxSelectMultiple,
    )
    match_case = forms.BooleanField(required=False, initial=True)
    whole_words = forms.BooleanField(required=False)
    is_pattern = forms.BooleanField(label="Regular expression", required=False)

    def rewrite(self) -> Replacement:
        return Replacement(**self.cleaned_data)


class RenameForm(forms.Form):
    kind = forms.ChoiceField(label="What was renamed", choices=[(kind, kind.capitalize()) for kind in get_args(Kind)])
    tool = forms.CharField(label="Of the tool", required=False, max_length=MAX_NAME_LENGTH)
    old = forms.CharField(label="Old name", max_length=MAX_NAME_LENGTH)
    new = forms.CharField(label="New name", max_length=MAX_NAME_LENGTH)

    def rewrite(self) -> Renaming:
        return Renaming(renames=[Rename(**self.cleaned_data | {"tool": self.cleaned_data["tool"] or None})])


class OfferedRenamesForm(forms.Form):
    """Each choice is a rename in JSON."""

    offered = forms.Field(widget=forms.MultipleHiddenInput)
    renames = forms.MultipleChoiceField(label="Follow these renames", widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any, offered: list[str]) -> None:
        super().__init__(data or {"offered": offered, "renames": offered})
        try:
            renames = {text: Rename.model_validate_json(text) for text in offered}
        except ValidationError:
            raise RefusedError("This address names no rename. Use “Change many” on the Evaluate page.") from None
        choices = [(text, f"The {one.subject} is now “{one.new}”") for text, one in renames.items()]
        self.fields["renames"].choices = choices  # type: ignore[attr-defined]

    def rewrite(self) -> Renaming:
        return Renaming(renames=list(map(Rename.model_validate_json, self.cleaned_data["renames"])))


class UndoForm(forms.Form):
    keep_edited = forms.BooleanField(label="Leave those as they are, and undo it in the others", required=False)

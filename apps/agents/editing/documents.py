"""The agent's reference documents."""

from typing import Any

from django import forms
from django.http import QueryDict

from apps.agents.editing.fields import NameField, RevisionField, TextField
from apps.agents.editing.rows import Editor
from evalconsole.engine.schema.agents import AgentSpec, Document


class DocumentForm(Editor):
    revision = RevisionField()
    name = NameField()
    text = TextField(help_text="Plain text or Markdown. This is all that the judge reads of the document.")

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: Document | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.initial |= dict(current or ())
        self.fields["text"].widget = forms.Textarea({"rows": 14})  # a box that grows is slow with a long text

    def build(self) -> Document:
        if not self.cleaned_data["text"].strip():
            self.refuse("text", "Paste or type the document's text.")
        return Document(name=self.cleaned_data["name"], text=self.cleaned_data["text"])

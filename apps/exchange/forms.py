from typing import Any

from django import forms

from apps.exchange.models import OnConflict
from evalconsole.formats.registry import exports_of
from evalconsole.formats.tables.mapping import ColumnMapping, Option, Question, Role, TableSample
from evalconsole.formats.tables.sample import column_named

ROLES: dict[Role, tuple[str, str]] = {
    "user_text": ("User text", ""),
    "expected_reply": ("Expected reply", ""),
    "speaker": ("Speaker", "Who says the row's text, such as user or bot."),
    "text": ("Text", "What the agent says becomes the expected reply."),
    "name": ("Name", "Rows with one name are one test case."),
    "turn": ("Turn number", "Puts a test case's rows in order."),
    "match": ("Match method", "Such as exact, contains or regex. Else by meaning."),
    "intent": ("Intent", "The intent that the agent should report."),
    "tool": ("Tool", "Without this column, the agent may call any tool."),
    "arguments": ("Arguments", "Of the tool or intent, as JSON."),
    "tags": ("Tags", ""),
}
_SHAPES: dict[str, tuple[Role, ...]] = {"turn": ("user_text", "expected_reply"), "message": ("speaker", "text")}
ONE_CHOICE = [("", "As for all"), *OnConflict.choices]


class ImportForm(forms.Form):
    """Also takes `choice-ID` for any of the upload's cases."""

    declare_missing = forms.BooleanField(label="Declare them on the agent", required=False)
    only_valid = forms.BooleanField(required=False)
    on_conflict = forms.ChoiceField(
        label="What should happen to them?",
        help_text="You can choose differently for any one of them in the list below.",
        required=False,
        widget=forms.RadioSelect,
        choices=[
            (OnConflict.UPDATE.value, "Update: take the file's, but ask about those that were edited here"),
            (OnConflict.SKIP.value, "Skip: keep what is here"),
            (OnConflict.OVERWRITE.value, "Overwrite: what is here stays as an earlier revision"),
            (OnConflict.DUPLICATE.value, "Keep both: the new ones get a number after their names"),
        ],
    )

    @property
    def choices(self) -> dict[int, str]:
        posted = {key.removeprefix("choice-"): self.data[key] for key in self.data if key.startswith("choice-")}
        return {
            int(row): choice
            for row, choice in posted.items()
            if row.isdecimal() and len(row) < 19 and choice in dict(ONE_CHOICE)
        }


class ConflictForm(forms.Form):
    on_conflict = forms.ChoiceField(
        label="What should happen to this one?", required=False, widget=forms.RadioSelect, choices=ONE_CHOICE
    )


class ColumnsForm(forms.Form):
    """Columns are posted by position, since a browser may alter the white space in a heading."""

    shape = forms.ChoiceField(
        label="Each row holds",
        required=False,
        widget=forms.RadioSelect,
        choices=[("turn", "What the user says, and the reply"), ("message", "What one speaker says")],
    )
    no_header = forms.BooleanField(label="The first row is a test case, not a header", required=False)
    skip = forms.BooleanField(label="Leave this table out", required=False)

    def __init__(self, data: Any, table: TableSample, mapping: ColumnMapping, prefix: str) -> None:
        self.table, self._earlier = table, mapping
        self._lettered = [f"Column {letter}" for letter in table.letters]
        shown = self._lettered if mapping.no_header else table.headings

        def position(heading: str | None) -> str:
            at = column_named(heading, shown, table.letters) if heading else None
            return "" if at is None else str(at)

        initial: dict[str, Any] = {role: position(getattr(mapping, role)) for role in ROLES}
        initial |= {
            "alternatives": list(map(position, mapping.alternatives)),
            "text": initial["text"] or initial["user_text"] * bool(mapping.speaker),
        }
        initial |= {
            "shape": "message" if mapping.speaker else "turn",
            "no_header": mapping.no_header,
            "skip": mapping.skip,
        }
        super().__init__(data, initial=initial, prefix=prefix)
        columns = [(str(at), heading) for at, heading in enumerate(shown)]
        for role, (label, hint) in ROLES.items():
            self.fields[role] = forms.ChoiceField(
                label=label, help_text=hint, choices=[("", "None"), *columns], required=False
            )
        self.fields["alternatives"] = forms.MultipleChoiceField(
            label="Other acceptable replies", choices=columns, required=False, widget=forms.CheckboxSelectMultiple
        )
        # Not required: other columns may raise other questions, and those that stay open are asked again.
        for question in table.questions:
            choices = [(str(at), option.meaning) for at, option in enumerate(question.options)]
            self.fields[question.key] = forms.ChoiceField(choices=choices, required=False, widget=forms.RadioSelect)

    @property
    def other_roles(self) -> list[forms.BoundField]:
        return [self[role] for role in ROLES if not any(role in roles for roles in _SHAPES.values())]

    @property
    def questions(self) -> list[tuple[Question, list[tuple[Any, Option]]]]:
        """Each with its radio buttons."""
        return [(one, list(zip(self[one.key], one.options, strict=True))) for one in self.table.questions]

    def clean(self) -> None:
        if self.errors or self.cleaned_data["skip"]:
            return
        mapping = self.mapping()
        if self.cleaned_data["shape"] == "message" and not mapping.speaker:
            self.add_error("speaker", "Choose the column that says who speaks.")
            return
        for role, problem in mapping.problems.items():
            self.add_error(role, problem)

    def mapping(self) -> ColumnMapping:
        chosen, shape = self.cleaned_data, self.cleaned_data["shape"] or "turn"
        if chosen["skip"]:
            return ColumnMapping(skip=True)
        no_header = chosen["no_header"] and bool(self._lettered)
        headings = self._lettered if no_header else self.table.headings
        unseen = {role for other, roles in _SHAPES.items() if other != shape for role in roles}
        fields: dict[str, Any] = {role: headings[int(chosen[role])] for role in ROLES.keys() - unseen if chosen[role]}
        if shape == "turn":
            fields["alternatives"] = [
                headings[int(at)] for at in chosen["alternatives"] if at != chosen["expected_reply"]
            ]
        mapping = ColumnMapping(no_header=no_header, **fields)
        if mapping == self._earlier.without_answers():  # then what was answered before still holds
            mapping = self._earlier
        answers = {one.key: one.options[int(at)].value for one in self.table.questions if (at := chosen[one.key])}
        return mapping.model_copy(update=answers)


class AgentFileForm(forms.Form):
    file = forms.FileField(
        label="Agent file",
        help_text="YAML or JSON, or the ZIP of a CX Agent Studio app export. "
        "If an agent of that name exists, the file replaces its draft.",
    )
    only_valid = forms.BooleanField(
        label="If an app's evaluations have errors, import only the valid ones", required=False
    )


class CaseExportForm(forms.Form):
    format = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="json",
        choices=[(name, export.label) for name, export in exports_of("test cases").items()],
        help_text="A ZIP holds everything. A CSV holds only goldens; you will be told what it drops.",
    )


class RunExportForm(forms.Form):
    format = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="json",
        choices=[(name, export.label) for name, export in exports_of("runs").items()],
        help_text="A ZIP holds the settings, test cases, transcripts and every reason, and can be imported again.",
    )

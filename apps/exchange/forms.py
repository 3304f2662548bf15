from typing import Any

from django import forms

from apps.exchange.models import OnConflict
from evalconsole.formats.registry import exports_of
from evalconsole.formats.tables.mapping import ColumnMapping, TableSample

ROLES = {
    "name": ("Name", "Rows with one name are the turns of one test case. Without it, each row is a test case."),
    "user_text": ("User text", ""),
    "expected_reply": ("Expected reply", ""),
    "tool": ("Tool", "The tool that the agent should call."),
    "arguments": ("Arguments", "The tool's arguments, as JSON."),
    "tags": ("Tags", ""),
}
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

    skip = forms.BooleanField(label="Leave this table out", required=False)

    def __init__(self, data: Any, table: TableSample, chosen: ColumnMapping | None, prefix: str) -> None:
        mapping = chosen or table.guess
        positions = {heading: str(position) for position, heading in enumerate(table.headings)}
        initial = {role: positions.get(getattr(mapping, role), "") for role in ROLES} | {"skip": mapping.skip}
        super().__init__(data, initial=initial, prefix=prefix)
        self.table = table
        columns = [("", "None"), *((position, heading) for heading, position in positions.items())]
        for role, (label, hint) in ROLES.items():
            self.fields[role] = forms.ChoiceField(label=label, help_text=hint, choices=columns, required=False)

    @property
    def roles(self) -> list[forms.BoundField]:
        return [self[role] for role in ROLES]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("skip"):
            return
        if not chosen.get("user_text"):
            self.add_error("user_text", "Choose the column that holds what the user says.")
        if chosen.get("arguments") and not chosen.get("tool"):
            self.add_error("tool", "Arguments need a tool. Choose its column too.")

    def mapping(self) -> ColumnMapping:
        chosen = {role: self.table.headings[int(at)] for role in ROLES if (at := self.cleaned_data[role])}
        return ColumnMapping(skip=True) if self.cleaned_data["skip"] else ColumnMapping.model_validate(chosen)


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

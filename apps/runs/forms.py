from decimal import Decimal
from typing import Any

from django import forms
from django.conf import settings

from apps.agents.model_connections.roles import is_built_in
from apps.agents.models import Agent
from apps.agents.targets import DRAFT_KEY, target_choices
from apps.cases.models import AgentSettings
from apps.cases.personas import personas_on_offer
from apps.cases.services import settings_of
from apps.cases.settings_forms import REPLAY_CHOICES, SettingsForm
from apps.core.web.typed_values import text_from_value, value_from_text
from apps.runs.choices import RunChoices
from apps.runs.models import Run
from apps.runs.services.planning import SIMULATED_REPEATS
from apps.runs.services.quarantine import LONGEST_REASON
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH, JsonObject

SAVE_DRAFT = "save"
FAKES_CHOICES = [("", "As in the settings"), ("True", "On: no real tool runs"), ("False", "Off: all tools really run")]
MODALITY_CHOICES = [
    ("", "As in the environment"),
    ("text", "Text"),
    ("audio", "Audio"),
    ("telephone", "Audio, telephone quality"),
]


class PercentField(forms.DecimalField):
    """A share, typed in per cent."""

    def prepare_value(self, value: Any) -> Any:
        return f"{(Decimal(str(value)) * 100).normalize():f}" if isinstance(value, float) else value

    def clean(self, value: Any) -> float | None:
        percent = super().clean(value)
        return None if percent is None else float(percent / 100)


class RunOptionsForm(forms.Form):
    """For `RunOptions`, in the run dialog and in a schedule."""

    target = forms.ChoiceField(label="Version or environment")
    repeats = forms.IntegerField(required=False, min_value=1, max_value=limits.RESULTS_PER_RUN)
    personas = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each one that you tick is played in turn. With none, each result gets one at random.",
    )
    replay = forms.TypedChoiceField(
        label="Run method", choices=[("", "As in the settings"), *REPLAY_CHOICES], required=False, empty_value=None
    )
    tool_fakes = forms.NullBooleanField(required=False, widget=forms.Select(choices=FAKES_CHOICES))
    skip_unobservable = forms.BooleanField(label="Skip the checks that cannot be observed", required=False)
    without_scenarios = forms.BooleanField(label="Leave out the scenarios", required=False)
    find_issues = forms.BooleanField(
        label="Find issues with AI",
        required=False,
        help_text="Groups the failures; a model adds causes and fixes. Three or more repeats give better advice.",
    )
    min_pass_rate = PercentField(
        label="Gate: the least pass rate, in %",
        required=False,
        min_value=Decimal("0.01"),
        max_value=100,
        help_text="Gates decide the verdict of the release report. Without any, every result must pass.",
    )
    not_worse_than_baseline = forms.BooleanField(label="Gate: not worse than the baseline", required=False)
    fields: dict[str, Any]

    def __init__(self, data: Any, agent: Agent, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["target"].choices = target_choices(agent)
        self.fields["personas"].choices = [(persona.name, persona.name) for persona in personas_on_offer(agent)]
        self._keep_on_offer("target", [initial.get("target", DRAFT_KEY)])
        self._keep_on_offer("personas", initial.get("personas", []))

    def _keep_on_offer(self, name: str, chosen: list[str]) -> None:
        """Or a deleted version would quietly become the draft, and a deleted tag all test cases."""
        field: Any = self.fields[name]
        gone = [(value, f"{value} (no longer exists)") for value in chosen if not field.valid_value(value)]
        field.choices = [*field.choices, *gone]


class RunForm(RunOptionsForm):
    save_draft_as = forms.CharField(label="Name of the new version", required=False, max_length=MAX_NAME_LENGTH)
    seed = forms.IntegerField(widget=forms.HiddenInput, required=False)
    modality = forms.ChoiceField(label="Text or audio", choices=MODALITY_CHOICES, required=False)
    name = forms.CharField(label="Run name", required=False, max_length=MAX_NAME_LENGTH)
    build_label = forms.CharField(
        required=False, max_length=MAX_NAME_LENGTH, help_text="Which build of the agent this is, such as a commit."
    )

    def __init__(self, data: Any, *, agent: Agent, types: set[str], initial: RunChoices) -> None:
        """`types` are those of the selected cases, which decide the questions that are asked."""
        values = {f"variable-{name}": text_from_value(value) for name, value in initial.variables.items()}
        super().__init__(data, agent, initial.model_dump(mode="json") | values | {"without_scenarios": True})
        fields = self.fields
        fields["target"].choices = [*fields["target"].choices, (SAVE_DRAFT, "Save the draft as a new version")]
        fields["replay"].choices = REPLAY_CHOICES
        if "golden" not in types:
            del fields["replay"]
        if not agent.environments.filter(modality="audio").exists():
            fields["modality"].choices = [("", "Text"), *MODALITY_CHOICES[2:]]
        if types == {"golden"}:
            fields["personas"].help_text = "Each one that you tick lends its voice. With none, the usual voice speaks."
        if "scenario" not in types or len(types) == 1 or settings.LOCAL_MODEL or _has_models(agent):
            del fields["without_scenarios"]
        is_local = is_built_in(settings_of(agent).values.models.simulated_user)
        repeated = types - ({"golden", "scenario"} if is_local else {"golden"})
        if repeated and repeated != types:
            others = (
                f"Simulations {SIMULATED_REPEATS}, others 1" if is_local else f"Goldens 1, others {SIMULATED_REPEATS}"
            )
            fields["repeats"].widget.attrs["placeholder"] = others
        else:
            self.initial["repeats"] = initial.repeats or (SIMULATED_REPEATS if repeated else 1)
        self._variables = {f"variable-{variable.name}": variable for variable in agent.draft.variables}
        for key, variable in self._variables.items():
            default = "" if variable.default is None else text_from_value(variable.default)
            widget = forms.TextInput({"placeholder": default})
            fields[key] = forms.CharField(label=variable.name, required=False, widget=widget)

    @property
    def variable_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self._variables]

    def clean(self) -> None:
        if self.cleaned_data.get("target") == SAVE_DRAFT and not self.cleaned_data.get("save_draft_as"):
            self.add_error("save_draft_as", "Give the new version a name.")
        self._values: JsonObject = {}
        for key, variable in self._variables.items():
            if text := self.cleaned_data.get(key):
                try:
                    self._values[variable.name] = value_from_text(text, variable.type)
                except forms.ValidationError as mistake:
                    self.add_error(key, mistake)

    def choices(self) -> RunChoices:
        """From the fields that are valid, so that notices can be shown while the others are still being filled in."""
        given = {name: self.cleaned_data.get(name) for name in RunChoices.model_fields}
        given |= {"target": DRAFT_KEY} if given["target"] == SAVE_DRAFT else {"save_draft_as": ""}
        given["variables"] = self._values
        return RunChoices.model_validate({name: value for name, value in given.items() if value not in (None, "")})


def _has_models(agent: Agent) -> bool:
    choices = settings_of(agent).values.models
    return not (is_built_in(choices.judge) or is_built_in(choices.simulated_user))


class JudgeAgainForm(SettingsForm):
    """Only the settings that do not change what is said."""

    LEFT_OUT = ("revision", "goldens_replay", "goldens_tool_fakes", "simulated_starter", "simulated_tool_fakes")

    def __init__(self, data: Any, *, run: Run, types: set[str]) -> None:
        super().__init__(data, stored=AgentSettings(values=run.setup.settings))
        groups = {"goldens" if kind == "golden" else "simulated" for kind in types}
        scoring = [name for name in self.fields if name.partition("_")[0] in groups and name not in self.LEFT_OUT]
        self.fields = {name: self.fields[name] for name in ["models_judge", *scoring]}
        if len(groups) > 1:
            self.fields["simulated_hallucination_counts"].label = "Hallucination counts in scenarios and simulations"


class ReviewForm(forms.Form):
    status = forms.ChoiceField(
        label="Your verdict",
        widget=forms.RadioSelect,
        choices=[("pass", "Pass: the agent did right"), ("fail", "Fail: the agent did wrong")],
    )
    comment = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}), max_length=5000)


class QuarantineForm(forms.Form):
    reason = forms.CharField(
        max_length=LONGEST_REASON,
        widget=forms.TextInput({"autofocus": True}),
        help_text="What is flaky, and perhaps a ticket. It is shown with every result.",
    )


class NoteForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    text = forms.CharField(label="Note", required=False, widget=forms.Textarea({"rows": 3}), max_length=5000)
    ticket = forms.URLField(
        label="Ticket link",
        required=False,
        max_length=2000,
        assume_scheme="https",
        help_text="The note follows the test case into every later run. Empty both fields to remove it.",
    )

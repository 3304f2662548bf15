from typing import Any

from django import forms

from apps.agents.model_connections.roles import default_model, model_names
from apps.cases.models import AgentSettings
from evalconsole.engine.schema.settings import BUILT_IN_CHOICE, GoldenSettings, Replay, Settings

SEMANTIC_LEVELS = [
    (4, "4: fully consistent"),
    (3, "3: mostly consistent"),
    (2, "2: partly consistent"),
    (1, "1: largely inconsistent"),
    (0, "0: anything passes"),
]
REPLAY_CHOICES = [
    (Replay.STABLE.value, "Stable: each turn starts from the golden’s own history"),
    (Replay.NAIVE.value, "Naive: one session, nothing injected"),
]
WITHOUT_A_MODEL = {"models_judge": "Built-in judge", "models_simulated_user": "Built-in user", "models_helper": "None"}
YES_NO = [("True", "Yes"), ("False", "No")]
LABELS = {
    "semantic_match": "Least semantic match",
    "turn_tool_correctness": "Least tool correctness of a turn",
    "call_tool_correctness": "Least tool correctness of a call",
    "hallucination_counts": "Hallucination counts towards the verdict",
    "unexpected_calls_fail": "Unexpected tool calls and hand-offs fail",
}


class ShareField(forms.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, **options)


class SettingsForm(forms.Form):
    """Each field is named after its group and its setting."""

    revision = forms.IntegerField(widget=forms.HiddenInput)
    goldens_semantic_match = forms.TypedChoiceField(label=LABELS["semantic_match"], choices=SEMANTIC_LEVELS, coerce=int)
    goldens_turn_tool_correctness = ShareField(
        label=LABELS["turn_tool_correctness"], help_text="The share of its expected calls that must be made, 0 to 1."
    )
    goldens_hallucination_counts = forms.BooleanField(label=LABELS["hallucination_counts"], required=False)
    goldens_call_tool_correctness = ShareField(
        label=LABELS["call_tool_correctness"],
        help_text="The share of its expected arguments that must match, 0 to 1. A missed call scores 0.",
    )
    goldens_replay = forms.ChoiceField(label="Run method", choices=REPLAY_CHOICES, widget=forms.RadioSelect)
    goldens_tool_fakes = forms.BooleanField(
        label="Use tool fakes",
        required=False,
        help_text="No real tool is called: a call is answered from the test case, then from the tool’s own fakes.",
    )
    goldens_unexpected_calls_fail = forms.BooleanField(label=LABELS["unexpected_calls_fail"], required=False)
    goldens_check_variables = forms.BooleanField(
        label="Check variables", required=False, help_text="Also those that were recorded or imported as context."
    )

    simulated_goal_counts = forms.BooleanField(
        label="User goal satisfaction counts towards the verdict", required=False
    )
    simulated_hallucination_counts = forms.BooleanField(label=LABELS["hallucination_counts"], required=False)
    simulated_expectations_count = forms.BooleanField(label="Expectations count towards the verdict", required=False)
    simulated_starter = forms.ChoiceField(
        label="Who starts",
        widget=forms.RadioSelect,
        choices=[("user", "The user"), ("agent", "The agent, on the event “welcome”")],
    )
    simulated_tool_fakes = forms.BooleanField(label="Use tool fakes", required=False)
    audio_keep_recordings = forms.BooleanField(
        label="Keep recordings",
        required=False,
        help_text="Of later audio runs, at about 2 MB a minute. With redaction on, none are kept.",
    )
    models_judge = forms.TypedChoiceField(label="Judge", required=False, empty_value=None)
    models_simulated_user = forms.TypedChoiceField(label="Simulated user", required=False, empty_value=None)
    models_helper = forms.TypedChoiceField(
        label="Helper",
        required=False,
        empty_value=None,
        help_text="Suggests scenarios, explains failures and proposes fixes.",
    )

    def __init__(self, data: Any, *, stored: AgentSettings) -> None:
        self._values = stored.values.model_dump(mode="json")
        initial = {f"{group}_{name}": value for group, values in self._values.items() for name, value in values.items()}
        super().__init__(data, initial={"revision": stored.revision, **initial})
        default = default_model()
        for name, built_in in WITHOUT_A_MODEL.items():
            connections = dict.fromkeys([*model_names(), initial[name]])  # a deleted one stays until it is replaced
            self.fields[name].choices = [  # type: ignore[attr-defined]
                ("", f"The install’s default ({default.connection or default.model if default else built_in})"),
                (BUILT_IN_CHOICE, built_in),
                *((connection, connection) for connection in connections if connection not in {None, BUILT_IN_CHOICE}),
            ]

    def settings(self) -> Settings:
        for key, value in self.cleaned_data.items():
            group, _, name = key.partition("_")
            if name:
                self._values[group][name] = value
        return Settings.model_validate(self._values)


class OverridesForm(forms.Form):
    """An empty field keeps the agent's setting, which its placeholder shows."""

    revision = forms.IntegerField(widget=forms.HiddenInput)
    semantic_match = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    turn_tool_correctness = ShareField(required=False)
    call_tool_correctness = ShareField(required=False)
    hallucination_counts = forms.NullBooleanField(required=False, widget=forms.Select)
    unexpected_calls_fail = forms.NullBooleanField(required=False, widget=forms.Select)

    def __init__(self, *arguments: Any, inherited: GoldenSettings, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for name, label in LABELS.items():
            field, value = self.fields[name], getattr(inherited, name)
            field.label = label
            if isinstance(field, forms.ChoiceField):
                field.choices = [("", f"As in the settings ({value})"), *SEMANTIC_LEVELS]
            elif isinstance(field.widget, forms.Select):
                field.widget.choices = [("", f"As in the settings ({'yes' if value else 'no'})"), *YES_NO]
            else:
                field.widget.attrs["placeholder"] = f"As in the settings ({value:g})"

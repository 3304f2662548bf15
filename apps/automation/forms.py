import re
from typing import Any

from django import forms

from apps.agents.models import Agent
from apps.automation.definitions import CHANNELS, MAX_ADDRESS_LENGTH, OCCASIONS, NoticeDefinition, ScheduleDefinition
from apps.automation.models import Notice, Schedule
from apps.automation.notices import SHORTEST_SECRET
from apps.runs.forms import RunOptionsForm
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.common.time_zones import time_zones
from evalconsole.engine.schema.reports.records import Gates

NIGHTLY = "0 2 * * *"
KEPT = "Stored. Leave it empty to keep it."


class ScheduleForm(RunOptionsForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(max_length=MAX_NAME_LENGTH)
    cron = forms.CharField(
        label="Cron expression",
        widget=forms.TextInput({"class": "mono"}),
        help_text="Minute, hour, day, month, weekday.",
    )
    time_zone = forms.ChoiceField(choices=lambda: [(zone, zone) for zone in time_zones()])
    tags = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Test cases with any tag that you tick. With none, all test cases.",
    )
    exclude_tags = forms.MultipleChoiceField(
        label="Leave out the tags", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, *, agent: Agent, stored: Schedule | None) -> None:
        values = stored.definition.model_dump(mode="json") if stored else {"cron": NIGHTLY, "time_zone": "UTC"}
        super().__init__(data, agent, values | {"revision": stored.revision if stored else 0})
        self.fields["repeats"].widget.attrs["placeholder"] = "The default"
        self.fields["time_zone"].widget.attrs["data-own-time-zone"] = not (stored or self.is_bound)
        tags = [(name, name) for name in agent.tags.values_list("name", flat=True)]
        for name in ("tags", "exclude_tags"):
            self.fields[name].choices = tags
            self._keep_on_offer(name, self.initial.get(name, []))

    @property
    def has_more_options(self) -> bool:
        names = ("personas", "replay", "without_scenarios", "skip_unobservable", "exclude_tags", *Gates.model_fields)
        return any(self[name].value() for name in names) or self["tool_fakes"].value() not in {None, ""}

    def definition(self) -> ScheduleDefinition:
        return ScheduleDefinition(**{name: value for name, value in self.cleaned_data.items() if name != "revision"})


def _secret_field(label: str, help_text: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(
        label=label, required=False, max_length=MAX_ADDRESS_LENGTH, widget=widget, help_text=help_text
    )


class NoticeForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(max_length=MAX_NAME_LENGTH)
    channel = forms.ChoiceField(label="Send by", choices=list(CHANNELS.items()))
    url = forms.CharField(label="Webhook address", required=False, max_length=MAX_ADDRESS_LENGTH)
    signing_secret = _secret_field(
        "Signing secret", f"{SHORTEST_SECRET} characters or more. Give the receiver the same; it is not shown again."
    )
    slack_url = _secret_field("Slack address", "The address of an incoming webhook. It is not shown again.")
    recipients = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 2}), help_text="E-mail addresses, separated by commas."
    )
    when = forms.ChoiceField(
        choices=list(OCCASIONS.items()),
        widget=forms.RadioSelect,
        help_text="Either way, it also tells you if a schedule cannot start its run, or that run is paused.",
    )
    scheduled_only = forms.BooleanField(label="Only for scheduled runs", required=False)

    def __init__(self, data: Any, *, stored: Notice | None) -> None:
        super().__init__(data, initial={"revision": 0, "channel": "webhook", "when": "ended"})
        if stored:
            definition = stored.definition
            self.initial.update(definition.model_dump(exclude={"signing_secret", "slack_url"}))
            self.initial.update(revision=stored.revision, recipients=", ".join(definition.recipients))
            for name in ("signing_secret", "slack_url"):
                if getattr(definition, name):
                    self.fields[name].widget.attrs["placeholder"] = KEPT

    def definition(self) -> NoticeDefinition:
        given = {name: value for name, value in self.cleaned_data.items() if name != "revision"}
        # A mistake in a hidden field could not be seen.
        addresses = re.findall(r"[^\s,;]+", given["recipients"]) if given["channel"] == "email" else []
        return NoticeDefinition(**given | {"recipients": addresses})

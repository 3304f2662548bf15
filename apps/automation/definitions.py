"""What people set on a schedule and on a notice."""

from contextlib import suppress
from typing import Annotated, Literal

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from pydantic import AfterValidator, Field

from apps.automation.timing import valid_cron
from apps.runs.choices import RunChoices, RunOptions
from evalconsole.engine.common.base import Model, Name, Secret
from evalconsole.engine.common.time_zones import known_zone

MAX_ADDRESS_LENGTH = 2000
MAX_RECIPIENTS = 50

Channel = Literal["webhook", "slack", "email"]
CHANNELS = {"webhook": "Signed webhook", "slack": "Slack", "email": "E-mail"}
OCCASIONS = {"ended": "Whenever a run ends", "worse": "Only when a run gets worse"}


class ScheduleDefinition(RunOptions):
    name: Name
    cron: Annotated[str, AfterValidator(valid_cron)]
    time_zone: Annotated[str, AfterValidator(known_zone)] = "UTC"
    tags: list[Name] = []  # with none, all test cases
    exclude_tags: list[Name] = []
    without_scenarios: bool = False

    def choices(self) -> RunChoices:
        """With a new seed each time, so that random personas vary from run to run."""
        return RunChoices(**{name: value for name, value in self if name in RunChoices.model_fields})


def _mailbox(address: str) -> str:
    with suppress(ValidationError):
        validate_email(address)
        if address.isascii() and address.isprintable():
            return address
    raise ValueError(f"“{address}” is not an e-mail address in ASCII letters")


class NoticeDefinition(Model):
    name: Name
    channel: Channel
    url: Annotated[str, Field(max_length=MAX_ADDRESS_LENGTH)] = ""  # the signed webhook's
    signing_secret: Secret | None = None
    slack_url: Secret | None = None
    recipients: Annotated[list[Annotated[str, AfterValidator(_mailbox)]], Field(max_length=MAX_RECIPIENTS)] = []
    when: Literal["ended", "worse"] = "ended"
    scheduled_only: bool = False


class Message(Model):
    """What a notice says. The signed webhook gets all of it; Slack and e-mail get the title, the lines and the link."""

    class Subject(Model):
        id: int
        name: str

    class RunFacts(Subject):
        state: str
        version: str
        environment: str
        counts: dict[str, int]

    class Change(Model):
        base_run: int
        verdict: Literal["worse", "better", "no_clear_change"] | None  # None: no case passed or failed in both
        regressed: list[str]
        fixed: list[str]
        only_errors: list[str]  # these passed or failed before

    event: Literal["run.completed", "run.cancelled", "run.paused", "schedule.refused", "test"]
    title: str
    lines: list[str]
    url: str | None
    agent: Subject
    schedule: Subject | None = None
    run: RunFacts | None = None
    worse: bool = False
    comparison: Change | None = None

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import CaseType, TestCase
from apps.core.fields import CompressedDocumentField, DocumentField
from apps.runs.choices import RunChoices
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.schema.cases import Case, Golden
from evalconsole.engine.schema.conversation import Conversation, EndReason, Turn
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.raw import RawExchange
from evalconsole.engine.schema.reports.loss_report import LossReport
from evalconsole.engine.schema.reports.records import CheckedTurns, Review, RunSummary
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.usage import Spending
from evalconsole.engine.schema.verdicts import Check, Hallucinations, Status, Verdict

Checks = list[Check]
ExchangesByTurn = dict[int, list[RawExchange]]


class State(models.IntegerChoices):
    """Of a result or a turn. The numbers sort what needs attention first."""

    FAIL = 10, "Failed"
    ERROR = 20, "Error"
    JUDGING = 30, "Judging"
    TALKING = 40, "Running"
    PASS = 50, "Passed"
    UNSCORED = 55, "Not scored"
    QUEUED = 60, "Queued"
    CANCELLED = 70, "Cancelled"

    @classmethod
    def of(cls, status: Status | None) -> "State":
        return cls[status.name] if status else cls.UNSCORED

    @property
    def status(self) -> Status | None:
        return Status.__members__.get(self.name)


IN_FLIGHT = [State.TALKING, State.JUDGING]
UNFINISHED = [State.QUEUED, *IN_FLIGHT]
DECIDED = [State.FAIL, State.ERROR, State.PASS]
# Said this way round, it keeps SQLite from reading every decided result through the index of states.
IS_DECIDED = ~models.Q(state__in=[state for state in State if state not in DECIDED])


class RunState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    PAUSED = "paused"
    COMPLETED = "completed"
    CANCELLED = "cancelled"


ACTIVE = [RunState.QUEUED, RunState.RUNNING]
OPEN = [*ACTIVE, RunState.PAUSED]
NEWEST_FIRST = ("-created_at", "-pk")  # an imported run has the date of its file


class RunManager(models.Manager["Run"]):
    def get_queryset(self) -> models.QuerySet["Run"]:
        return super().get_queryset().filter(is_withdrawn=False)


class Run(models.Model):
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="runs")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    build_label = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    version_name = models.CharField(max_length=MAX_NAME_LENGTH)
    environment_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty: the default one")
    setup = DocumentField[RunSetup](RunSetup)
    is_audio = models.BooleanField(default=False, help_text="From the setup, which lists do not load")
    judge_name = models.TextField()
    repeats = models.PositiveIntegerField(help_text="The most results that any one case has")
    choices = DocumentField[RunChoices](RunChoices)
    concurrency = models.PositiveIntegerField(help_text="From the setup, so that claiming need not parse it")
    state = models.CharField(max_length=10, choices=RunState, default=RunState.QUEUED, db_index=True)
    pause_reason = models.TextField(blank=True)
    reserved_until = models.DateTimeField(
        null=True, help_text="Until then, only the command that started it works on it"
    )
    summary = DocumentField[RunSummary | None](RunSummary, null=True)
    started_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    started_by_name = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    is_baseline = models.BooleanField(default=False)
    is_kept = models.BooleanField(default=False, help_text="Never deleted for its age")
    is_withdrawn = models.BooleanField(default=False, help_text="Hidden, while it is deleted bit by bit")
    is_imported = models.BooleanField(
        default=False, help_text="Its setup came from a file, so its agent is never called"
    )
    judged_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="judged_again", help_text="The run whose conversations it has"
    )
    gate_baseline = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="The baseline that its gate refers to"
    )

    objects = RunManager()
    with_withdrawn = models.Manager["Run"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["agent"], condition=models.Q(is_baseline=True), name="one_baseline")
        ]

    def __str__(self) -> str:
        return self.name or f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.agent_id, self.pk])

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def open(self) -> bool:
        return self.state in OPEN

    @property
    def waits_for_worker(self) -> bool:
        return self.state == RunState.QUEUED and timezone.now() - self.created_at > timedelta(seconds=5)

    @property
    def seconds(self) -> float | None:
        return (self.finished_at - self.created_at).total_seconds() if self.finished_at else None


class RunCase(models.Model):
    """A run's own copy of a test case, which its repeats share. Later edits do not reach it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="cases")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    type = models.CharField(max_length=12, choices=CaseType)
    revision = models.PositiveIntegerField()
    fingerprint = models.CharField(max_length=32, help_text="Equal for copies that test the same thing")
    quarantine = models.TextField(blank=True, help_text="Why the case was quarantined, if it was as the run began")
    definition = CompressedDocumentField[Case](Case)

    def __str__(self) -> str:
        return self.name


class ResultManager(models.Manager["Result"]):
    def get_queryset(self) -> models.QuerySet["Result"]:
        """Lists need none of the documents; `Result.whole` loads them."""
        return super().get_queryset().defer("persona", "outline", "spending", "overall_checks")


class WholeResultManager(models.Manager["Result"]):
    def get_queryset(self) -> models.QuerySet["Result"]:
        return super().get_queryset().select_related("transcript").defer("transcript__raw")


class Result(models.Model):
    """One execution of one test case, and until it is finished an entry of the queue."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="results", db_index=False)
    run_case = models.ForeignKey(RunCase, models.CASCADE, related_name="results")
    case = models.ForeignKey(TestCase, models.SET_NULL, null=True, related_name="results", db_index=False)
    run_started_at = models.DateTimeField(default=timezone.now, help_text="For finding a case's latest results")
    row = models.CharField(max_length=40, blank=True, default="", help_text="Of the case's data table")
    repeat = models.PositiveIntegerField()
    state = models.PositiveSmallIntegerField(choices=State, default=State.QUEUED, help_text="As reviewed, if it was")
    judged_state = models.PositiveSmallIntegerField(choices=State, null=True, help_text="As the checks found")
    judge_decided = models.BooleanField(default=False, help_text="It passed or failed on a judge's word")
    review = DocumentField[Review | None](Review, null=True)
    is_quarantined = models.BooleanField(default=False, help_text="It is shown and counted, but decides nothing")
    source = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", help_text="Has its conversation")

    attempt = models.PositiveIntegerField(default=0, help_text="Raised by every claim; a write must name the latest")
    leases_lost = models.PositiveSmallIntegerField(default=0)
    lease_ends_at = models.DateTimeField(null=True)

    persona = DocumentField[Persona | None](Persona, null=True)
    persona_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    outline = DocumentField[Conversation | None](
        Conversation,
        null=True,
        help_text="Less its turns; null until it has ended",
    )
    broken_off = models.BooleanField(default=False, help_text="A fault spoiled the conversation itself")
    spending = DocumentField[Spending](Spending, default=dict)
    overall_checks = DocumentField[Checks](Checks, default=list)
    reason = models.TextField(blank=True)
    reason_turn = models.PositiveSmallIntegerField(null=True)
    failed_checks = models.TextField(blank=True, help_text="Their kinds, each between spaces")
    skipped_checks = models.PositiveIntegerField(default=0)
    has_additions = models.BooleanField(default=False, help_text="A reply adds something harmless to the expected one")
    semantic_match = models.FloatField(null=True)
    turn_tool_correctness = models.FloatField(null=True)
    call_tool_correctness = models.FloatField(null=True)
    conversation_expectations = models.FloatField(null=True)
    hallucination = models.FloatField(null=True)
    checked_turns = models.PositiveSmallIntegerField(default=0, help_text="For hallucination")
    hallucinated_turns = models.PositiveSmallIntegerField(default=0)
    user_goal = models.FloatField(null=True)
    expectations = models.FloatField(null=True)
    goals_achieved = models.FloatField(null=True)
    goals_completed = models.PositiveSmallIntegerField(null=True)
    goals_total = models.PositiveSmallIntegerField(null=True)
    latency = models.FloatField(null=True, help_text="Median of its turns, in seconds")
    finished_at = models.DateTimeField(null=True)

    objects = ResultManager()
    whole = WholeResultManager()

    class Meta:
        indexes = [
            models.Index(fields=["run", "state", "id"]),
            models.Index(fields=["case", "-run_started_at", "state"]),
            models.Index(fields=["state", "lease_ends_at"]),
            models.Index(
                fields=["run", "state"], condition=models.Q(has_additions=True), name="results_with_additions"
            ),
            models.Index(fields=["run", "state"], condition=models.Q(is_quarantined=True), name="quarantined_results"),
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("result", args=[self.pk])

    @property
    def status(self) -> Status | None:
        return State(self.state).status

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def decided(self) -> bool:
        return self.state in DECIDED

    @property
    def overridden(self) -> bool:
        return self.decided and self.state != self.judged_state

    @property
    def passed_with_additions(self) -> bool:
        return self.has_additions and self.state == State.PASS

    @property
    def hallucinations(self) -> Hallucinations:
        return Hallucinations(found=self.hallucinated_turns, checked=self.checked_turns)

    @property
    def played(self) -> CheckedTurns:
        return self.transcript.document if hasattr(self, "transcript") else CheckedTurns()

    @property
    def conversation(self) -> Conversation:
        outline = self.outline or Conversation(ending=EndReason.FAULT)
        return outline.model_copy(update={"turns": list(self.played.turns)})

    @property
    def verdict(self) -> Verdict:
        return Verdict(turns=self.played.checks, overall=self.overall_checks)

    def exchanges_of(self, turn: int) -> list[RawExchange]:
        """A result that was only judged again has those of its source."""
        raw = Transcript.objects.filter(result=self).values_list("raw", flat=True).first()
        return self.source.exchanges_of(turn) if self.source and not raw else (raw or {}).get(turn, [])


class Transcript(models.Model):
    """Apart from its result, so that lists do not load it. In one piece, so that what turns repeat is stored once."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="transcript")
    document = CompressedDocumentField[CheckedTurns](CheckedTurns)
    raw = CompressedDocumentField[ExchangesByTurn | None](
        ExchangesByTurn, null=True, help_text="Requests and replies as they were on the wire, less secrets"
    )

    def __str__(self) -> str:
        return f"Transcript of result {self.result_id}"


class ResultTurn(models.Model):
    """What a run's turns are counted and sorted by. Their content is in the result's transcript."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="turns", db_index=False)
    run = models.ForeignKey(Run, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveSmallIntegerField()
    state = models.PositiveSmallIntegerField(choices=State)
    latency = models.FloatField(null=True)

    class Meta:
        ordering = ["result_id", "number"]
        constraints = [models.UniqueConstraint(fields=["result", "number"], name="turn_number_is_unique")]
        indexes = [models.Index(fields=["run", "state", "result", "number"]), models.Index(fields=["run", "latency"])]

    def __str__(self) -> str:
        return f"Turn {self.number}"

    def get_absolute_url(self) -> str:
        return f"{reverse('result', args=[self.result_id])}?turn={self.number}"

    @property
    def turn(self) -> Turn | None:
        """`None` if it was not reached."""
        return next(iter(self.result.played.turns[self.number - 1 :]), None)

    @property
    def checks(self) -> Checks:
        return next(iter(self.result.played.checks[self.number - 1 :]), [])

    @property
    def failed(self) -> bool:
        return self.state == State.FAIL

    @property
    def needs_attention(self) -> bool:
        return self.state in {State.FAIL, State.ERROR}


class Reached(models.Model):
    """A tool, sub-agent or hand-off that occurred in a run, with the first result that has it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    source = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    result = models.ForeignKey(Result, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "kind", "name", "source"], name="reached_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


class RunReport(models.Model):
    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    document = DocumentField[LossReport](LossReport)

    def __str__(self) -> str:
        return f"Loss report of run {self.run_id}"


class CaseNote(models.Model):
    """What the team knows about a case's failures. It shows wherever the case or its results do."""

    case = models.OneToOneField(TestCase, models.CASCADE, related_name="triage_note")
    text = models.TextField(blank=True)
    ticket = models.URLField(max_length=2000, blank=True)
    revision = models.PositiveIntegerField(default=0)
    updated_by = models.CharField(max_length=150)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.text or self.ticket


class JudgeDownload(models.Model):
    """How far a worker is with fetching the built-in judge's models. There is at most one row."""

    done = models.BigIntegerField()
    total = models.BigIntegerField()
    lease_ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.done} of {self.total} bytes"


class ReplayedTurns(models.Model):
    """What accepting a result would save, once its later turns have been played again: what was shown is saved."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="+")
    turn = models.PositiveSmallIntegerField(null=True, help_text="Null: the whole result")
    case_revision = models.PositiveIntegerField()
    golden = DocumentField[Golden](Golden)
    caveats = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Later turns of result {self.result_id}"

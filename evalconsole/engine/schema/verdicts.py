"""What the checks found, and how that adds up to a result's status and metrics."""

from collections.abc import Iterable
from enum import StrEnum
from operator import not_
from statistics import fmean
from typing import Literal

from pydantic import Field

from evalconsole.engine.common.base import Json, Model
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.common.wording import counted, quoted


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    ERROR = "error"
    CANCELLED = "cancelled"


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    ERROR = "error"  # could not be made; `Check.party` says whose fault that is
    SKIPPED = "skipped"  # stated by the case but not observable, and the run was told to skip those
    UNSCORED = "unscored"  # shown for information: nothing was expected, or there was nothing to assess


class Kind(StrEnum):
    SEMANTIC_MATCH = "semantic_match"
    MESSAGE = "message"  # equals, contains or pattern; or, unscored, a reply that nothing was expected of
    TOOL_CALL = "tool_call"  # tool correctness, expectation level
    TOOLS = "tools"  # tool correctness, turn level
    UNEXPECTED_CALL = "unexpected_call"
    NO_TOOL_CALLS = "no_tool_calls"
    HANDOFF = "handoff"
    UNEXPECTED_HANDOFF = "unexpected_handoff"
    VARIABLES = "variables"
    FLOW = "flow"
    INTENT = "intent"
    HALLUCINATION = "hallucination"  # fail: yes; pass: no; unscored: N/A
    CONVERSATION = "conversation"  # the share of `must_occur` that did
    JUDGED = "judged"
    STEP = "step"  # one of a simulation's steps
    USER_GOAL = "user_goal"  # score 1 or 0; -1 if the goal states nothing to achieve
    EXPECTATION = "expectation"  # one of a scenario's expectations
    RULE = "rule"  # one of the agent's, for every reply
    METRIC = "metric"  # one that has no kind of its own; the subject is its name
    EXECUTION = "execution"  # the turn or the case could not be run, or checks nothing

    @property
    def label(self) -> str:
        labels = {
            Kind.MESSAGE: "Reply",
            Kind.TOOLS: "Expected calls made",
            Kind.UNEXPECTED_CALL: "Unexpected tool call",
            Kind.HANDOFF: "Hand-off",
            Kind.UNEXPECTED_HANDOFF: "Unexpected hand-off",
            Kind.CONVERSATION: "Conversation expectations",
            Kind.JUDGED: "Judged expectation",
        }
        return labels.get(self, self.value.replace("_", " ").capitalize())


class Match(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    MISSING = "missing"  # expected, but not there
    EXTRA = "extra"  # there, but not expected
    IGNORED = "ignored"
    UNKNOWN = "unknown"  # the comparison could not be made


class Comparison(Model):
    """One expected value beside the actual one: an argument, a variable or a part that must occur."""

    path: str  # such as `to.zip` or `items[0].id`
    match: Match
    expected: Json = None
    actual: Json = None
    matcher: str | None = None  # contains, pattern or semantic
    reason: str = ""


class Stage(StrEnum):
    """The built-in judge's stages, cheapest first."""

    VALUES = "values"
    ENTAILMENT = "entailment"
    LOCAL_MODEL = "local_model"

    @property
    def label(self) -> str:
        return {Stage.VALUES: "exact comparison", Stage.ENTAILMENT: "entailment model"}.get(self, "local model")


class Claim(Model):
    """A part of a reply that a verdict rests on, quoted as a reader sees it."""

    status: Literal["missing", "changed", "added", "unsupported"]  # an `added` one does no harm; the others do
    expected: str = ""  # from the expected reply
    actual: str = ""  # from the agent's reply


class Check(Model):
    kind: Kind
    outcome: Outcome
    reason: str
    subject: str = ""  # the tool's name, a message's way of matching, a judged expectation's name
    expected: Json = None  # text for replies and hand-offs, arguments for calls; `None` if nothing was expected
    actual: Json = None  # likewise; `None` if nothing happened
    score: float | None = None
    threshold: float | None = None
    comparisons: list[Comparison] = []
    claims: list[Claim] = Field(default_factory=list, exclude_if=not_)
    judge: str | None = None
    stage: Stage | None = Field(default=None, exclude_if=not_)  # that decided, if the judge is the built-in one
    party: Party | None = None
    counts: bool = True  # false when a setting keeps this check out of the verdict
    note: str = ""

    @property
    def title(self) -> str:
        if self.kind is Kind.METRIC:
            return self.subject
        return f"{self.kind.label} ({self.subject})" if self.subject else self.kind.label

    @property
    def decided_by(self) -> str:
        return ", ".join(filter(None, [self.judge, self.stage and self.stage.label]))


def execution_error(fault: Fault) -> Check:
    return Check(kind=Kind.EXECUTION, outcome=Outcome.ERROR, reason=fault.message, party=fault.party)


def status_of(checks: Iterable[Check]) -> Status | None:
    """`None` when no check was made, which must never be read as a pass."""
    outcomes = {check.outcome for check in checks if check.counts}
    return next((Status(worst) for worst in (Outcome.FAIL, Outcome.ERROR, Outcome.PASS) if worst in outcomes), None)


class Metrics(Model):
    """Means over a result's checks; `None` where there was nothing to measure."""

    semantic_match: float | None = None
    turn_tool_correctness: float | None = None
    call_tool_correctness: float | None = None
    conversation_expectations: float | None = None
    hallucination: float | None = None  # the share of checked turns that have one
    user_goal: float | None = None
    expectations: float | None = None  # the share met of a scenario's or simulation's, judged ones included
    goals_achieved: float | None = None  # the share of a simulation's steps


class Hallucinations(Model):
    """Counts of turns. One that is N/A, or whose check ended in an error, is not among those checked."""

    found: int = 0
    checked: int = 0

    @property
    def share(self) -> float | None:
        return self.found / self.checked if self.checked else None

    @property
    def brief(self) -> str:
        return f"{self.found:,} of {counted(self.checked, 'turn')}" if self.checked else "N/A"

    @property
    def sentence(self) -> str:
        if not self.found:
            return f"None in {counted(self.checked, 'turn')} checked" if self.checked else "N/A: no turn checked"
        return f"{self.brief} checked {'has' if self.found == 1 else 'have'} one"


class Verdict(Model):
    turns: list[list[Check]] = []  # one list for each turn of a golden, or each turn held of any other case
    overall: list[Check] = []

    @property
    def checks(self) -> list[Check]:
        return [check for checks in (*self.turns, self.overall) for check in checks]

    @property
    def status(self) -> Status:
        return status_of(self.checks) or Status.ERROR

    @property
    def skipped(self) -> int:
        return sum(check.outcome is Outcome.SKIPPED for check in self.checks)

    @property
    def has_additions(self) -> bool:
        return any(claim.status == "added" for check in self.checks if check.counts for claim in check.claims)

    @property
    def hallucinations(self) -> Hallucinations:
        outcomes = [check.outcome for check in self.checks if check.kind is Kind.HALLUCINATION]
        found = outcomes.count(Outcome.FAIL)
        return Hallucinations(found=found, checked=found + outcomes.count(Outcome.PASS))

    @property
    def cause(self) -> tuple[int | None, Check] | None:
        """The first check that explains a failure or error, with its turn's number."""
        if self.status is Status.PASS:
            return None
        numbered: list[tuple[int | None, list[Check]]] = [*enumerate(self.turns, start=1), (None, self.overall)]
        causes = [(number, check) for number, checks in numbered for check in checks]
        if self.status is Status.FAIL:  # the step at which a simulation broke says most
            causes.sort(key=lambda cause: cause[1].kind is not Kind.STEP)
        return next((cause for cause in causes if cause[1].counts and cause[1].outcome == self.status.value), None)

    @property
    def reason(self) -> str:
        if self.cause is None:
            return ""
        number, check = self.cause
        place = f"Turn {number}, " if number else ""
        steps = [one for one in self.overall if one.kind is Kind.STEP]
        if check in steps:
            place = f"Goal {steps.index(check) + 1} of {len(steps)} ({quoted(check.subject)}), "
            if not check.party:
                return f"{place.removesuffix(', ')}: {check.reason}"
        what = f"{check.party.label} error" if check.party else check.title
        return f"{place}{what[0].lower() + what[1:] if place else what}: {check.reason}"

    @property
    def metrics(self) -> Metrics:
        checks = self.checks

        def mean_score(*kinds: Kind) -> float | None:
            scores = [one.score for one in checks if one.kind in kinds and one.score is not None and one.score >= 0]
            return fmean(scores) if scores else None

        is_simulated = any(check.kind is Kind.USER_GOAL for check in checks)
        steps_decided = all(check.score is not None for check in checks if check.kind is Kind.STEP)
        return Metrics(
            semantic_match=mean_score(Kind.SEMANTIC_MATCH),
            turn_tool_correctness=mean_score(Kind.TOOLS),
            call_tool_correctness=mean_score(Kind.TOOL_CALL),
            conversation_expectations=mean_score(Kind.CONVERSATION),
            hallucination=self.hallucinations.share,
            user_goal=mean_score(Kind.USER_GOAL),
            expectations=mean_score(Kind.EXPECTATION, Kind.JUDGED) if is_simulated else None,
            goals_achieved=mean_score(Kind.STEP) if steps_decided else None,
        )

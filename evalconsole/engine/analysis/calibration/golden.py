"""Loosens what is safe to, scores the trials again, and reports what still fails as unstable."""

from collections import Counter
from collections.abc import Iterator, Sequence

from evalconsole.engine.analysis.calibration.calls import CallLoosener
from evalconsole.engine.analysis.calibration.replies import ReplyLoosener
from evalconsole.engine.audio.heard import all_as_heard
from evalconsole.engine.checks.cases.golden import score_turn
from evalconsole.engine.checks.display_names import DisplayNames
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.reports.calibration import Findings
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Kind, Outcome, Status, Verdict

FEWEST_TRIALS = 2


async def calibrate(
    golden: Golden, trials: Sequence[tuple[Conversation, Verdict]], setup: RunSetup, judge: Judge
) -> Findings:
    """Only `BlockedError` is raised."""
    decided = [(conversation, verdict) for conversation, verdict in trials if _is_whole(conversation, verdict)]
    conversations, verdicts = [one for one, _ in decided], [one for _, one in decided]
    found = Findings(trials=len(decided), passed_before=_passes(verdicts))
    if len(decided) < FEWEST_TRIALS:
        cause = next((verdict.reason for _, verdict in trials if verdict.status is Status.ERROR), "")
        found.error = f"Fewer than {FEWEST_TRIALS} of its trials ended in a pass or a failure. {cause}".strip()
        return found
    proposed = DisplayNames(conversations[0]).golden(golden).model_copy(deep=True)
    calls = CallLoosener(setup.agent, judge, golden.language)
    for index in range(len(golden.turns)):
        reached = [at for at, conversation in enumerate(conversations) if index < len(conversation.turns)]
        said = "\n".join(one.text or "" for turn in golden.turns[: index + 1] for one in turn.inputs)
        for part in ("calls", "replies"):
            if not any(check.outcome is Outcome.FAIL for at in reached for check in verdicts[at].turns[index]):
                break
            attempt, changes = proposed.model_copy(deep=True), []
            try:
                if part == "calls":
                    changes = await calls.loosen(attempt.turns[index], [verdicts[at].turns[index] for at in reached])
                else:
                    played = [(conversations[at].turns[index], verdicts[at].turns[index]) for at in reached]
                    changes = await ReplyLoosener(judge, golden.language, said).loosen(attempt.turns[index], played)
            except FaultError as error:
                found.error = f"Turn {index + 1} could not be calibrated. {error.fault.message}"
            if changes:
                after = [
                    await _rescored(attempt, index, one, setup, judge)
                    for one in zip(conversations, verdicts, strict=True)
                ]
                if _is_better(after, verdicts, index):
                    proposed, verdicts = attempt, after
                    found.changes += [f"Turn {index + 1}: {change}" for change in changes]
    found.golden = proposed if found.changes else None
    found.passed_after, found.unstable = _passes(verdicts), list(_unstable(verdicts))
    return found


def _is_whole(conversation: Conversation, verdict: Verdict) -> bool:
    return verdict.status is not Status.ERROR and not any(turn.fault for turn in conversation.turns)


def _passes(verdicts: list[Verdict]) -> int:
    return sum(verdict.status is Status.PASS for verdict in verdicts)


async def _rescored(
    golden: Golden, index: int, trial: tuple[Conversation, Verdict], setup: RunSetup, judge: Judge
) -> Verdict:
    conversation, verdict = trial
    turns = list(verdict.turns)
    turns[index] = await score_turn(golden, index, all_as_heard(conversation), setup, judge)
    return verdict.model_copy(update={"turns": turns})


def _is_better(after: list[Verdict], before: list[Verdict], index: int) -> bool:
    def faults(verdict: Verdict) -> int:
        wrong = (check for check in verdict.turns[index] if check.outcome in {Outcome.FAIL, Outcome.ERROR})
        return sum(max(1, sum(bool(row.reason) for row in check.comparisons)) for check in wrong if check.counts)

    pairs = [(faults(new), faults(old)) for new, old in zip(after, before, strict=True)]
    return any(new < old for new, old in pairs) and not any(new and not old for new, old in pairs)


def _unstable(verdicts: list[Verdict]) -> Iterator[str]:
    """The first failure of each turn, since the others tend to follow from it."""
    reasons: Counter[tuple[int, str]] = Counter()
    for verdict in verdicts:
        for number, checks in enumerate([*verdict.turns, verdict.overall], start=1):
            failed = (
                one for one in checks if one.counts and one.outcome is Outcome.FAIL and one.kind is not Kind.TOOLS
            )
            if check := next(failed, None):
                place = f"Turn {number}" if number <= len(verdict.turns) else "Whole conversation"
                reasons[number, f"{place}, {check.title[0].lower()}{check.title[1:]}: {check.reason}"] += 1
    for (_, reason), count in sorted(reasons.items()):
        yield f"{reason} ({count} of {len(verdicts)} trials)"

"""What a result's row holds of its conversation and verdict, whether a worker made them or a file brought them."""

from statistics import median
from typing import Any

from apps.core.database import storable
from apps.runs.models import State
from evalconsole.engine.judges.base import UNSURE
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.verdicts import Check, Outcome, Status, Verdict

REASON_LENGTH = 1000  # lists show its beginning; the whole is in the checks


def conversation_columns(conversation: Conversation) -> dict[str, Any]:
    steps = conversation.steps
    return {
        "outline": conversation.model_copy(update={"turns": []}),
        "broken_off": bool(conversation.fault) or any(turn.fault for turn in conversation.turns),
        "goals_completed": sum(step.status == "complete" for step in steps) if steps else None,
        "goals_total": len(steps) or None,
    }


def verdict_columns(conversation: Conversation, verdict: Verdict) -> dict[str, Any]:
    latencies = [turn.latency for turn in conversation.turns if turn.latency is not None]
    cause, hallucinations = verdict.cause, verdict.hallucinations
    return {
        "state": State.of(verdict.status),
        "judged_state": State.of(verdict.status),
        "judge_decided": _judge_decided(verdict),
        "failed_checks": "".join(f" {kind} " for kind in dict.fromkeys(check.kind for check in _failed(verdict))),
        "overall_checks": verdict.overall,
        "reason": storable(verdict.reason[:REASON_LENGTH]),
        "reason_turn": cause[0] if cause else None,
        "skipped_checks": verdict.skipped,
        "has_additions": verdict.has_additions,
        "checked_turns": hallucinations.checked,
        "hallucinated_turns": hallucinations.found,
        "latency": median(latencies) if latencies else None,
        **verdict.metrics.model_dump(),
    }


def _failed(verdict: Verdict) -> list[Check]:
    return [check for check in verdict.checks if check.counts and check.outcome is Outcome.FAIL]


def _judge_decided(verdict: Verdict) -> bool:
    if verdict.status is Status.ERROR:
        return all(
            check.reason == UNSURE for check in verdict.checks if check.counts and check.outcome is Outcome.ERROR
        )
    if verdict.status is Status.FAIL:
        return all(check.judge for check in _failed(verdict))
    passed = (check for check in verdict.checks if check.counts and check.outcome is Outcome.PASS)
    return verdict.status is Status.PASS and any(check.judge for check in passed)

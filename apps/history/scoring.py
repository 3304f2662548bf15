"""Queueing conversations to be scored, storing their verdicts, and reviewing those."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.audit import audited, emit
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.conversations.models import Source, StoredConversation
from apps.conversations.services import conversations_lock
from apps.core.database import BATCH, storable, writing
from apps.core.errors import RefusedError
from apps.history.configuring import basis_of, history_settings_of
from apps.history.models import HistorySettings, Score
from apps.runs.result_columns import REASON_LENGTH
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.reports.records import Review

SETTLING = timedelta(minutes=2)  # a conversation that may still be going on waits this long after its latest turn
REVIEWED_AS_BAD = 100  # its trouble at least: as much as one cause

Rows = QuerySet[StoredConversation]


def conversations_score(*, agent: Agent, conversations: Rows, again: bool = False) -> int:
    """Queue them, go on after a pause, and count them. Unless `again`, a verdict that would not change is kept."""
    basis, count = basis_of(agent).fingerprint, 0
    for ids in in_batches(conversations):
        with writing(lock=conversations_lock(agent.pk)):
            current = Score.objects.filter(pk__in=ids, basis=basis).values("pk")
            rows = StoredConversation.objects.filter(pk__in=ids).order_by()
            rows = (rows if again else rows.exclude(pk__in=current)).filter(turn_count__gt=0)
            count += _queue(agent, list(rows.values_list("pk", flat=True)), timezone.now())
    with writing():
        HistorySettings.objects.filter(agent=agent).update(pause_reason="")
        emit("Scored conversations", agent, note=f"{counted(count, 'conversation')} queued.")
    return count


def scoring_stop(*, agent: Agent) -> int:
    """Verdicts that are stored stay."""
    with audited("Stopped scoring conversations", agent, lock=conversations_lock(agent.pk)):
        HistorySettings.objects.filter(agent=agent).update(pause_reason="")
        return waiting(agent).update(due_at=None)


def scoring_pause(*, agent: Agent, reason: str) -> None:
    with writing(lock=conversations_lock(agent.pk)):
        HistorySettings.objects.update_or_create(agent=agent, defaults={"pause_reason": storable(reason)})


def waiting(agent: Agent) -> QuerySet[Score]:
    return Score.objects.filter(agent=agent, due_at__isnull=False)


def in_batches(conversations: Rows) -> Iterator[list[int]]:
    """Their ids, the oldest first. A filter by verdict is asked anew for each batch, so none is met twice."""
    last = 0
    while ids := list(conversations.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[: 10 * BATCH]):
        yield from (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
        last = ids[-1]


def queue_sample(agent: Agent, conversations: Sequence[StoredConversation], **_: Any) -> None:
    """By their ids' digests, so that one which is stored again is drawn alike."""
    if percent := history_settings_of(agent).sample_percent:
        drawn = [row for row in conversations if row.turn_count and int(row.id_digest[:8], 16) % 100 < percent]
        is_live = any(row.source == Source.TRACE for row in drawn)
        _queue(agent, [row.pk for row in drawn], timezone.now() + SETTLING * is_live)


def renew_scores(agent: Agent, conversations: Sequence[StoredConversation], only_masked: bool, **_: Any) -> None:
    """A verdict quotes its conversation, so it goes when that changes. A review outlasts only masking."""
    scores = Score.objects.filter(pk__in=[row.pk for row in conversations]).exclude(verdict=None, due_at=None)
    for old in scores.only("review", "case"):
        review = old.review if only_masked else None
        due_at = timezone.now() + SETTLING * (not only_masked)
        Score(conversation_id=old.pk, agent=agent, due_at=due_at, review=review, case_id=old.case_id).save()
        status = review.status if review else ""
        StoredConversation.objects.filter(pk=old.pk).update(status=status, causes=0, trouble=0, topic=None)


def conversation_review(
    *, conversation: StoredConversation, status: Literal["pass", "fail"] | None, user: User, comment: str = ""
) -> None:
    """It takes the verdict's place, and stands when the conversation is scored again. `None` withdraws it."""
    action = "Reviewed a conversation" if status else "Withdrew the review of a conversation"
    with audited(action, conversation, lock=conversations_lock(conversation.agent_id)):
        score = Score.objects.filter(pk=conversation.pk).exclude(verdict=None).first()
        if score is None:
            raise RefusedError("This conversation has no verdict to review yet. Score it first.")
        author = user.get_username()
        score.review = status and Review(status=status, author=author, reviewed_at=timezone.now(), comment=comment)
        score_save(score)


def score_save(score: Score) -> None:
    """With what the list shows of it. Call this under the conversations' lock."""
    from evalconsole.engine.analysis.history.scoring import causes_of, trouble_of  # its libraries are slow to load

    verdict, review = score.verdict, score.review
    assert verdict
    score.reason = storable(verdict.reason[:REASON_LENGTH])
    score.reason_turn = verdict.cause[0] if verdict.cause else None
    score.save()
    status, causes, trouble = verdict.status.value, causes_of(verdict).value, trouble_of(verdict)
    if review and review.status == "pass":
        status, causes, trouble = review.status, 0, 0
    elif review:
        status, trouble = review.status, max(trouble, REVIEWED_AS_BAD)
    shown = StoredConversation.objects.filter(pk=score.pk)
    shown.update(status=status, causes=causes, trouble=trouble, topic=score.topic_id)


def _queue(agent: Agent, ids: list[int], due_at: datetime) -> int:
    scores = [Score(conversation_id=pk, agent=agent, due_at=due_at) for pk in ids]
    Score.objects.bulk_create(scores, update_conflicts=True, unique_fields=["conversation"], update_fields=["due_at"])
    return len(scores)

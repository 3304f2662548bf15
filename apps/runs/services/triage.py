"""What people add to finished runs: reviews, notes and the baseline."""

from typing import Literal

from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.cases.models import TestCase
from apps.core.errors import RefusedError, StaleError
from apps.runs.models import CaseNote, Result, Run, RunState, State
from apps.runs.services.runs import QUEUE_LOCK
from apps.runs.signals import result_reviewed
from apps.runs.summaries import summarise
from evalconsole.engine.schema.reports.records import Review
from evalconsole.engine.schema.verdicts import Status


def result_review(
    *, result: Result, status: Literal["pass", "fail"], user: User, comment: str = "", blind: bool = False
) -> None:
    review = Review(status=status, author=user.get_username(), reviewed_at=timezone.now(), comment=comment, blind=blind)
    _store_review(result, review)


def review_withdraw(*, result: Result) -> None:
    _store_review(result, None)


def _store_review(result: Result, review: Review | None) -> None:
    with audited("Reviewed a result" if review else "Withdrew a review", result, lock=QUEUE_LOCK):
        result.refresh_from_db(fields=["state", "judged_state"])
        if result.judged_state is None:
            raise RefusedError("This result has no verdict to review yet.")
        result.review = review
        result.state = State.of(Status(review.status)) if review else result.judged_state
        result.save(update_fields=["review", "state"])
        Run.objects.filter(pk=result.run_id).exclude(summary=None).update(summary=summarise(result.run))
    result_reviewed.send(Run, run_id=result.run_id)


def baseline_pin(*, run: Run, pinned: bool = True) -> None:
    """An agent has one baseline at most."""
    with audited("Pinned the baseline" if pinned else "Unpinned the baseline", run, lock=QUEUE_LOCK):
        run.refresh_from_db()
        if pinned and run.state != RunState.COMPLETED:
            raise RefusedError("Only a completed run can be the baseline.")
        if pinned:
            Run.objects.filter(agent=run.agent_id, is_baseline=True).update(is_baseline=False)
        run.is_baseline = pinned
        run.save(update_fields=["is_baseline"])


def note_of(case: TestCase) -> CaseNote:
    return CaseNote.objects.filter(case=case).first() or CaseNote(case=case)


def note_save(*, case: TestCase, text: str, ticket: str, revision: int, user: User) -> None:
    with audited("Changed a test case's note", case, lock=f"note of {case.pk}"):
        note = note_of(case)
        if note.revision != revision:
            raise StaleError(f"{note.updated_by} changed this note while you were editing it.", note.revision)
        note.text, note.ticket, note.updated_by = text, ticket, user.get_username()
        note.revision += 1
        note.save()

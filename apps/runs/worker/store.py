"""A worker's reads and writes for one result. A write does nothing unless its claim is still the latest."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from apps.core.database import lease_end, storable, writing
from apps.core.errors import RefusedError
from apps.runs.judge_versions import run_adopt_judge
from apps.runs.keys import with_keys
from apps.runs.models import IN_FLIGHT, JudgeDownload, Reached, Result, ResultTurn, Run, State, Transcript
from apps.runs.recordings import recording_discard, recording_keep
from apps.runs.result_columns import conversation_columns, verdict_columns
from apps.runs.transcripts import transcript_rows
from evalconsole.engine.analysis.coverage import Component
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.common.faults import BlockedError
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.downloads import Download
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.usage import Spending
from evalconsole.engine.schema.verdicts import Verdict

PREPARING_SECONDS = 600  # preparing a model may report nothing until it is over


@dataclass(frozen=True)
class Claim:
    result_id: int
    attempt: int
    run_id: int
    conversed: bool  # its conversation is stored, so only judging remains

    @property
    def row(self) -> QuerySet[Result]:
        return Result.objects.filter(pk=self.result_id, attempt=self.attempt, state__in=IN_FLIGHT)


@dataclass(frozen=True)
class Task:
    case: Case
    persona: Persona | None
    spending: Spending  # of earlier attempts
    conversation: Conversation | None


def load_setup(run_id: int) -> RunSetup:
    """A run that was under way during an upgrade pauses rather than go on with another judge."""
    run = Run.objects.only("name", "state", "setup", "judge_name", "is_imported", "judged_from").get(pk=run_id)
    try:
        run_adopt_judge(run)
        return with_keys(run)
    except RefusedError as refusal:
        raise BlockedError(str(refusal)) from None


def load_task(claim: Claim) -> Task:
    if not claim.conversed:
        row = Result.whole.values_list("run_case__definition", "persona", "spending").get(pk=claim.result_id)
        return Task(*row, conversation=None)
    result = Result.whole.select_related("run_case").get(pk=claim.result_id)
    held = result.source if result.source_id and not result.played.checks else result
    conversation = held.conversation if held else None
    return Task(result.run_case.definition, result.persona, result.spending, conversation)


def save_latest_turn(claim: Claim, conversation: Conversation) -> None:
    """So that people can watch. Later turns, which an earlier attempt may have left, go."""
    transcript, rows = transcript_rows(claim.result_id, claim.run_id, conversation.turns, state=State.TALKING)
    with writing():
        if claim.row.update(lease_ends_at=lease_end()):
            _replace_turns(transcript, rows, "document", "raw")


def save_conversation(
    claim: Claim, conversation: Conversation, spending: Spending, reached: Iterable[Component] = ()
) -> bool:
    if conversation.speech:
        recording_keep(run_id=claim.run_id, conversation=conversation)
    columns = conversation_columns(conversation) | {"state": State.JUDGING, "spending": spending}
    transcript, rows = transcript_rows(claim.result_id, claim.run_id, conversation.turns, state=State.JUDGING)
    transcript.raw = {number: turn.raw for number, turn in enumerate(conversation.turns, start=1) if turn.raw} or None
    with writing():
        held = claim.row.update(**columns)
        if held:
            _replace_turns(transcript, rows, "document", "raw")
            _note_reached(claim, reached)
    if conversation.recording_id and not held:
        recording_discard(run_id=claim.run_id, recording_id=conversation.recording_id)
    return bool(held)


def save_verdict(claim: Claim, conversation: Conversation, verdict: Verdict, spending: Spending) -> None:
    columns = verdict_columns(conversation, verdict) | {"spending": spending, "finished_at": timezone.now()}
    transcript, rows = transcript_rows(claim.result_id, claim.run_id, conversation.turns, verdict.turns)
    with writing():
        if claim.row.update(**columns):
            _replace_turns(transcript, rows, "document")


def save_download_progress(done: int, total: int) -> None:
    with writing(lock="judge download"):
        JudgeDownload.objects.all().delete()
        if done < total:
            silence = PREPARING_SECONDS if Download(done=done, total=total).is_preparing else 0
            JudgeDownload.objects.create(done=done, total=total, lease_ends_at=lease_end(at_least=silence))


def _note_reached(claim: Claim, parts: Iterable[Component]) -> None:
    """In one order, or two workers could wait for each other's rows."""
    rows = [
        Reached(run_id=claim.run_id, result_id=claim.result_id, kind=kind, name=_name(name), source=_name(source))
        for kind, name, source in sorted(parts)
    ]
    Reached.objects.bulk_create(rows, ignore_conflicts=True)


def _name(reported: str) -> str:
    return storable(reported[:MAX_NAME_LENGTH])


def _replace_turns(transcript: Transcript, rows: list[ResultTurn], *columns: str) -> None:
    Transcript.objects.bulk_create([transcript], update_conflicts=True, unique_fields=["result"], update_fields=columns)
    ResultTurn.objects.filter(result=transcript.result_id).delete()
    ResultTurn.objects.bulk_create(rows)

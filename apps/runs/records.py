"""Stored runs as engine types, for files and reports."""

from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import merge
from typing import Any

from django.db.models import BinaryField, OuterRef, QuerySet, Subquery, Sum, TextField
from django.db.models.functions import Cast

from apps.core.database import batches
from apps.core.fields import CompressedDocumentField
from apps.runs.models import Result, ResultTurn, Run, RunCase, RunReport, State
from apps.runs.recordings import open_recording
from apps.runs.summaries import summary_of
from evalconsole.engine.common.base import masked_address
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.reports.loss_report import LossReport
from evalconsole.engine.schema.reports.records import ResultBrief, ResultRecord, RunRecord
from evalconsole.engine.schema.verdicts import Status

RESULTS_IN_MEMORY = 50
_COMPRESSED_IN_MEMORY = 250
_BRIEFS_IN_MEMORY = 500


def run_record(run: Run) -> RunRecord:
    return RunRecord.model_validate(
        {
            "id": run.pk,
            "name": str(run),
            "build_label": run.build_label,
            "state": run.state,
            "version": run.version_name,
            "environment": run.environment_name,
            "started_by": run.started_by_name,
            "created_at": run.created_at,
            "finished_at": run.finished_at,
            "repeats": run.repeats,
            "judge": run.judge_name,
            "setup": _with_masked_addresses(run.setup.model_dump()),
            "summary": summary_of(run),
            "loss_report": report_of(run),
            "gates": run.choices.gates,
        }
    )


def _with_masked_addresses(part: Any, name: str = "") -> Any:
    if isinstance(part, dict):
        return {key: _with_masked_addresses(value, key) for key, value in part.items()}
    if isinstance(part, list):
        return list(map(_with_masked_addresses, part))
    return masked_address(part) if name == "url" and isinstance(part, str) else part


def report_of(run: Run) -> LossReport | None:
    return RunReport.objects.filter(run=run).values_list("document", flat=True).first()


def result_records(run: Run, *, recordings: bool = False) -> Iterator[ResultRecord]:
    return records_of(run.results.all(), recordings=recordings)


def records_of(chosen: QuerySet[Result], *, recordings: bool = False) -> Iterator[ResultRecord]:
    ids = list(chosen.order_by("pk").values_list("pk", flat=True))
    results = Result.whole.select_related("run_case").defer("run_case__definition", "persona").order_by("pk")
    copied = results.annotate(copy=Cast("run_case__definition", BinaryField()))
    case_of = lru_cache(1)(_case_of)  # a case's repeats follow one another
    for batch in batches(ids, _COMPRESSED_IN_MEMORY):
        for result in copied.filter(pk__in=batch).iterator():  # which unpacks each only when it is due
            yield ResultRecord(
                id=result.pk,
                case=case_of(result.copy),
                case_revision=result.run_case.revision,
                repeat=result.repeat,
                status=result.status,
                finished_at=result.finished_at,
                conversation=result.conversation,
                verdict=result.verdict,
                spending=result.spending,
                review=result.review,
                quarantine=result.run_case.quarantine,
                recording=_recording_of(result) if recordings else None,
            )


def result_briefs(run: Run) -> Iterator[ResultBrief]:
    """Most results pass, and unpacking their transcripts would be most of the work."""
    for batch in batches(list(run.results.order_by("pk").values_list("pk", flat=True)), _BRIEFS_IN_MEMORY):
        passes = {one.record.id: one for one in _plain_passes(Result.objects.filter(pk__in=batch))}
        others = records_of(Result.objects.filter(pk__in=[pk for pk in batch if pk not in passes]))
        yield from merge(passes.values(), map(ResultBrief.of, others), key=lambda one: one.record.id)


def _plain_passes(chosen: QuerySet[Result]) -> Iterator[ResultBrief]:
    turns = ResultTurn.objects.filter(result=OuterRef("pk")).order_by().values("result")
    rows = (
        chosen.filter(state=State.PASS, review=None)
        .order_by("pk")
        .values_list(
            *("pk", "repeat", "skipped_checks", "run_case__revision", "run_case__quarantine"),
            Cast("run_case__definition", BinaryField()),
            Cast("outline", TextField()),
            Subquery(turns.annotate(seconds=Sum("latency")).values("seconds")),
        )
    )
    case_of, outline_of = lru_cache(1)(_case_of), cache(Conversation.model_validate_json)
    for pk, repeat, skipped, revision, quarantine, copy, outline, seconds in rows:
        record = ResultRecord(
            id=pk,
            case=case_of(copy),
            case_revision=revision,
            repeat=repeat,
            status=Status.PASS,
            conversation=outline_of(outline or "{}"),
            quarantine=quarantine,
        )
        yield ResultBrief(record, seconds or 0, skipped)


def _case_of(stored: bytes) -> Case:
    field: CompressedDocumentField[Case] = RunCase._meta.get_field("definition")
    return field.unpack(stored)


def _recording_of(result: Result) -> Clip | None:
    if file := open_recording(result):
        with file:
            return Clip.of(file.read())
    return None

"""Storing results' turns: their content in one document, and a row for each that lists can sort and count."""

from collections.abc import Sequence
from itertools import zip_longest

from django.db.models import QuerySet

from apps.core.database import BATCH, batches
from apps.runs.models import Result, ResultTurn, State, Transcript
from apps.runs.records import RESULTS_IN_MEMORY
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.reports.records import CheckedTurns
from evalconsole.engine.schema.verdicts import Check, status_of


def transcript_rows(
    result_id: int, run_id: int, turns: list[Turn], checks: Sequence[list[Check]] = (), state: State | None = None
) -> tuple[Transcript, list[ResultTurn]]:
    """Not yet saved. Without a `state`, each turn has that of its checks."""
    pairs = list(zip_longest(turns, checks))
    document = CheckedTurns(turns=turns, checks=[own or [] for _, own in pairs])
    rows = [
        ResultTurn(
            result_id=result_id,
            run_id=run_id,
            number=number,
            state=state or State.of(status_of(own or [])),
            latency=turn.latency if turn else None,
        )
        for number, (turn, own) in enumerate(pairs, start=1)
    ]
    return Transcript(result_id=result_id, document=document), rows


def transcripts_create(made: Sequence[tuple[Transcript, list[ResultTurn]]]) -> None:
    Transcript.objects.bulk_create([transcript for transcript, _ in made], BATCH)
    ResultTurn.objects.bulk_create([row for _, rows in made for row in rows], BATCH)


def transcripts_reset(results: QuerySet[Result]) -> None:
    """For another try. A conversation that had ended stays, and loses its checks."""
    for model in (ResultTurn, Transcript):
        model.objects.filter(result__in=results.filter(outline=None)).delete()
    ResultTurn.objects.filter(result__in=results).update(state=State.JUDGING)
    for ids in batches(list(results.values_list("pk", flat=True)), RESULTS_IN_MEMORY):
        kept = list(Transcript.objects.filter(result__in=ids).defer("raw"))
        for transcript in kept:
            transcript.document.checks = [[] for _ in transcript.document.checks]
            transcript.save(update_fields=["document"])

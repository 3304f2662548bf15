"""Exported runs, stored again as finished ones."""

from collections.abc import Callable, Iterable, Sequence

from django.db import transaction

from apps.agents.models import Agent
from apps.core.database import BATCH, batches, storable, writing
from apps.core.errors import RefusedError
from apps.runs.choices import RunChoices
from apps.runs.models import DECIDED, Reached, Result, ResultTurn, Run, RunCase, RunReport, RunState, State, Transcript
from apps.runs.recordings import keeps_recordings, recordings_restore
from apps.runs.records import RESULTS_IN_MEMORY
from apps.runs.result_columns import conversation_columns, verdict_columns
from apps.runs.summaries import summarise
from apps.runs.transcripts import transcript_rows, transcripts_create
from evalconsole.engine.analysis.coverage import parts_reached
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.schema.conversation import Conversation, EndReason
from evalconsole.engine.schema.reports.loss_report import LossReport
from evalconsole.engine.schema.reports.records import ResultRecord, RunRecord
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Status

SUFFIX = " (imported)"
_LARGEST = 2**31 - 1

Copies = dict[tuple[str, int], tuple[int, bool]]  # by name and revision: the copy's id, and whether it is quarantined


def has_run(agent: Agent, record: RunRecord) -> bool:
    """Ids differ between consoles, but who started a run, and in which microsecond, does not."""
    return agent.runs.filter(created_at=record.created_at, started_by_name=_fitting(record.started_by, 150)).exists()


def run_restore(
    *, agent: Agent, record: RunRecord, results: Iterable[ResultRecord], advance: Callable[[int], None]
) -> Run:
    """Results are linked to the agent's test cases by name. `advance` is told how many more are stored."""
    _check_numbers(record, [record.repeats])
    with writing():
        run = _create(agent, record)
        run.created_at = record.created_at
        case_ids = dict(agent.cases.values_list("name", "pk"))
        copies: Copies = {}
        new_ids: dict[int, int] = {}
        count, all_ended, has_recordings = 0, True, False
        for batch in batches(results, RESULTS_IN_MEMORY):
            _check_numbers(record, [number for one in batch for number in (one.repeat, one.case_revision)])
            copies |= _copy_cases(run, [one for one in batch if _copy_key(one) not in copies])
            rows = Result.objects.bulk_create(
                _result(run, one, *copies[_copy_key(one)], case_ids.get(_stored_name(one))) for one in batch
            )
            stored = list(zip(rows, batch, strict=True))
            transcripts_create([_transcript(row, one) for row, one in stored])
            _note_reached(run, stored)
            new_ids |= {one.id: row.pk for row, one in stored}
            count += len(batch)
            all_ended &= all(one.status for one in batch)
            has_recordings |= any(one.recording for one in batch)
            advance(len(batch))
        if has_recordings and keeps_recordings(agent):  # after the commit, so that a refused import leaves no files
            transaction.on_commit(lambda: recordings_restore(run_id=run.pk, results=results))
        if record.loss_report:
            RunReport.objects.create(run=run, document=_relinked(record.loss_report, new_ids))
        if record.state == "completed" and all_ended and count >= record.summary.counts.total:
            run.state = RunState.COMPLETED
        Run.objects.filter(pk=run.pk).update(created_at=record.created_at, state=run.state, summary=summarise(run))
    return run


def _check_numbers(record: RunRecord, numbers: list[int]) -> None:
    if not all(0 <= number <= _LARGEST for number in numbers):
        raise RefusedError(f"The run “{record.name}” has an impossible repeat or revision. Export it again.")


def _relinked(report: LossReport, new_ids: dict[int, int]) -> LossReport:
    report = report.model_copy(deep=True)
    for group in report.groups:
        group.examples = [one for one in group.examples if one.result in new_ids]
        group.samples = [one for one in group.samples if one.result in new_ids]
        for example in (*group.examples, *group.samples):
            example.result = new_ids[example.result]
    return report


def _fitting(text: str, length: int = MAX_NAME_LENGTH) -> str:
    return storable(text[:length])


def _create(agent: Agent, record: RunRecord) -> Run:
    # A file has the mask in place of each secret.
    setup = RunSetup.model_validate_json(record.setup.model_dump_json(), context={"unseal": lambda _: ""})
    goldens = setup.settings.goldens
    return Run.objects.create(
        agent=agent,
        name=_fitting(record.name.removesuffix(SUFFIX), MAX_NAME_LENGTH - len(SUFFIX)) + SUFFIX,
        build_label=_fitting(record.build_label),
        version_name=_fitting(record.version),
        environment_name=_fitting(record.environment),
        setup=setup,
        is_audio=setup.modality == "audio",
        is_imported=True,
        judge_name=storable(record.judge),
        repeats=record.repeats,
        choices=RunChoices(
            replay=goldens.replay,
            modality=None if setup.modality == "text" else "telephone" if setup.telephone else "audio",
            variables=setup.variables,
            skip_unobservable=setup.skip_unobservable,
            **dict(record.gates or {}),
        ),
        concurrency=setup.agent.concurrency,
        state=RunState.CANCELLED,
        started_by_name=_fitting(record.started_by, 150),
        finished_at=record.finished_at,
    )


def _stored_name(record: ResultRecord) -> str:
    return record.case.filled.case if record.case.filled else record.case.name


def _copy_key(record: ResultRecord) -> tuple[str, int]:
    return record.case.name, record.case_revision


def _copy_cases(run: Run, results: Sequence[ResultRecord]) -> Copies:
    cases = {_copy_key(one): one for one in results}
    copies = {
        (name, revision): RunCase(
            run=run,
            name=name,
            type=one.case.type,
            revision=revision,
            definition=one.case,
            fingerprint=one.case.fingerprint,
            quarantine=storable(one.quarantine),
        )
        for (name, revision), one in cases.items()
    }
    RunCase.objects.bulk_create(copies.values(), BATCH)
    return {key: (copy.pk, bool(copy.quarantine)) for key, copy in copies.items()}


def _result(run: Run, record: ResultRecord, copy_id: int, is_quarantined: bool, case_id: int | None) -> Result:
    conversation, persona = record.conversation, record.conversation.persona
    columns = conversation_columns(conversation) | {"state": State.CANCELLED}
    if not columns["broken_off"] and columns["outline"] == Conversation(ending=EndReason.FAULT):
        columns["outline"] = None  # the conversation never ended
    if State.of(record.status) in DECIDED:
        columns |= verdict_columns(conversation, record.verdict)
        if review := record.review:
            columns |= {"review": review, "state": State.of(Status(review.status))}
    return Result(
        run=run,
        run_started_at=run.created_at,
        run_case_id=copy_id,
        case_id=case_id,
        row=record.case.filled.row if record.case.filled else "",
        repeat=record.repeat,
        is_quarantined=is_quarantined,
        persona=persona,
        persona_name=persona.name if persona else "",
        spending=record.spending,
        finished_at=record.finished_at,
        **columns,
    )


def _transcript(result: Result, record: ResultRecord) -> tuple[Transcript, list[ResultTurn]]:
    state = None if result.decided else State.CANCELLED
    return transcript_rows(result.pk, result.run_id, record.conversation.turns, record.verdict.turns, state)


def _note_reached(run: Run, stored: list[tuple[Result, ResultRecord]]) -> None:
    first = {
        part: result
        for result, record in reversed(stored)
        if result.outline
        for part in parts_reached(record.conversation, record.case, run.setup.agent)
    }
    rows = [
        Reached(run=run, result=result, kind=kind, name=_fitting(name), source=_fitting(source))
        for (kind, name, source), result in first.items()
    ]
    Reached.objects.bulk_create(rows, BATCH, ignore_conflicts=True)

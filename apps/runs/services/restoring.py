"""Exported runs, stored again as finished ones."""

from collections.abc import Callable, Sequence

from django.db import transaction

from apps.agents.models import Agent
from apps.core.database import BATCH, batches, storable, writing
from apps.core.errors import RefusedError
from apps.runs.choices import RunChoices
from apps.runs.models import DECIDED, Reached, Result, ResultTurn, Run, RunCase, RunReport, RunState, State, Transcript
from apps.runs.recordings import keeps_recordings, recordings_restore
from apps.runs.result_columns import conversation_columns, verdict_columns
from apps.runs.summaries import summarise
from apps.runs.transcripts import transcript_rows, transcripts_create
from evalconsole.engine.analysis.coverage import parts_reached
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.schema.conversation import Conversation, EndReason
from evalconsole.engine.schema.loss_report import LossReport
from evalconsole.engine.schema.records import ResultRecord, RunRecord
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Status

SUFFIX = " (imported)"
_LARGEST = 2**31 - 1


def has_run(agent: Agent, record: RunRecord) -> bool:
    """Ids differ between consoles, but who started a run, and in which microsecond, does not."""
    return agent.runs.filter(created_at=record.created_at, started_by_name=_fitting(record.started_by, 150)).exists()


def run_restore(
    *, agent: Agent, record: RunRecord, results: Sequence[ResultRecord], advance: Callable[[int], None]
) -> Run:
    """Results are linked to the agent's test cases by name. `advance` is told how many more are stored."""
    numbers = [record.repeats, *(number for result in results for number in (result.repeat, result.case_revision))]
    if not all(0 <= number <= _LARGEST for number in numbers):
        raise RefusedError(f"The run “{record.name}” has an impossible repeat or revision. Export it again.")
    has_all = len(results) >= record.summary.counts.total
    is_whole = record.state == "completed" and has_all and all(result.status for result in results)
    with writing():
        run = _create(agent, record, RunState.COMPLETED if is_whole else RunState.CANCELLED)
        run.created_at = record.created_at
        if keeps_recordings(agent):  # after the commit, so that a refused import leaves no files
            transaction.on_commit(lambda: recordings_restore(run_id=run.pk, results=results))
        case_ids = dict(agent.cases.values_list("name", "pk"))
        copies = _copy_cases(run, results)
        new_ids: dict[int, int] = {}
        for batch in batches(sorted(results, key=lambda result: result.id)):
            rows = Result.objects.bulk_create(
                _result(run, one, copies[one.case.name, one.case_revision], case_ids.get(_stored_name(one)))
                for one in batch
            )
            stored = list(zip(rows, batch, strict=True))
            transcripts_create([_transcript(row, one) for row, one in stored])
            _note_reached(run, stored)
            new_ids |= {one.id: row.pk for row, one in stored}
            advance(len(batch))
        if record.loss_report:
            RunReport.objects.create(run=run, document=_relinked(record.loss_report, new_ids))
        Run.objects.filter(pk=run.pk).update(created_at=record.created_at, summary=summarise(run))
    return run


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


def _create(agent: Agent, record: RunRecord, state: RunState) -> Run:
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
        state=state,
        started_by_name=_fitting(record.started_by, 150),
        finished_at=record.finished_at,
    )


def _stored_name(record: ResultRecord) -> str:
    return record.case.filled.case if record.case.filled else record.case.name


def _copy_cases(run: Run, results: Sequence[ResultRecord]) -> dict[tuple[str, int], RunCase]:
    cases = {(one.case.name, one.case_revision): one for one in sorted(results, key=lambda result: result.id)}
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
    return copies


def _result(run: Run, record: ResultRecord, copy: RunCase, case_id: int | None) -> Result:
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
        run_case=copy,
        case_id=case_id,
        row=record.case.filled.row if record.case.filled else "",
        repeat=record.repeat,
        is_quarantined=bool(copy.quarantine),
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

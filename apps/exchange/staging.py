"""An upload's files are read once, into rows that its preview and its import both use."""

from django.db.models import F

from apps.cases.expectations import shared_expectations
from apps.cases.models import TestCase
from apps.core.database import BATCH, batches, storable, writing
from apps.exchange import cloud_storage
from apps.exchange.files import (
    File,
    NotedMappings,
    Progress,
    are_identical,
    mappings_remember,
    read_files,
    remembered_mappings,
)
from apps.exchange.importing import by_kind, conflicts_of, read_placeholders
from apps.exchange.models import Findings, OnConflict, Upload, UploadedCase, UploadedResult, UploadedRun
from apps.runs.records import RESULTS_IN_MEMORY
from evalconsole.engine.analysis.references import undeclared
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.schema.cases import Case, Golden, Scenario
from evalconsole.formats.cx_studio.runs.packed import PackedResults
from evalconsole.formats.problems import Reading, UnreadableError

MOST_PROBLEMS_KEPT = 500


def upload_read(*, upload: Upload, choose_again: bool = False, progress: Progress | None = None) -> None:
    """Files are kept only while columns may have to be chosen. `choose_again` ignores those chosen so far."""
    files: list[File] = [(file.name, bytes(file.data)) for file in upload.files.all()]
    mappings = NotedMappings(
        {} if choose_again else remembered_mappings(upload.agent, upload.created_by) | upload.mappings
    )
    fetched = []
    try:
        fetched = [cloud_storage.fetch(upload.address, upload.created_by)] if upload.address else []
        reading = read_files(files + fetched, mappings, progress, shared_expectations(upload.agent))
    except UnreadableError as unreadable:
        reading = Reading(errors=unreadable.problems)
    if mappings.used and not (reading.cases or reading.tables):
        reading.tables = read_files(files + fetched).tables  # perhaps they were the wrong columns
    read_placeholders(upload.agent, reading)
    rows = [] if reading.tables else _case_rows(upload, reading.cases)
    findings = _findings(upload, reading, is_mapped=bool(mappings.used))
    with writing():
        unread = Upload.objects.filter(pk=upload.pk, readings=upload.readings, findings=None)
        if not unread.update(findings=findings, address=""):
            return
        upload.findings = findings
        for earlier in (upload.cases, upload.results, upload.runs):
            earlier.only("pk").delete()
        if findings.tables or findings.is_mapped:
            for name, data in fetched:
                upload.files.create(name=name, data=data)
        else:
            upload.files.all().delete()
        UploadedCase.objects.bulk_create(rows, BATCH)
        for record, results in reading.runs:
            run = upload.runs.create(record=record)
            for batch in batches(results, RESULTS_IN_MEMORY):
                UploadedResult.objects.bulk_create(UploadedResult(upload=upload, run=run, record=one) for one in batch)
        if rows:
            mappings_remember(agent=upload.agent, mappings=mappings.used)


def reading_of(upload: Upload) -> Reading:
    """What is valid in it."""
    return Reading(
        cases=list(upload.cases.values_list("definition", flat=True)),
        runs=[(run.record, _results_of(run)) for run in upload.runs.all()],
        personas=upload.findings.personas if upload.findings else [],
    )


def _results_of(run: UploadedRun) -> PackedResults:
    return PackedResults(run.results.order_by("pk").values_list("record", flat=True).iterator(RESULTS_IN_MEMORY))


def _findings(upload: Upload, reading: Reading, *, is_mapped: bool) -> Findings:
    return Findings(
        errors=reading.errors[:MOST_PROBLEMS_KEPT],
        error_count=len(reading.errors),
        warnings=reading.warnings[:MOST_PROBLEMS_KEPT],
        warning_count=len(reading.warnings),
        tables=list({table.fingerprint: table for table in reading.tables}.values()),
        is_mapped=is_mapped,
        personas=reading.personas,
        missing=by_kind(undeclared(reading.cases, upload.agent.draft)),
    )


def _case_rows(upload: Upload, cases: list[Case]) -> list[UploadedCase]:
    conflicts, rows = conflicts_of(upload.agent, cases), []
    for batch in batches(cases):
        ids = [conflicts[case.name] for case in batch if case.name in conflicts]
        stored = TestCase.objects.in_bulk(ids)
        for case in batch:
            existing = conflicts.get(case.name)
            row = UploadedCase(upload=upload, definition=case, name=case.name, type=case.type, tags=case.tags)
            row.opening, row.existing_id = storable(shorten(_opening(case), 200)), existing
            row.turns = len(case.turns) if isinstance(case, Golden) else None
            if present := stored.get(existing or 0):
                row.is_identical, row.existing_revision = are_identical(present.definition, case), present.revision
                row.is_edited_here = not (row.is_identical or present.is_as_imported)
            rows.append(row)
    return rows


def _opening(case: Case) -> str:
    if isinstance(case, Golden):
        return next((sent.text or sent.kind for turn in case.turns for sent in turn.inputs), "")
    return case.goal if isinstance(case, Scenario) else case.steps[0].label


def upload_refresh(*, upload: Upload) -> list[str]:
    """Bring the preview up to date with the test cases that were edited since. Returns their names."""
    stale = upload.cases.filter(existing__revision__gt=F("existing_revision"))
    rows = list(stale.select_related("existing"))
    with writing():
        for row in rows:
            assert row.existing
            row.is_identical = are_identical(row.existing.definition, row.definition)
            row.existing_revision, row.is_edited_here = row.existing.revision, not row.is_identical
            row.on_conflict = OnConflict.UPDATE if row.is_edited_here else ""  # which asks for a new choice
            row.save()
    return [row.name for row in rows if row.is_edited_here]

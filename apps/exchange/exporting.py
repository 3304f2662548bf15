"""Taking test cases and runs out, a batch of rows at a time."""

import secrets
import tempfile
from collections.abc import Iterator, Sequence

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.text import slugify

from apps.accounts.audit import emit
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import CaseType, TestCase
from apps.core.database import batches
from apps.core.errors import RefusedError
from apps.core.jobs import job_finish, job_start
from apps.core.models import Job
from apps.runs.analysis.release import with_release
from apps.runs.models import CaseNote, Result, Run
from apps.runs.records import result_records, run_record
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.cases import Case, Triage
from evalconsole.engine.schema.reports.records import ResultRecord
from evalconsole.formats.registry import Content, Export, exports_of

QUICK_ROWS = 100  # up to this many are exported within the request


def _definitions(case_ids: Sequence[int], job: Job) -> Iterator[Case]:
    for batch in batches(case_ids):
        notes = {note.case_id: note for note in CaseNote.objects.filter(case__in=batch) if note.text or note.ticket}
        cases = TestCase.objects.filter(pk__in=batch).order_by("pk")
        for case_id, definition, quarantine in cases.values_list("pk", "definition", "quarantine"):
            if case_id in notes or quarantine:
                note = notes.get(case_id) or CaseNote()
                definition.triage = Triage(text=note.text, ticket=note.ticket, quarantine=quarantine)
            yield definition
            job.done += 1


def _results(run: Run, export: Export, job: Job) -> Iterator[ResultRecord]:
    for record in result_records(run, recordings=export.suffix == "zip"):
        yield record
        job.done += 1


def _export_of(content: Content, file_format: str) -> Export:
    if file_format in (exports := exports_of(content)):
        return exports[file_format]
    *names, last = exports
    lead = "test cases. For runs," if content == "runs" else "runs. Name a run, or"
    raise RefusedError(f"{file_format} is only for {lead} use {', '.join(names)} or {last}.")


def cases_export_start(*, agent: Agent, case_ids: list[int], file_format: str, user: User) -> Job:
    export = _export_of("test cases", file_format)
    goldens = (TestCase.objects.filter(pk__in=batch, type=CaseType.GOLDEN) for batch in batches(case_ids))
    if export.only_goldens and not any(some.exists() for some in goldens):
        raise RefusedError("A CSV holds only goldens, and none of these test cases is one. Export a ZIP instead.")
    filename = _filename(agent, "test-cases", export)
    emit("Exported test cases", agent, note=f"{counted(len(case_ids), 'test case')}.")
    return job_start(
        export_job,
        {"case_ids": case_ids, "total": len(case_ids), "format": file_format, "filename": filename},
        title=f"Export {counted(len(case_ids), 'test case')}",
        return_to=agent.get_absolute_url(),
        user_id=user.pk,
        quick=len(case_ids) <= QUICK_ROWS,
    )


def runs_export_start(*, agent: Agent, runs: list[Run], file_format: str, user: User) -> Job:
    export, total = _export_of("runs", file_format), Result.objects.filter(run__in=runs).count()
    filename = _filename(agent, f"run-{runs[0].pk}" if len(runs) == 1 else f"{len(runs)}-runs", export)
    emit("Exported runs", agent, *runs)
    return job_start(
        export_job,
        {"run_ids": [run.pk for run in runs], "total": total, "format": file_format, "filename": filename},
        title=f"Export {runs[0] if len(runs) == 1 else counted(len(runs), 'run')}",
        return_to=runs[0].get_absolute_url(),
        user_id=user.pk,
        quick=total <= QUICK_ROWS,
    )


def _filename(agent: Agent, content: str, export: Export) -> str:
    return f"{slugify(agent.name)[:60] or 'agent'}-{content}.{export.suffix}"


def export_job(job: Job) -> None:
    arguments = job.arguments
    job.done, job.total = 0, arguments["total"]
    export = _export_of("runs" if "run_ids" in arguments else "test cases", arguments["format"])
    with tempfile.TemporaryFile() as file:
        if "run_ids" in arguments:
            runs = Run.objects.filter(pk__in=arguments["run_ids"]).order_by("pk")
            record_of = with_release if export.suffix == "html" else run_record
            left_out = export.write(((record_of(run), _results(run, export, job)) for run in runs), file)
        else:
            left_out = export.write(_definitions(arguments["case_ids"], job), file)
        stored = default_storage.save(f"exports/{secrets.token_hex(8)}/{arguments['filename']}", File(file))
    job_finish(job, message=f"{arguments['filename']} is ready.", notes=left_out or [], file=stored)

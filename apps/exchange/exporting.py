"""Taking test cases and runs out, a batch of rows at a time."""

import secrets
import tempfile
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO, Literal

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.text import slugify

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import CaseType, TestCase
from apps.core.database import batches
from apps.core.errors import RefusedError
from apps.core.jobs import job_finish, job_start
from apps.core.models import Job
from apps.runs.models import Result, Run
from apps.runs.records import result_records, run_record
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.records import ResultRecord
from evalconsole.formats.cx_studio.evaluations.archive import write_cases
from evalconsole.formats.cx_studio.golden_csv.writer import write_golden_csv
from evalconsole.formats.cx_studio.runs.archive import write_runs
from evalconsole.formats.dialogflow.writer import write_dialogflow_csv
from evalconsole.formats.reports.html import write_run_report
from evalconsole.formats.reports.table import write_run_csv
from evalconsole.formats.reports.workbook import write_run_xlsx

Format = Literal["json", "yaml", "csv", "dialogflow-csv", "xlsx", "html"]
Progress = Callable[[], None]  # called once for each case or result

QUICK_ROWS = 100  # up to this many are exported within the request

_GOLDEN_WRITERS = {"csv": write_golden_csv, "dialogflow-csv": write_dialogflow_csv}
_RUN_WRITERS = {"csv": write_run_csv, "xlsx": write_run_xlsx, "html": write_run_report}
_SUFFIXES = {"json": "zip", "yaml": "zip", "dialogflow-csv": "csv"}


def cases_export(*, case_ids: Sequence[int], file_format: Format, file: BinaryIO, advance: Progress) -> list[str]:
    """Returns what the format could not hold."""

    def definitions() -> Iterator[Case]:
        for batch in batches(case_ids):
            for definition in TestCase.objects.filter(pk__in=batch).order_by("pk").values_list("definition", flat=True):
                yield definition
                advance()

    if file_format == "json" or file_format == "yaml":
        return write_cases(definitions(), file, file_format)
    if file_format not in _GOLDEN_WRITERS:
        raise RefusedError(f"{file_format} is only for runs. Name a run, or use json, yaml, csv or dialogflow-csv.")
    if not any(TestCase.objects.filter(pk__in=batch, type=CaseType.GOLDEN).exists() for batch in batches(case_ids)):
        raise RefusedError("A CSV holds only goldens, and none of these test cases is one. Export a ZIP instead.")
    return _GOLDEN_WRITERS[file_format](definitions(), file)


def runs_export(*, run_ids: Sequence[int], file_format: Format, file: BinaryIO, advance: Progress) -> list[str]:
    """Returns a warning if the file is too large to be imported again."""

    def results(run: Run) -> Iterator[ResultRecord]:
        for record in result_records(run, recordings=file_format in {"json", "yaml"}):
            yield record
            advance()

    runs = ((run_record(run), results(run)) for run in Run.objects.filter(pk__in=run_ids).order_by("pk"))
    if file_format == "json" or file_format == "yaml":
        return write_runs(runs, file, file_format)
    if file_format not in _RUN_WRITERS:
        raise RefusedError(f"{file_format} is only for test cases. For runs, use json, yaml, csv, xlsx or html.")
    _RUN_WRITERS[file_format](runs, file)
    return []


def cases_export_start(*, agent: Agent, case_ids: list[int], file_format: Format, user: User) -> Job:
    filename = _filename(agent, "test-cases", file_format)
    return job_start(
        export_job,
        {"case_ids": case_ids, "total": len(case_ids), "format": file_format, "filename": filename},
        title=f"Export {counted(len(case_ids), 'test case')}",
        return_to=agent.get_absolute_url(),
        user_id=user.pk,
        quick=len(case_ids) <= QUICK_ROWS,
    )


def runs_export_start(*, agent: Agent, runs: list[Run], file_format: Format, user: User) -> Job:
    total = Result.objects.filter(run__in=runs).count()
    filename = _filename(agent, f"run-{runs[0].pk}" if len(runs) == 1 else f"{len(runs)}-runs", file_format)
    return job_start(
        export_job,
        {"run_ids": [run.pk for run in runs], "total": total, "format": file_format, "filename": filename},
        title=f"Export {runs[0] if len(runs) == 1 else counted(len(runs), 'run')}",
        return_to=runs[0].get_absolute_url(),
        user_id=user.pk,
        quick=total <= QUICK_ROWS,
    )


def _filename(agent: Agent, content: str, file_format: Format) -> str:
    return f"{slugify(agent.name)[:60] or 'agent'}-{content}.{_SUFFIXES.get(file_format, file_format)}"


def export_job(job: Job) -> None:
    def advance() -> None:
        job.done += 1

    arguments = job.arguments
    job.done, job.total = 0, arguments["total"]
    with tempfile.TemporaryFile() as file:
        if "run_ids" in arguments:
            ids = arguments["run_ids"]
            dropped = runs_export(run_ids=ids, file_format=arguments["format"], file=file, advance=advance)
        else:
            ids = arguments["case_ids"]
            dropped = cases_export(case_ids=ids, file_format=arguments["format"], file=file, advance=advance)
        stored = default_storage.save(f"exports/{secrets.token_hex(8)}/{arguments['filename']}", File(file))
    job_finish(job, message=f"{arguments['filename']} is ready.", notes=dropped, file=stored)

import tempfile
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.errors import ApiError
from apps.api.operations import operation
from apps.api.shapes import Download, Ids, Shown, chosen
from apps.core.errors import RefusedError
from apps.core.jobs import with_latest_progress
from apps.core.models import Job
from apps.exchange.exporting import cases_export_start, runs_export_start
from apps.runs.analysis.report import report_json, report_text
from apps.runs.models import Run
from apps.runs.records import result_briefs, run_record
from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.formats.registry import export_names
from evalconsole.formats.reports.junit import write_junit

if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[*export_names()]


class NewExport(Model):
    """With neither `case_ids` nor `run_ids`, all of the agent's test cases."""

    format: Format
    case_ids: Ids | None = None
    run_ids: Ids | None = None


class JobRow(Shown):
    id: int
    title: str
    state: Job.State
    done: int
    total: int
    message: str = Field(description="If it failed, why.")
    notes: list[str] = Field(description="What the format could not hold.")


class RunReport(Model):
    document: JsonObject
    text: str


@operation("POST", "agents/{agent_id}/exports/", status=201)
def start_export(agent: Agent, body: NewExport, user: User) -> JobRow:
    """Export test cases or runs. A small export is done at once; poll a larger one's job until it is."""
    if body.run_ids and body.case_ids:
        raise RefusedError("Give test cases or runs, not both.")
    if body.run_ids:
        runs = list(chosen(agent.runs.only("agent", "name"), body.run_ids))
        return JobRow.model_validate(runs_export_start(agent=agent, runs=runs, file_format=body.format, user=user))
    cases = chosen(agent.cases.all(), body.case_ids) if body.case_ids else agent.cases.all()
    if not (ids := list(cases.order_by("pk").values_list("pk", flat=True))):
        raise RefusedError(f"“{agent}” has no test cases.")
    return JobRow.model_validate(cases_export_start(agent=agent, case_ids=ids, file_format=body.format, user=user))


@operation("GET", "jobs/{job_id}/")
def get_job(job: Job, user: User) -> JobRow:
    """One of your own. Jobs are kept for a day."""
    return JobRow.model_validate(with_latest_progress(_own(job, user)))


@operation("GET", "jobs/{job_id}/file/")
def download_export(job: Job, user: User) -> Download:
    file = _own(job, user).file
    if not file.name or not file.storage.exists(file.name):
        raise ApiError("not_found", f"This job is {job.state}, and has no file.")
    return Download(file.open("rb"), PurePath(file.name).name)


@operation("GET", "runs/{run_id}/report/")
def get_report(run: Run) -> RunReport:
    """What `evalconsole run` prints, with and without `--json`."""
    return RunReport(document=report_json(run), text=report_text(run))


@operation("GET", "runs/{run_id}/junit/")
def download_junit(run: Run) -> Download:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write_junit(run_record(run), result_briefs(run), file)
    file.seek(0)
    return Download(file, f"run-{run.pk}.xml")


def _own(job: Job, user: User) -> Job:
    if job.created_by_id != user.pk:
        raise ApiError("not_found", f"There is no job {job.pk}.")
    return job

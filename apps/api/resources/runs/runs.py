from datetime import datetime

from django.db.models import QuerySet
from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.agents.targets import DRAFT_KEY
from apps.api.errors import ApiError
from apps.api.operations import Caller, operation
from apps.api.shapes import Ids, Label, Page, Paging, Shown, chosen, page_of
from apps.cases.models import TestCase
from apps.cases.services import cases_tagged
from apps.core.database import disk_is_full
from apps.core.errors import DISK_FULL, RefusedError
from apps.runs.choices import RunChoices
from apps.runs.models import NEWEST_FIRST, Run, RunState
from apps.runs.services.planning import RunPlan, repetition_of, run_plan
from apps.runs.services.runs import run_start, runs_delete
from apps.runs.summaries import counts_of, download_for, summary_of
from evalconsole.engine.common.base import Model
from evalconsole.engine.execution.preflight import PreflightMessage
from evalconsole.engine.judges import judge_name
from evalconsole.engine.schema.downloads import Download
from evalconsole.engine.schema.reports.records import Counts, RunSummary
from evalconsole.engine.schema.settings import Settings


class RunFacts(Shown):
    id: int
    agent_id: int
    name: str
    build_label: str
    state: RunState
    pause_reason: str
    version_name: str
    environment_name: str
    judge_name: str
    repeats: int
    is_baseline: bool
    is_kept: bool
    is_imported: bool
    judged_from_id: int | None
    gate_baseline_id: int | None = Field(description="The baseline that its gate `not_worse_than_baseline` refers to.")
    started_by_name: str
    created_at: datetime
    finished_at: datetime | None


class RunRow(RunFacts):
    counts: Counts


class RunDetails(RunFacts):
    summary: RunSummary
    choices: RunChoices
    settings: Settings
    judge_download: Download | None = Field(description="While the built-in judge fetches or prepares a model.")
    notices: list[PreflightMessage] = Field(default=[], description="Only in the reply that starts it.")


class RunProgress(Shown):
    state: RunState
    waits_for_worker: bool
    counts: Counts
    judge_download: Download | None


class RunQuery(Paging):
    state: list[RunState] = Field(default=[], description="Any of these.")
    environment: Label | None = Field(default=None, description="Empty: the default one.")
    baseline: bool | None = None


class NewRun(RunChoices):
    """With neither `case_ids` nor `tags`, all of the agent's test cases."""

    case_ids: Ids | None = None
    tags: list[Label] = Field(default=[], max_length=500, description="Only the cases with any of these.")
    exclude_tags: list[Label] = Field(default=[], max_length=500, description="None of the cases with any of these.")


class Repeating(Model):
    only_failed: bool = False
    name: Label = ""
    build_label: Label = ""


class PlannedRun(Model):
    result_count: int
    judge_name: str
    notices: list[PreflightMessage]
    can_start: bool


@operation("GET", "agents/{agent_id}/runs/", tool=True)
def list_runs(agent: Agent, query: RunQuery) -> Page[RunRow]:
    """The newest first, each with how many results passed and failed."""
    given = {"state__in": query.state or None, "environment_name": query.environment, "is_baseline": query.baseline}
    runs = agent.runs.filter(**{lookup: value for lookup, value in given.items() if value is not None})
    return page_of(runs.defer("setup", "choices").order_by(*NEWEST_FIRST), query, _row)


@operation("POST", "agents/{agent_id}/runs/", status=201, tool=True)
def start_run(agent: Agent, body: NewRun, caller: Caller) -> RunDetails:
    """Queue a run, and return at once. With neither `case_ids` nor `tags`, it has all of the agent's test cases."""
    return _started(_plan(agent, body), caller.user, reserved=caller.works)


@operation("POST", "agents/{agent_id}/runs/plan/")
def plan_run(agent: Agent, body: NewRun) -> PlannedRun:
    """What starting this run would do. Nothing is stored."""
    plan = _plan(agent, body)
    judge = judge_name(plan.setup.judge)
    return PlannedRun(
        result_count=plan.result_count, judge_name=judge, notices=plan.notices, can_start=not plan.refusals
    )


@operation("GET", "runs/{run_id}/", tool=True)
def get_run(run: Run) -> RunDetails:
    """Its state, counts and metrics as they stand."""
    facts = dict(RunFacts.model_validate(run))
    return RunDetails(
        **facts,
        summary=summary_of(run),
        choices=run.choices,
        settings=run.setup.settings,
        judge_download=download_for(run),
    )


@operation("GET", "runs/{run_id}/progress/")
def get_progress(run: Run) -> RunProgress:
    """Cheap enough to poll."""
    if run.active and disk_is_full():
        raise ApiError("disk_full", DISK_FULL)
    waits = run.waits_for_worker
    return RunProgress(state=run.state, waits_for_worker=waits, counts=counts_of(run), judge_download=download_for(run))


@operation("DELETE", "runs/{run_id}/")
def delete_run(run: Run) -> None:
    runs_delete(runs=[run])


@operation("POST", "runs/{run_id}/rerun/", status=201, tool=True)
def rerun(run: Run, body: Repeating, user: User) -> RunDetails:
    """Start a new run with this one's cases, choices and personas. A run of the draft meets the draft as it is now."""
    cases, choices = repetition_of(run, only_failed=body.only_failed)
    choices = choices.model_copy(update={"name": body.name, "build_label": body.build_label})
    return _started(run_plan(agent=run.agent, cases=cases, choices=choices), user)


def _row(run: Run) -> RunRow:
    """Only a run that has not ended costs a query."""
    return RunRow(**dict(RunFacts.model_validate(run)), counts=run.summary.counts if run.summary else counts_of(run))


def _plan(agent: Agent, given: NewRun) -> RunPlan:
    cases: QuerySet[TestCase] = cases_tagged(agent, given.tags, given.exclude_tags)
    choices = RunChoices(**{name: getattr(given, name) for name in RunChoices.model_fields})
    if choices.save_draft_as and choices.target != DRAFT_KEY:
        raise RefusedError("Only a run of the draft can save it as a version.")
    return run_plan(agent=agent, cases=chosen(cases, given.case_ids) if given.case_ids else cases, choices=choices)


def _started(plan: RunPlan, user: User, reserved: bool = False) -> RunDetails:
    return get_run(run_start(plan=plan, user=user, reserved=reserved)).model_copy(update={"notices": plan.notices})

from datetime import datetime

from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.resources.runs.runs import RunDetails, get_run
from apps.api.shapes import Page, Paging, Revision, Shown, page_of
from apps.automation.definitions import ScheduleDefinition
from apps.automation.models import Schedule
from apps.automation.schedules import broken_by, schedule_delete, schedule_run_now, schedule_save, schedule_switch


class ScheduleChange(Shown):
    revision: Revision
    definition: ScheduleDefinition


class ScheduleRow(ScheduleChange):
    id: int
    agent_id: int
    enabled: bool
    due_at: datetime | None
    fired_at: datetime | None
    outcome: str = Field(description="Of the last time: `started`, `skipped` or `refused`. Empty before the first.")
    reason: str = Field(description="Why it last started no run.")
    last_run_id: int | None
    broken_by: str = Field(default="", description="What it names that no longer exists.")


@operation("GET", "agents/{agent_id}/schedules/")
def list_schedules(agent: Agent, query: Paging) -> Page[ScheduleRow]:
    return page_of(agent.schedules.all(), query, get_schedule)


@operation("POST", "agents/{agent_id}/schedules/", status=201)
def create_schedule(agent: Agent, body: ScheduleDefinition, user: User) -> ScheduleRow:
    """`cron` has five fields, and is read in `time_zone`. Its runs are started in your name."""
    return get_schedule(schedule_save(agent=agent, definition=body, user=user))


@operation("GET", "schedules/{schedule_id}/")
def get_schedule(schedule: Schedule) -> ScheduleRow:
    return ScheduleRow.model_validate(schedule).model_copy(update={"broken_by": broken_by(schedule)})


@operation("PUT", "schedules/{schedule_id}/")
def replace_schedule(schedule: Schedule, body: ScheduleChange, user: User) -> ScheduleRow:
    """From now on, its runs are started in your name."""
    return get_schedule(
        schedule_save(
            agent=schedule.agent, definition=body.definition, user=user, replacing=schedule, revision=body.revision
        )
    )


@operation("DELETE", "schedules/{schedule_id}/")
def delete_schedule(schedule: Schedule) -> None:
    """Its runs stay."""
    schedule_delete(schedule=schedule)


@operation("PUT", "schedules/{schedule_id}/enabled/")
def enable_schedule(schedule: Schedule) -> None:
    """Times that passed while it was off are not made up for."""
    schedule_switch(schedule=schedule, on=True)


@operation("DELETE", "schedules/{schedule_id}/enabled/")
def disable_schedule(schedule: Schedule) -> None:
    schedule_switch(schedule=schedule, on=False)


@operation("POST", "schedules/{schedule_id}/runs/", status=201)
def run_schedule_now(schedule: Schedule) -> RunDetails:
    """As if it were due. Its next time stays."""
    return get_run(schedule_run_now(schedule=schedule))

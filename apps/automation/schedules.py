"""Keeping schedules, and firing each one once."""

import logging
from datetime import UTC, datetime

from django.db import DatabaseError
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from apps.accounts.audit import acting, audited
from apps.accounts.models import User
from apps.accounts.origins import Channel, Origin
from apps.accounts.permitted.rules import Rank
from apps.accounts.services import first_admin
from apps.agents.access.checking import agents_for
from apps.agents.models import Agent
from apps.agents.targets import Target
from apps.automation.announcing import announce_refusal
from apps.automation.definitions import ScheduleDefinition
from apps.automation.models import Schedule, ScheduledRun
from apps.automation.timing import times_after
from apps.cases.models import CaseType
from apps.cases.personas import personas_named
from apps.cases.services import cases_tagged
from apps.core.database import storable, writing
from apps.core.errors import RefusedError, StaleError
from apps.runs.models import OPEN, Run
from apps.runs.services.planning import RunPlan, run_plan
from apps.runs.services.runs import run_start

log = logging.getLogger(__name__)

LOCK = "schedules"


def schedule_save(
    *, agent: Agent, definition: ScheduleDefinition, user: User, replacing: Schedule | None = None, revision: int = 0
) -> Schedule:
    """Whoever saves it becomes its owner, so that nobody's choices run in another's name."""
    with audited("Changed a schedule" if replacing else "Added a schedule", lock=LOCK) as event:
        row = _present(replacing) if replacing else Schedule(agent=agent)
        if replacing and row.revision != revision:
            raise StaleError("Someone else changed this schedule while you were editing it.", row.revision)
        if agent.schedules.filter(name=definition.name).exclude(pk=row.pk or 0).exists():
            raise RefusedError(f"There is a schedule named “{definition.name}” already. Choose another name.")
        _refuse_unknown_names(agent, definition)
        if not replacing or (row.enabled and _timing(row.definition) != _timing(definition)):
            row.due_at = _next_time(definition, _now(agent))
        row.definition, row.name, row.owner, row.revision = definition, definition.name, user, row.revision + 1
        row.save()
        event.concerns(row)
    return row


def _refuse_unknown_names(agent: Agent, definition: ScheduleDefinition) -> None:
    Target.of(agent, definition.target)
    personas_named(agent, definition.personas)
    if definition.tags or definition.exclude_tags:
        cases_tagged(agent, definition.tags, definition.exclude_tags)


def broken_by(schedule: Schedule) -> str:
    """What it names that is gone, if anything is. Unlike `obstacle_to`, it reads no test case."""
    try:
        _refuse_unknown_names(schedule.agent, schedule.definition)
    except RefusedError as refusal:
        return str(refusal)
    return ""


def schedule_switch(*, schedule: Schedule, on: bool) -> None:
    """Times that passed while it was off are not made up for."""
    with audited(f"Switched a schedule {'on' if on else 'off'}", schedule, lock=LOCK):
        row = _present(schedule)
        if row.enabled != on:
            row.due_at = _next_time(row.definition, _now(row.agent)) if on else None
            row.save(update_fields=["due_at"])


def schedule_delete(*, schedule: Schedule) -> None:
    """Its runs stay."""
    with audited("Deleted a schedule", schedule, lock=LOCK):
        schedule.delete()


def schedule_plan(agent: Agent, definition: ScheduleDefinition) -> RunPlan:
    cases = cases_tagged(agent, definition.tags, definition.exclude_tags)
    if definition.without_scenarios:
        cases = cases.exclude(type=CaseType.SCENARIO)
    return run_plan(agent=agent, cases=cases, choices=definition.choices())


def obstacle_to(schedule: Schedule) -> str:
    """Why its run would be refused as things stand, if it would."""
    plan = _plan_or_reason(schedule)
    return plan if isinstance(plan, str) else " ".join(notice.message for notice in plan.refusals)


def schedule_run_now(*, schedule: Schedule) -> Run:
    """As if it were due, but its next time stays. A refusal is recorded and announced before it is raised."""
    plan = _plan_or_reason(schedule)
    with writing(lock=LOCK):
        schedule = _present(schedule)
        run = _fire(schedule, plan)
    if run is None:
        raise RefusedError(schedule.reason)
    return run


def due_schedules() -> QuerySet[Schedule]:
    return Schedule.objects.filter(due_at__lte=Now())


def fire_due() -> None:
    for schedule in due_schedules().order_by("due_at"):
        plan = _plan_or_reason(schedule)
        # Counted from now, not from when it was due: after downtime it fires once.
        following = _next_time(schedule.definition, _now(schedule.agent))
        # The run is stored with the new time or not at all, so a worker that dies here loses nothing.
        with writing(lock=LOCK):
            as_read = due_schedules().filter(pk=schedule.pk, due_at=schedule.due_at, revision=schedule.revision)
            if as_read.update(due_at=following):
                _fire(schedule, plan)


def _plan_or_reason(schedule: Schedule) -> RunPlan | str:
    """Planning reads every test case, so it is done before the transaction."""
    try:
        return schedule_plan(schedule.agent, schedule.definition)
    except RefusedError as refusal:
        return str(refusal)
    except DatabaseError:
        raise  # it stays due, and is tried again
    except Exception as error:
        log.exception("Schedule %s could not be planned", schedule.pk)
        return f"The console failed ({type(error).__name__}). Its log has the details."


def _fire(schedule: Schedule, plan: RunPlan | str) -> Run | None:
    if unfinished := schedule.runs.filter(state__in=OPEN).first():
        reason = f"Its run #{unfinished.pk} had not ended: it was {unfinished.state}."
        is_news = schedule.outcome != Schedule.Outcome.SKIPPED
        _record(schedule, Schedule.Outcome.SKIPPED, reason)
        if is_news:  # once for each long run, however many times it outlasts
            announce_refusal(schedule)
        return None
    try:
        run = _start(schedule, plan)
    except RefusedError as refusal:
        _record(schedule, Schedule.Outcome.REFUSED, str(refusal))
        announce_refusal(schedule)
        return None
    ScheduledRun.objects.create(run=run, schedule=schedule)
    _record(schedule, Schedule.Outcome.STARTED, "")
    return run


def _start(schedule: Schedule, plan: RunPlan | str) -> Run:
    owner = schedule.owner
    if owner is None or not agents_for(owner, Rank.EDITOR).filter(pk=schedule.agent_id).exists():
        owner = schedule.owner = first_admin()
        schedule.save(update_fields=["owner"])
    if isinstance(plan, str):
        raise RefusedError(plan)
    with acting(owner, Origin(Channel.SCHEDULE), unless_known=True), audited("Started a schedule's run", schedule):
        return run_start(plan=plan, user=owner)


def _record(schedule: Schedule, outcome: Schedule.Outcome, reason: str) -> None:
    schedule.fired_at, schedule.outcome, schedule.reason = timezone.now(), outcome, storable(reason)
    schedule.save(update_fields=["fired_at", "outcome", "reason"])


def _present(schedule: Schedule) -> Schedule:
    if row := Schedule.objects.filter(pk=schedule.pk).first():
        return row
    raise RefusedError(f"The schedule “{schedule}” has been deleted.")


def _timing(definition: ScheduleDefinition) -> tuple[str, str]:
    return definition.cron, definition.time_zone


def _next_time(definition: ScheduleDefinition, now: datetime) -> datetime:
    return times_after(now, *_timing(definition))[0].astimezone(UTC)


def _now(agent: Agent) -> datetime:
    """By the database's clock, since workers' clocks may disagree."""
    now: datetime = Agent.objects.annotate(now=Now()).values_list("now", flat=True).get(pk=agent.pk)
    return now

"""Schedules, runs, chats and test cases refer to things by name: they follow a rename, and a delete names them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Model

from apps.accounts.audit import actor
from apps.accounts.models import User
from apps.accounts.services import first_admin
from apps.agents.models import Agent, Environment, Version
from apps.automation.models import Schedule
from apps.cases.models import OwnPersona, TestCase
from apps.cases.services import cases_lock, cases_update
from apps.core.database import writing
from apps.runs.models import Run
from evalconsole.engine.common.wording import counted, listed


def follow_rename(sender: type, agent: Agent, old: str, new: str, **_: Any) -> None:
    for schedule in agent.schedules.all():
        if schedule.definition.follow(sender, old, new):
            schedule.revision += 1
            schedule.save(update_fields=["definition", "revision"])
    for run_id, choices in agent.runs.values_list("pk", "choices"):
        if choices.follow(sender, old, new):
            Run.objects.filter(pk=run_id).update(choices=choices)
    if sender is Environment:
        agent.runs.filter(environment_name=old).update(environment_name=new)
        agent.conversations.filter(environment_name=old).update(environment_name=new, target_key=f"environment:{new}")
        with writing(lock=cases_lock(agent.pk)):
            changes = [
                (
                    case,
                    case.definition.model_copy(
                        update={"environments": [new if name == old else name for name in case.definition.environments]}
                    ),
                )
                for case in _limited_to(agent, old)
            ]
            cases_update(
                agent=agent, changes=changes, user=_acting_user(), origin=f"The environment “{old}” was renamed"
            )


def hand_schedules_over(instance: User, **_: Any) -> None:
    """To the admin who has just taken from their owner the right to start runs."""
    if not (instance.is_active and instance.is_editor) and Schedule.objects.filter(owner=instance).exists():
        heir = _acting_user()
        Schedule.objects.filter(owner=instance).update(owner=heir if heir.pk != instance.pk else first_admin())


def dependants_of(row: Model) -> Iterator[str]:
    """What would become of others if it were deleted or deactivated."""
    if isinstance(row, Run):
        yield from (f"“{run}” was judged from it, and loses its raw requests." for run in row.judged_again.only("name"))
    elif isinstance(row, User):
        if names := [str(schedule) for schedule in Schedule.objects.filter(owner=row)]:
            yield f"Its {counted(len(names), 'schedule')} ({listed(names)}) will run in an admin's name."
    elif isinstance(row, Agent):
        yield from (f"The schedule “{one}” goes with it." for one in row.schedules.all())
        yield from (f"The notice “{one}” goes with it." for one in row.notices.all())
    elif isinstance(row, Environment | Version | OwnPersona):
        for schedule in row.agent.schedules.all():
            used = schedule.definition
            if (
                row.name in used.personas
                if isinstance(row, OwnPersona)
                else used.target == f"{row._meta.model_name}:{row}"
            ):
                yield f"The schedule “{schedule}” uses it, and cannot run until it is changed."
        if isinstance(row, Environment) and (cases := _limited_to(row.agent, row.name)):
            yield f"{counted(len(cases), 'test case')} ({listed(map(str, cases))}) may be left with nowhere to run."


def _limited_to(agent: Agent, environment: str) -> list[TestCase]:
    return [case for case in agent.cases.iterator() if environment in case.definition.environments]


def _acting_user() -> User:
    return user if isinstance(user := actor(), User) else first_admin()

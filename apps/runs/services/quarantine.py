"""Setting flaky test cases aside: they run and are shown, but decide nothing.

This is no part of a case's definition, so importing its file again or restoring a revision neither ends nor begins it.
"""

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import TestCase
from apps.cases.services import cases_lock
from apps.core.database import batches, storable
from apps.core.errors import RefusedError
from apps.runs.models import IS_DECIDED, Result, State
from evalconsole.engine.common.wording import counted

LONGEST_REASON = 500
STABLE_PASSES = 10  # a case that still fails one time in four gets that far about one time in eighteen


def cases_quarantine(*, agent: Agent, cases: QuerySet[TestCase], reason: str, user: User) -> int:
    """It applies from the next run. A case that is quarantined already only gets the new reason."""
    if not (reason := storable(reason).strip()):
        raise RefusedError("Give a reason, so that the team knows when the quarantine can end.")
    with audited("Quarantined test cases", agent, lock=cases_lock(agent.pk)) as event:
        event.concerns(*cases[:10])
        ids = agent.cases.filter(pk__in=cases.values("pk"))
        count = ids.exclude(quarantine="").update(quarantine=reason, quarantined_by=user.get_username())
        count += ids.filter(quarantine="").update(
            quarantine=reason, quarantined_by=user.get_username(), quarantined_at=timezone.now()
        )
        event.notes.append(f"{counted(count, 'test case')}: {reason}")
    return count


def cases_release(*, agent: Agent, cases: QuerySet[TestCase]) -> int:
    """Returns how many of them were quarantined."""
    with audited("Released test cases from quarantine", agent, lock=cases_lock(agent.pk)) as event:
        quarantined = agent.cases.filter(pk__in=cases.values("pk")).exclude(quarantine="")
        event.concerns(*quarantined[:10])
        count = quarantined.update(quarantine="", quarantined_by="", quarantined_at=None)
        event.notes.append(f"{counted(count, 'test case')}.")
    return count


def passes_in_a_row(cases: QuerySet[TestCase]) -> dict[int, int]:
    """For each quarantined one of `cases`: its repeats in the runs since the last with a failure or an error.

    A reviewer's pass is none, since the checks would fail again, and nor is one that was only judged again.
    """
    results = Result.objects.filter(IS_DECIDED, run_started_at__gte=F("case__quarantined_at"), run__judged_from=None)
    by_run = results.values_list("case", "run_started_at").annotate(
        repeats=Count("repeat", distinct=True), bad=Count("pk", filter=~Q(state=State.PASS, judged_state=State.PASS))
    )
    passes: dict[int, int] = {}
    for ids in batches(list(cases.filter(quarantined_at__isnull=False).values_list("pk", flat=True))):
        for case_id, _, repeats, bad in by_run.filter(case__in=ids).order_by("run_started_at"):
            passes[case_id] = 0 if bad else passes.get(case_id, 0) + repeats
    return passes


def stable_ids(cases: QuerySet[TestCase]) -> list[int]:
    """Of those that are offered for release."""
    return [case_id for case_id, passes in passes_in_a_row(cases).items() if passes >= STABLE_PASSES]

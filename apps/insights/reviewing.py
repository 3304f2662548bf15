"""Sampling verdicts for review, and how far each judge agrees with the reviewers."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Count, QuerySet

from apps.agents.models import Agent
from apps.runs.models import NEWEST_FIRST, Result, State
from evalconsole.engine.analysis.statistics import Agreement

RECENT_RUNS = 20


def judged_results(agent: Agent) -> QuerySet[Result]:
    """A result that fails on a tool's argument says nothing about its judge."""
    return Result.objects.filter(run__agent=agent, judge_decided=True)


def waiting_for_review(agent: Agent) -> QuerySet[Result]:
    recent = list(agent.runs.order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:RECENT_RUNS])
    return judged_results(agent).filter(run__in=recent, review=None)


def next_to_review(agent: Agent, skipped: Collection[int] = ()) -> Result | None:
    """A pass or a failure with equal chance, so that the reviewer can guess nothing and false passes get found."""
    waiting = waiting_for_review(agent).exclude(pk__in=skipped)
    states = list(waiting.values_list("judged_state", flat=True).distinct())
    return waiting.filter(judged_state=random.choice(states)).order_by("?").first() if states else None


def agreement_by_judge(agent: Agent) -> dict[str, Agreement]:
    reviewed = judged_results(agent).exclude(review=None)
    cells: dict[str, Counter[str]] = defaultdict(Counter)
    for judge, judged, state, count in reviewed.values_list("run__judge_name", "judged_state", "state").annotate(
        Count("pk")
    ):
        cells[judge][f"{State(judged or 0).name}_{State(state).name}".lower()] = count
    return {judge: Agreement(**cells[judge]) for judge in sorted(cells)}

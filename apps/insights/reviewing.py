"""Sampling verdicts for review, and how far each judge agrees with the reviewers."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Count, QuerySet

from apps.accounts.audit import emit
from apps.agents.model_connections.roles import consult, model_chosen
from apps.agents.models import Agent
from apps.cases.services import settings_of
from apps.core.errors import RefusedError
from apps.runs.models import NEWEST_FIRST, Result, State
from evalconsole.engine.analysis.statistics import Agreement
from evalconsole.engine.judges import LanguageModelJudge
from evalconsole.engine.judges.language_model.trial import TriedExample, try_judge

RECENT_RUNS = 20


def judged_results(agent: Agent) -> QuerySet[Result]:
    """A result that fails on a tool's argument says nothing about its judge."""
    return Result.objects.filter(run__agent=agent, judge_decided=True)


def waiting_for_review(agent: Agent) -> QuerySet[Result]:
    recent = list(agent.runs.order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:RECENT_RUNS])
    return judged_results(agent).filter(run__in=recent, review=None)


def next_to_review(agent: Agent, skipped: Collection[int] = ()) -> Result | None:
    """Each status with equal chance, so that the reviewer can guess nothing and false passes get found."""
    waiting = waiting_for_review(agent).exclude(pk__in=skipped)
    states = list(waiting.values_list("judged_state", flat=True).distinct())
    return waiting.filter(judged_state=random.choice(states)).order_by("?").first() if states else None


def agreement_by_judge(agent: Agent) -> dict[str, Agreement]:
    reviewed = judged_results(agent).exclude(review=None).exclude(judged_state=State.ERROR)
    cells: dict[str, Counter[str]] = defaultdict(Counter)
    for judge, judged, state, count in reviewed.values_list("run__judge_name", "judged_state", "state").annotate(
        Count("pk")
    ):
        cells[judge][f"{State(judged or 0).name}_{State(state).name}".lower()] = count
    return {judge: Agreement(**cells[judge]) for judge in sorted(cells)}


def judge_tried(agent: Agent) -> tuple[str, list[TriedExample]]:
    """The name of the agent's connected judge, and how it does on the labelled examples."""
    config = model_chosen(settings_of(agent).values.models.judge)
    if config is None:
        raise RefusedError("No language model is connected as the judge. Connect one under Models.")
    emit("Tried the judge", agent)
    return config.model, consult(config, lambda model: try_judge(LanguageModelJudge(model)))

"""Which parts of the draft the test cases expect, and which the runs have reached."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Max

from apps.agents.models import Agent
from apps.runs.models import Reached
from evalconsole.engine.analysis.coverage import Component, parts_expected, parts_of


@dataclass(frozen=True)
class Covered:
    part: Component
    cases: int
    latest_result: int | None


def coverage_of(agent: Agent) -> list[Covered]:
    """The gaps first."""
    definitions = agent.cases.values_list("definition", flat=True).iterator()
    expected = Counter(part for case in definitions for part in parts_expected(case, agent.draft))
    rows = Reached.objects.filter(run__agent=agent).values_list("kind", "name", "source").annotate(Max("result"))
    reached = {(kind, name, source): result for kind, name, source, result in rows}
    covered = [Covered(part, expected[part], reached.get(part)) for part in parts_of(agent.draft)]
    return sorted(covered, key=lambda one: (bool(one.cases), bool(one.latest_result)))

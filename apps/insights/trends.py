"""A figure for each recent run, or for each version."""

from dataclasses import dataclass

from apps.agents.models import Agent
from apps.runs.models import NEWEST_FIRST, Result, Run, RunState
from apps.runs.summaries import summarise_results
from evalconsole.engine.schema.reports.records import RunSummary

MOST_RUNS = 30


@dataclass(frozen=True)
class Point:
    label: str
    link: str
    runs: int
    summary: RunSummary

    @property
    def cost(self) -> float | None:
        """Of one run."""
        costs = [spent.cost for spent in self.summary.spending.values() if spent.cost is not None]
        return sum(costs) / self.runs if costs else None


def trend(agent: Agent, *, by_version: bool, tag: str = "", environment: str | None = None) -> list[Point]:
    """Oldest first. A run that only judged another's conversations again would count them twice, so it is left out."""
    runs = agent.runs.filter(state=RunState.COMPLETED, judged_from=None, calibration=None).defer("setup", "choices")
    results = Result.objects.filter(case__tags__name=tag) if tag else Result.objects.all()
    if environment is not None:
        runs = runs.filter(environment_name=environment)
    if tag:
        runs = runs.filter(pk__in=results.values("run"))
    groups: dict[str, list[Run]] = {}
    for run in reversed(runs.order_by(*NEWEST_FIRST)[:MOST_RUNS]):
        label = " ".join(filter(None, [run.version_name, run.build_label]))
        groups.setdefault(label if by_version else f"#{run.pk} {label}", []).append(run)
    points = []
    for label, members in groups.items():
        stored = members[0].summary if len(members) == 1 and not tag else None
        summary = stored or summarise_results(results.filter(run__in=members))
        points.append(Point(label, members[-1].get_absolute_url(), len(members), summary))
    return points

"""Prometheus metrics. All are read from the database, so that every process gives the same answer."""

from collections.abc import Iterator, Mapping

from django.db.models import Count, Min, OuterRef, Subquery
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from apps.accounts.models import User
from apps.agents.access.checking import agents_for
from apps.operations.heartbeats import recent_workers
from apps.operations.queue import backlog
from apps.runs.models import NEWEST_FIRST, Run, RunState


class DatabaseCollector(Collector):
    """For an admin. A token that is limited to some agents gets only their latest runs."""

    def __init__(self, user: User) -> None:
        self.user = user

    def collect(self) -> Iterator[GaugeMetricFamily]:
        if not self.user.is_limited_to_agents:
            yield from _work()
        yield from _latest_runs(self.user)


def _work() -> Iterator[GaugeMetricFamily]:
    alive = list(recent_workers().values_list("is_alive", flat=True))  # type: ignore[misc]
    yield _by_state("workers", "Workers seen in the last day.", {"alive": sum(alive), "lost": alive.count(False)})

    runs = dict(Run.objects.values_list("state").annotate(Count("pk")))
    yield _by_state("runs", "Stored runs.", {state: runs.get(state, 0) for state in RunState.values})

    now = backlog()
    results = {"waiting": now.results_waiting, "in_flight": now.results_in_flight, "paused": now.results_paused}
    yield _by_state("queue_results", "Unfinished results.", results)
    jobs = {"waiting": now.jobs_waiting, "running": now.jobs_running}
    yield _by_state("queue_jobs", "Unfinished imports, exports and reports.", jobs)

    oldest = Run.objects.filter(state=RunState.QUEUED).aggregate(at=Min("created_at"))["at"]
    age = (timezone.now() - oldest).total_seconds() if oldest else 0
    yield GaugeMetricFamily("evalconsole_oldest_queued_run_age_seconds", "Of the runs that no worker has begun.", age)


def _latest_runs(user: User) -> Iterator[GaugeMetricFamily]:
    def family(name: str, what: str, *labels: str) -> GaugeMetricFamily:
        description = f"{what} of each agent's latest completed run."
        return GaugeMetricFamily(f"evalconsole_latest_run_{name}", description, labels=["agent", *labels])

    results = family("results", "The results", "status")
    finished = family("finished_timestamp_seconds", "The end")
    duration = family("duration_seconds", "The length")
    completed = Run.objects.filter(state=RunState.COMPLETED, is_imported=False)
    latest = completed.filter(
        agent__in=agents_for(user),
        pk=Subquery(completed.filter(agent=OuterRef("agent")).order_by(*NEWEST_FIRST).values("pk")[:1]),
    )
    for agent, summary, start, end in latest.values_list("agent__name", "summary", "created_at", "finished_at"):
        if summary and end:
            for status in ("passed", "failed", "error", "quarantined"):
                results.add_metric([agent, status], getattr(summary.counts, status))
            finished.add_metric([agent], end.timestamp())
            duration.add_metric([agent], (end - start).total_seconds())
    yield from (results, finished, duration)


def _by_state(name: str, description: str, counts: Mapping[str, int]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"evalconsole_{name}", description, labels=["state"])
    for state, count in counts.items():
        family.add_metric([state], count)
    return family

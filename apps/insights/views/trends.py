from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.agents.models import DRAFT, Agent
from apps.insights.coverage import coverage_of
from apps.insights.trends import MOST_RUNS, Point, trend


def trends_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    tags = list(agent.tags.values_list("name", flat=True))
    environments = {name or DRAFT: name for name in sorted(set(agent.runs.values_list("environment_name", flat=True)))}
    tag = request.GET.get("tag", "")
    points = trend(
        agent,
        by_version=request.GET.get("by") == "version",
        tag=tag if tag in tags else "",
        environment=environments.get(request.GET.get("environment", "")),
    )
    context = {
        "agent": agent,
        "tags": tags,
        "environments": list(environments) if any(environments.values()) else [],
        "most_runs": MOST_RUNS,
        "points": points,
        "charts": _charts(points),
    }
    return render(request, "insights/trends.html", context)


def coverage_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    rows = coverage_of(agent)
    context = {
        "agent": agent,
        "rows": rows,
        "unexpected": sum(not row.cases for row in rows),
        "unreached": sum(not row.latest_result for row in rows),
    }
    return render(request, "insights/coverage.html", context)


def _charts(points: list[Point]) -> list[dict[str, Any]]:
    """What static/js/trends.js draws. A chart or a line without any value is left out."""

    def line(label: str, part: Callable[[Point], object], name: str, band: bool = False) -> dict[str, Any]:
        return {"label": label, "band": band, "data": [getattr(part(point), name, None) for point in points]}

    def reliability(point: Point) -> object:
        return point.summary.reliability

    def metrics(point: Point) -> object:
        return point.summary.metrics

    def latency(point: Point) -> object:
        return point.summary.latency

    charts = [
        ("Pass rate", "share", [
            line("Pass rate", reliability, "pass_rate"),
            line("pass^k", reliability, "pass_k"),
            line("95% interval, low", reliability, "low", band=True),
            line("95% interval, high", reliability, "high", band=True),
        ]),
        ("Metrics", "share", [
            line("Tool correctness", metrics, "call_tool_correctness"),
            line("Hallucination", metrics, "hallucination"),
            line("Goals achieved", metrics, "goals_achieved"),
            line("User goal satisfaction", metrics, "user_goal"),
            line("Expectations", metrics, "expectations"),
        ]),
        ("Semantic match", "score", [line("Mean, 0 to 4", metrics, "semantic_match")]),
        ("Latency", "seconds", [line(name, latency, name.lower()) for name in ("Median", "p90", "p99")]),
        ("Cost of a run", "cost", [line("Cost", lambda point: point, "cost")]),
    ]  # fmt: skip
    drawn = []
    for title, unit, lines in charts:
        if lines := [one for one in lines if any(value is not None for value in one["data"])]:
            labels, links = [point.label for point in points], [point.link for point in points]
            drawn.append({"title": title, "unit": unit, "lines": lines, "labels": labels, "links": links})
    return drawn

"""What `evalconsole run` prints, here or from a server."""

from django.db.models import QuerySet

from apps.runs.models import Result, Run, State
from apps.runs.summaries import summary_of
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.verdicts import Metrics

MOST_LISTED = 50


def report_json(run: Run) -> JsonObject:
    """A result that was never decided counts as an error, so that a paused or cancelled run is not green."""
    summary = summary_of(run)
    counts = summary.counts
    return {
        "id": run.pk,
        "state": run.state,
        "version": run.version_name,
        "environment": run.environment_name,
        "seed": run.choices.seed,
        "judge": run.judge_name,
        "replay": run.setup.settings.goldens.replay,
        "counts": {
            "passed": counts.passed,
            "failed": counts.failed,
            "error": counts.total - counts.passed - counts.failed,
        },
        **summary.model_dump(mode="json", exclude={"counts"}),
        "results": [_result_json(run, result) for result in _results(run).order_by("pk")],
    }


def report_text(run: Run) -> str:
    summary = summary_of(run)
    counts = summary.counts
    problems = _results(run).filter(state__in=[State.FAIL, State.ERROR]).order_by("state", "pk")
    lines = []
    for result in problems[:MOST_LISTED]:
        repeat = f" (repeat {result.repeat})" if run.repeats > 1 else ""
        lines += [f"{State(result.state).name:5} {result.run_case.name}{repeat}", f"      {_printable(result.reason)}"]
    if (more := counts.failed + counts.error - MOST_LISTED) > 0:
        lines.append(f"… and {more:,} more.")
    tally = [f"{counts.passed} passed", f"{counts.failed} failed", counted(counts.error, "error")]
    if unfinished := counts.pending + counts.cancelled:
        tally.append(f"{unfinished} not finished")
    if summary.skipped_checks:
        tally.append(f"{counted(summary.skipped_checks, 'check')} skipped")
    lines.append(f"Run {run.pk}: {', '.join(tally)}.")
    if latency := summary.latency:
        lines.append(f"Latency: median {latency.median:.3f} s, p90 {latency.p90:.3f} s, p99 {latency.p99:.3f} s.")
    return "\n".join(lines)


def _results(run: Run) -> QuerySet[Result]:
    return run.results.select_related("run_case").defer("run_case__definition")


def _result_json(run: Run, result: Result) -> Json:
    decided = result.state in {State.PASS, State.FAIL, State.ERROR}
    goals: JsonObject = {"completed": result.goals_completed, "total": result.goals_total}
    return {
        "id": result.pk,
        "case": result.run_case.name,
        "repeat": result.repeat,
        "status": result.status if decided else "error",
        "reason": result.reason if decided else f"Not finished: the run is {run.state}.",
        **({"goals": goals} if result.goals_total else {}),
        **({"persona": result.persona_name} if result.persona_name else {}),
        **({"review": result.review.model_dump(mode="json")} if result.review else {}),
        "skipped_checks": result.skipped_checks,
        "passed_with_additions": result.passed_with_additions,
        "hallucinations": result.hallucinations.model_dump(),
        "metrics": {name: getattr(result, name) for name in Metrics.model_fields},
    }


def _printable(text: str) -> str:
    """An agent's words must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)

"""What `evalconsole run` prints, here or from a server."""

from django.db.models import QuerySet

from apps.runs.models import Result, Run, State
from apps.runs.services.quarantine import stable_ids
from apps.runs.summaries import summary_of
from evalconsole.engine.analysis.gates import ONLY_QUARANTINED
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.wording import counted, listed, printable
from evalconsole.engine.schema.reports.records import Counts
from evalconsole.engine.schema.verdicts import Metrics

MOST_LISTED = 50


def report_json(run: Run) -> JsonObject:
    summary = summary_of(run)
    return {
        "id": run.pk,
        "state": run.state,
        "version": run.version_name,
        "environment": run.environment_name,
        "seed": run.choices.seed,
        "judge": run.judge_name,
        "replay": run.setup.settings.goldens.replay,
        "counts": {**summary.counts.outcomes},
        "quarantined": {**(summary.quarantined or Counts()).outcomes},
        "ready_for_release": [*ready_for_release(run)] if summary.quarantined else [],
        **summary.model_dump(mode="json", exclude={"counts", "quarantined"}),
        "results": [_result_json(run, result) for result in _results(run).order_by("pk")],
    }


def report_text(run: Run) -> str:
    summary = summary_of(run)
    counts = summary.counts
    problems = _results(run).filter(state__in=[State.FAIL, State.ERROR]).order_by("state", "pk")
    lines = []
    for are_quarantined, among in ((True, summary.quarantined or Counts()), (False, counts)):
        for result in problems.filter(is_quarantined=are_quarantined)[:MOST_LISTED]:
            name = result.run_case.name + (f" (repeat {result.repeat})" if run.repeats > 1 else "")
            name += f" [quarantined: {printable(result.run_case.quarantine)}]" if are_quarantined else ""
            lines += [f"{State(result.state).name:5} {name}", f"      {printable(result.reason)}"]
        if (more := among.failed + among.error - MOST_LISTED) > 0:
            lines.append(f"… and {more:,} more{' in quarantine' if are_quarantined else ''}.")
    tally = [counts.brief]
    if unfinished := counts.pending + counts.cancelled:
        tally.append(f"{unfinished} not finished")
    if summary.skipped_checks:
        tally.append(f"{counted(summary.skipped_checks, 'check')} skipped")
    lines.append(f"Run {run.pk}: {', '.join(tally)}.")
    if summary.quarantined:
        lines.append(f"Quarantined, and deciding nothing: {summary.quarantined.brief}.")
        lines += [] if counts.deciding else [ONLY_QUARANTINED]
        if stable := ready_for_release(run):
            lines.append(f"Stable, and ready for release from quarantine: {listed(stable, most=10)}.")
    if latency := summary.latency:
        lines.append(f"Latency: median {latency.median:.3f} s, p90 {latency.p90:.3f} s, p99 {latency.p99:.3f} s.")
    return "\n".join(lines)


def ready_for_release(run: Run) -> list[str]:
    """The names of its quarantined cases that have been stable, as things stand now."""
    cases = run.agent.cases.filter(pk__in=run.results.filter(is_quarantined=True).values("case"))
    return sorted(cases.filter(pk__in=stable_ids(cases)).values_list("name", flat=True))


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
        **({"quarantine": result.run_case.quarantine} if result.is_quarantined else {}),
        **({"goals": goals} if result.goals_total else {}),
        **({"persona": result.persona_name} if result.persona_name else {}),
        **({"review": result.review.model_dump(mode="json")} if result.review else {}),
        "skipped_checks": result.skipped_checks,
        "passed_with_additions": result.passed_with_additions,
        "hallucinations": result.hallucinations.model_dump(),
        "metrics": {name: getattr(result, name) for name in Metrics.model_fields},
    }

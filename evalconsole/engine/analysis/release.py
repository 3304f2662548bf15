"""A run's verdict, by the rules that give `evalconsole run` its exit status."""

from collections.abc import Iterator

from evalconsole.engine.analysis.gates import ERRORS, FAILED, MET, ONLY_QUARANTINED, Gate, exit_status, gates_of
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.reports.loss_report import Group
from evalconsole.engine.schema.reports.records import Counts, Gates, RunRecord
from evalconsole.engine.schema.reports.release import Baseline, ComparisonReport, IssueInBrief, Release

_VERDICTS = {MET: "passed", FAILED: "failed", ERRORS: "undecided"}


def release_of(run: RunRecord, baseline: Baseline | None = None, comparison: ComparisonReport | None = None) -> Release:
    counts = run.summary.counts
    document = {"state": run.state, "counts": counts.outcomes}
    compared = comparison.model_dump() if comparison else None
    gates = gates_of(document, run.gates or Gates(), baseline.run_id if baseline else None, compared)
    return Release.model_validate(
        {
            "verdict": _VERDICTS[exit_status(counts.outcomes, gates)],
            "gates": [gate.as_json() for gate in gates or [_all_pass(counts)]],
            "baseline": baseline,
            "comparison": comparison,
            "caveats": list(_caveats(run)),
        }
    )


def issue_in_brief(group: Group) -> IssueInBrief:
    cases = list(dict.fromkeys(example.case for example in group.examples))
    reason = next((sample.reason for sample in group.samples if sample.case in cases), "")
    cause = group.advice.cause if group.advice else reason
    return IssueInBrief(title=group.title, blame=group.blame, results=len(group.examples), cases=cases, cause=cause)


def _all_pass(counts: Counts) -> Gate:
    passed = f"{counts.passed:,} of {counted(counts.deciding, 'result')} passed; with no gate chosen, all must."
    return Gate("all_pass", exit_status(counts.outcomes, []), passed if counts.deciding else "no result has a say.")


def _caveats(run: RunRecord) -> Iterator[str]:
    summary, counts = run.summary, run.summary.counts
    if run.state != "completed":
        yield f"The run is {run.state}, with {counted(counts.pending + counts.cancelled, 'result')} not finished."
    if counts.quarantined and not counts.deciding:
        yield ONLY_QUARANTINED
    if summary.skipped_checks:
        yield f"Skipped, since the connector cannot observe them: {counted(summary.skipped_checks, 'check')}."
    if summary.overridden:
        yield f"A reviewer overrode the verdict of {counted(summary.overridden, 'result')}."

"""A run's release report."""

from django.db.models import Count, Q

from apps.core.errors import RefusedError
from apps.runs.analysis.comparing import comparison_report
from apps.runs.models import Run, State
from apps.runs.records import records_of, run_record
from apps.runs.services.quarantine import stable_ids
from evalconsole.engine.analysis.issues.grouping import groups_of, in_order
from evalconsole.engine.analysis.release import issue_in_brief, release_of
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.reports.loss_report import Group
from evalconsole.engine.schema.reports.records import RunRecord
from evalconsole.engine.schema.reports.release import Baseline, QuarantineInBrief, Release

MOST_GROUPED = 1000  # failures whose transcripts are read, where *Find issues* has not done so


def with_release(run: Run) -> RunRecord:
    record = run_record(run)
    release = record.release = verdict_of(run, record)
    release.issues = [issue_in_brief(group) for group in _groups(run, record, release)]
    if record.summary.quarantined:
        release.quarantine = _quarantine(run)
    if left_out := run.agent.cases.exclude(pk__in=run.results.exclude(case=None).values("case")).count():
        release.caveats.append(f"The agent has {counted(left_out, 'other test case')}, which this run did not include.")
    return record


def verdict_of(run: Run, record: RunRecord) -> Release:
    """With its gates and its comparison. A gate keeps the baseline that was pinned when the run began."""
    is_gated = run.choices.not_worse_than_baseline
    base = run.gate_baseline if is_gated else run.agent.runs.filter(is_baseline=True).exclude(pk=run.pk).first()
    if base is None:
        lack = "This run is the baseline." if run.is_baseline else "No run is pinned as the baseline."
        lack = "The baseline of this run’s gate has been deleted, or was never here." if is_gated else lack
        return release_of(record).model_copy(update={"no_comparison": lack})
    baseline = Baseline(run_id=base.pk, name=str(base), version=base.version_name)
    try:
        return release_of(record, baseline, comparison_report(base_run=str(base.pk), run=run))
    except RefusedError as refusal:
        return release_of(record, baseline).model_copy(update={"no_comparison": str(refusal)})


def _groups(run: Run, record: RunRecord, release: Release) -> list[Group]:
    failures = run.results.filter(state__in=[State.FAIL, State.ERROR], is_quarantined=False)
    ids = list(failures.order_by("pk").values_list("pk", flat=True))
    wanted, stored = set(ids), record.loss_report.groups if record.loss_report else []
    groups = [
        one.model_copy(update={"examples": [example for example in one.examples if example.result in wanted]})
        for one in stored
    ]
    if {example.result for group in groups for example in group.examples} == wanted:  # or it is out of date
        return in_order(group for group in groups if group.examples)
    if len(ids) > MOST_GROUPED:
        release.caveats.append(
            f"The issues are those of the first {MOST_GROUPED:,} failures. “Find issues” groups all."
        )
    return groups_of(records_of(failures.filter(pk__in=ids[:MOST_GROUPED])), run.setup)


def _quarantine(run: Run) -> list[QuarantineInBrief]:
    stable = stable_ids(run.agent.cases.all())
    rows = run.results.filter(is_quarantined=True).values_list("case", "run_case__name", "run_case__quarantine")
    counts = rows.annotate(passed=Count("pk", filter=Q(state=State.PASS)), results=Count("pk"))
    return [
        QuarantineInBrief(case=name, reason=reason, passed=passed, results=results, is_stable=case in stable)
        for case, name, reason, passed, results in sorted(counts, key=lambda row: (row[3] / row[4], row[1]))
    ]

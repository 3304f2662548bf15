"""Counts and metrics, of a run or of any other set of results."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Avg, Count, F, Q, QuerySet, Sum, Value
from django.db.models.functions import Now

from apps.runs.models import DECIDED, UNFINISHED, JudgeDownload, Result, ResultTurn, Run, State
from evalconsole.engine.analysis.statistics import Tally, latency_of, reliability_of
from evalconsole.engine.schema.downloads import Download
from evalconsole.engine.schema.reports.records import Counts, Latency, RunSummary
from evalconsole.engine.schema.usage import Spending, Spent
from evalconsole.engine.schema.verdicts import Hallucinations, Metrics

Results = QuerySet[Result]


def summary_of(run: Run) -> RunSummary:
    """As stored when the run closed, or as it stands now."""
    if run.summary:
        return run.summary
    return summary_so_far(run) if run.active else summarise(run)


def summary_so_far(run: Run) -> RunSummary:
    return _so_far(run.results.all(), _latency_so_far(run))


def summarise(run: Run) -> RunSummary:
    return summarise_results(run.results.all(), run.turns.all())


def summarise_results(results: Results, turns: QuerySet[ResultTurn] | None = None) -> RunSummary:
    turns = ResultTurn.objects.filter(result__in=results) if turns is None else turns
    latencies = turns.order_by().values_list("latency", flat=True)
    summary = _so_far(results, latency_of([seconds for seconds in latencies if seconds is not None]))
    summary.spending = _spending(results)
    summary.reliability = reliability_of(_tallies(results.filter(is_quarantined=False)))
    return summary


def counts_of(run: Run) -> Counts:
    return _counts_apart(run.results.all())[0]


def pass_rates_by_persona(run: Run) -> list[tuple[str, Counts]]:
    rows = (
        run.results.exclude(persona_name="")
        .filter(is_quarantined=False)
        .values_list("persona_name", "state")
        .annotate(Count("pk"))
    )
    by_persona: dict[str, dict[int, int]] = defaultdict(dict)
    for name, state, count in rows:
        by_persona[name][state] = count
    return [(name, _counts(by_persona[name])) for name in sorted(by_persona)]


def tally_of(by_state: dict[int, int]) -> Tally:
    return Tally(by_state.get(State.PASS, 0), by_state.get(State.FAIL, 0), by_state.get(State.ERROR, 0))


def judge_download() -> Download | None:
    row = JudgeDownload.objects.filter(lease_ends_at__gt=Now()).first()
    return Download(done=row.done, total=row.total) if row else None


def download_for(run: Run) -> Download | None:
    """The download that its results may be waiting for."""
    return judge_download() if run.active and not run.setup.judge else None


def _so_far(results: Results, latency: Latency | None) -> RunSummary:
    """The part that is quick enough for a page that refreshes every second."""
    totals = results.aggregate(
        skipped=Sum("skipped_checks", default=0),
        found=Sum("hallucinated_turns", default=0),
        checked=Sum("checked_turns", default=0),
        overridden=Count("pk", filter=Q(review__isnull=False) & ~Q(state=F("judged_state"))),
        **{f"mean_{name}": Avg(name) for name in Metrics.model_fields},
    )
    hallucinations = Hallucinations(found=totals["found"], checked=totals["checked"])
    totals["mean_hallucination"] = hallucinations.share  # of turns, where a mean would be of results
    counts, quarantined = _counts_apart(results)
    return RunSummary(
        counts=counts,
        quarantined=quarantined if quarantined.total else None,
        metrics=Metrics(**{name: totals[f"mean_{name}"] for name in Metrics.model_fields}),
        hallucinations=hallucinations,
        latency=latency,
        skipped_checks=totals["skipped"],
        overridden=totals["overridden"],
    )


def _latency_so_far(run: Run) -> Latency | None:
    """What `latency_of` finds, from the index and without loading every turn."""
    ordered = run.turns.exclude(latency=None).order_by("latency").values_list("latency", flat=True)
    count = ordered.count()
    cuts = {}
    for name, percent in (("median", 50), ("p90", 90), ("p99", 99)):
        index, rest = divmod(max(count - 1, 0) * percent, 100)
        if not (around := [seconds for seconds in ordered[index : index + 2] if seconds is not None]):
            return None  # there are none, or a retry has just taken them away
        cuts[name] = (around[0] * (100 - rest) + around[-1] * rest) / 100
    return Latency(**cuts, turns=count)


def _counts_apart(results: Results) -> tuple[Counts, Counts]:
    """Of all the results, and of the quarantined ones. A query for each reads only an index."""
    every = results.values_list("state").annotate(Count("pk"), quarantined=Value(False))
    apart = results.filter(is_quarantined=True).values_list("state").annotate(Count("pk"), quarantined=Value(True))
    rows = list(every.order_by().union(apart.order_by(), all=True))  # as one statement, so that they agree
    by_state = {state: count for state, count, quarantined in rows if not quarantined}
    set_aside = {state: count for state, count, quarantined in rows if quarantined and state in DECIDED}
    counts = _counts({state: count - set_aside.get(state, 0) for state, count in by_state.items()})
    counts.quarantined = sum(set_aside.values())
    return counts, _counts(set_aside)


def _counts(by_state: dict[int, int]) -> Counts:
    passed, failed, error = tally_of(by_state)
    pending = sum(by_state.get(state, 0) for state in UNFINISHED)
    return Counts(
        passed=passed, failed=failed, error=error, cancelled=by_state.get(State.CANCELLED, 0), pending=pending
    )


def _tallies(results: Results) -> Iterable[list[Tally]]:
    """For each case, one for each run that `results` come from. What was never decided counts as an error."""
    by_copy: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for case, copy, state, count in results.values_list("case", "run_case", "state").annotate(Count("pk")):
        by_copy[case or -copy, copy][state] = count
    by_case: dict[int, list[Tally]] = defaultdict(list)
    for (case, _), by_state in by_copy.items():
        passed, failed, _ = tally_of(by_state)
        by_case[case].append(Tally(passed, failed, sum(by_state.values()) - passed - failed))
    return by_case.values()


def _spending(results: Results) -> Spending:
    total: Spending = {}
    for spending in results.values_list("spending", flat=True).iterator():
        for role, spent in spending.items():
            total[role] = total.get(role, Spent()) + spent
    return total

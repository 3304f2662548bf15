"""Gives the console that the environment names a long history, for pages.py.

Running 200,000 results would take over an hour, so this copies the rows of a real pass and a real failure.
"""

import sys
from typing import TYPE_CHECKING

from evalconsole.cli.base import prepare

if TYPE_CHECKING:
    from django.db.models import Model

    from apps.runs.models import Run

LEFT_TO_RUN = 3_000  # of one more run, which is paused


def insert(model: "type[Model]", source: str, **columns: str) -> None:
    """A row for each that `source` selects. Other columns than those named come from its table `original`."""
    from django.db import connection

    names = [field.column for field in model._meta.concrete_fields if field.column and field.column != "id"]
    values = [columns.get(name, f'original."{name}"') for name in names]
    quoted = ", ".join(f'"{name}"' for name in names)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({quoted}) SELECT {', '.join(values)} FROM {source}")


def copy_of(real: "Run") -> "Run":
    """With a result for every case. One in twenty always fails, and as many others by chance."""
    from apps.runs.models import Result, ResultTurn, Run, RunCase, State, Transcript

    passed, failed = (real.results.get(state=state) for state in (State.PASS, State.FAIL))
    run = Run.objects.get(pk=real.pk)
    run.pk, run._state.adding = None, True
    run.save()
    insert(
        RunCase,
        f"cases_testcase c, runs_runcase original WHERE original.id = {passed.run_case_id} ORDER BY c.id",
        run_id=str(run.pk),
        name="c.name",
    )
    fails = f"c.id % 20 = 0 OR (c.id * {run.pk * 37}) % 1009 < 50"
    insert(
        Result,
        f"runs_runcase copy CROSS JOIN cases_testcase c CROSS JOIN runs_result original WHERE copy.run_id = {run.pk} "
        f"AND c.agent_id = {run.agent_id} AND c.name = copy.name "
        f"AND original.id = CASE WHEN {fails} THEN {failed.pk} ELSE {passed.pk} END ORDER BY c.id",
        run_id=str(run.pk),
        run_case_id="copy.id",
        run_started_at=f"(SELECT created_at FROM runs_run WHERE id = {run.pk})",
        case_id="c.id",
        latency="0.2 + (copy.id * 613 % 1000) / 1000.0",
    )
    alike = (
        f"original WHERE r.run_id = {run.pk} AND original.result_id = "
        f"CASE WHEN r.state = {State.FAIL} THEN {failed.pk} ELSE {passed.pk} END ORDER BY r.id"
    )
    insert(Transcript, f"runs_result r CROSS JOIN runs_transcript {alike}", result_id="r.id")
    insert(
        ResultTurn,
        f"runs_result r CROSS JOIN runs_resultturn {alike}, original.number",
        run_id=str(run.pk),
        result_id="r.id",
        latency="r.latency + original.number / 100.0",
    )
    return run


def main(count: int) -> None:
    prepare()
    from django.db import connection

    from apps.runs.models import Result, ResultTurn, Run, RunState, State, Transcript
    from apps.runs.summaries import summarise

    real = Run.objects.get()
    runs = []
    for _ in range(count + 1):
        runs.append(copy_of(real))
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")  # as it would have done by itself between nightly runs
    *ended, paused = runs
    for run in ended:
        Run.objects.filter(pk=run.pk).update(summary=summarise(run))
    left = Result.objects.filter(pk__in=paused.results.order_by("-pk").values("pk")[:LEFT_TO_RUN])
    for model in (ResultTurn, Transcript):
        model.objects.filter(result__in=left).delete()
    left.update(state=State.QUEUED, judged_state=None, outline=None, finished_at=None)
    Run.objects.filter(pk=paused.pk).update(state=RunState.PAUSED, summary=None, finished_at=None)


if __name__ == "__main__":
    main(int(sys.argv[1]))

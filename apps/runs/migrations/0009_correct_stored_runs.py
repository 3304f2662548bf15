from collections import Counter, defaultdict

from django.db import migrations, models
from django.db.models.functions import Cast

FAIL, PASS, CANCELLED = 10, 50, 70


def correct_runs(apps, schema_editor):
    from apps.core.secrets import seal
    from evalconsole.engine.analysis.statistics import Tally, reliability_of

    runs, results = (apps.get_model("runs", name)._base_manager for name in ("Run", "Result"))
    for run_id in list(runs.values_list("pk", flat=True)):
        run, own = runs.get(pk=run_id), results.filter(run=run_id)
        own.update(run_started_at=run.created_at)
        for role in ("judge", "agent_model", "user_model", "speech"):
            if (run.setup.get(role) or {}).get("key"):
                run.setup[role]["key"] = seal("")
        by_case = defaultdict(Counter)
        for case, state, count in own.values_list("run_case", "state").annotate(models.Count("pk")):
            by_case[case][state] = count
        if run.state == "completed" and any(states[CANCELLED] for states in by_case.values()):
            run.state = "cancelled"  # its errors had been retried
        if run.summary and run.summary.get("reliability"):  # errors now lower the pass rate
            tallies = ([Tally(one[PASS], one[FAIL], one.total() - one[PASS] - one[FAIL])] for one in by_case.values())
            if reliability := reliability_of(tallies):
                run.summary["reliability"] = reliability.model_dump()
        if run.summary and (turns := run.summary.get("hallucinations", {})).get("checked"):
            run.summary["metrics"]["hallucination"] = turns["found"] / turns["checked"]
        run.save(update_fields=["setup", "state", "summary"])


def renew_fingerprints(apps, schema_editor):
    """They leave defaults out, and `always_checked` has a new one. Otherwise those cases would seem edited."""
    from pydantic import TypeAdapter

    from evalconsole.engine.schema.cases import Case

    copies, adapter = apps.get_model("runs", "RunCase")._base_manager, TypeAdapter(Case)
    with_variables = copies.annotate(text=Cast("definition", models.TextField())).filter(
        text__contains="always_checked"
    )
    examples = list(with_variables.values_list("fingerprint").annotate(models.Min("pk")))
    renewed = {old: adapter.validate_python(copies.get(pk=pk).definition).fingerprint for old, pk in examples}
    alike = defaultdict(list)
    for pk, old in with_variables.values_list("pk", "fingerprint").iterator():
        alike[renewed[old]].append(pk)
    for fingerprint, ids in alike.items():
        for start in range(0, len(ids), 500):
            copies.filter(pk__in=ids[start : start + 500]).update(fingerprint=fingerprint)


class Migration(migrations.Migration):
    dependencies = [("runs", "0008_replayed_turns_and_start")]

    operations = [
        migrations.RunPython(correct_runs, migrations.RunPython.noop),
        migrations.RunPython(renew_fingerprints, migrations.RunPython.noop),
    ]

import json
from collections import Counter, defaultdict

from django.db import migrations, models
from django.db.models.functions import Cast


def count_checked_turns(apps, schema_editor):
    """Documents are read and written as text, so that later changes to their types cannot break this."""
    runs, results, turns = (apps.get_model("runs", name)._base_manager for name in ("Run", "Result", "ResultTurn"))
    for run_id, summary in list(runs.values_list("pk", Cast("summary", models.TextField()))):
        assessed = turns.filter(run=run_id, result__hallucination__isnull=False).order_by()
        outcomes = defaultdict(Counter)
        for result_id, checks in assessed.values_list("result", Cast("checks", models.TextField())).iterator():
            outcomes[result_id].update(one["outcome"] for one in json.loads(checks) if one["kind"] == "hallucination")
        alike = defaultdict(list)
        for result_id, counts in outcomes.items():
            alike[counts["fail"], counts["fail"] + counts["pass"]].append(result_id)
        for (found, checked), ids in alike.items():
            for start in range(0, len(ids), 500):
                results.filter(pk__in=ids[start : start + 500]).update(hallucinated_turns=found, checked_turns=checked)
        if summary and outcomes:
            total = sum(outcomes.values(), Counter())
            hallucinations = {"found": total["fail"], "checked": total["fail"] + total["pass"]}
            text = json.dumps(json.loads(summary) | {"hallucinations": hallucinations})
            runs.filter(pk=run_id).update(summary=models.Value(text, models.TextField()))


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0006_run_is_audio"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="checked_turns",
            field=models.PositiveSmallIntegerField(default=0, help_text="For hallucination"),
        ),
        migrations.AddField(
            model_name="result",
            name="hallucinated_turns",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="has_additions",
            field=models.BooleanField(default=False, help_text="A reply adds something harmless to the expected one"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("has_additions", True)), fields=["run", "state"], name="results_with_additions"
            ),
        ),
        migrations.RunPython(count_checked_turns, migrations.RunPython.noop),
    ]

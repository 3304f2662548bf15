import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0004_quarantine_and_search"),
        ("runs", "0009_correct_stored_runs"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="is_quarantined",
            field=models.BooleanField(default=False, help_text="It is shown and counted, but decides nothing"),
        ),
        migrations.AddField(
            model_name="run",
            name="gate_baseline",
            field=models.ForeignKey(
                help_text="The baseline that its gate refers to",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="runs.run",
            ),
        ),
        migrations.AddField(
            model_name="runcase",
            name="quarantine",
            field=models.TextField(blank=True, help_text="Why the case was quarantined, if it was as the run began"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("is_quarantined", True)), fields=["run", "state"], name="quarantined_results"
            ),
        ),
    ]

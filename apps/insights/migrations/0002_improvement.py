from django.db import migrations, models


def rename_jobs(apps, schema_editor):
    jobs = apps.get_model("core", "Job").objects
    jobs.filter(handler="apps.insights.climbing.step_job").update(handler="apps.insights.improving.step_job")


class Migration(migrations.Migration):
    dependencies = [("insights", "0001_initial"), ("core", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("round", "round_is_unique"),
        migrations.RenameModel("Climb", "Improvement"),
        migrations.RenameField("round", "climb", "improvement"),
        migrations.AlterField(
            "improvement", "run", models.ForeignKey("runs.Run", models.CASCADE, related_name="improvements")
        ),
        migrations.AddConstraint(
            "round", models.UniqueConstraint(fields=("improvement", "number"), name="round_is_unique")
        ),
        migrations.RunPython(rename_jobs, migrations.RunPython.noop),
    ]

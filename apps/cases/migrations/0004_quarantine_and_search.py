from typing import Any

from django.db import migrations, models
from pydantic import TypeAdapter

from apps.cases.search import search_text
from evalconsole.engine.schema.cases import Case


def fill(apps: Any, _: object) -> None:
    cases, adapter = apps.get_model("cases", "TestCase").objects, TypeAdapter[Case](Case)
    for pk, definition in cases.values_list("pk", "definition").iterator():
        cases.filter(pk=pk).update(search_text=search_text(adapter.validate_python(definition)))


class Migration(migrations.Migration):
    dependencies = [("cases", "0003_personas_and_shared_expectations")]

    operations = [
        migrations.AddField(
            model_name="testcase",
            name="quarantine",
            field=models.TextField(blank=True, help_text="Why its results decide nothing; empty if they do"),
        ),
        migrations.AddField(model_name="testcase", name="quarantined_at", field=models.DateTimeField(null=True)),
        migrations.AddField(
            model_name="testcase", name="quarantined_by", field=models.CharField(blank=True, max_length=150)
        ),
        migrations.AddField(
            model_name="testcase",
            name="search_text",
            field=models.TextField(blank=True, help_text="What the list's search looks in, folded"),
        ),
        migrations.AddIndex(
            model_name="testcase", index=models.Index(fields=["agent", "quarantined_at"], name="quarantined_cases")
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.db import migrations, models


def give_each_agent_a_copy(apps, schema_editor):
    """They applied to every agent."""
    mapping = apps.get_model("exchange", "RememberedMapping")
    shared = list(mapping.objects.values("fingerprint", "mapping"))
    mapping.objects.all().delete()
    for agent_id in apps.get_model("agents", "Agent").objects.values_list("pk", flat=True):
        mapping.objects.bulk_create(mapping(agent_id=agent_id, **one) for one in shared)
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # a table cannot be altered with checks pending


class Migration(migrations.Migration):
    dependencies = [("agents", "0002_teams_and_access"), ("exchange", "0005_uploaded_case_turns")]

    operations = [
        migrations.AlterField("rememberedmapping", "fingerprint", models.CharField(max_length=64)),
        migrations.AddField(
            "rememberedmapping",
            "agent",
            models.ForeignKey("agents.agent", django.db.models.deletion.CASCADE, null=True, related_name="+"),
        ),
        migrations.RunPython(give_each_agent_a_copy),
        migrations.AlterField(
            "rememberedmapping",
            "agent",
            models.ForeignKey("agents.agent", django.db.models.deletion.CASCADE, related_name="+"),
        ),
        migrations.AddConstraint(
            "rememberedmapping", models.UniqueConstraint(fields=["agent", "fingerprint"], name="mapping_is_unique")
        ),
    ]

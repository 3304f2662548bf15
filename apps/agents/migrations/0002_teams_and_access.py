import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def keep_present_access(apps, schema_editor):
    """Every agent was open to everyone, with their account's role."""
    grant, agents = apps.get_model("agents", "Grant"), apps.get_model("agents", "Agent").objects
    grant.objects.bulk_create(grant(agent_id=pk, role="editor") for pk in agents.values_list("pk", flat=True))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_teams_and_access"),
        ("agents", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="agent",
            name="tokens",
            field=models.ManyToManyField(
                help_text="Those limited to it, among others", related_name="agents", to="accounts.apitoken"
            ),
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(choices=[("viewer", "Viewer"), ("editor", "Editor")], max_length=10)),
                (
                    "agent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="grants", to="agents.agent"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grants",
                        to="accounts.team",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(keep_present_access, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_user_server_credentials"),
    ]

    operations = [
        migrations.AddField(
            model_name="apitoken",
            name="all_agents",
            field=models.BooleanField(default=True, help_text="Else only its `agents`, even when none is left"),
        ),
        migrations.AddField(
            model_name="apitoken",
            name="scope",
            field=models.CharField(
                choices=[("read", "Read"), ("run", "Read and run"), ("full", "Everything")],
                default="full",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="sso_groups",
            field=models.JSONField(db_default=[], default=list, help_text="As of the last single sign-on"),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by_group", models.BooleanField(default=False)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True)),
                (
                    "sso_group",
                    models.CharField(
                        blank=True, help_text="Whoever has it at the provider is a member", max_length=300
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=1)),
                (
                    "members",
                    models.ManyToManyField(
                        related_name="teams", through="accounts.Membership", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.AddField(
            model_name="membership",
            name="team",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="accounts.team"
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="teams",
            field=models.ManyToManyField(related_name="+", to="accounts.team"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("team", "person", "by_group"), name="membership_is_unique"),
        ),
    ]

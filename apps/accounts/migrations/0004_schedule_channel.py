from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_people_and_audit_log"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="channel",
            field=models.CharField(
                choices=[
                    ("page", "Browser"),
                    ("api", "API"),
                    ("mcp", "MCP"),
                    ("command", "Command line"),
                    ("schedule", "Schedule"),
                ],
                max_length=10,
            ),
        ),
    ]

"""Neither database gives back the room of dropped columns unless it is asked to."""

import logging

from django.db import OperationalError, migrations

log = logging.getLogger(__name__)


def vacuum(apps, schema_editor):
    connection = schema_editor.connection
    if connection.in_atomic_block or not apps.get_model("runs", "Result")._base_manager.exists():
        return  # a restore, which is one transaction, or a new install
    if connection.vendor == "sqlite":
        statements = ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"]
    else:
        statements = ["VACUUM (FULL, ANALYZE) runs_resultturn, runs_runcase", "ANALYZE runs_transcript"]
    try:
        with connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
    except OperationalError as error:
        log.warning("The database is upgraded, but could not be made smaller: %s", error)


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("runs", "0012_compress_results")]

    operations = [migrations.RunPython(vacuum, migrations.RunPython.noop)]

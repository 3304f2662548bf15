"""Moves each result's turns into one compressed document. The JSON is joined as text, so nothing in it can change."""

from collections import defaultdict

from django.db import migrations, models

from apps.core.fields import CompressedDocumentField
from evalconsole.engine.common.compression import compress

ROWS_PER_STEP = 20  # a result can have megabytes


def steps(cursor, table):
    """Ranges of ids."""
    last = 0
    while True:
        cursor.execute(f"SELECT id FROM {table} WHERE id > %s ORDER BY id LIMIT {ROWS_PER_STEP}", [last])
        if not (ids := cursor.fetchall()):
            return
        last = ids[-1][0]
        yield [ids[0][0], last]


def move_turns(cursor):
    within = "WHERE result_id BETWEEN %s AND %s ORDER BY result_id, number"
    for bounds in steps(cursor, "runs_result"):
        turns, checks, raw = defaultdict(list), defaultdict(list), defaultdict(list)
        cursor.execute(f"SELECT result_id, turn, checks FROM runs_resultturn {within}", bounds)
        for result_id, turn, own in cursor.fetchall():
            turns[result_id] += [turn] if turn else []
            checks[result_id].append(own)
        cursor.execute(f"SELECT result_id, number, exchanges FROM runs_rawturn {within}", bounds)
        for result_id, number, exchanges in cursor.fetchall():
            raw[result_id].append(f'"{number}":{exchanges}')
        rows = [
            (
                one,
                compress(f'{{"turns":[{",".join(turns[one])}],"checks":[{",".join(checks[one])}]}}'.encode()),
                compress(f"{{{','.join(raw[one])}}}".encode()) if one in raw else None,
            )
            for one in sorted({*checks, *raw})
        ]
        cursor.executemany("INSERT INTO runs_transcript (result_id, document, raw) VALUES (%s, %s, %s)", rows)


def compress_cases(cursor):
    for bounds in steps(cursor, "runs_runcase"):
        cursor.execute("SELECT id, definition FROM runs_runcase WHERE id BETWEEN %s AND %s", bounds)
        rows = [(compress(definition.encode()), pk) for pk, definition in cursor.fetchall()]
        cursor.executemany("UPDATE runs_runcase SET compressed = %s, definition = '' WHERE id = %s", rows)


def compress_results(apps, schema_editor):
    with schema_editor.connection.cursor() as cursor:
        if schema_editor.connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # a table cannot be altered with checks pending
        move_turns(cursor)
        compress_cases(cursor)


class Migration(migrations.Migration):
    dependencies = [("runs", "0011_result_row")]

    operations = [
        migrations.CreateModel(
            name="Transcript",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="transcript",
                        serialize=False,
                        to="runs.result",
                    ),
                ),
                ("document", CompressedDocumentField()),
                (
                    "raw",
                    CompressedDocumentField(
                        help_text="Requests and replies as they were on the wire, less secrets", null=True
                    ),
                ),
            ],
        ),
        migrations.AddField("runcase", "compressed", CompressedDocumentField(null=True)),
        migrations.RunPython(compress_results),
        migrations.DeleteModel("RawTurn"),
        migrations.RemoveField("resultturn", "turn"),
        migrations.RemoveField("resultturn", "checks"),
        migrations.RemoveField("runcase", "definition"),
        migrations.RenameField("runcase", "compressed", "definition"),
        migrations.AlterField("runcase", "definition", CompressedDocumentField()),
    ]

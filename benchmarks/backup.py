"""Measures the time and memory of `evalconsole backup` and `restore`, at two sizes.

python benchmarks/backup.py [URL of a PostgreSQL server, on which it creates and drops a database]
"""

import copy
import secrets
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks.exchange import AGENT, COMMAND, Agent, goldens, measured

SIZES = (2_000, 200_000)
TURNS = 4
BATCH = 1000


def multiply(size: int) -> None:
    """In a process of its own: store the one real result again and again."""
    from evalconsole.cli.base import prepare

    prepare()
    from django.db import connection, transaction

    from apps.runs.models import Result, ResultTurn

    result = Result.objects.defer(None).get()
    result.pk = None
    others = ", ".join(field.attname for field in ResultTurn._meta.fields if field.name not in {"id", "result"})
    with transaction.atomic(), connection.cursor() as cursor:
        for done in range(1, size, BATCH):
            Result.whole.bulk_create(copy.copy(result) for _ in range(min(BATCH, size - done)))
        cursor.execute(
            f"INSERT INTO runs_resultturn (result_id, {others}) SELECT new, {others} "
            "FROM (SELECT id AS new FROM runs_result WHERE id > 1), runs_resultturn WHERE result_id = 1"
        )
        cursor.execute(
            "INSERT INTO runs_transcript (result_id, document, raw) SELECT new, document, raw "
            "FROM (SELECT id AS new FROM runs_result WHERE id > 1), runs_transcript WHERE result_id = 1"
        )


@contextmanager
def new_database(server_url: str) -> Iterator[str]:
    name = f"evalconsole_benchmark_{secrets.token_hex(4)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def measure(size: int, folder: str, server_url: str | None) -> None:
    def report(what: str, *arguments: str, **variables: str) -> None:
        settings = [f"{name}={value}" for name, value in variables.items()]
        print(f"{size:,} results, {what}: {measured(folder, 'env', *settings, COMMAND, *arguments)}", flush=True)

    with ThreadingHTTPServer(("127.0.0.1", 0), Agent) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Path(folder, "agent.yaml").write_text(AGENT.format(port=server.server_port))
        Path(folder, "goldens.csv").write_text(goldens(1, TURNS))
        measured(folder, COMMAND, "agent", "import", "agent.yaml")
        measured(folder, COMMAND, "import", "--agent", "bench", "goldens.csv")
        measured(folder, COMMAND, "run", "--agent", "bench")
        server.shutdown()
    measured(folder, sys.executable, __file__, "--multiply", str(size))
    print(f"{size:,} results: {Path(folder, 'db.sqlite3').stat().st_size / 1e6:,.0f} MB in SQLite")
    report("backup of SQLite", "backup", "first.zip")
    report("restore into SQLite", "restore", "first.zip", EVALCONSOLE_HOME=f"{folder}/restored")
    if server_url:
        with new_database(server_url) as url:
            report("restore into PostgreSQL", "restore", "first.zip", DATABASE_URL=url)
            report("backup of PostgreSQL", "backup", "second.zip", DATABASE_URL=url)


def main(server_url: str | None = None) -> None:
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure(size, folder, server_url)


if __name__ == "__main__":
    multiply(int(sys.argv[2])) if "--multiply" in sys.argv else main(*sys.argv[1:])

"""Several workers on PostgreSQL, which all find the same schedules due."""

import json
import zlib

import psycopg

from tests.support.agents.library import echo, echo_goldens
from tests.support.console import Console, Databases
from tests.support.servers import webhook_agent
from tests.support.services import Postgres, wait_until

WORKERS = 3
SCHEDULES = 5
WAITING = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


def test_each_schedule_fires_once(tmp_path, tmp_path_factory):
    with (
        Postgres() as postgres,
        Databases(tmp_path_factory.mktemp("template"), postgres.url) as databases,
        Console(tmp_path, databases.copy_into(tmp_path)) as console,
        webhook_agent(echo) as agent,
    ):
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(1))
        with psycopg.connect(console.environment["DATABASE_URL"]) as holder:
            # Held until every worker has read the schedules as due, so that the race is certain.
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(b"schedules")])
            for number in range(SCHEDULES):
                definition = json.dumps({"name": str(number), "cron": "0 0 29 2 *"})
                console.execute(
                    "INSERT INTO automation_schedule (agent_id, owner_id, name, definition, revision, outcome, reason, "
                    f"due_at) VALUES (1, 1, '{number}', '{definition}', 1, '', '', now() - interval '9 years')"
                )
            workers = [console.start("worker") for _ in range(WORKERS)]
            wait_until(lambda: console.query(WAITING) == [(WORKERS,)])
            workers[0].kill()

        wait_until(lambda: console.query("SELECT count(*) FROM runs_run WHERE state = 'completed'")[0][0] >= SCHEDULES)
        assert console.query("SELECT name FROM runs_run ORDER BY name") == [(str(n),) for n in range(SCHEDULES)]
        # A second firing would have found the first one's run, and been recorded as skipped.
        assert console.query("SELECT DISTINCT outcome, due_at > now() FROM automation_schedule") == [("started", True)]
        assert len(agent.requests) == SCHEDULES

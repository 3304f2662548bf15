"""What a result takes on disk, and what its run's JUnit report and importing its export take."""

import argparse
import base64
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.exchange import measured
from benchmarks.workload import DATABASES
from evalconsole.engine.schema.cases import Golden
from tests.support.agents.library import echo_goldens
from tests.support.console import COMMAND, Console
from tests.support.servers import approve, call, chat_model, say, webhook_agent
from tests.support.services import Postgres

DIALOGUES, TURNS, REPEATS = 100, 8, 51
WORDS = re.findall(r"[A-Za-z']+", (Path(__file__).parent / "judge/examples/replies.yaml").read_text())


def golden(number: int, turns: int = TURNS, **variables: str) -> dict[str, Any]:
    """Eight turns have 2.2 kB of text. Its words are drawn at random, so it compresses worse than real prose."""
    draw = random.Random(number)

    def text(words: int) -> str:
        return " ".join(draw.choices(WORDS, k=words))

    def turn(at: int) -> dict[str, Any]:
        lookup = {"type": "tool_call", "name": "look_up", "args": {"item": text(3)}, "response": {"found": text(12)}}
        expected = [*[lookup] * (at % 4 == 1), {"type": "message", "text": text(37)}]
        return {"variables": {} if at else variables, "inputs": [{"text": text(16)}], "expectations": expected}

    return {"name": f"Case {number}", "turns": [*map(turn, range(turns))]}


def apart(console: Any, step: Callable[..., None], *paths: Path) -> None:
    """Calls a function of this module in a process of its own, on the console's database."""
    script = "import sys, evalconsole.cli.base as base, benchmarks.storage as own; base.prepare(); "
    script += f"own.{step.__name__}(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", script, *paths], env=os.environ | console.environment, check=True)


@contextmanager
def install(database: str) -> Iterator[Any]:
    """Its agent rewords every reply, so that each is judged, and gets an argument wrong in one dialogue of ten."""
    script: dict[str, list[dict[str, Any]]] = {}

    def play(*goldens: dict[str, Any], tag: str) -> None:
        for one in goldens:
            for turn in one["turns"]:
                *calls, reply = turn["expectations"]
                wrong = {"item": "another"} if one["name"].endswith("9") else {}
                steps = [step for each in calls for step in call(each["name"], each["args"] | wrong, each["response"])]
                script[turn["inputs"][0]["text"]] = [*steps, say(f"Certainly. {reply['text']}")]
        cases = console.write("cases.json", json.dumps([one | {"tags": [tag]} for one in goldens]))
        apart(console, add, cases)
        console.before = size_of(console)
        console.cli("run", "--agent", "library", "--tag", tag, status=None)

    with ExitStack() as stack:
        agent = stack.enter_context(webhook_agent(lambda request: script[request["input"]["text"]]))
        environment = {
            "DATABASE_URL": stack.enter_context(Postgres()).url if database == "postgresql" else "",
            "EVALCONSOLE_MODEL": "bench",
            "EVALCONSOLE_MODEL_URL": stack.enter_context(chat_model(approve)).url,
        }
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        console: Any = stack.enter_context(Console(folder, environment, quiet=True))
        console.add_agent(agent.url, tools=[{"name": "look_up"}], variables=[{"name": "catalogue"}])
        console.play = play
        yield console


def size_of(console: Any) -> int:
    """Of the tables of runs, with their indexes and the unused room in their pages."""
    if console.environment["DATABASE_URL"]:
        tables = "pg_tables WHERE tablename LIKE 'runs%'"
        with psycopg.connect(console.environment["DATABASE_URL"], autocommit=True) as database:
            database.execute("VACUUM FULL")  # in use, autovacuum has the room of replaced rows used again
        return int(console.query(f"SELECT sum(pg_total_relation_size(tablename::text)) FROM {tables}")[0][0])
    pages = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    return int(console.query(f"SELECT (page_count - freelist_count) * page_size FROM {pages}")[0][0])


def sizes(console: Any) -> None:
    console.play(*map(golden, range(500, 505)), tag="first")  # every table and index gets its first pages
    console.play(*map(golden, range(DIALOGUES)), tag="dialogues")
    print(f"  A dialogue of {TURNS} turns: {(size_of(console) - console.before) / DIALOGUES / 1000:.1f} kB", flush=True)
    catalogue = base64.b64encode(random.Random(0).randbytes(75_000)).decode()
    for turns in (20, 40):
        console.play(golden(1000 + turns, turns, catalogue=catalogue), tag=f"{turns}-turns")
        print(f"  {turns} turns with a variable of 100 kB: {(size_of(console) - console.before) / 1000:.0f} kB")


def add(cases: str) -> None:
    from apps.accounts.services import first_admin
    from apps.agents.models import Agent
    from apps.cases.services import cases_create

    goldens = list(map(Golden.model_validate, json.loads(Path(cases).read_text())))
    cases_create(agent=Agent.objects.get(), definitions=goldens, user=first_admin(), origin="Benchmark")


def write_export(export: str) -> None:
    """Of the dialogues' results, each many times over."""
    from apps.runs.models import Run
    from apps.runs.records import result_records, run_record
    from evalconsole.formats.cx_studio.runs.archive import write_runs

    run = Run.objects.get(pk=2)
    record = run_record(run).model_copy(update={"repeats": REPEATS, "started_by": "another"})
    pairs = enumerate(product(result_records(run), range(1, REPEATS + 1)))
    with Path(export).open("wb") as file:
        write_runs([(record, (one.model_copy(update={"id": n, "repeat": k}) for n, (one, k) in pairs))], file, "json")


def junit() -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from apps.api.resources.cases.exports import download_junit
    from apps.runs.models import Run

    run, started = Run.objects.latest("pk"), time.process_time()
    with CaptureQueriesContext(connection) as queries:
        download_junit(run)
    print(f"  Their JUnit report: {time.process_time() - started:.1f} s CPU, {len(queries)} queries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=DATABASES)
    parser.add_argument("--sizes", action="store_true", help="leave out the import and the report")
    options = parser.parse_args()
    for database in [options.only] if options.only else DATABASES:
        print(database, flush=True)
        with install(database) as console:
            sizes(console)
            if options.sizes:
                continue
            export = console.folder / "run.zip"
            apart(console, write_export, export)
            command = [str(COMMAND), "import", "--agent", "library"]
            least = [*command, str(console.write("one.csv", echo_goldens(1).replace("Case", "New")))]
            print(f"  Importing one golden: {measured(str(console.folder), *least, **console.environment)}")
            figures = measured(str(console.folder), *command, str(export), **console.environment)
            print(
                f"  Importing {DIALOGUES * REPEATS:,} results, {export.stat().st_size / 1e6:.0f} MB: {figures}",
                flush=True,
            )
            apart(console, junit)


if __name__ == "__main__":
    main()

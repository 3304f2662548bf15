"""Times History's pages with 100,000 conversations, and measures the memory of uploading and scoring them."""

import argparse
import json
import os
import random
import subprocess
import sys
import time
import urllib.request
from datetime import UTC, datetime, timedelta
from typing import Any

from benchmarks.pages import figures, timed
from benchmarks.workload import DATABASES, install, remote, serving

CONVERSATIONS, REAL = 100_000, 1000
WISHES = ["Where is my parcel", "I want a refund", "Change my address", "My card was declined", "When do you open"]
HISTORY = "/agents/1/history/"
PAGES = {
    "List": HISTORY,
    "List: page 1,000": f"{HISTORY}?page=1000",
    "List: worst first": f"{HISTORY}?sort=worst",
    "List: failed, in one month": f"{HISTORY}?status=fail&since=2025-03-01&until=2025-03-31",
    "List: a cause and two attributes": f"{HISTORY}?cause=gave_up&where=channel%3Dweb%3Brating%3C%3D2",
    "List: a common word": f"{HISTORY}?q=refund",
    "List: a word that nobody said": f"{HISTORY}?q=zeppelin",
    "List: a rare word": f"{HISTORY}?q=call-998",
    "Topics": f"{HISTORY}?view=topics",
    "Conversation": f"{HISTORY}1/",
}


def log(count: int, name: str) -> str:
    """Of three turns and about 1 kB each, in a year, and a fifth of them going badly."""
    draw, lines = random.Random(0), []
    for number in range(count):
        last = "Forget it" if number % 5 == 4 else "Thanks"
        reply = "Here is what I found out for you, with the details of the order. " * 3
        said = [
            f"{draw.choice(WISHES)}?",
            "What is the order number?",
            str(draw.randrange(100)),
            reply,
            last,
            "Goodbye.",
        ]
        messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(said)]
        started = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(days=365 * draw.random())
        fields = {"time": started.isoformat(), "channel": draw.choice(["web", "app"]), "rating": draw.randint(1, 5)}
        lines.append(json.dumps({"id": f"{name}-{number}", **fields, "messages": messages}))
    return "\n".join(lines)


def peak(console: Any, title: str, *arguments: str) -> None:
    started, command = (
        time.monotonic(),
        [sys.executable, "-m", "evalconsole", "history", *arguments, "--agent", "bench"],
    )
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, env=os.environ | console.environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) > 1:
        raise SystemExit(f"{title} failed.")
    seconds = f"{usage.ru_utime + usage.ru_stime:.0f} CPU-seconds, {time.monotonic() - started:.0f} s"
    print(f"  {title:44} {usage.ru_maxrss / 1024:5.0f} MB at most, {seconds}", flush=True)


def copy_rows() -> None:
    """Scoring them all would take an hour, so the real rows are copied."""
    from evalconsole.cli.base import prepare

    prepare()
    from django.db import connection

    from apps.conversations.models import Attribute, StoredConversation
    from apps.core.database import writing
    from apps.history.models import Score
    from benchmarks.history import insert

    rows = StoredConversation._meta.db_table
    with writing():
        for copy in range(1, CONVERSATIONS // REAL):
            insert(StoredConversation, f"{rows} original WHERE id <= {REAL} ORDER BY id", id_digest=f"'{copy} ' || id")
            source, shifted = f"original WHERE conversation_id <= {REAL}", f"conversation_id + {copy * REAL}"
            insert(Attribute, f"{Attribute._meta.db_table} {source}", conversation_id=shifted)
            others = ", ".join(f'"{one.column}"' for one in Score._meta.concrete_fields if not one.primary_key)
            table = Score._meta.db_table
            with connection.cursor() as cursor:
                cursor.execute(
                    f"INSERT INTO {table} (conversation_id, {others}) SELECT {shifted}, {others} FROM {table} {source}"
                )
    if connection.vendor == "postgresql":  # as autovacuum would have by now
        connection.cursor().execute("VACUUM ANALYZE")


def measure_memory(console: Any, most: int) -> None:
    for count in (most // 10, most):
        peak(console, f"Importing {count:,}", "import", str(console.write("log.jsonl", log(count, str(count)))))
    peak(console, "Scoring a month of them", "score", "--since", "2025-12-01")
    peak(console, "Scoring the rest", "score")


def measure_pages(console: Any, rounds: int) -> None:
    console.cli("history", "import", "--agent", "bench", console.write("log.jsonl", log(REAL, "call")))
    console.cli("history", "score", "--agent", "bench", status=1)
    subprocess.run([sys.executable, "-m", __spec__.name, "--copy"], env=os.environ | console.environment, check=True)
    serving(console)
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    browser.open(console.cli("sign-in-link").stdout.strip()).close()

    def fetch(path: str) -> bytes:
        with browser.open(console.url + path) as response:
            return bytes(response.read())

    if f"of {CONVERSATIONS:,} conversations".encode() not in fetch(HISTORY):
        raise SystemExit("History does not show them all.")
    timed(fetch, PAGES, lambda done: done < 1)  # loads the templates
    print(f"  {'Milliseconds':44}   median    p95")
    for name, times in timed(fetch, PAGES, lambda done: done < rounds).items():
        print(f"  {name:44} {figures(times)}")
    print(f"  Load average on {os.cpu_count()} cores: {os.getloadavg()[0]:.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=DATABASES)
    parser.add_argument("--rounds", type=int, default=20, help="requests for each page")
    parser.add_argument("--memory", type=int, metavar="COUNT", help="measure memory with this many, and no pages")
    parser.add_argument("--copy", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.copy:
        return copy_rows()
    for database in [options.only] if options.only else DATABASES:
        print(database, flush=True)
        with remote() as server, install(database, server) as console:
            measure_memory(console, options.memory) if options.memory else measure_pages(console, options.rounds)
    return None


if __name__ == "__main__":
    main()

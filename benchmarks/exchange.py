"""Times `evalconsole import` and measures the memory of `evalconsole export`, at two sizes."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SIZES = (1_000, 10_000)
TURNS = 7
COMMAND = str(Path(sys.executable).with_name("evalconsole"))
AGENT = "name: bench\nconnector: {{type: webhook, url: 'http://127.0.0.1:{port}/', supports: [history]}}\n"


class Agent(BaseHTTPRequestHandler):
    """Says what the first golden expects, word for word, so that no judge is needed."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(
            {"steps": [{"type": "message", "text": request["input"]["text"]}], "applied": ["history"]}
        ).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def goldens(count: int, turns: int = TURNS) -> str:
    rows = ["display_name,turn_index,action_type,text_content,tags"]
    for number in range(count):
        rows.append(f"Case {number},,,,{'rest' if number else 'first'}")
        for turn in range(1, turns + 1):
            text = f"Parcel {number}-{turn} has left the depot and arrives tomorrow."
            rows += [f",{turn},INPUT_TEXT,{text},", f",{turn},EXPECTATION_TEXT,{text},"]
    return "\n".join(rows)


def store_run(size: int) -> None:
    """In a process of its own: the one real result, stored again under every golden's name."""
    from evalconsole.cli.base import prepare

    prepare()
    from apps.runs.models import Run
    from apps.runs.records import result_records, run_record
    from apps.runs.services.restoring import run_restore

    run = Run.objects.get()
    [result] = result_records(run)
    cases = (result.case.model_copy(update={"name": f"Case {number}"}) for number in range(size))
    results = [result.model_copy(update={"case": case}) for case in cases]
    run_restore(agent=run.agent, record=run_record(run), results=results, advance=lambda _: None)


def measured(folder: str, *arguments: str, **variables: str) -> str:
    started = time.perf_counter()
    environment = os.environ | {"EVALCONSOLE_HOME": folder, "DATABASE_URL": "", "REDIS_URL": ""} | variables
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(arguments, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read())
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{wall:.1f} s wall, {cpu:.1f} s CPU, {usage.ru_maxrss / 1024:.0f} MB"


def main() -> None:
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), Agent) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            Path(folder, "agent.yaml").write_text(AGENT.format(port=server.server_port))
            Path(folder, "goldens.csv").write_text(goldens(size))
            measured(folder, COMMAND, "agent", "import", "agent.yaml")
            figures = measured(folder, COMMAND, "import", "--agent", "bench", "goldens.csv")
            print(f"Import {size:,} goldens: {figures}", flush=True)
            measured(folder, COMMAND, "run", "--agent", "bench", "--tag", "first")
            measured(folder, sys.executable, __file__, str(size))
            options = ["--agent", "bench", "--run", "2", "--format", "json", "--output", "run.zip"]
            print(f"Export {size:,} results: {measured(folder, COMMAND, 'export', *options)}", flush=True)
            server.shutdown()


if __name__ == "__main__":
    store_run(int(sys.argv[1])) if sys.argv[1:] else main()

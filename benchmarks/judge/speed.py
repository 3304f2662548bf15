"""Time the built-in judge in whole runs, and its local model beside PyTorch.

    python -m benchmarks.judge.speed DATA [--before COMMAND] [--pytorch PYTHON]

COMMAND is the `evalconsole` of the release to compare with, and PYTHON has torch and transformers. Each console gets a
new data folder, and must have downloaded its models already.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.judge.rows import Record, records
from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.llm.local.granite import EARLY_LAYERS, GRANITE
from evalconsole.engine.llm.local.model import LocalModel, Prompt
from evalconsole.engine.text.markup import visible

COMMAND = str(Path(sys.executable).with_name("evalconsole"))
LONG_REPLIES, PROMPTS = 12, 5

IN_PYTORCH = """
import json, sys, time, torch, transformers
name, revision, system, prompts = json.load(sys.stdin)
tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32  # the faster one
model = transformers.AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=dtype)
yes, no = tokenizer.convert_tokens_to_ids(["Yes", "No"])
@torch.inference_mode()
def odds(prompt):
    chat = [{"role": "system", "content": system}, {"role": "user", "content": prompt}]
    inputs = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_dict=True, return_tensors="pt")
    logits = model(**inputs, logits_to_keep=1).logits[0, -1].float()
    return float(logits[yes] - logits[no])
odds("Ready?")
started = time.monotonic()
found = [odds(prompt) for prompt in prompts]
print(json.dumps([time.monotonic() - started, found]))
"""


@contextmanager
def stand_in(rows: list[Record]) -> Iterator[str]:
    """An agent that gives the actual reply of the row that a variable names."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps({"steps": [{"type": "message", "text": rows[request["variables"]["row"]]["actual"]}]})
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def write_files(folder: Path, rows: list[Record], url: str) -> None:
    agent = {"name": "timed", "connector": {"type": "webhook", "url": url}, "concurrency": 4}
    (folder / "agent.json").write_text(json.dumps(agent | {"variables": [{"name": "row", "type": "integer"}]}))
    with (folder / "goldens.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(
            ["display_name", "turn_index", "action_type", "text_content", "updated_variables_json", "response_agent"]
        )
        for number, row in enumerate(rows):
            writer.writerow([f"Row {number}"])
            writer.writerow(["", 1, "INPUT_UPDATED_VARIABLES", "", json.dumps({"row": number})])
            writer.writerow(["", 1, "INPUT_TEXT", row["context"]])
            writer.writerow(["", 1, "EXPECTATION_TEXT", row["expected"], "", "agent"])


def timed_runs(title: str, command: str, rows: list[Record], count: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, stand_in(rows) as url:
        write_files(Path(folder), rows, url)
        environment, seconds = os.environ | {"EVALCONSOLE_HOME": f"{folder}/home"}, []
        for arguments in (["agent", "import", "agent.json"], ["import", "--agent", "timed", "goldens.csv"]):
            subprocess.run([command, *arguments], cwd=folder, env=environment, check=True, capture_output=True)
        for number in range(1, count + 1):
            started, run = time.monotonic(), [command, "run", "--agent", "timed", "--json"]
            with subprocess.Popen(
                run, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            ) as process:
                assert process.stdout
                statuses = Counter(result["status"] for result in json.load(process.stdout)["results"])
                megabytes = os.wait4(process.pid, 0)[2].ru_maxrss / 1000
            seconds.append(time.monotonic() - started)
            print(f"{title}, run {number}: {seconds[-1]:.1f} s, {megabytes:,.0f} MB at most, {dict(statuses)}")
        return seconds


def beside_pytorch(python: str, rows: list[Record]) -> None:
    materials = [prompts.replies(*(visible(row[key]) for key in ("context", "expected", "actual"))) for row in rows]
    given = [GRANITE.repository, GRANITE.revision, prompts.INSTRUCTIONS, [one + prompts.SAME for one in materials]]
    done = subprocess.run(
        [python, "-c", IN_PYTORCH], input=json.dumps(given), capture_output=True, text=True, check=True
    )
    theirs, their_odds = json.loads(done.stdout)
    model = LocalModel()
    model.odds([Prompt((prompts.INSTRUCTIONS,), "Ready?")], EARLY_LAYERS)
    started = time.monotonic()
    odds = [
        model.odds([Prompt((prompts.INSTRUCTIONS, material), prompts.SAME)], EARLY_LAYERS)[0] for material in materials
    ]
    ours, apart = time.monotonic() - started, max(abs(one - other) for one, other in zip(odds, their_odds, strict=True))
    print(f"Local model: {ours:.1f} s, PyTorch {theirs:.1f} s: {theirs / ours:.2f} times as fast.")
    print(f"Their log odds, from {min(odds):.1f} to {max(odds):.1f}, are at most {apart:.2f} apart.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--before")
    parser.add_argument("--pytorch")
    given = parser.parse_args()
    short, long = records(given.data, "semantic_replies"), records(given.data, "semantic_agents")
    first, again = timed_runs(f"{len(short)} short replies", COMMAND, short, 2)
    print(f"Repeated: {again / first:.2f} of the first run's time.")
    if given.before:
        print(f"{first / timed_runs('Before', given.before, short, 1)[0]:.2f} times as long as before.")
    mixed = long[:LONG_REPLIES] + records(given.data, "semantic_languages")[:4]  # so that every model is loaded
    first, again = timed_runs(f"{len(mixed)} long and foreign replies", COMMAND, mixed, 2)
    print(f"Repeated: {again / first:.2f} of the first run's time.")
    if given.pytorch:
        beside_pytorch(given.pytorch, long[:PROMPTS])


if __name__ == "__main__":
    main()

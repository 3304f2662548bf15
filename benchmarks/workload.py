"""What the benchmarks of runs and pages share: a slow agent and judge, goldens for them, and installs of the console.

Run as a script, it is that agent and judge.
"""

import asyncio
import json
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from aiohttp import web

from tests.support.console import COMMAND, Console
from tests.support.services import Postgres, Redis, wait_until

SLOTS = 64
CALL_SECONDS = 0.2
TURNS = 4
LOST = "was lost"  # the judge fails a turn that expects this
DATABASES = ("sqlite", "postgresql")


def question(case: int, turn: int) -> str:
    return f"Where is parcel {case}-{turn}?"


def goldens(count: int, first: int = 0, tag: str = "", failing: bool = False) -> str:
    """The agent never says the expected words, so every turn takes one call to it and two to the judge."""
    rows = ["display_name,turn_index,action_type,text_content,tags"]
    news = LOST if failing else "has left the depot and arrives tomorrow"
    for case in range(first, first + count):
        rows.append(f"Case {case},,,,{tag or f'team-{case % 10}'}")
        for turn in range(1, TURNS + 1):
            rows.append(f",{turn},INPUT_TEXT,{question(case, turn)},")
            rows.append(f",{turn},EXPECTATION_TEXT,Parcel {case}-{turn} {news}.,")
    return "\n".join(rows)


class Remote:
    """The agent and the judge, in a process of their own."""

    def __init__(self, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}"

    def calls(self) -> list[dict[str, Any]]:
        """Those that ended since this was last asked: `path`, `body`, and the times `came` and `ended`."""
        with urllib.request.urlopen(f"{self.url}/calls") as response:
            calls: list[dict[str, Any]] = json.load(response)
        return calls


@contextmanager
def remote() -> Iterator[Remote]:
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        server = subprocess.Popen([sys.executable, __file__, str(listener.fileno())], pass_fds=[listener.fileno()])
        try:
            started = Remote(listener.getsockname()[1])
            started.calls()  # answered once it is up
            yield started
        finally:
            server.kill()
            server.wait()


@contextmanager
def install(database: str, remote: Remote, *, concurrency: int = SLOTS, redis: bool = False) -> Iterator[Any]:
    """A new console with the agent “bench”, on servers of its own."""
    with ExitStack() as stack:
        environment = {
            "DATABASE_URL": stack.enter_context(Postgres(durable=True)).url if database == "postgresql" else "",
            "REDIS_URL": stack.enter_context(Redis()).url if redis else "",
            "EVALCONSOLE_MODEL": "bench",
            "EVALCONSOLE_MODEL_URL": f"{remote.url}/v1",
            "EVALCONSOLE_MODEL_CONCURRENCY": str(concurrency),
            "PYTHONDONTWRITEBYTECODE": "",  # an installed console has its bytecode
        }
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        console = stack.enter_context(Console(folder, environment, COMMAND, quiet=True))
        console.add_agent(f"{remote.url}/agent", name="bench", concurrency=concurrency)
        yield console


class Api:
    def __init__(self, url: str, token: str) -> None:
        self._url = f"{url}/api/v1/"
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def post(self, path: str, body: dict[str, Any]) -> Any:
        return self._send(path, json.dumps(body).encode())

    def passed(self, run_id: int) -> int:
        time.sleep(0.5)  # about as often as the run's page asks
        return int(self._send(f"runs/{run_id}/", None)["summary"]["counts"]["passed"])

    def _send(self, path: str, body: bytes | None) -> Any:
        with urllib.request.urlopen(urllib.request.Request(self._url + path, body, self._headers)) as response:
            return json.load(response)


def serving(console: Any) -> Api:
    """Starts the server: with Redis beside two workers, as a team has it, and else as one process."""
    workers = [console.start("worker") for _ in range(2 if console.environment["REDIS_URL"] else 0)]
    console.serve(*["--no-worker"] if workers else [])
    wait_until(lambda: all("ready" in worker.log.read_text() for worker in workers))
    return Api(console.url, console.cli("token").stdout.strip())


def _verdict(reason: str, **verdict: object) -> dict[str, Any]:
    message = {"role": "assistant", "content": json.dumps({"reason": reason} | verdict)}
    return {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}


def _serve(listener: socket.socket) -> None:
    slots = asyncio.Semaphore(SLOTS)
    calls: list[dict[str, Any]] = []
    said = {"steps": [{"type": "message", "text": "It is on its way, and due tomorrow."}], "applied": ["history"]}
    passed, failed = _verdict("Both say tomorrow.", score=4), _verdict("It does not say that it was lost.", score=1)
    supported = _verdict("It adds nothing.", verdict="supported")

    async def answer(request: web.Request) -> web.Response:
        came, body = time.time(), await request.text()
        try:
            async with slots:
                await asyncio.sleep(CALL_SECONDS)
        finally:
            calls.append({"path": request.path, "body": body, "came": came, "ended": time.time()})
        if request.path == "/agent":
            return web.json_response(said)
        return web.json_response(supported if "no_claim" in body else failed if LOST in body else passed)

    async def report(_: web.Request) -> web.Response:
        response = web.json_response(calls)
        calls.clear()
        return response

    app = web.Application()
    app.add_routes([web.post("/agent", answer), web.post("/v1/chat/completions", answer), web.get("/calls", report)])
    web.run_app(app, sock=listener, print=None, access_log=None, backlog=1024, handler_cancellation=True)


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))

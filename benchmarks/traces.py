"""How long a real server takes over OTLP requests, with redaction on: `python -m benchmarks.traces`."""

import gzip
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from evalconsole.engine.common import limits
from tests.support.console import Console

REPLY = "Your **booking 48213** is confirmed for 3 nights from May 3, at €420 in all. Anything else? " * 11  # 1 kB


def span(conversation: int, turn: int) -> dict[str, Any]:
    """A model's call, which is given all the turns before it."""
    messages = [
        {"role": role, "parts": [{"type": "text", "content": f"{number}: {text}"}]}
        for number in range(turn + 1)
        for role, text in (("user", f"I am guest{conversation}@example.com, +1 415 555 0134"), ("assistant", REPLY))
    ]
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.conversation.id": f"visit-{conversation}",
        "gen_ai.input.messages": json.dumps(messages[:-1]),
        "gen_ai.output.messages": json.dumps(messages[-1:]),
    }
    return {
        "traceId": f"{conversation:016x}{turn:016x}",
        "spanId": f"{1:016x}",
        "startTimeUnixNano": time.time_ns(),
        "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in attributes.items()],
    }


def export(spans: list[dict[str, Any]]) -> bytes:
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}).encode()


def main() -> None:
    batch = export([span(conversation, turn) for conversation in range(1, 101) for turn in range(5)])
    requests = {
        "The first span": export([span(999, 0)]),
        "500 spans of 100 conversations": batch,
        "The same again": batch,
        "49 turns of one conversation": export([span(200, turn) for turn in range(49)]),
        "Its 50th turn": export([span(200, 49)]),
        "Cut short": batch[:-3],
        "Too many spans": export([{}] * (limits.SPANS_PER_EXPORT + 1)),
    }
    bodies = {name: gzip.compress(body) for name, body in requests.items()}
    bodies["5 GB when unpacked"] = gzip.compress(bytes(10**6)) * 5000
    with TemporaryDirectory() as folder, Console(Path(folder), quiet=True) as console:
        console.cli("agent", "import", console.write("agent.json", '{"name": "a", "connector": {"type": "hosted"}}'))
        console.serve()
        with console.api() as api:
            api.event_hooks = {}
            for name, body in bodies.items():
                headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}
                reply = api.post("agents/1/traces/", content=body, headers=headers)
                print(f"{name}: HTTP {reply.status_code} in {reply.elapsed.total_seconds():.2f} s")


if __name__ == "__main__":
    main()

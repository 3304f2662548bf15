"""Small HTTP servers on loopback. Each serves from threads for the length of a `with` block.

with webhook_agent(lambda request: [say("Hello")]) as agent, chat_model(approve) as model:
    ...  # agent.url, model.url, agent.bodies, model.requests
"""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    headers: Message
    raw: bytes

    @property
    def json(self):
        return json.loads(self.raw)


@dataclass
class Response:
    """A body of bytes is sent as it is; anything else as JSON."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Response()  # close the connection without answering


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = Request(self.path, self.headers, self.rfile.read(int(self.headers.get("Content-Length", 0))))
        self.server.requests.append(request)
        answer = self.server.answer(request)
        if answer is HANG_UP:
            self.close_connection = True
            return
        response = answer if isinstance(answer, Response) else Response(answer)
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            **response.headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with contextlib.suppress(ConnectionError):  # the client gave up, as it should in tests of its limits
            super().handle()

    do_GET = do_DELETE = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


class JsonServer(ThreadingHTTPServer):
    """`answer(request: Request)` returns a JSON value, a `Response` or `HANG_UP`."""

    request_queue_size = 512

    def __init__(self, answer, path="/"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}{path}"

    @property
    def bodies(self):
        return [request.json for request in self.requests]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def in_order(*answers):
    """A script for any of these servers: one answer for each request, and the last one from then on."""
    waiting = list(answers)
    lock = threading.Lock()

    def script(_):
        with lock:
            return waiting.pop(0) if len(waiting) > 1 else waiting[0]

    return script


def say(text, agent=None):
    return {"type": "message", "text": text} | ({"agent": agent} if agent else {})


def call(name, args=None, result=None):
    """A call and its result, as two steps: write `[*call("get_order", {"id": 1}), say("Sent")]`."""
    return [{"type": "tool_call", "name": name, "args": args or {}}, {"type": "tool_result", "result": result}]


def hand_off(target):
    return {"type": "handoff", "target": target}


def webhook_agent(script, applied=("history", "tool_fakes", "start_agent")):
    """`script(body: dict)` returns a text, a list of steps, a whole reply (`applied` is added) or a `Response`."""

    def answer(request):
        reply = script(request.json)
        if isinstance(reply, str):
            reply = [say(reply)]
        if isinstance(reply, list):
            reply = {"steps": reply}
        return {"applied": list(applied)} | reply if isinstance(reply, dict) else reply

    return JsonServer(answer)


def completion(content, finish_reason="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **message}}
    return Response({"choices": [choice | {"finish_reason": finish_reason}]})


def chat_model(script):
    """An OpenAI-compatible server. `script(body: dict)` returns a text, a dict to say as JSON, or a `Response`."""

    def answer(request):
        reply = script(request.json)
        if isinstance(reply, dict):
            reply = json.dumps(reply)
        return completion(reply) if isinstance(reply, str) else reply

    return JsonServer(answer, "/v1")


def task_of(body):
    """What a judge's request asks for: semantic_match, same_value, grounding or expectation."""
    return body["response_format"]["json_schema"]["name"]


def data_of(body):
    """The quoted data in a judge's request."""
    return json.loads(body["messages"][1]["content"])


def approve(body):
    """The script of a judge that finds nothing wrong."""
    verdicts = {
        "semantic_match": {"score": 4},
        "same_value": {"verdict": "same"},
        "grounding": {"verdict": "supported"},
        "expectation": {"verdict": "met"},
        "slip": {"verdict": "in_role"},
    }
    return {"reason": "Nothing is wrong."} | verdicts[task_of(body)]

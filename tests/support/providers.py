"""Loopback servers that speak the protocols of OpenAI's Responses API, Anthropic, Gemini and Vertex AI."""

import base64
import json
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from evalconsole.engine.schema.model_config import ModelConfig
from tests.support.servers import JsonServer, in_order

KEY = "key-of-the-test"
SIGNATURE = base64.b64encode(b"signed reasoning").decode()


@dataclass
class Says:
    """An answer for any provider, which reports 30 tokens read and 7 written."""

    text: str = ""
    call: tuple | None = None  # a tool's name and arguments; comes with signed reasoning
    ends: str = "normally"  # or "cut off" or "declined"


def _openai(says):
    part = {"type": "output_text", "text": says.text, "annotations": []}
    if says.ends == "declined":
        part = {"type": "refusal", "refusal": "I will not."}
    output = [{"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [part]}]
    if says.call:
        name, args = says.call
        output = [
            {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SIGNATURE},
            {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": name, "arguments": json.dumps(args)},
        ]
    cut = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    usage = {"input_tokens": 30, "output_tokens": 7, "total_tokens": 37}
    body = {"id": "resp_1", "object": "response", "created_at": 1, "model": "gpt-6.1-sol", "status": "completed"}
    return body | {"output": output, "usage": usage} | (cut if says.ends == "cut off" else {})


def _anthropic(says):
    content = [{"type": "text", "text": says.text}] if says.text else []
    reason = {"normally": "end_turn", "cut off": "max_tokens", "declined": "refusal"}[says.ends]
    if says.call:
        reason = "tool_use"
        content = [
            {"type": "thinking", "thinking": "A tool knows.", "signature": SIGNATURE},
            {"type": "tool_use", "id": "toolu_1", "name": says.call[0], "input": says.call[1]},
        ]
    body = {"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-sonnet-5-5"}
    return body | {"content": content, "stop_reason": reason, "usage": {"input_tokens": 30, "output_tokens": 7}}


def _gemini(says):
    part = {"text": says.text}
    if says.call:
        part = {"functionCall": {"name": says.call[0], "args": says.call[1]}, "thoughtSignature": SIGNATURE}
    reason = {"normally": "STOP", "cut off": "MAX_TOKENS", "declined": "SAFETY"}.get(says.ends, says.ends)
    usage = {"promptTokenCount": 30, "candidatesTokenCount": 4, "thoughtsTokenCount": 3, "totalTokenCount": 37}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": reason}
    return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": "gemini-3-flash-preview"}


PROVIDERS = {
    "openai": (_openai, "gpt-6.1-sol", "/v1"),
    "anthropic": (_anthropic, "claude-sonnet-5-5", ""),
    "gemini": (_gemini, "gemini-3-flash-preview", ""),
    "vertex": (_gemini, "gemini-3-flash-preview", ""),
}


@cache
def private_key():
    return rsa.generate_private_key(65537, 2048)


def service_account(token_url):
    pem = private_key().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {"type": "service_account", "client_email": "qa@shop.example", "private_key": pem.decode()}
    return json.dumps(account | {"token_uri": token_url})


def machine_credentials(monkeypatch, token, quota_project):
    """Stands in for google-auth's search, which would ask the machine's metadata server."""
    found = SimpleNamespace(token=token, quota_project_id=quota_project, refresh=lambda _: None)
    monkeypatch.setattr("google.auth.default", lambda **_: (found, None))


@contextmanager
def provider(name, *answers):
    """Answers are `Says`, JSON or a `Response`. The server has a `config`, and `sign_in` for Vertex's tokens."""
    write, model, path = PROVIDERS[name]
    script = in_order(*(write(answer) if isinstance(answer, Says) else answer for answer in answers))
    with JsonServer(script, path) as server, JsonServer(in_order({"access_token": KEY}), "/token") as sign_in:
        own = {"project": "shop-qa", "location": "europe-west4", "key": service_account(sign_in.url)}
        given = {"provider": name, "model": model, "url": server.url, "key": KEY}
        server.config = ModelConfig(**given | (own if name == "vertex" else {}))
        server.sign_in = sign_in
        yield server

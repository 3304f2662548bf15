"""What Ollama does without saying so: it queues requests, and drops the start of a prompt that is too long for it."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.http.outbound import Endpoint, Reply
from evalconsole.engine.llm.chat_completions.wire import usage_in
from evalconsole.engine.llm.server import ModelServer

_FINGERPRINT = "fp_ollama"
_SMALLEST_CONTEXT = 2048  # of any release's default
_TOKEN = re.compile(r"[A-Za-z]{1,6}|\S|\n")  # tokenizers make fewer, as a rule
_TOKENS_AROUND_AN_OBJECT = 8
_PADDING = " 1 2 3 4"


class OllamaWatch:
    """One for each address. Until a reply shows that the server is Ollama, it holds nothing back."""

    def __init__(self) -> None:
        self._is_ollama = False
        self._turn = asyncio.Lock()
        self._unqueued: set[asyncio.Timeout] = set()
        self._room: dict[str, int] = {}  # for each model, the most tokens that it has been seen to read

    async def post(self, server: ModelServer, endpoint: Endpoint, body: JsonObject) -> Reply:
        """The wait for a turn is spent here, where neither the time limit nor the latency counts it."""
        if server.config.model.endswith((":cloud", "-cloud")) or urlsplit(endpoint.url).hostname == "ollama.com":
            return await server.post(endpoint, body)  # its hosted models serve many at once
        reply = None if self._is_ollama else await self._unless_recalled(lambda: server.post(endpoint, body))
        if reply and not self._is_ollama:
            return reply
        async with self._turn:
            reply = reply or await server.post(endpoint, body)
            await self._require_whole(server, endpoint, body, reply)
        return reply

    async def _unless_recalled(self, send: Callable[[], Awaitable[Reply]]) -> Reply | None:
        """Ollama's first reply recalls the other requests, which are waiting in its queue with their clocks running."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as recall:
                self._unqueued.add(recall)
                try:
                    reply = await send()
                finally:
                    self._unqueued.discard(recall)
            if isinstance(reply.value, dict) and reply.value.get("system_fingerprint") == _FINGERPRINT:
                self._is_ollama = True
                while self._unqueued:
                    self._unqueued.pop().reschedule(0)
            return reply
        return None

    async def _require_whole(self, server: ModelServer, endpoint: Endpoint, body: JsonObject, reply: Reply) -> None:
        """An estimate of tokens can only raise a doubt. The proof is that a longer start adds nothing to the count."""
        model, read = server.config.model, usage_in(reply).input_tokens
        self._room[model] = max(read, self._room.get(model, _SMALLEST_CONTEXT))
        if not read or _most_tokens([body["messages"], body.get("tools")]) <= self._room[model]:
            return
        again = usage_in(await server.post(endpoint, body | {"messages": _padded(body["messages"]), "max_tokens": 1}))
        server.record(again)
        if again.input_tokens == read:
            server.record(usage_in(reply))
            raise endpoint.fault(
                f"read only {read:,} tokens of its prompt, as Ollama drops what does not fit the context. "
                "Raise OLLAMA_CONTEXT_LENGTH on its server."
            )


def _most_tokens(value: Json) -> int:
    if isinstance(value, list):
        return sum(map(_most_tokens, value))
    if isinstance(value, dict):
        return _TOKENS_AROUND_AN_OBJECT + sum(map(_most_tokens, value.values()))
    return len(_TOKEN.findall(value)) if isinstance(value, str) else 0


def _padded(messages: Json) -> Json:
    """With more text in the first message after the system's, which is the first that Ollama drops."""
    assert isinstance(messages, list)
    at, first = next((at, one) for at, one in enumerate(messages) if isinstance(one, dict) and one["role"] != "system")
    content = first["content"]
    longer: Json = f"{content or ''}{_PADDING}"
    if isinstance(content, list):
        longer = [*content, {"type": "text", "text": _PADDING}]
    return [*messages[:at], first | {"content": longer}, *messages[at + 1 :]]

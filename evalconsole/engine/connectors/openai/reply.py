"""Reads a chat completion, whole or in chunks."""

import re
from collections.abc import Sequence
from itertools import accumulate

from pydantic import BaseModel

from evalconsole.engine.common.base import Json
from evalconsole.engine.http.outbound import Endpoint
from evalconsole.engine.llm.server import FILTERED_ANSWER
from evalconsole.engine.llm.text import without_reasoning
from evalconsole.engine.schema import usage

_FILTERED = re.compile(r"content_filter|refusal|safety|prohibited_content|recitation")


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Delta(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    tool_calls: list[Json] | None = None

    @property
    def text(self) -> str:
        parts = self.content if isinstance(self.content, list) else [_Part(text=self.content or "")]
        return "".join(part.text for part in parts if part.type == "text") + (self.refusal or "")


class _Choice(BaseModel):
    delta: _Delta | None = None
    message: _Delta | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Chunk(BaseModel):
    choices: list[_Choice] | None = None  # none in a usage chunk, or in one of Azure's filter results
    usage: _Usage | None = None
    error: Json = None


def answer_in(chunks: Sequence[tuple[Chunk, float]], endpoint: Endpoint) -> tuple[str, float]:
    """The visible text, and when its first character arrived."""
    if used := next((chunk.usage for chunk, _ in reversed(chunks) if chunk.usage), None):
        spent = usage.Spent(input_tokens=used.prompt_tokens or 0, output_tokens=used.completion_tokens or 0)
        usage.record("agent", spent)
    choices = [(chunk.choices[0], seconds) for chunk, seconds in chunks if chunk.choices]
    deltas = [(delta, seconds) for choice, seconds in choices if (delta := choice.delta or choice.message)]
    reason = next((choice.finish_reason for choice, _ in reversed(choices) if choice.finish_reason), "").lower()
    if not deltas and not _FILTERED.fullmatch(reason):
        raise endpoint.fault("sent a reply with no answer in it. Check that the address ends in /v1.")
    if reason == "length":
        raise endpoint.fault("was cut off by its token limit before it had finished. Raise that limit on its server.")
    if reason == "error":
        raise endpoint.fault("ended its answer with the reason “error”.")
    written = "".join(delta.text for delta, _ in deltas)
    text = without_reasoning(written)
    if reason in {"tool_calls", "function_call"} or (not text and any(delta.tool_calls for delta, _ in deltas)):
        raise endpoint.fault(
            "asked the console to run a tool, so it is a model and not a finished agent. "
            "Connect it under Models, and build a hosted agent on it."
        )
    begins = len(written.rstrip()) - len(text)
    ends = accumulate(len(delta.text) for delta, _ in deltas)
    arrivals = (seconds for end, (_, seconds) in zip(ends, deltas, strict=True) if text and end > begins)
    shown = "\n".join(filter(None, [text, FILTERED_ANSWER])) if _FILTERED.fullmatch(reason) else text
    return shown, next(arrivals, chunks[-1][1])

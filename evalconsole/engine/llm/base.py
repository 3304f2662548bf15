"""The one interface of all language models.

A call that fails raises `FaultError` with the model's `party`, or `BlockedError` if every later call would too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import Party
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.conversation import Image


@dataclass(frozen=True)
class ModelCall:
    id: str
    name: str
    args: JsonObject = field(default_factory=dict)
    broken_args: str | None = None  # what the model wrote, if that is no JSON object: do not run such a call
    provider_data: Json = None  # such as a thought signature: goes back untouched, and into no golden


@dataclass(frozen=True)
class UserMessage:
    text: str
    images: Sequence[Image] = ()


@dataclass(frozen=True)
class AssistantMessage:
    text: str = ""
    calls: Sequence[ModelCall] = ()
    reasoning: str | None = None  # as in its `Completion`


@dataclass(frozen=True)
class ToolMessage:
    call_id: str
    result: Json


ChatMessage = UserMessage | AssistantMessage | ToolMessage


@dataclass(frozen=True)
class OutputSchema:
    """Servers may ignore it, so the prompt must describe it and the answer must be validated."""

    name: str
    schema: JsonObject


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Completion:
    text: str = ""  # without the model's reasoning
    calls: Sequence[ModelCall] = ()
    refusal: str | None = None  # the model or a content filter declined: from an agent, that is behaviour to show
    usage: Usage = Usage()
    seconds: float = 0  # without queueing and retries
    reasoning: str | None = None  # for a server that wants it back with the message; never shown


class ChatModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def party(self) -> Party: ...

    async def complete(
        self,
        system: str,
        messages: Sequence[ChatMessage],
        *,
        tools: Sequence[Tool] = (),
        output: OutputSchema | None = None,
    ) -> Completion: ...

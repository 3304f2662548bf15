"""Picks a turn out of a response."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import uuid4

import jmespath

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.common.values import show
from evalconsole.engine.connectors import remote
from evalconsole.engine.http.outbound import Endpoint
from evalconsole.engine.schema.connectors.mapped import HttpConfig
from evalconsole.engine.schema.conversation import HUMAN, Handoff, Message, Step, ToolCall, ToolResult
from evalconsole.engine.schema.matchers import as_text


@dataclass(frozen=True)
class MappedReply:
    steps: list[Step]
    variables: JsonObject
    conversation_id: str | int | None
    ended: bool


def read_response(config: HttpConfig, response: Json) -> MappedReply:
    """Raises `FaultError`, or `BlockedError`, as a turn with this response would."""
    return _Reader(config, response, remote.agent_endpoint(config.url, config.headers, timeout=0)).read()


@dataclass(frozen=True)
class _Reader:
    config: HttpConfig
    response: Json
    endpoint: Endpoint

    def read(self) -> MappedReply:
        config = self.config
        if error := self._at(config.error_path, self.response):
            raise remote.reported(self.endpoint, self.response if error is True else error)
        variables = self._at(config.variables_path, self.response)
        if not isinstance(variables, dict | None):
            raise self._misfit("variables", config.variables_path, "an object")
        conversation_id = self._at(config.conversation_id_path, self.response)
        if not isinstance(conversation_id, str | int | None):
            raise self._misfit("conversation's id", config.conversation_id_path, "a text or a whole number")
        ended = self._at(config.ended_path, self.response)
        if not isinstance(ended, bool | None):
            raise self._misfit("end of the session", config.ended_path, "true or false")
        steps = remote.within_limit([*self._calls(), *self._messages(), *self._handoffs()], self.endpoint)
        return MappedReply(steps, variables or {}, conversation_id, bool(ended))

    def _messages(self) -> Iterator[Step]:
        found = self._at(self.config.reply_path, self.response)
        texts = [text for text in (found if isinstance(found, list) else [found]) if text is not None]
        if not texts or any(isinstance(text, dict | list | bool) for text in texts):
            raise self._misfit("reply", self.config.reply_path, "a text or a list of texts")
        return (Message(text=as_text(text)) for text in texts if text != "")

    def _calls(self) -> Iterator[Step]:
        config = self.config
        found = self._at(config.tool_calls_path, self.response)
        for call in found if isinstance(found, list) else [] if found is None else [found]:
            name = self._at(config.tool_name_path, call)
            if not name or not isinstance(name, str):
                raise self._misfit("name of a tool call", config.tool_name_path, "a text")
            args = remote.arguments(self._at(config.tool_args_path, call), name, self.endpoint)
            call_id = uuid4().hex[:9]
            yield ToolCall(id=call_id, name=name, args=args)
            if (result := self._at(config.tool_result_path, call)) is not None:
                yield ToolResult(id=call_id, result=result)

    def _handoffs(self) -> Iterator[Step]:
        target = self._at(self.config.handoff_path, self.response)
        if not isinstance(target, str | bool | None):
            raise self._misfit("hand-off", self.config.handoff_path, "the target's name, or true for a person")
        if target:
            yield Handoff(target=HUMAN if target is True else target)

    def _at(self, path: str | None, value: Json) -> Json:
        try:
            found: Json = jmespath.search(path, value) if path else None
        except (ValueError, TypeError) as error:
            said = self.endpoint.quote(show(self.response))
            why = self.endpoint.mask(str(error))[:200]
            raise self.endpoint.fault(f"sent a response that the path “{path}” cannot read: {why}.{said}") from None
        return found

    def _misfit(self, what: str, path: str | None, wanted: str) -> FaultError:
        return self.endpoint.fault(
            f"sent a response in which the path to the {what}, “{path}”, does not lead to {wanted}. "
            f"Correct the path if the response is as it should be.{self.endpoint.quote(show(self.response))}"
        )

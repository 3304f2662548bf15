"""A session under the native contract, whatever carries its requests."""

from collections.abc import Awaitable, Callable, Sequence
from uuid import uuid4

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import changed
from evalconsole.engine.connectors.base import Capability, SessionStart, ToolFake
from evalconsole.engine.connectors.native.reply import read_audio, read_reply
from evalconsole.engine.http.outbound import Reply
from evalconsole.engine.schema.conversation import HistoryItem, Message, ToolCall, ToolResult, Turn, UserInput

VERSION = 1

_UNCONFIRMED = {
    Capability.HISTORY: "It may have answered without the golden's earlier turns",
    Capability.TOOL_FAKES: "Real tools may have run",
    Capability.TOOL_INTERCEPTS: "Real tools may have answered calls that the test case was to answer",
    Capability.START_AGENT: "It may have started somewhere else",
    Capability.AUDIO: "It may not have listened",
}


class NativeSession:
    """`exchange` delivers a request; `mask` takes secrets out of what the agent said, for error messages."""

    def __init__(
        self,
        opening: SessionStart,
        exchange: Callable[[JsonObject], Awaitable[Reply]],
        mask: Callable[[str], str] = str,
        *,
        audio: bool = False,
    ) -> None:
        self._start = opening
        self._exchange = exchange
        self._mask = mask
        self._audio = audio
        self._conversation_id = opening.resume or str(uuid4())
        self._history = list(opening.history)

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        request = self._request(user_input, variables, fakes, intercepts)
        answer = await self._exchange(request)
        taken_ids = {item.id for item in self._history if isinstance(item, ToolCall)}
        reply = read_reply(answer.value, taken_ids, self._mask)
        self._confirm(reply.applied, request)
        audio = read_audio(answer.value) if self._audio else None
        heard = UserInput(text=audio.transcript) if audio and audio.transcript and user_input.audio else user_input
        self._history += [heard, *reply.steps]
        return Turn(
            inputs=[user_input],
            variables=variables,
            steps=reply.steps,
            variable_changes=changed(variables, reply.variables),
            ended=reply.ended,
            latency=answer.seconds,
            session=self._conversation_id,
            audio_reply=audio,
        )

    def _request(
        self, user_input: UserInput, variables: JsonObject, fakes: list[ToolFake] | None, intercepts: Sequence[ToolFake]
    ) -> JsonObject:
        request: JsonObject = {
            "version": VERSION,
            "conversation_id": self._conversation_id,
            "request_id": str(uuid4()),
            "input": {user_input.kind: user_input.model_dump()[user_input.kind]},
            "variables": variables,
            "history": [_history_item(item) for item in self._history],
        }
        if fakes is not None:
            request["tool_fakes"] = [_fake(fake) for fake in (*intercepts, *fakes)]
        elif intercepts:
            request["tool_intercepts"] = [_fake(fake) for fake in intercepts]
        if self._start.start:
            request["start_agent"] = self._start.start.name
        if self._audio:
            request["audio"] = True
            if user_input.audio:
                request["input"] = {"audio": user_input.audio.model_dump()}
        return request

    def _confirm(self, applied: list[str], request: JsonObject) -> None:
        for feature, consequence in _UNCONFIRMED.items():
            asked = bool(self._start.injected) if feature is Capability.HISTORY else feature in request
            if asked and feature not in applied:
                raise FaultError(
                    Party.CONNECTION,
                    f"The agent did not confirm “{feature}” in the “applied” list of its reply. {consequence}. "
                    f"Have the agent honour “{feature}” and confirm it.",
                )


def _history_item(item: HistoryItem) -> JsonObject:
    if isinstance(item, UserInput):
        return item.model_dump(include={"type", item.kind})
    if isinstance(item, ToolResult) and not item.faked:
        return item.model_dump(exclude={"faked"})
    return item.model_dump(exclude_none=isinstance(item, Message))


def _fake(fake: ToolFake) -> JsonObject:
    outcome: JsonObject = {"result": fake.response} if fake.error is None else {"error": fake.error}
    return {"name": fake.name, "args": fake.args, **outcome}

"""Makes steps of the replies to `runSession`."""

from collections.abc import Sequence
from uuid import uuid4

from evalconsole.engine.common.values import equal
from evalconsole.engine.connectors.cx_agent_studio import wire
from evalconsole.engine.connectors.google.session import Heard, Waiting
from evalconsole.engine.http.outbound import Endpoint
from evalconsole.engine.schema.connectors.google import id_of
from evalconsole.engine.schema.conversation import END_SESSION, Handoff, HistoryItem, ToolCall, ToolResult

MADE_UP_ID = "unnamed-"  # begins the id of a call that came without one
_TRANSFER = "transfer_to_agent"
_NOBODY = {"", "agent", "model"}  # roles that name no agent


class Reader:
    """For one input of the user's. The diagnostics that close it may repeat what earlier replies to it have said."""

    def __init__(self, endpoint: Endpoint, earlier: Sequence[HistoryItem]) -> None:
        self._endpoint = endpoint
        self._reported = {item.id for item in earlier if isinstance(item, ToolCall)}
        self._unanswered: list[tuple[ToolCall, wire.ToolPart]] = []
        self._left_to_us: list[wire.ToolPart] = []
        self._speaker: str | None = None
        self._only_spoken = False  # the reply has sound and no text, so the diagnostics alone have its words

    def read(self, reply: wire.Reply, seconds: float) -> Heard:
        outputs = reply.outputs
        asked = [call for output in outputs if output.tool_calls for call in output.tool_calls.tool_calls]
        heard = Heard([output.text for output in outputs if output.text.strip()], seconds)
        self._only_spoken = not heard.texts and any(output.audio for output in outputs)
        heard.turn.ended = any(output.end_session is not None for output in outputs)
        diagnostics = [output.diagnostic_info for output in outputs if output.diagnostic_info]
        if not (asked or heard.turn.ended or any(output.turn_completed for output in outputs)):
            raise self._endpoint.fault("sent a reply that does not complete its turn.")
        if not (asked or diagnostics):
            raise self._endpoint.fault("sent no diagnostic info, so its tool calls and hand-offs cannot be seen.")
        for message in (message for one in diagnostics for message in one.messages):
            if message.role != "user":
                self._speaker = self._speaker if message.role in _NOBODY else message.role
            for chunk in message.chunks:
                self._read_chunk(chunk, heard, by_user=message.role == "user")
        heard.place_the_rest(self._speaker)
        for part in asked:
            call = self._claim(part) or self._add_call(part, heard)
            heard.waiting.append(Waiting(call, part.resource))
        self._left_to_us += asked
        self._reported |= {call.id for call in heard.turn.tool_calls}
        return heard

    def _read_chunk(self, chunk: wire.Chunk, heard: Heard, *, by_user: bool) -> None:
        turn = heard.turn
        turn.variable_changes |= chunk.updated_variables
        if (text := chunk.text or chunk.transcript) and not by_user:
            if chunk.transcript and self._only_spoken:
                heard.texts.append(text)
            heard.place(text, self._speaker)
        elif (part := chunk.tool_call) and not self._is_old(part) and _name(part) != _TRANSFER:
            call = self._add_call(part, heard)
            self._unanswered.append((call, part))
            turn.ended = turn.ended or call.name == END_SESSION
        elif (part := chunk.tool_response) and (answered := self._claim(part)):
            turn.steps.append(ToolResult(id=answered.id, result=part.response))
        elif transfer := chunk.agent_transfer:
            self._speaker = heard.name("agent", transfer.target_agent, transfer.display_name)
            turn.steps.append(Handoff(target=self._speaker))

    def _add_call(self, part: wire.ToolPart, heard: Heard) -> ToolCall:
        name = heard.name("tool", part.resource, part.display_name)
        call = ToolCall(id=part.id or f"{MADE_UP_ID}{uuid4().hex[:8]}", name=name, args=part.args)
        heard.turn.steps.append(call)
        return call

    def _is_old(self, part: wire.ToolPart) -> bool:
        if part.id:
            return part.id in self._reported
        return any(_name(one) == _name(part) and equal(one.args, part.args) for one in self._left_to_us)

    def _claim(self, part: wire.ToolPart) -> ToolCall | None:
        """The call in this reply that `part` is about. Ids are optional."""
        for at, (call, its) in enumerate(self._unanswered):
            if part.id == its.id if part.id and its.id else _name(part) == _name(its):
                del self._unanswered[at]
                return call
        return None


def users_words(reply: wire.Reply) -> str | None:
    """What the agent recognised of the user's speech."""
    messages = (message for one in reply.outputs if one.diagnostic_info for message in one.diagnostic_info.messages)
    chunks = (chunk for message in messages if message.role == "user" for chunk in message.chunks)
    return " ".join(chunk.transcript for chunk in chunks if chunk.transcript) or None


def _name(part: wire.ToolPart) -> str:
    return part.display_name or id_of(part.resource)

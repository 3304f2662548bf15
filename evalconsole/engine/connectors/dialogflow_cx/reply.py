"""Makes steps of a reply to `detectIntent`."""

import html
import re
from collections.abc import Mapping, Sequence
from uuid import uuid4

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors.dialogflow_cx import wire
from evalconsole.engine.connectors.google.session import Heard, Waiting
from evalconsole.engine.schema.connectors.google import id_of
from evalconsole.engine.schema.conversation import HUMAN, Handoff, PartKind, ToolCall, ToolResult, Visit
from evalconsole.engine.schema.matchers import as_text

ACTION = "@action"  # the argument that tells a tool's operations apart
_SSML_PAUSE = re.compile(r"</?(?:break|p|s|speak)(?:[\s/][^<>]*)?>")
_SSML_TAG = re.compile(r"<[^<>]*>")


def action_of(call: ToolCall) -> str:
    return as_text(call.args.get(ACTION, call.name))


def blocks_of(result: wire.QueryResult) -> list[wire.TraceBlock]:
    """The older kind of trace stands in where there is no other. It may reach back before this turn."""
    if result.trace_blocks:
        return result.trace_blocks
    actions = result.generative_info.action_tracing_info.actions
    spoke = [at for at, action in enumerate(actions) if action.user_utterance]
    return [wire.TraceBlock(actions=actions[spoke[-1] :] if spoke else actions)]


def _texts_of(result: wire.QueryResult) -> list[str]:
    """An agent that is made for the phone may give only what is to be spoken."""
    messages = result.response_messages
    written = [text for message in messages for text in message.text.text if text.strip()]
    spoken = (one.output_audio_text.text or _words_of(one.output_audio_text.ssml) for one in messages)
    return written or [text for text in spoken if text.strip()]


def _words_of(ssml: str) -> str:
    return " ".join(html.unescape(_SSML_TAG.sub("", _SSML_PAUSE.sub(" ", ssml))).split())


class Reader:
    """`names` gives the display name for "kind/id". `answered` are the calls whose results the request carried."""

    def __init__(
        self, result: wire.QueryResult, seconds: float, names: Mapping[str, str], answered: Sequence[Waiting]
    ) -> None:
        self._result, self._names, self._heard = result, names, Heard(_texts_of(result), seconds)
        self._turn = self._heard.turn
        self._answered = [(id_of(one.resource), action_of(one.call)) for one in answered]
        self._asked = [message.tool_call for message in result.response_messages if message.tool_call]
        self._playbook: str | None = None

    def read(self) -> Heard:
        result, turn = self._result, self._turn
        for block in blocks_of(result):
            if part := block.playbook_trace_metadata:
                self._playbook = self._visit("agent", part)
            elif part := block.flow_trace_metadata:
                self._playbook = None
                self._visit("flow", part)
            for action in block.actions:
                self._read_action(action)
        self._heard.place_the_rest(self._playbook)
        for asked in self._asked:
            call = self._call(asked.tool, "", asked.action, asked.input_parameters)
            self._heard.waiting.append(Waiting(call, asked.tool))
        messages = result.response_messages
        if any(one.live_agent_handoff is not None or one.telephony_transfer_call is not None for one in messages):
            turn.steps.append(Handoff(target=HUMAN))
        turn.ended = id_of(result.current_page.name) == "END_SESSION" or any(
            one.end_interaction is not None for one in messages
        )
        if flow := result.current_flow:
            turn.flow = self._name("flow", flow.name, flow.display_name) or None
        if intent := result.match.intent:
            turn.intent = self._name("intent", intent.name, intent.display_name) or None
        elif result.match.match_type == "NO_MATCH":  # which test sheets expect in place of an intent
            turn.intent = "NO_MATCH"
        return self._heard

    def _read_action(self, action: wire.Action) -> None:
        if action.agent_utterance:
            self._heard.place(action.agent_utterance.text, self._playbook)
        elif action.tool_use:
            self._read_tool_use(action.tool_use)
        elif part := action.playbook_transition or action.playbook_invocation:
            if (target := self._name("agent", part.name, part.display_name)) != self._playbook:
                self._turn.steps.append(Handoff(target=target))
                self._playbook = target
        elif part := action.flow_transition or action.flow_invocation:
            self._visit("flow", part)

    def _read_tool_use(self, use: wire.ToolUse) -> None:
        """A client tool is in the trace too, both when it is asked for and when it has been answered."""
        key = (id_of(use.tool), use.action)
        if key in self._answered:
            self._answered.remove(key)
        elif not any(key == (id_of(asked.tool), asked.action) for asked in self._asked):
            call = self._call(use.tool, use.display_name, use.action, use.input_action_parameters)
            if use.output_action_parameters is not None:
                self._turn.steps.append(ToolResult(id=call.id, result=use.output_action_parameters))

    def _call(self, tool: str, display_name: str, action: str, args: JsonObject) -> ToolCall:
        name = self._name("tool", tool, display_name) or action
        which: JsonObject = {} if action in {"", name} else {ACTION: action}
        call = ToolCall(id=uuid4().hex[:9], name=name, args=which | args)
        self._turn.steps.append(call)
        return call

    def _visit(self, kind: PartKind, part: wire.Traced) -> str:
        name = self._name(kind, part.name, part.display_name)
        self._turn.visits.append(Visit(type=kind, name=name, after_steps=len(self._turn.steps)))
        return name

    def _name(self, kind: PartKind, resource: str, display_name: str) -> str:
        return self._heard.name(kind, resource, display_name or self._names.get(f"{kind}/{id_of(resource)}", ""))

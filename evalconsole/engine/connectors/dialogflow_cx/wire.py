"""What Dialogflow CX sends, as far as the console reads it."""

from pydantic import AliasChoices, Field

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors.google.service import Answer, Named, Wire


class Traced(Named):
    """A playbook or a flow, as a trace names it."""

    name: str = Field(default="", validation_alias=AliasChoices("playbook", "flow"))


class Utterance(Wire):
    text: str = ""


class ToolUse(Wire):
    tool: str = ""
    display_name: str = ""
    action: str = ""
    input_action_parameters: JsonObject = {}
    output_action_parameters: JsonObject | None = None


class Action(Wire):
    user_utterance: Utterance | None = None
    agent_utterance: Utterance | None = None
    tool_use: ToolUse | None = None
    playbook_invocation: Traced | None = None
    playbook_transition: Traced | None = None
    flow_invocation: Traced | None = None
    flow_transition: Traced | None = None


class TraceBlock(Wire):
    playbook_trace_metadata: Traced | None = None
    flow_trace_metadata: Traced | None = None
    actions: list[Action] = []


class GenerativeInfo(Wire):
    action_tracing_info: TraceBlock = TraceBlock()


class Texts(Wire):
    text: list[str] = []


class SpokenText(Wire):
    text: str = ""
    ssml: str = ""


class ClientCall(Wire):
    tool: str = ""
    action: str = ""
    input_parameters: JsonObject = {}


class ResponseMessage(Wire):
    text: Texts = Texts()
    output_audio_text: SpokenText = SpokenText()
    tool_call: ClientCall | None = None
    end_interaction: JsonObject | None = None
    live_agent_handoff: JsonObject | None = None
    telephony_transfer_call: JsonObject | None = None


class Match(Wire):
    intent: Named | None = None
    match_type: str | int = ""


class Status(Wire):
    code: int = 0
    message: str = ""


class QueryResult(Wire):
    transcript: str | None = None
    response_messages: list[ResponseMessage] = []
    parameters: JsonObject = {}
    match: Match = Match()
    current_flow: Named | None = None
    current_page: Named = Named()
    trace_blocks: list[TraceBlock] = []
    generative_info: GenerativeInfo = GenerativeInfo()
    webhook_statuses: list[Status] = []


class Reply(Answer):
    query_result: QueryResult | None = None
    output_audio: str = ""

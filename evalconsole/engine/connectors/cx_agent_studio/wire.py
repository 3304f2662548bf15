"""What CX Agent Studio sends, as far as the console reads it."""

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors.google.service import Answer, Wire


class ToolsetTool(Wire):
    toolset: str = ""
    tool_id: str = ""


class ToolPart(Wire):
    """A call, or its response."""

    id: str = ""
    tool: str = ""
    toolset_tool: ToolsetTool | None = None
    display_name: str = ""
    args: JsonObject = {}
    response: JsonObject = {}

    @property
    def resource(self) -> str:
        return f"{self.toolset_tool.toolset}/tools/{self.toolset_tool.tool_id}" if self.toolset_tool else self.tool


class AgentTransfer(Wire):
    target_agent: str = ""
    display_name: str = ""


class Chunk(Wire):
    text: str = ""
    transcript: str = ""  # in place of the text, of what was spoken
    tool_call: ToolPart | None = None
    tool_response: ToolPart | None = None
    agent_transfer: AgentTransfer | None = None
    updated_variables: JsonObject = {}


class Message(Wire):
    role: str = ""
    chunks: list[Chunk] = []


class Diagnostics(Wire):
    messages: list[Message] = []


class ToolCalls(Wire):
    tool_calls: list[ToolPart] = []


class Output(Wire):
    text: str = ""
    audio: str = ""
    tool_calls: ToolCalls | None = None
    end_session: JsonObject | None = None
    turn_completed: bool = False
    diagnostic_info: Diagnostics | None = None


class Reply(Answer):
    outputs: list[Output] = []


class App(Answer):
    root_agent: str

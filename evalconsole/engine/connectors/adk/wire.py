"""What ADK's API server sends, as far as the console reads it."""

from pydantic import BaseModel, ConfigDict, RootModel
from pydantic.alias_generators import to_camel

from evalconsole.engine.common.base import Json, JsonObject

PLUGIN_KEY = "evalconsole"
TRANSFER = "transfer_to_agent"
PRIVATE_STATE = ("temp:", "_adk", "__")


class _Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class FunctionCall(_Wire):
    id: str = ""
    name: str
    args: JsonObject = {}


class FunctionResponse(_Wire):
    id: str = ""
    name: str
    response: Json = None


class Part(_Wire):
    text: str = ""
    thought: bool = False
    function_call: FunctionCall | None = None
    function_response: FunctionResponse | None = None

    @property
    def visible_text(self) -> str:
        return "" if self.thought else self.text


class Content(_Wire):
    parts: list[Part] = []


class Actions(_Wire):
    state_delta: JsonObject = {}
    transfer_to_agent: str | None = None
    skip_summarization: bool = False
    escalate: bool = False
    requested_auth_configs: JsonObject = {}
    requested_tool_confirmations: JsonObject = {}


class Confirmation(_Wire):
    plugin: int | None = None  # without the plugin, ADK echoes the request here
    faked: list[str] = []


class Metadata(_Wire):
    evalconsole: Confirmation = Confirmation()


class Event(_Wire):
    author: str = ""
    content: Content = Content()
    actions: Actions = Actions()
    partial: bool = False
    long_running_tool_ids: list[str] = []
    custom_metadata: Metadata = Metadata()
    error_code: str | None = None
    error_message: str | None = None
    error: Json = None  # in place of an event


class Created(_Wire):
    id: str
    events: list[Json] = []


class Declaration(_Wire):
    name: str
    description: str = ""
    parameters_json_schema: JsonObject | None = None
    parameters: JsonObject | None = None  # Gemini's dialect


class Toolset(_Wire):
    function_declarations: list[Declaration] = []


class AgentInfo(_Wire):
    description: str = ""
    instruction: str = ""
    tools: list[Toolset] = []
    sub_agents: list[str] = []

    @property
    def declarations(self) -> list[Declaration]:
        return [declaration for toolset in self.tools for declaration in toolset.function_declarations]


class AppInfo(_Wire):
    root_agent_name: str
    description: str = ""
    agents: dict[str, AgentInfo] = {}


class AppNames(RootModel[list[str]]):
    pass

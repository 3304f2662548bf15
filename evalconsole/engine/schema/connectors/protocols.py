"""Agents behind a published protocol."""

from typing import Literal

from evalconsole.engine.common.base import Name, Secret
from evalconsole.engine.schema.capabilities import EVERY_STEP, Capability
from evalconsole.engine.schema.connectors.base import SET_EVENT_TEXT, BaseConfig, EventText, Url, those_with

_LOAD_THE_PLUGIN = "load the fakes plugin on the ADK server and switch on the connector's “fakes_plugin”"


class OpenAiConfig(BaseConfig):
    """A finished agent behind Chat Completions: it runs its own tools, and only its text is seen."""

    label = "OpenAI-compatible"
    implementation = "evalconsole.engine.connectors.openai.connector:OpenAiConnector"
    ways_out = {
        Capability.HISTORY: "switch on the connector's “stateless” if the agent reads all the messages that it is sent",
        Capability.EVENT_INPUT: SET_EVENT_TEXT,
    }

    type: Literal["openai"] = "openai"
    url: Url  # ends in /v1
    model: Name
    key: Secret | None = None
    headers: dict[str, Secret] = {}
    stream: bool = True
    stateless: bool = True  # it takes `messages` as the conversation, and not a memory of its own
    event_text: EventText | None = None

    @property
    def capabilities(self) -> frozenset[Capability]:
        optional = those_with({Capability.HISTORY: self.stateless, Capability.EVENT_INPUT: self.event_text})
        return optional | {Capability.IMAGE_INPUT}


class AdkConfig(BaseConfig):
    """An app on Google ADK's API server."""

    label = "Google ADK"
    implementation = "evalconsole.engine.connectors.adk:AdkConnector"
    ways_out = {
        Capability.TOOL_FAKES: _LOAD_THE_PLUGIN,
        Capability.TOOL_INTERCEPTS: _LOAD_THE_PLUGIN,
        Capability.EVENT_INPUT: SET_EVENT_TEXT,
    }

    type: Literal["adk"] = "adk"
    url: Url
    app: Name | None = None  # `None`: the server's only app
    headers: dict[str, Secret] = {}
    fakes_plugin: bool = False
    stream: bool = True
    event_text: EventText | None = None

    @property
    def capabilities(self) -> frozenset[Capability]:
        inputs = {Capability.IMAGE_INPUT, Capability.TOOL_RESULT_INPUT, Capability.VARIABLE_INPUT}
        optional = {
            Capability.TOOL_FAKES: self.fakes_plugin,
            Capability.TOOL_INTERCEPTS: self.fakes_plugin,
            Capability.EVENT_INPUT: self.event_text,
        }
        return EVERY_STEP | inputs | {Capability.HISTORY, Capability.START_AGENT} | those_with(optional)


class AgUiConfig(BaseConfig):
    """A LangGraph, Pydantic AI, CrewAI or Mastra agent behind AG-UI."""

    label = "AG-UI"
    implementation = "evalconsole.engine.connectors.ag_ui:AgUiConnector"
    ways_out = {
        Capability.EVENT_INPUT: SET_EVENT_TEXT,
        Capability.TOOL_RESULT_INPUT: "list the tools that the console answers in the connector's “client_tools”",
        Capability.VARIABLES: "switch on the connector's “reports_state” if the agent sends its state",
        Capability.HANDOFFS: "say in the connector's “handoffs” which steps or sub-agents are hand-offs",
    }

    type: Literal["ag-ui"] = "ag-ui"
    url: Url
    headers: dict[str, Secret] = {}
    reports_state: bool = False
    handoffs: dict[Name, Name] = {}  # the name of a step or sub-agent -> the hand-off's target
    client_tools: list[Name] = []  # among the agent's tools
    runtime_agent: Name | None = None  # its id on a CopilotKit runtime that has a single route
    event_text: EventText | None = None

    @property
    def capabilities(self) -> frozenset[Capability]:
        always = {Capability.HISTORY, Capability.IMAGE_INPUT, Capability.VARIABLE_INPUT, Capability.TOOL_CALLS}
        optional = {
            Capability.EVENT_INPUT: self.event_text,
            Capability.TOOL_RESULT_INPUT: self.client_tools,
            Capability.VARIABLES: self.reports_state,
            Capability.HANDOFFS: self.handoffs,
        }
        return those_with(optional) | always

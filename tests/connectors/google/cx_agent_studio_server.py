"""The scripted agent as an app in CX Agent Studio. Setting `replies` to `RunSessionResponse`s overrides it."""

import re
from dataclasses import dataclass, field
from uuid import uuid4

from google.cloud import ces_v1 as ces
from google.cloud.ces_v1.services.agent_service.transports.rest_base import _BaseAgentServiceRestTransport as Agents
from google.cloud.ces_v1.services.session_service.transports.rest_base import _BaseSessionServiceRestTransport as Runs
from google.cloud.ces_v1.services.tool_service.transports.rest_base import _BaseToolServiceRestTransport as Tools

from tests.connectors.google.rest import GoogleServer, kind_of, page_of, plain, require
from tests.servers import script

APP = "projects/demo/locations/us/apps/library"
AGENTS = {script.MAIN: f"{APP}/agents/a-1", "events": f"{APP}/agents/a-2", script.FINES: f"{APP}/agents/a-3"}
TOOLS = {"opening_hours": f"{APP}/tools/t-1", "locate": f"{APP}/tools/t-2", "renew_loan": f"{APP}/tools/t-3"}
TOOLSET = f"{APP}/toolsets/s-1"
DEPLOYMENT = f"{APP}/deployments/d-1"
APP_FAKE = {"due": "as the app's fake says"}


@dataclass
class _Session:
    speaker: str = script.MAIN
    heard: list = field(default_factory=list)
    variables: dict = field(default_factory=dict)
    trace: list = field(default_factory=list)  # of the turn, which goes on while a client tool is awaited
    awaited: set = field(default_factory=set)

    def note(self, role, **chunk):
        self.trace.append(ces.Message(role=role, chunks=[ces.Chunk(**chunk)]))


class CxAgentStudio(GoogleServer):
    def __init__(self, token):
        agents = [ces.Agent(name=name, display_name=shown) for shown, name in AGENTS.items()]
        tools = [ces.Tool(name=name, display_name=shown) for shown, name in TOOLS.items()]
        in_set = ces.RetrieveToolsResponse(tools=[ces.Tool(name=f"{TOOLSET}/tools/find", display_name="shelf_find")])
        toolsets = ces.ListToolsetsResponse(toolsets=[ces.Toolset(name=TOOLSET, display_name="shelf")])
        routes = [
            (Runs._BaseRunSession, ces.RunSessionRequest, self._run),
            (Agents._BaseGetApp, ces.GetAppRequest, lambda _: ces.App(name=APP, root_agent=AGENTS[script.MAIN])),
            (
                Agents._BaseListAgents,
                ces.ListAgentsRequest,
                lambda r: page_of(r, agents, ces.ListAgentsResponse, "agents"),
            ),
            (Agents._BaseListTools, ces.ListToolsRequest, lambda r: page_of(r, tools, ces.ListToolsResponse, "tools")),
            (Agents._BaseListToolsets, ces.ListToolsetsRequest, lambda _: toolsets),
            (Tools._BaseRetrieveTools, ces.RetrieveToolsRequest, lambda _: in_set),
        ]
        super().__init__(routes, token)
        self.sessions, self.replies = {}, []

    @property
    def runs(self):
        return self.of_type(ces.RunSessionRequest)

    def _run(self, request):
        config = request.config
        require(re.fullmatch(rf"{APP}/sessions/\w[\w-]{{4,62}}", config.session), "No such app.", "NOT_FOUND")
        require(config.deployment in {"", DEPLOYMENT}, "No such deployment.", "NOT_FOUND")
        if self.replies:
            return self.replies.pop(0)
        session = self.sessions.setdefault(config.session, _Session())
        if config.historical_contexts:
            session.heard = [one for message in config.historical_contexts for one in _seed(message, session)]
        if config.entry_agent:
            require(config.entry_agent in AGENTS.values(), "No such agent.")
            session.speaker = next(shown for shown, name in AGENTS.items() if name == config.entry_agent)
        for one in request.inputs:
            _hear(one, session)
        return ces.RunSessionResponse(outputs=_act(session, config.use_tool_fakes))


def _seed(message, session):
    require(message.role in {"user", "agent"}, "Unknown role.")
    for chunk in message.chunks:
        if chunk.text:
            yield message.role, chunk.text
        elif part := chunk.tool_call or chunk.tool_response:
            require(part.tool in TOOLS.values() or part.toolset_tool.toolset == TOOLSET, "No such tool.")
            session.awaited ^= {part.id}
            if chunk.tool_response:
                yield "tool", plain(part, "response")
        elif chunk.agent_transfer:
            require(chunk.agent_transfer.target_agent in AGENTS.values(), "No such agent.")


def _hear(given, session):
    kind = kind_of(given, "input_type")
    if kind == "variables":
        session.variables |= plain(given, "variables")
        session.note("user", updated_variables=plain(given, "variables"))
    elif kind == "tool_responses":
        for response in given.tool_responses.tool_responses:
            require(response.id in session.awaited and response.tool == TOOLS["locate"], "No such call.")
            session.awaited.remove(response.id)
            session.heard.append(("tool", plain(response, "response")))
            session.note("user", tool_response=response)
    elif kind == "image":
        session.heard.append(("image", given.image.mime_type))
    else:
        text = {"text": given.text, "dtmf": given.dtmf, "event": f"<event>{given.event.event}</event>"}[kind]
        session.heard.append(("user", text))
        session.note("user", text=text)


def _act(session, use_fakes):
    while not isinstance(move := script.decide(session.heard, session.variables, session.speaker), script.Say):
        if isinstance(move, script.HandOff):
            transfer = ces.AgentTransfer(target_agent=AGENTS[move.target], display_name=move.target)
            session.note(session.speaker, agent_transfer=transfer)
            session.speaker = move.target
            continue
        about = {"id": uuid4().hex, "tool": TOOLS[move.name], "display_name": move.name}
        session.note(session.speaker, tool_call=(call := ces.ToolCall(**about, args=move.args)))
        if move.name == "locate":
            session.awaited.add(call.id)
            return [ces.SessionOutput(tool_calls=ces.ToolCalls(tool_calls=[call]))]
        result = APP_FAKE if use_fakes else script.really_renew(**move.args)
        session.heard.append(("tool", result))
        session.note(session.speaker, tool_response=ces.ToolResponse(**about, response=result))
        if not use_fakes:
            session.variables["last_loan"] = move.args["loan"]
            session.note(session.speaker, updated_variables={"last_loan": move.args["loan"]})
    text = move.text + move.after_a_pause
    session.heard.append(("agent", text))
    session.note(session.speaker, text=text)
    trace, session.trace = session.trace, []
    return [ces.SessionOutput(text=text, turn_completed=True, diagnostic_info={"messages": trace})]

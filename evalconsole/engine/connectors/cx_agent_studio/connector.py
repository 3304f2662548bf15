from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.connectors.base import Session, SessionStart, config_of
from evalconsole.engine.connectors.cx_agent_studio import wire
from evalconsole.engine.connectors.cx_agent_studio.reply import Reader, users_words
from evalconsole.engine.connectors.cx_agent_studio.request import contexts, session_input, tool_response
from evalconsole.engine.connectors.google.audio import audio_reply, samples_and_rate
from evalconsole.engine.connectors.google.client_tools import since_the_user_spoke
from evalconsole.engine.connectors.google.service import Service, find, unknown
from evalconsole.engine.connectors.google.session import Answers, GoogleSession, Heard
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.audio.wav import RATE
from evalconsole.engine.schema.connectors.google import CxAgentStudioConfig
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN, Handoff, ToolCall, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup


class CxAgentStudioConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        self._setup = setup
        self._service = Service(config_of(setup, CxAgentStudioConfig), http, setup.agent.timeout)

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        yield _Session(self._service, self._setup, opening)


class _Session(GoogleSession):
    def __init__(self, service: Service, setup: AgentSetup, opening: SessionStart) -> None:
        super().__init__(service, setup, opening)
        self._config = config_of(setup, CxAgentStudioConfig)
        self._reader = Reader(service.endpoint, [*opening.injected, *since_the_user_spoke(opening.history)])

    async def ask(self, said: UserInput | Answers, variables: JsonObject) -> Heard:
        config = await self._beginning() if self.is_new else {}
        if self._config.part:
            config["deployment"] = self._config.part
        if self._config.app_fakes:
            config["useToolFakes"] = True
        if self.setup.modality == "audio":
            config["outputAudioConfig"] = {"audioEncoding": "LINEAR16", "sampleRateHertz": RATE}
        inputs: list[Json] = [{"variables": variables}] if variables else []
        if isinstance(said, UserInput):
            if said.audio:
                samples, rate = samples_and_rate(said.audio)
                config["inputAudioConfig"] = {"audioEncoding": "LINEAR16", "sampleRateHertz": rate}
            inputs.append({"audio": samples} if said.audio else session_input(said))
            self._reader = Reader(self.service.endpoint, self.opening.injected)
        else:
            responses: list[Json] = [tool_response(one.call, one.resource, result) for one, result in said]
            inputs.append({"toolResponses": {"toolResponses": responses}})
        path = f"{self._config.app}/sessions/{self.id}:runSession"
        body: JsonObject = {"config": config, "inputs": inputs}
        reply, seconds = await self.service.call(path, body, wire.Reply, "a reply of CX Agent Studio")
        heard = self._reader.read(reply, seconds)
        if self.setup.modality == "audio":
            sounds = [output.audio for output in reply.outputs]
            heard.turn.audio_reply = audio_reply(self.service.endpoint, sounds, users_words(reply))
        return heard

    async def _beginning(self) -> JsonObject:
        history, start = self.opening.history, self.opening.start
        targets = [item.target for item in history if isinstance(item, Handoff) and item.target != HUMAN]
        speakers = [start.name, *targets] if start else targets
        agents = {name: await self._agent_resource(name) for name in dict.fromkeys(speakers)}
        called = dict.fromkeys(item.name for item in history if isinstance(item, ToolCall))
        tools = {name: await self.tool_resource(name) for name in called}
        config: JsonObject = {"historicalContexts": contexts(history, tools, agents)} if history else {}
        return config | ({"entryAgent": agents[speakers[-1]]} if speakers else {})

    async def _agent_resource(self, name: str) -> str:
        agents = await self.service.listed("agents")
        if found := find(name, agents):
            return found.name
        if name != self.setup.agent.main_agent:
            raise unknown("agent", name, agents)
        app, _ = await self.service.call(self._config.app, None, wire.App, "an app of CX Agent Studio")
        return app.root_agent

    async def tool_resource(self, name: str) -> str:
        if name == END_SESSION:  # built in, and not listed
            return self.service.resource_name("tools", name)
        tools = [*await self.service.listed("tools")]
        if not find(name, tools):
            for toolset in await self.service.listed("toolsets"):
                tools += await self.service.tools_of(toolset)
        if found := find(name, tools):
            return found.name
        raise unknown("tool", name, tools)

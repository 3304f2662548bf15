from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.base import Session, SessionStart, config_of
from evalconsole.engine.connectors.dialogflow_cx import wire
from evalconsole.engine.connectors.dialogflow_cx.reply import Reader, action_of, blocks_of
from evalconsole.engine.connectors.google.audio import audio_reply, samples_and_rate
from evalconsole.engine.connectors.google.handles import IDLE_SECONDS
from evalconsole.engine.connectors.google.service import Service, find, is_resource_name, unknown
from evalconsole.engine.connectors.google.session import Answers, GoogleSession, Heard
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.audio.wav import RATE
from evalconsole.engine.schema.cases import Resource
from evalconsole.engine.schema.connectors.google import DialogflowCxConfig, id_of
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.run_setup import AgentSetup

_COLLECTIONS = {"tool": "tools", "agent": "playbooks", "flow": "flows"}


class DialogflowCxConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        self._setup = setup
        self._service = Service(config_of(setup, DialogflowCxConfig), http, setup.agent.timeout)

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        yield _Session(self._service, self._setup, opening)


class _Session(GoogleSession):
    answers_at_once = 1

    def __init__(self, service: Service, setup: AgentSetup, opening: SessionStart) -> None:
        super().__init__(service, setup, opening)
        self._config = config_of(setup, DialogflowCxConfig)
        self._names: dict[str, str] = {}  # "kind/id" -> display name

    async def ask(self, said: UserInput | Answers, variables: JsonObject) -> Heard:
        body: JsonObject = {
            "queryInput": _query_input(said) | {"languageCode": self.opening.language or self._config.language},
            "queryParams": await self._query_params(variables),
            "responseView": "DETECT_INTENT_RESPONSE_VIEW_FULL",  # the others leave out the trace
        }
        if self.setup.modality == "audio":
            body["outputAudioConfig"] = {"audioEncoding": "OUTPUT_AUDIO_ENCODING_LINEAR_16", "sampleRateHertz": RATE}
        path = f"{self._config.part or self._config.agent}/sessions/{self.id}:detectIntent"
        reply, seconds = await self.service.call(path, body, wire.Reply, "a reply of Dialogflow CX")
        if (result := reply.query_result) is None:
            raise self.service.endpoint.fault("sent a reply without a query result.")
        self._raise_webhook_failure(result)
        await self._learn_names(result)
        answered = [] if isinstance(said, UserInput) else [one for one, _ in said]
        heard = Reader(result, seconds, self._names, answered).read()
        heard.turn.variable_changes = self._variables_in(result, variables, heard.turn.ended)
        if self.setup.modality == "audio":
            heard.turn.audio_reply = audio_reply(self.service.endpoint, [reply.output_audio], result.transcript)
        return heard

    async def tool_resource(self, name: str) -> str:
        return await self._resource("tool", name)

    def _variables_in(self, result: wire.QueryResult, sent: JsonObject, ended: bool) -> JsonObject:
        """Under the console's names: Dialogflow ignores their case, and may give them back in any."""
        ours = self.known | sent
        declared = (variable.name for variable in self.setup.agent.variables)
        spellings = {name.lower(): name for name in (*declared, *ours)}
        values = {name.lower(): value for name, value in result.parameters.items()}
        # It reports all of the session's parameters, so one that is missing has been removed, unless the session was.
        kept = {name: values.get(name.lower()) for name in ours if name.lower() in values or not ended}
        return kept | {spellings.get(name.lower(), name): value for name, value in result.parameters.items()}

    async def _query_params(self, variables: JsonObject) -> JsonObject:
        optional: JsonObject = {
            "parameters": _once_each(variables),
            "channel": self.setup.channel,
            "disableWebhook": self._config.disable_webhooks,
            "sessionTtl": "" if self.opening.discard else f"{IDLE_SECONDS}s",
        }
        start = await self._start(self.opening.start) if self.is_new and self.opening.start else {}
        return {name: value for name, value in optional.items() if value} | start

    async def _start(self, start: Resource) -> JsonObject:
        """Either of these discards what the session has done so far."""
        if start.type == "tool":
            raise FaultError(Party.TEST, "A conversation starts in a flow or a playbook, not in a tool.")
        if start.type == "flow":
            return {"currentPage": f"{await self._resource('flow', start.name)}/pages/START_PAGE"}
        return {"currentPlaybook": await self._resource("playbook", start.name)}

    async def _resource(self, noun: str, name: str) -> str:
        if is_resource_name(name):
            return self.service.resource_name(f"{noun}s", name)
        among = await self.service.listed(f"{noun}s")
        if found := find(name, among):
            return found.name
        raise unknown(noun, name, among)

    def _raise_webhook_failure(self, result: wire.QueryResult) -> None:
        failed = next((status for status in result.webhook_statuses if status.code), None)
        if failed and not self._config.allow_webhook_failures:
            raise self.service.endpoint.fault(
                "reported that one of its webhooks failed. To judge its reply all the same, switch on the connector's "
                f"“allow_webhook_failures”.{self.service.endpoint.quote(failed.message)}"
            )

    async def _learn_names(self, result: wire.QueryResult) -> None:
        """Lists only for a part that the reply leaves unnamed, as it does a client tool."""
        parts = [(kind, f"{kind}/{id_of(name)}", shown) for kind, name, shown in _parts(result) if name]
        self._names |= {key: shown for _, key, shown in parts if shown}
        for kind in dict.fromkeys(kind for kind, key, _ in parts if key not in self._names):
            listed = await self.service.listed(_COLLECTIONS[kind])
            self._names = {f"{kind}/{id_of(one.name)}": one.label for one in listed} | self._names


def _once_each(variables: JsonObject) -> JsonObject:
    """Of names that differ only in case, the last with a value, since `null` under any of them would remove it."""
    in_order = sorted(variables.items(), key=lambda item: item[1] is not None)
    return dict({name.lower(): (name, value) for name, value in in_order}.values())


def _parts(result: wire.QueryResult) -> Iterator[tuple[str, str, str]]:
    """The kind, resource name and display name of each tool, playbook and flow that a reply mentions."""
    yield from (("tool", one.tool_call.tool, "") for one in result.response_messages if one.tool_call)
    for action in (action for block in blocks_of(result) for action in block.actions):
        if use := action.tool_use:
            yield "tool", use.tool, use.display_name
        elif part := action.playbook_transition or action.playbook_invocation:
            yield "agent", part.name, part.display_name
        elif part := action.flow_transition or action.flow_invocation:
            yield "flow", part.name, part.display_name


def _query_input(said: UserInput | Answers) -> JsonObject:
    if not isinstance(said, UserInput):
        [(waiting, result)] = said
        about: JsonObject = {"tool": waiting.resource, "action": action_of(waiting.call)}
        if isinstance(result, dict) and result.keys() == {"error"} and isinstance(result["error"], str):
            return {"toolCallResult": about | {"error": {"message": result["error"]}}}
        output: Json = result if isinstance(result, dict) else {"output": result}
        return {"toolCallResult": about | {"outputParameters": output}}
    if said.audio:
        samples, rate = samples_and_rate(said.audio)
        config: JsonObject = {"audioEncoding": "AUDIO_ENCODING_LINEAR_16", "sampleRateHertz": rate}
        return {"audio": {"config": config, "audio": samples}}
    if said.event is not None:
        return {"event": {"event": said.event}}
    if said.dtmf is not None:
        digits = said.dtmf.removesuffix("#") or said.dtmf  # on its own, it is the key that was asked for
        return {"dtmf": {"digits": digits, "finishDigit": said.dtmf.removeprefix(digits)}}
    return {"text": {"text": remote.spoken(said, None)}}

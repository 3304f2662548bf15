"""The scripted agent as playbooks in Dialogflow CX. Setting `results` to `QueryResult`s overrides it."""

import re
from dataclasses import dataclass, field

from google.cloud import dialogflowcx_v3beta1 as cx
from google.cloud.dialogflowcx_v3beta1.services.flows.transports.rest_base import _BaseFlowsRestTransport as Flows
from google.cloud.dialogflowcx_v3beta1.services.playbooks.transports import rest_base as playbooks
from google.cloud.dialogflowcx_v3beta1.services.sessions.transports import rest_base as sessions
from google.cloud.dialogflowcx_v3beta1.services.tools.transports.rest_base import _BaseToolsRestTransport as Tools

from tests.connectors.google.rest import GoogleServer, kind_of, page_of, plain, require
from tests.servers import script

AGENT = "projects/demo/locations/global/agents/library"
FIRST_ID = "00000000-0000-0000-0000-000000000000"  # that of the first flow, intent and playbook alike
PLAYBOOKS = {script.MAIN: f"{AGENT}/playbooks/{FIRST_ID}", script.FINES: f"{AGENT}/playbooks/p-2"}
FLOWS = {"Start": f"{AGENT}/flows/{FIRST_ID}", "Returns": f"{AGENT}/flows/f-2", "Payment": f"{AGENT}/flows/f-3"}
TOOLS = {"catalogue": f"{AGENT}/tools/t-1", "renew_loan": f"{AGENT}/tools/t-2", "locate": f"{AGENT}/tools/t-3"}


@dataclass
class _Session:
    speaker: str = script.MAIN
    heard: list = field(default_factory=list)
    parameters: dict = field(default_factory=dict)
    awaits: bool = False


def playbook(name):
    return {"playbook": PLAYBOOKS[name], "display_name": name}


def flow(name):
    return {"flow": FLOWS[name], "display_name": name}


def _listing(parts, response_type, field):
    items = [{"name": name, "display_name": shown} for shown, name in parts.items()]
    return lambda request: page_of(request, items, response_type, field)


class DialogflowCx(GoogleServer):
    def __init__(self, token):
        list_playbooks = playbooks._BasePlaybooksRestTransport._BaseListPlaybooks
        routes = [
            (sessions._BaseSessionsRestTransport._BaseDetectIntent, cx.DetectIntentRequest, self._detect),
            (list_playbooks, cx.ListPlaybooksRequest, _listing(PLAYBOOKS, cx.ListPlaybooksResponse, "playbooks")),
            (Flows._BaseListFlows, cx.ListFlowsRequest, _listing(FLOWS, cx.ListFlowsResponse, "flows")),
            (Tools._BaseListTools, cx.ListToolsRequest, _listing(TOOLS, cx.ListToolsResponse, "tools")),
        ]
        super().__init__(routes, token)
        self.sessions, self.results = {}, []
        self.voice = b""  # the sound of any reply that is asked for as audio

    @property
    def queries(self):
        return self.of_type(cx.DetectIntentRequest)

    def _detect(self, request):
        is_known = re.fullmatch(rf"{AGENT}(/environments/e-1)?/sessions/.{{1,36}}", request.session)
        require(is_known, "No such agent or environment.", "NOT_FOUND")
        require(request.query_input.language_code, "A language is required.")
        result = self.results.pop(0) if self.results else self._play(request)
        if request.response_view != cx.DetectIntentResponseView.DETECT_INTENT_RESPONSE_VIEW_FULL:
            result.trace_blocks = []
        is_spoken = request.output_audio_config.audio_encoding == cx.OutputAudioEncoding.OUTPUT_AUDIO_ENCODING_LINEAR_16
        sound = self.voice if is_spoken else b""
        return cx.DetectIntentResponse(response_id="r-1", query_result=result, output_audio=sound)

    def _play(self, request):
        given = request.query_params
        if given.current_page:
            require(given.current_page.removesuffix("/pages/START_PAGE") in FLOWS.values(), "No such page.")
            self.sessions[request.session] = _Session()
        if given.current_playbook:
            require(given.current_playbook in PLAYBOOKS.values(), "No such playbook.")
            speaker = next(shown for shown, name in PLAYBOOKS.items() if name == given.current_playbook)
            self.sessions[request.session] = _Session(speaker)
        session = self.sessions.setdefault(request.session, _Session())
        merged = session.parameters | {name.lower(): value for name, value in plain(given, "parameters").items()}
        session.parameters = {name: value for name, value in merged.items() if value is not None}
        blocks = [
            {"playbook_trace_metadata": playbook(session.speaker), "actions": [_hear(request.query_input, session)]}
        ]
        messages = _act(session, blocks)
        return cx.QueryResult(response_messages=messages, trace_blocks=blocks, parameters=session.parameters)


def _hear(given, session):
    kind = kind_of(given, "input")
    if kind == "tool_call_result":
        result = given.tool_call_result
        require(session.awaits and (result.tool, result.action) == (TOOLS["locate"], "locate"), "No such call.")
        session.awaits = False
        session.heard.append(("tool", result.error.message or plain(result, "output_parameters")))
        return {"tool_use": {"tool": result.tool, "action": result.action}}
    keys = given.dtmf.digits + given.dtmf.finish_digit
    text = {"text": given.text.text, "event": given.event.event, "dtmf": keys}[kind]
    session.heard.append(("user", text))
    return {"user_utterance": {"text": text}}


def _act(session, blocks):
    while not isinstance(move := script.decide(session.heard, session.parameters, session.speaker), script.Say):
        actions = blocks[-1]["actions"]
        if isinstance(move, script.HandOff):
            session.speaker = move.target
            actions.append({"playbook_transition": playbook(move.target)})
            blocks.append({"playbook_trace_metadata": playbook(move.target), "actions": []})
            continue
        use = {"tool": TOOLS[move.name], "action": move.name}
        if move.name == "locate":
            session.awaits = True
            actions.append({"tool_use": use})
            return [{"tool_call": use}]
        result = script.really_renew(**move.args)
        session.heard.append(("tool", result))
        session.parameters["last_loan"] = move.args["loan"]
        passed = {"input_action_parameters": move.args, "output_action_parameters": result}
        actions.append({"tool_use": cx.ToolUse(**use, **passed, display_name=move.name)})
    text = move.text + move.after_a_pause
    session.heard.append(("agent", text))
    blocks[-1]["actions"].append({"agent_utterance": {"text": text}})
    return [{"text": {"text": [text]}}]

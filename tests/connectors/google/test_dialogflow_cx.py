import pytest
from google.cloud import dialogflowcx_v3beta1 as cx

from evalconsole.engine.analysis.accepting.golden import Played, accept
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.execution.preflight import preflight
from evalconsole.engine.schema.cases import Resource
from evalconsole.engine.schema.connectors.google import DialogflowCxConfig
from evalconsole.engine.schema.conversation import Handoff, Message, UserInput
from evalconsole.engine.schema.run_setup import RunSetup
from tests.connectors.contract import INPUTS, SECRET, Contract, setup_of, talk
from tests.connectors.google.dialogflow_cx_server import (
    AGENT,
    FIRST_ID,
    FLOWS,
    PLAYBOOKS,
    TOOLS,
    DialogflowCx,
    flow,
    playbook,
)
from tests.connectors.google.rest import plain
from tests.engine.harness import NEVER_CALLED, golden, handoff, replay, score, tool, turn
from tests.support.providers import machine_credentials
from tests.support.servers import Response

WELCOME = f"{AGENT}/intents/{FIRST_ID}"


@pytest.fixture
def service():
    with DialogflowCx(SECRET) as server:
        yield server


def agent_at(url, tools=(), **config):
    return setup_of({"type": "dialogflow-cx", "agent": AGENT, "url": url, "key": SECRET} | config, tools=list(tools))


def run_setup(url, **settings):
    return RunSetup(
        agent=agent_at(url).agent, settings={"goldens": {"tool_fakes": False, "replay": "naive"} | settings}
    )


def played(case, service):
    setup = run_setup(service.url, hallucination_counts=False)
    conversation = replay(case, setup)
    return Played(case, conversation, score(case, conversation, setup))


def saying(text, *messages, **fields):
    return cx.QueryResult(response_messages=[{"text": {"text": [text]}}, *messages], **fields)


def welcomed():
    intent = {"name": WELCOME, "display_name": "Welcome"}
    return saying("Hello.", current_flow={"name": FLOWS["Start"], "display_name": "Start"}, match={"intent": intent})


class TestContract(Contract):
    @pytest.fixture
    def url(self, service):
        return service.url

    setup_at = staticmethod(agent_at)


def test_stable_replay_and_fakes_are_refused_with_ways_out_that_exist():
    case = golden(turn("Hi", "Hello"), turn("Bye", "Goodbye"))
    notices = preflight([case], run_setup(NEVER_CALLED, replay="stable", tool_fakes=True))
    replays, fakes = [one.message for one in notices if one.level == "refusal"]
    assert replays.endswith("Choose naive replay.")
    assert fakes.endswith("Turn tool fakes off.")


def test_the_environment_and_the_settings_are_in_every_request(service):
    agent = agent_at(service.url, environment=f"{AGENT}/environments/e-1", language="de", disable_webhooks=True)
    agent.channel = "WEB"
    talk(agent, "Hi", INPUTS["dtmf"])
    for query in service.queries:
        given = query.query_params
        assert query.session.startswith(f"{AGENT}/environments/e-1/sessions/")
        assert (query.query_input.language_code, given.channel, given.disable_webhook) == ("de", "WEB", True)
        assert given.session_ttl.days == 1
    assert service.queries[1].query_input.dtmf == cx.DtmfInput(digits="12", finish_digit="#")


def test_a_golden_brings_its_language_and_injects_only_what_changes(service):
    turns = turn("renew 4", variables={"card": "007"}), turn("Hi"), turn("Hi", variables={"card": None})
    played(golden(*turns, language="en-GB"), service)
    assert [plain(query.query_params, "parameters") for query in service.queries] == [
        {"card": "007"},
        {},
        {"card": None},
    ]
    assert {query.query_input.language_code for query in service.queries} == {"en-GB"}


def test_a_parameter_that_the_agent_removes_is_seen_and_is_not_injected_again(service):
    service.results = [saying("Forgotten.", parameters={"branch": "Quay"})]
    first, _ = talk(agent_at(service.url), "Forget my card", "Hi", variables={"card": 7, "branch": "Quay"})
    assert first.variable_changes == {"card": None}
    assert plain(service.queries[1].query_params, "parameters") == {}


@pytest.mark.parametrize(
    ("kind", "name", "field", "sent"),
    [
        ("flow", "Payment", "current_page", f"{FLOWS['Payment']}/pages/START_PAGE"),
        ("playbook", "p-2", "current_playbook", PLAYBOOKS["fines"]),
        ("playbook", "projects/other/locations/eu/agents/copy/playbooks/p-2", "current_playbook", PLAYBOOKS["fines"]),
    ],
)
def test_the_start_is_sent_with_the_first_turn_only(service, kind, name, field, sent):
    agent, start = agent_at(service.url), Resource(type=kind, name=name)
    turns = talk(agent, "One.", "Two.", opening=SessionStart(start=start))
    [third] = talk(agent, "recall", opening=SessionStart(start=start, resume=turns[1].session))
    assert [getattr(query.query_params, field) for query in service.queries] == [sent, "", ""]
    assert "One." in third.reply


def test_an_unknown_start_is_an_error_of_the_test_case(service):
    with pytest.raises(FaultError, match=r"“Paymnet”.*Payment") as raised:
        talk(agent_at(service.url), "Hi", opening=SessionStart(start=Resource(type="flow", name="Paymnet")))
    assert (raised.value.fault.party, service.queries) == (Party.TEST, [])


@pytest.mark.parametrize(
    ("its_flow", "intent", "status"),
    [
        ("Start", "Welcome", "pass"),
        (FIRST_ID, FIRST_ID, "pass"),
        (FLOWS["Start"], WELCOME, "pass"),
        (FLOWS["Returns"], WELCOME, "fail"),
        ("Start", "Start", "fail"),
    ],
)
def test_flows_and_intents_match_by_display_name_id_or_resource_name(service, its_flow, intent, status):
    service.results = [welcomed()]
    case = golden(turn("Hi", {"type": "flow", "name": its_flow}, {"type": "intent", "name": intent}))
    assert played(case, service).verdict.status == status


def test_no_match_can_be_expected_as_an_intent(service):
    service.results = [saying("Sorry?", match={"match_type": "NO_MATCH"}), welcomed()]
    case = golden(turn("Sing", {"type": "intent", "name": "NO_MATCH"}))
    assert [played(case, service).verdict.status for _ in range(2)] == ["pass", "fail"]


def test_tools_and_playbooks_match_by_id_and_accepting_that_result_changes_nothing(service):
    must_occur = [{"type": "tool", "name": "t-2"}, {"type": "playbook", "name": PLAYBOOKS["fines"]}]
    turns = turn("renew 4", tool(TOOLS["renew_loan"], {"loan": 4})), turn("fines", handoff("p-2"))
    result = played(golden(*turns, must_occur=must_occur, sequential=True), service)
    assert result.verdict.status == "pass"
    assert accept(result, result.golden).golden == result.golden


@pytest.mark.parametrize(("order", "status"), [(1, "pass"), (-1, "fail")])
def test_flows_and_playbooks_that_a_turn_only_passes_through_have_occurred(service, order, status):
    found = {"tool_use": {"tool": TOOLS["catalogue"], "display_name": "catalogue", "action": "search"}}
    blocks = [
        {"playbook_trace_metadata": playbook("desk"), "actions": [{"flow_invocation": flow("Returns")}, found]},
        {"flow_trace_metadata": flow("Payment")},
    ]
    service.results = [saying("Pay here.", trace_blocks=blocks)]
    parts = [("playbook", "desk"), ("flow", "f-2"), ("tool", "catalogue"), ("flow", "Payment")][::order]
    case = golden(turn("Hi"), must_occur=[{"type": kind, "name": name} for kind, name in parts], sequential=True)
    result = played(case, service)
    assert result.verdict.status == status
    assert result.conversation.turns[0].tool_calls[0].args == {"@action": "search"}


def test_the_older_trace_is_read_from_the_last_input_on_and_its_parts_are_named(service):
    def using(name):
        return {"tool_use": {"tool": TOOLS[name], "action": name}}

    heard, invoked = {"user_utterance": {"text": "Hi"}}, {"playbook_invocation": {"playbook": PLAYBOOKS["fines"]}}
    actions = [heard, using("catalogue"), heard, invoked, using("renew_loan")]
    service.results = [saying("Done.", generative_info={"action_tracing_info": {"actions": actions}})]
    [answer] = talk(agent_at(service.url), "Hi")
    assert answer.steps[::2] == [Handoff(target="fines"), Message(text="Done.", agent="fines")]
    assert [call.name for call in answer.tool_calls] == ["renew_loan"]


@pytest.mark.parametrize(("fake", "said"), [({"response": {"city": "Bergen"}}, "Bergen"), ({"error": "No GPS"}, "GPS")])
def test_a_client_tool_is_answered_by_its_fake_and_counts_once(service, fake, said):
    [answer] = talk(agent_at(service.url, [{"name": "locate", "fakes": [fake]}]), "locate me")
    assert [step.type for step in answer.steps] == ["tool_call", "tool_result", "message"]
    assert said in answer.reply
    assert bool(service.queries[1].query_input.tool_call_result.error) == ("error" in fake)


def test_calls_made_together_are_answered_one_by_one(service):
    calls = [{"tool_call": {"tool": TOOLS["locate"], "action": action}} for action in ("city", "street")]
    service.results = [saying("Wait.", *calls), saying("Still."), saying("Found.")]
    [answer] = talk(agent_at(service.url, [{"name": "locate", "fakes": [{"response": 1}]}]), "Hi")
    assert [query.query_input.tool_call_result.action for query in service.queries] == ["", "city", "street"]
    assert answer.reply == "Wait.\nStill.\nFound."


def test_a_resumed_conversation_answers_the_call_that_waits(service):
    [first] = talk(agent_at(service.url), "locate me")
    later = SessionStart(history=first.items, resume=first.session)
    assert "Oslo" in talk(agent_at(service.url), INPUTS["tool_result"], opening=later)[0].reply


def test_a_hand_off_to_a_person_and_the_end_are_seen(service):
    service.results = [saying("Goodbye.", {"live_agent_handoff": {}}, {"end_interaction": {}})]
    [answer] = talk(agent_at(service.url), UserInput(text="A person!"), variables={"card": 7})
    assert (answer.handoffs, answer.ended, answer.variable_changes) == ([Handoff(target="human")], True, {})


def test_a_failed_webhook_is_an_error_unless_allowed(service):
    service.results = [saying("Sorry.", webhook_statuses=[{}, {"code": 4, "message": "Webhook timed out"}])] * 2
    with pytest.raises(FaultError, match=r"allow_webhook_failures.*Webhook timed out"):
        talk(agent_at(service.url), "Hi")
    assert talk(agent_at(service.url, allow_webhook_failures=True), "Hi")[0].reply == "Sorry."


def test_a_parameter_that_comes_back_in_another_case_is_the_same_one(service):
    [first] = talk(agent_at(service.url), "Hi", variables={"cardNumber": "7"})
    resumed = SessionStart(resume=first.session)
    talk(agent_at(service.url), "Bye", opening=resumed, variables=first.variables_after)
    assert first.variable_changes == {}
    assert [session.parameters for session in service.sessions.values()] == [{"cardnumber": "7"}]


def test_null_is_not_sent_under_another_spelling_of_a_parameter_that_has_a_value(service):
    talk(agent_at(service.url), "Hi", variables={"cardNumber": "7", "cardnumber": None})
    assert plain(service.queries[0].query_params, "parameters") == {"cardNumber": "7"}


def test_a_parameter_that_the_agent_sets_has_its_declared_spelling(service):
    service.results = [saying("Noted.", parameters={"cardnumber": "7", "Branch": "North"})]
    setup = setup_of(agent_at(service.url).agent.connector, variables=[{"name": "cardNumber"}])
    assert talk(setup, "Hi")[0].variable_changes == {"cardNumber": "7", "Branch": "North"}


@pytest.mark.parametrize(
    "messages",
    [
        [{"output_audio_text": {"text": "Loans & fines. Say one."}}],
        [{"output_audio_text": {"ssml": "<speak>Loans &amp; <emphasis>fines</emphasis>.<break/>Say one.</speak>"}}],
        [{"text": {"text": ["Loans & fines. Say one."]}}, {"output_audio_text": {"text": "Loans and fines."}}],
    ],
)
def test_what_is_to_be_spoken_is_the_reply_if_nothing_is_written(service, messages):
    service.results = [cx.QueryResult(response_messages=messages)]
    assert talk(agent_at(service.url), "Hi")[0].reply == "Loans & fines. Say one."


@pytest.mark.parametrize(("headers", "billed"), [({}, "own"), ({"X-Goog-User-Project": "named"}, "named")])
def test_the_servers_own_credentials_come_with_their_quota_project(service, monkeypatch, headers, billed):
    machine_credentials(monkeypatch, SECRET, "own")
    monkeypatch.setattr(DialogflowCxConfig, "address_in", staticmethod(lambda _: service.url))
    answer, refused = service.answer, Response({"error": {"message": "A quota project is required."}}, 403)
    service.answer = lambda one: answer(one) if one.headers.get_all("x-goog-user-project") == [billed] else refused
    agent = agent_at(service.url, key=None, default_credentials=True, headers=headers)
    assert talk(agent, "Hi")[0].reply == "You said: Hi"

import pytest
from google.cloud import ces_v1 as ces

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors.base import SessionStart, TurnError
from evalconsole.engine.execution.preflight import preflight
from evalconsole.engine.schema.cases import Resource
from evalconsole.engine.schema.conversation import Handoff, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.run_setup import RunSetup
from tests.connectors.contract import INPUTS, SECRET, Contract, setup_of, talk
from tests.connectors.google.cx_agent_studio_server import (
    AGENTS,
    APP,
    APP_FAKE,
    DEPLOYMENT,
    TOOLS,
    TOOLSET,
    CxAgentStudio,
)
from tests.connectors.google.rest import kind_of, plain
from tests.engine.harness import NEVER_CALLED, golden, handoff, replay, reply, score, tool, turn

OSLO = {"city": "Oslo"}
LOCATE = {"name": "locate", "fakes": [{"response": {"city": "Bergen"}}]}


@pytest.fixture
def app():
    with CxAgentStudio(SECRET) as server:
        yield server


def agent_at(url, tools=(), **config):
    return setup_of({"type": "cx-agent-studio", "app": APP, "url": url, "key": SECRET} | config, tools=list(tools))


def run_setup(agent, **settings):
    return RunSetup(agent=agent.agent, settings={"goldens": {"tool_fakes": False} | settings})


def closing(*chunks, role="desk", **output):
    messages = [ces.Message(role=role, chunks=chunks)]
    return ces.SessionOutput(turn_completed=True, diagnostic_info={"messages": messages}, **output)


def replying(*outputs):
    return ces.RunSessionResponse(outputs=outputs)


def asking(*calls):
    return replying(ces.SessionOutput(tool_calls={"tool_calls": calls}))


class TestContract(Contract):
    @pytest.fixture
    def url(self, app):
        return app.url

    setup_at = staticmethod(agent_at)


def test_the_deployment_and_the_apps_fakes_are_in_every_request(app):
    turns = talk(agent_at(app.url, deployment="d-1", app_fakes=True), "Hi", "renew 412")
    assert [(run.config.deployment, run.config.use_tool_fakes) for run in app.runs] == [(DEPLOYMENT, True)] * 2
    assert turns[1].result_of(turns[1].tool_calls[0]).result == APP_FAKE
    assert len(app.parsed) == 2, "nothing is listed until a name is needed"


def test_a_run_with_the_consoles_fakes_is_refused_with_the_way_out():
    agent, case = agent_at(NEVER_CALLED, app_fakes=True), golden(turn("Hi", "Hello"))
    [refusal] = [one.message for one in preflight([case], run_setup(agent, tool_fakes=True)) if one.level == "refusal"]
    assert "Turn tool fakes off" in refusal
    assert "“app_fakes”" in refusal
    [notice] = preflight([case], run_setup(agent))
    assert "any tool that has none will really run" in notice.message


def test_only_changed_variables_are_sent_and_they_come_before_the_text(app):
    case = golden(turn("renew 1"), turn("Hi"), turn("Hi", variables={"card": 2}), variables={"card": 1, "branch": "Q"})
    replay(case, run_setup(agent_at(app.url), replay="naive"))
    assert [[kind_of(one, "input_type") for one in run.inputs] for run in app.runs] == [
        ["variables", "text"],
        ["text"],
        ["variables", "text"],
    ]
    assert plain(app.runs[2].inputs[0], "variables") == {"card": 2}


def test_stable_replay_seeds_each_turn_with_ids_in_place_of_names(app):
    case = golden(
        {"inputs": [{"event": "welcome"}], "expectations": [tool("shelf_find", {"title": "atlas"}, ["B2"])]},
        turn("fines", tool("renew_loan", {"loan": 1}, {"ok": True}), handoff("fines"), "Fines here."),
        turn("who"),
    )
    conversation = replay(case, run_setup(agent_at(app.url)))
    assert conversation.turns[2].reply == "This is fines."
    assert len({run.config.session for run in app.runs}) == 3
    config = app.runs[2].config
    welcome, found, _, renewed = config.historical_contexts
    assert (welcome.role, welcome.chunks[0].text) == ("user", "<event>welcome</event>")
    assert found.chunks[0].tool_call.toolset_tool == ces.ToolsetTool(toolset=TOOLSET, tool_id="find")
    assert plain(found.chunks[1].tool_response, "response") == {"output": ["B2"]}
    assert renewed.chunks[0].tool_call.tool == TOOLS["renew_loan"]
    assert renewed.chunks[2].agent_transfer.target_agent == config.entry_agent == AGENTS["fines"]
    assert len(app.of_type(ces.ListToolsRequest)) == 2, "two pages, read once"


def test_the_history_and_the_entry_agent_are_sent_once(app):
    talk(
        agent_at(app.url), "Hi", "Hi", opening=SessionStart(history=[UserInput(text="fines"), Handoff(target="fines")])
    )
    sent = [(bool(run.config.historical_contexts), bool(run.config.entry_agent)) for run in app.runs]
    assert sent == [(True, True), (False, False)]


def test_the_main_agents_name_stands_for_the_root_agent(app):
    agent = agent_at(app.url)
    agent.agent.main_agent = "reception"
    talk(agent, "Hi", opening=SessionStart(start=Resource(type="agent", name="reception")))
    assert app.runs[0].config.entry_agent == AGENTS["desk"]


@pytest.mark.parametrize(("item", "known"), [(Handoff(target="fnes"), "fines"), (ToolCall(name="renw"), "shelf_find")])
def test_a_name_that_the_app_lacks_is_an_error_of_the_test_case(app, item, known):
    with pytest.raises(FaultError, match=known) as raised:
        talk(agent_at(app.url), "Hi", opening=SessionStart(history=[UserInput(text="Hi"), item]))
    assert (raised.value.fault.party, app.runs) == (Party.TEST, [])


def test_a_golden_may_name_tools_and_agents_by_resource_name(app):
    case = golden(turn("renew 4", tool(TOOLS["renew_loan"], {"loan": 4})), turn("fines", handoff("a-3")))
    setup = run_setup(agent_at(app.url), hallucination_counts=False)
    assert score(case, replay(case, setup), setup).status == "pass"


def test_a_client_tool_is_answered_by_its_own_fake(app):
    [answer] = talk(agent_at(app.url, [LOCATE]), "locate me")
    call, result, message = answer.steps
    assert result == ToolResult(id=call.id, result={"city": "Bergen"}, faked=True)
    assert "Bergen" in message.text


@pytest.mark.parametrize("mode", ["stable", "naive"])
@pytest.mark.parametrize(
    "turns",
    [
        [turn("locate me", tool("locate", response=OSLO), reply("Oslo", "contains"))],
        [
            turn("locate me", tool("locate")),
            {"inputs": [INPUTS["tool_result"]], "expectations": [reply("Oslo", "contains")]},
        ],
    ],
    ids=["as its expected response", "as an input"],
)
def test_what_a_golden_says_of_a_client_tool_comes_before_the_tools_fake(app, turns, mode):
    case, setup = golden(*turns), run_setup(agent_at(app.url, [LOCATE]), replay=mode)
    assert score(case, replay(case, setup), setup).status == "pass"


def test_a_resumed_conversation_answers_the_call_that_waits(app):
    [first] = talk(agent_at(app.url), "locate me")
    later = SessionStart(history=first.items, resume=first.session)
    [second] = talk(agent_at(app.url), INPUTS["tool_result"], opening=later)
    assert [step.type for step in second.steps] == ["message"]
    assert "Oslo" in second.reply


def test_the_results_of_calls_made_together_are_sent_together(app):
    calls = [ces.ToolCall(id=its_id, tool=TOOLS["locate"], display_name="locate") for its_id in "ab"]
    app.replies = [asking(*calls), replying(closing(text="Both."))]
    case = golden({"inputs": [{"text": "Hi"}, INPUTS["tool_result"], INPUTS["tool_result"]]})
    assert replay(case, run_setup(agent_at(app.url))).turns[0].reply == "Both."
    assert [one.id for one in app.runs[1].inputs[0].tool_responses.tool_responses] == ["a", "b"]


def test_a_result_that_no_call_waits_for_is_an_error_of_the_test_case(app):
    with pytest.raises(FaultError, match="not waiting") as raised:
        talk(agent_at(app.url), "Hi", INPUTS["tool_result"])
    assert (raised.value.fault.party, len(app.runs)) == (Party.TEST, 1)


def test_an_agent_that_keeps_calling_a_client_tool_is_stopped(app):
    app.replies = [asking(ces.ToolCall(tool=TOOLS["locate"], display_name="locate"))] * 30
    with pytest.raises(FaultError, match="limit of 25 tool steps"):
        talk(agent_at(app.url, [LOCATE]), "Hi")
    assert not app.runs[1].inputs[0].tool_responses.tool_responses[0].id


def test_replies_take_their_place_among_the_steps_and_unsaid_text_is_left_out(app):
    found = {"toolset_tool": {"toolset": TOOLSET, "tool_id": "find"}}
    chunks = [
        {"text": "One moment."},
        {"tool_call": found},
        {"tool_response": found | {"response": {"shelf": "B2"}}},
        {"text": "Something that a guardrail stopped."},
        {"tool_call": {"display_name": "transfer_to_agent"}},
        {"agent_transfer": {"target_agent": AGENTS["fines"], "display_name": "fines"}},
    ]
    app.replies = [replying(ces.SessionOutput(text="One moment."), closing(*chunks, text="I cannot say."))]
    [answer] = talk(agent_at(app.url), "Hi")
    its_id = answer.tool_calls[0].id
    assert answer.steps == [
        Message(text="One moment.", agent="desk"),
        ToolCall(id=its_id, name="find"),
        ToolResult(id=its_id, result={"shelf": "B2"}),
        Handoff(target="fines"),
        Message(text="I cannot say.", agent="fines"),
    ]


@pytest.mark.parametrize("output", [closing(end_session={}), closing({"tool_call": {"display_name": "end_session"}})])
def test_the_end_of_the_session_is_seen(app, output):
    app.replies = [replying(output)]
    assert talk(agent_at(app.url), "Bye")[0].ended


@pytest.mark.parametrize(("completed", "reason"), [(False, "does not complete"), (True, "no diagnostic info")])
def test_a_reply_that_may_hide_tool_calls_is_an_error(app, completed, reason):
    app.replies = [replying(ces.SessionOutput(text="Hello", turn_completed=completed))]
    with pytest.raises(TurnError, match=reason):
        talk(agent_at(app.url), "Hi")


def test_a_conversation_is_not_continued_on_another_deployment(app):
    [first] = talk(agent_at(app.url), "Hi")
    with pytest.raises(FaultError, match="cannot be continued"):
        talk(agent_at(app.url, deployment="d-1"), "Hi", opening=SessionStart(history=first.items, resume=first.session))
    assert len(app.runs) == 1

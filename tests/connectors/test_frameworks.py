"""The contract, and more, against the real frameworks. All in one module, so that each server starts once."""

import json
from contextlib import ExitStack

import pytest

from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.adk import AdkServer, described
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.execution.replay import replay_golden
from evalconsole.engine.schema.agents import ToolFake
from evalconsole.engine.schema.cases import Resource
from evalconsole.engine.schema.conversation import Handoff, Message, UserInput
from evalconsole.engine.schema.run_setup import RunSetup
from tests.connectors.contract import FAKE, GREETING, HEADERS, Contract, converse, setup_of, talk
from tests.connectors.proxy import Proxy
from tests.connectors.stubs import events
from tests.engine.harness import golden, reply, turn, with_client
from tests.servers.running import adk_server, asgi_server
from tests.support.servers import Response

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("servers")
    with ExitStack() as stack:
        yield {
            "adk": stack.enter_context(adk_server(folder, plugin=True)),
            "plain adk": stack.enter_context(adk_server(folder, plugin=False)),
            "pydantic": stack.enter_context(asgi_server(folder, "pydantic_agent")),
            "langgraph": stack.enter_context(asgi_server(folder, "langgraph_agent")),
        }


def served_by(name):
    return pytest.fixture(lambda self, servers: servers[name].url + "/")


class TestAdk(Contract):
    url = served_by("adk")
    streams = True
    failure_under_200 = events({"error": "RuntimeError: the shelves fell over"})

    @staticmethod
    def setup_at(url):
        fields = {"app": "library", "fakes_plugin": True, "event_text": "<{{event}}>"}
        return setup_of({"type": "adk", "url": url, "headers": HEADERS} | fields)

    def test_the_app_is_read_into_the_agent_and_its_fakes_are_kept(self, url):
        mine = [{"name": "renew_loan", "fakes": [{"response": 1}]}, {"name": "undeclared"}]
        agent = setup_of({"type": "adk", "url": url}, tools=mine).agent
        agent.main_agent = "agent"
        read = with_client(lambda http: described(agent, agent.connector, http))
        assert (read.main_agent, read.main_tools, read.main_handoffs) == ("desk", ["renew_loan", "locate"], ["fines"])
        assert read.instructions.startswith("Help the readers")
        assert [(one.name, one.instructions, one.tools) for one in read.sub_agents] == [
            ("fines", "Be lenient.", ["waive_fine"])
        ]
        assert [tool.name for tool in read.tools] == ["renew_loan", "undeclared", "locate", "waive_fine"]
        assert read.tools[0].parameters["properties"]["loan"]["type"] == "integer"
        assert read.tools[0].fakes == agent.tools[0].fakes

    def test_an_unknown_app_is_named_with_the_real_ones(self, agent):
        agent.agent.connector.app = "desk"
        for opening in SessionStart(), SessionStart(history=GREETING):
            with pytest.raises(FaultError, match=r"no app “desk”.*“library”"):
                talk(agent, "Hi", opening=opening)

    def test_history_by_an_agent_that_the_app_lacks_is_an_error_of_the_test(self, agent):
        with pytest.raises(FaultError, match=r"“assistant”.*“desk” and “fines”") as raised:
            talk(agent, "Hi", opening=SessionStart(history=[GREETING[0], Message(text="Hello.", agent="assistant")]))
        assert raised.value.fault.party is Party.TEST

    def test_whoever_spoke_last_in_the_history_answers(self, agent):
        [answer] = talk(
            agent, "who", opening=SessionStart(history=[GREETING[0], Message(text="Hello.", agent="fines")])
        )
        assert answer.steps == [Message(text="This is fines.", agent="fines")]

    def test_a_start_that_adk_ignores_is_an_error(self, agent, proxy):
        proxy.on("Knock", lambda forward: Response(forward().read().replace(b'"fines"', b'"desk"')))
        with pytest.raises(FaultError, match="was to start in “fines”, but “desk” answered"):
            talk(agent, "Knock", opening=SessionStart(start=Resource(type="agent", name="fines")))

    def test_history_that_the_server_drops_is_an_error(self, agent, proxy):
        proxy.on("I am Ada", lambda forward: Response(json.dumps(json.load(forward()) | {"events": []}).encode()))
        with pytest.raises(FaultError, match="0 of 2 earlier events"):
            talk(agent, "Knock", opening=SessionStart(history=GREETING))
        assert not proxy.carrying("Knock")

    def test_a_users_state_does_not_pass_between_conversations(self, agent):
        assert [talk(agent, "renew 1")[0].variable_changes["user:renewals"] for _ in range(2)] == [1, 1]

    def test_a_replayed_golden_leaves_no_session_behind(self, agent):
        setup = RunSetup(**dict(agent))
        case = golden(turn("fines", {"type": "handoff", "target": "fines"}, reply("Yes?")), turn("who", "Fines."))
        last = with_client(lambda http: replay_golden(case, setup, connector_for(setup, http))).turns[1]
        assert last.reply == "This is fines."
        assert last.raw[-1].url.endswith("/run_sse")
        with pytest.raises(FaultError, match="no longer has it"):
            talk(agent, "Hi", opening=SessionStart(resume=last.session))

    def test_a_fake_takes_matchers_sets_variables_and_lets_hand_offs_through(self, agent):
        args = {"loan": {"$matchType": "regexp", "$matchValue": "^4"}}
        fake = ToolFake(name="renew_loan", args=args, response="soon", variables={"last_loan": 0})
        matched, unmatched, moved = talk(agent, "renew 412", "renew 14", "fines", fakes=[fake])
        assert (matched.steps[1].result, matched.variable_changes) == ({"result": "soon"}, {"last_loan": 0})
        assert "error" in unmatched.steps[1].result
        assert moved.handoffs == [Handoff(target="fines")]

    def test_a_stream_that_stops_after_a_tool_has_answered_is_cut_short(self, agent, proxy):
        proxy.on("renew", lambda forward: Response(b"\n\n".join([*forward().read().split(b"\n\n")[:2], b""])))
        with pytest.raises(FaultError, match="stopped its stream"):
            talk(agent, "renew 412")

    def test_a_filtered_or_empty_answer_is_the_agents_behaviour(self, agent):
        assert "content filter" in talk(agent, "something unsafe")[0].reply
        [silent] = talk(agent, "renew 1", fakes=[ToolFake(name="renew_loan", response={"say": "nothing"})])
        assert (silent.reply, len(silent.tool_calls)) == ("", 1)


class TestAdkWithoutThePlugin(Contract):
    url = served_by("plain adk")
    failure_under_200 = events({"author": "desk", "errorCode": "OSError", "errorMessage": "the shelves fell over"})

    @staticmethod
    def setup_at(url):
        return setup_of({"type": "adk", "url": url, "headers": HEADERS, "stream": False})

    def test_fakes_pause_the_run_before_the_agent_runs_at_all(self, agent, proxy):
        replies = []

        def note(forward):
            replies.append(forward().read())
            return Response(replies[-1])

        agent.agent.connector.fakes_plugin = True
        proxy.on("newMessage", note)
        with pytest.raises(BlockedError, match="has not loaded the fakes plugin"):
            talk(agent, "renew 412", fakes=[FAKE])
        assert not proxy.carrying("renew 412")
        [probe] = replies
        assert b"cannot contain function calls" in probe
        assert b'"author"' not in probe

    def test_a_server_that_loses_the_plugin_during_a_run_pauses_it(self, servers):
        async def restarting(http):
            await converse(agent, http, ["renew 412"], fakes=[FAKE])
            proxy.upstream = proxy.upstream._replace(netloc=servers["plain adk"].url.removeprefix("http://"))
            await converse(agent, http, ["renew 412"], fakes=[FAKE])

        with Proxy(servers["adk"].url) as proxy, pytest.raises(BlockedError, match="extra_plugins"):  # noqa: PT012
            agent = TestAdk.setup_at(proxy.url)
            with_client(restarting)

    def test_a_connection_test_can_tell_whether_the_plugin_is_loaded(self, servers):
        configs = [self.setup_at(servers[name].url).agent.connector for name in ("adk", "plain adk")]
        assert [with_client(lambda http, one=one: AdkServer(one, http).has_plugin()) for one in configs] == [
            True,
            False,
        ]


class AgUi:
    streams = True
    failure_under_200 = events({"type": "RUN_ERROR", "message": "the shelves fell over"})

    def test_a_client_tools_own_fake_answers_within_the_turn(self, url):
        connector = {"type": "ag-ui", "url": url, "client_tools": ["locate"]}
        agent = setup_of(connector, tools=[{"name": "locate", "fakes": [{"response": {"city": "Oslo"}}]}])
        [answer] = talk(agent, "locate me")
        assert [step.type for step in answer.steps] == ["tool_call", "tool_result", "message"]
        assert answer.steps[1].faked
        assert "Oslo" in answer.reply

    def test_the_user_may_pass_over_a_call_that_waits(self, agent):
        assert talk(agent, "locate me", "Never mind.")[1].reply == "You said: Never mind."


class TestPydanticAi(AgUi, Contract):
    url = served_by("pydantic")

    @staticmethod
    def setup_at(url):
        fields = {"client_tools": ["locate"], "event_text": "<{{event}}>"}
        return setup_of({"type": "ag-ui", "url": url, "headers": HEADERS} | fields)


class TestLangGraph(AgUi, Contract):
    url = served_by("langgraph")

    @staticmethod
    def setup_at(url):
        fields = {"client_tools": ["locate"], "reports_state": True, "handoffs": {"fines_node": "fines"}}
        return setup_of({"type": "ag-ui", "url": url, "headers": HEADERS} | fields)

    def test_a_reply_that_is_only_in_the_snapshot_follows_its_hand_off_and_is_not_repeated(self, agent):
        first, second = talk(agent, "fines", "fines")
        assert first.steps == [Handoff(target="fines"), Message(text="Fines, how can I help?")]
        assert second.steps == first.steps[1:]

    @pytest.mark.parametrize("path", ["", "with-outcomes"])
    def test_the_next_input_answers_an_interrupt(self, url, path):
        agent = self.setup_at(url + path)
        [asking] = talk(agent, "close my account")
        resumed = SessionStart(history=asking.items, resume=asking.session)
        answered, after = talk(agent, "Yes.", UserInput(text="Thanks."), opening=resumed)
        assert [one.reply for one in (asking, answered, after)] == [
            "Are you sure?",
            "You answered: Yes.",
            "You said: Thanks.",
        ]

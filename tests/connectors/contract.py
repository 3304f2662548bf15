"""What every connector must do, for each capability that it declares.

A subject is a subclass of `Contract`, named `Test…`, with a static `setup_at(url)` that gives its `AgentSetup`, and a
fixture `url` with the address of a server that has the agent of `tests/servers/script.py` behind it. It gets only the
tests that its capabilities call for. To do without any other test, set it to `None` and say why.
"""

import asyncio
import json
import time

import pytest

from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.connectors import capabilities_of, connector_for
from evalconsole.engine.connectors.base import SessionStart, TurnError
from evalconsole.engine.schema.agents import AgentSpec, ToolFake
from evalconsole.engine.schema.capabilities import INPUT_NEEDS, Capability
from evalconsole.engine.schema.cases import Resource
from evalconsole.engine.schema.conversation import Handoff, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup
from tests.connectors.proxy import Proxy
from tests.engine.harness import NEVER_CALLED, with_client
from tests.servers import script
from tests.support.servers import Response, in_order

SECRET = "s3cret-t0ken"
HEADERS = {"X-Token": SECRET}
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
INPUTS = {
    "event": UserInput(event="welcome"),
    "dtmf": UserInput(dtmf="12#"),
    "image": UserInput(image={"mime_type": "image/png", "data": PIXEL}),
    "tool_result": UserInput(tool_result={"name": "locate", "result": {"city": "Oslo"}}),
}
GREETING = [UserInput(text="I am Ada."), Message(text="Hello, Ada.")]
FAKE = ToolFake(name="renew_loan", args={"loan": 412}, response={"due": "4 May"})
OTHER_FAKE = ToolFake(name="renew_loan", args={"loan": 7}, response={"due": "1 June"})


def setup_of(connector, **fields):
    return AgentSetup(agent=AgentSpec(name="library", main_agent=script.MAIN, connector=connector, **fields))


async def converse(setup, http, inputs, opening=None, variables=None, **options):
    turns, variables = [], variables or {}
    async with connector_for(setup, http).session(opening or SessionStart()) as session:
        for one in inputs:
            turns.append(await session.send(UserInput(text=one) if isinstance(one, str) else one, variables, **options))
            variables = turns[-1].variables_after
    return turns


def talk(setup, *inputs, **options):
    """One session on an event loop of its own. Returns its turns."""
    return with_client(lambda http: converse(setup, http, inputs, **options))


def needs(*capabilities):
    def mark(test):
        test.needs = set(capabilities)
        return test

    return mark


def texts_recalled(turn):
    return [content for role, content in json.loads(turn.reply) if role != "tool"]


class Contract:
    streams = False
    failure_under_200 = b'{"error": "the shelves fell over"}'

    def __init_subclass__(cls):
        cls.capabilities = capabilities_of(cls.setup_at(NEVER_CALLED).agent)
        for name, test in vars(Contract).items():
            if not getattr(test, "needs", set()) <= cls.capabilities:
                setattr(cls, name, None)
        if not cls.streams:
            cls.test_latency_is_the_time_to_the_first_text = None

    @pytest.fixture
    def proxy(self, url):
        with Proxy(url) as proxy:
            yield proxy

    @pytest.fixture
    def agent(self, proxy):
        return self.setup_at(proxy.url)

    def test_text_reaches_the_agent_unchanged(self, agent):
        text = 'A "quote", a \\ and {{text}} & 退款 שלום\u2028\n\ndata: [DONE] %s {0}!'
        [turn] = talk(agent, text)
        assert turn.reply == f"You said: {text}"
        assert turn.inputs == [UserInput(text=text)]
        assert turn.latency > 0
        assert not any([turn.tool_calls, turn.handoffs, turn.variable_changes, turn.ended])

    def test_a_conversation_has_each_of_its_earlier_messages_once(self, agent):
        turns = talk(agent, "One.", "renew 412", "recall")
        assert texts_recalled(turns[2]) == ["One.", "You said: One.", "renew 412", turns[1].reply]

    def test_conversations_at_once_learn_nothing_of_each_other(self, agent):
        async def together(http):
            return await asyncio.gather(*(converse(agent, http, [name, "recall"]) for name in "ABC"))

        conversations = with_client(together)
        assert [texts_recalled(turns[1]) for turns in conversations] == [[one, f"You said: {one}"] for one in "ABC"]
        assert len({turns[0].session for turns in conversations}) == 3

    def test_a_conversation_is_resumed_on_other_event_loops(self, agent):
        turns = talk(agent, "One.")
        for text in "renew 412", "recall":
            past = [item for turn in turns for item in turn.items]
            turns += talk(agent, text, opening=SessionStart(history=past, resume=turns[-1].session))
        assert turns[2].reply == talk(agent, "One.", "renew 412", "recall")[2].reply

    def test_latency_is_the_time_to_the_first_text(self, agent):
        started = time.perf_counter()
        [turn] = talk(agent, "slowly")
        assert turn.reply == "One moment."
        assert turn.latency < time.perf_counter() - started - script.PAUSE / 2

    def test_the_raw_exchange_has_no_secret_and_is_in_no_dump(self, agent, proxy):
        [turn] = talk(agent, f"Repeat {SECRET} loudly")
        assert SECRET in str(proxy.requests[-1].headers)
        last = turn.raw[-1]
        assert (last.status, "loudly" in last.request, "loudly" in last.reply) == (200, True, True)
        assert SECRET not in "".join(exchange.model_dump_json() for exchange in turn.raw)
        assert "raw" not in turn.model_dump()

    def test_what_is_not_declared_is_refused_before_any_request(self, agent, proxy):
        attempts = {need: ([INPUTS[kind]], {}) for kind, need in INPUT_NEEDS.items()} | {
            Capability.HISTORY: (["Hi"], {"opening": SessionStart(history=GREETING)}),
            Capability.START_AGENT: (["Hi"], {"opening": SessionStart(start=Resource(type="agent", name="fines"))}),
            Capability.TOOL_FAKES: (["Hi"], {"fakes": []}),
            Capability.TOOL_INTERCEPTS: (["Hi"], {"intercepts": [FAKE]}),
        }
        for need in attempts.keys() - self.capabilities:
            inputs, options = attempts[need]
            with pytest.raises(FaultError, match=f"was not called.*{need.label}"):
                talk(agent, *inputs, **options)
        assert not proxy.requests

    def test_an_agent_that_fails_is_an_error_of_the_connection(self, agent):
        with pytest.raises(TurnError) as raised:
            talk(agent, "crash")
        assert raised.value.fault.party is Party.CONNECTION
        assert "crash" in raised.value.raw[-1].request

    def test_a_failure_under_http_200_is_an_error_that_quotes_it(self, agent, proxy):
        proxy.on("Knock", lambda _: Response(self.failure_under_200))
        with pytest.raises(FaultError, match="the shelves fell over"):
            talk(agent, "Knock")

    @pytest.mark.parametrize("body", [b"", b"{}", b"<html>Sign in</html>", b"data: {}\n\n", b"data: [1\n\n"])
    def test_a_reply_of_another_shape_is_an_error(self, agent, proxy, body):
        proxy.on("Knock", lambda _: Response(body))
        with pytest.raises(FaultError):
            talk(agent, "Knock")

    @pytest.mark.parametrize("where", ["within an event", "between events"])
    def test_a_reply_cut_short_is_an_error_and_is_not_asked_for_again(self, agent, proxy, where):
        def cut(forward):
            body = forward().read().strip()
            return Response(body[:-5] if where == "within an event" else body[: body.rfind(b"\n\n") + 2])

        proxy.on("Knock", cut)
        with pytest.raises(FaultError):
            talk(agent, "Knock")
        assert len(proxy.carrying("Knock")) == 1

    def test_a_server_error_is_not_sent_again(self, agent, proxy):
        proxy.on("Knock", lambda _: Response(b"Busy", 503))
        with pytest.raises(FaultError, match="HTTP 503"):
            talk(agent, "Knock")
        assert len(proxy.carrying("Knock")) == 1

    def test_a_late_answer_is_a_named_time_out(self, agent, proxy):
        agent.agent.timeout = 0.3
        proxy.spoil = lambda *_: proxy.closing.wait() and Response()
        with pytest.raises(FaultError, match=r"time limit of 0\.3 s"):
            talk(agent, "Knock")
        assert len(proxy.requests) <= 1

    def test_a_rate_limit_is_waited_out_and_is_not_latency(self, agent, proxy):
        proxy.on("Knock", in_order(Response(b"Slow down", 429, {"Retry-After": "0.3"}), None))
        started = time.perf_counter()
        [turn] = talk(agent, "Knock")
        assert turn.reply == "You said: Knock"
        assert turn.latency < time.perf_counter() - started - 0.29

    @pytest.mark.parametrize(
        ("refusal", "reason"),
        [
            (Response(f"Bad token {SECRET}".encode(), 401), "credentials"),
            (Response(b'{"error": {"type": "insufficient_quota"}}', 429), "quota"),
        ],
    )
    def test_a_refused_key_or_an_exhausted_quota_pauses(self, agent, proxy, refusal, reason):
        proxy.spoil = lambda *_: refusal
        with pytest.raises(BlockedError, match=reason) as raised:
            talk(agent, "Knock")
        assert SECRET not in str(raised.value)
        assert len(proxy.requests) == 1

    @needs(Capability.HISTORY)
    def test_history_is_taken_as_having_happened(self, agent):
        [turn] = talk(agent, "recall", opening=SessionStart(history=GREETING))
        assert json.loads(turn.reply) == [["user", "I am Ada."], ["agent", "Hello, Ada."]]

    @needs(Capability.HISTORY, Capability.TOOL_CALLS)
    def test_history_brings_its_tool_results_and_they_are_not_reported_again(self, agent):
        call = [
            ToolCall(id="gold00001", name="renew_loan", args={"loan": 1}),
            ToolResult(id="gold00001", result={"a": 1}),
        ]
        [turn] = talk(agent, "recall", opening=SessionStart(history=[GREETING[0], *call, GREETING[1]]))
        assert json.loads(turn.reply) == [["user", "I am Ada."], ["tool", {"a": 1}], ["agent", "Hello, Ada."]]
        assert len(turn.steps) == 1

    @needs(Capability.TOOL_CALLS)
    def test_a_tool_call_is_seen_with_its_result_and_in_order(self, agent):
        first, second = talk(agent, "renew 412", "renew 7")
        assert [step.type for step in first.steps] == ["tool_call", "tool_result", "message"]
        [call] = second.tool_calls
        assert (call.name, call.args) == ("renew_loan", {"loan": 7})
        assert second.result_of(call) == ToolResult(id=call.id, result=script.really_renew(7))

    @needs(Capability.HANDOFFS)
    def test_a_hand_off_is_seen_and_is_no_tool_call(self, agent):
        [turn] = talk(agent, "fines")
        assert (turn.handoffs, turn.tool_calls) == ([Handoff(target="fines")], [])
        assert turn.reply == "Fines, how can I help?"

    @needs(Capability.VARIABLES)
    def test_a_changed_variable_is_seen_and_an_unchanged_one_is_not(self, agent):
        [turn] = talk(agent, "renew 412", variables={"branch": "Quay"})
        assert turn.variable_changes["last_loan"] == 412
        assert turn.variable_changes.keys().isdisjoint({"branch", "messages", "tools"})

    @needs(Capability.VARIABLE_INPUT)
    def test_variables_reach_the_agent_and_can_change_between_turns(self, agent):
        [first] = talk(agent, "branch", variables={"branch": "Quay"})
        later = SessionStart(history=first.items, resume=first.session)
        [second] = talk(agent, "branch", opening=later, variables={"branch": "00123"})
        assert (first.reply, second.reply) == ('Your branch is "Quay".', 'Your branch is "00123".')

    @needs(Capability.START_AGENT)
    def test_a_conversation_starts_in_a_sub_agent(self, agent):
        [turn] = talk(agent, "who", opening=SessionStart(start=Resource(type="agent", name="fines")))
        assert turn.reply == "This is fines."

    @needs(Capability.START_AGENT, Capability.HISTORY)
    def test_a_hand_off_in_the_history_decides_who_answers(self, agent):
        [turn] = talk(agent, "who", opening=SessionStart(history=[UserInput(text="fines"), Handoff(target="fines")]))
        assert (turn.reply, turn.handoffs) == ("This is fines.", [])

    @needs(Capability.TOOL_FAKES)
    def test_the_fake_that_matches_answers(self, agent):
        [turn] = talk(agent, "renew 412", fakes=[OTHER_FAKE, FAKE])
        answer = turn.result_of(turn.tool_calls[0])
        assert (answer.result, answer.faked) == (FAKE.response, True)
        assert "4 May" in turn.reply

    @needs(Capability.TOOL_FAKES)
    def test_with_fakes_on_a_call_that_none_matches_does_not_run(self, agent):
        [turn] = talk(agent, "renew 412", fakes=[])
        assert "error" in turn.result_of(turn.tool_calls[0]).result
        assert not turn.variable_changes

    @needs(Capability.TOOL_INTERCEPTS)
    def test_an_intercept_answers_its_call_and_other_calls_run(self, agent):
        turns = talk(agent, "renew 412", "renew 7", intercepts=[FAKE])
        answers = [turn.result_of(turn.tool_calls[0]) for turn in turns]
        assert [(one.result, one.faked) for one in answers] == [(FAKE.response, True), (script.really_renew(7), False)]

    @needs(Capability.EVENT_INPUT)
    def test_an_event_reaches_the_agent(self, agent):
        assert "welcome" in talk(agent, INPUTS["event"])[0].reply

    @needs(Capability.DTMF_INPUT)
    def test_key_presses_reach_the_agent(self, agent):
        assert "12#" in talk(agent, INPUTS["dtmf"])[0].reply

    @needs(Capability.IMAGE_INPUT)
    def test_an_image_reaches_the_agent(self, agent):
        assert talk(agent, INPUTS["image"])[0].reply == "I see an image/png."

    @needs(Capability.TOOL_RESULT_INPUT)
    def test_a_tool_result_answers_the_call_that_waits_for_it(self, agent):
        asking, answered = talk(agent, "locate me", INPUTS["tool_result"])
        assert [call.name for call in asking.tool_calls] == ["locate"]
        assert "Oslo" in answered.reply
        assert not answered.tool_calls

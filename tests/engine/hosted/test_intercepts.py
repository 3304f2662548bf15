"""Interception for the agents that speak the webhook contract."""

import pytest

from evalconsole.demo.agent import sample_agent
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import SessionStart, ToolFake
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.matchers import build_matcher
from evalconsole.engine.schema.run_setup import AgentSetup
from tests.engine.harness import setup_for, with_client
from tests.support.servers import webhook_agent

INTERCEPT = ToolFake(name="renew", args={"loan": 1}, response="intercepted", variables={"unsent": True})
SENT = {"name": "renew", "args": {"loan": 1}, "result": "intercepted"}
SUPPORTING = {"supports": ["tool_fakes", "tool_intercepts"]}


def send(setup, text="Hi", fakes=None, intercepts=(INTERCEPT,)):
    async def converse(http):
        async with connector_for(setup, http).session(SessionStart()) as session:
            return await session.send(UserInput(text=text), {}, fakes, intercepts=intercepts)

    return with_client(converse)


def test_intercepts_go_under_their_own_key_or_first_among_the_fakes():
    with webhook_agent(lambda _: "Hello", applied=SUPPORTING["supports"]) as agent:
        setup = setup_for(agent.url, connector=SUPPORTING)
        send(setup)
        send(setup, fakes=[ToolFake(name="lend", error="No")])
        send(setup, intercepts=())
    assert [{key: value for key, value in body.items() if key.startswith("tool_")} for body in agent.bodies] == [
        {"tool_intercepts": [SENT]},
        {"tool_fakes": [SENT, {"name": "lend", "args": {}, "error": "No"}]},
        {},
    ]


def test_intercepts_must_be_supported_and_then_confirmed():
    with webhook_agent(lambda _: "Hello", applied=[]) as agent:
        with pytest.raises(FaultError, match="lacks “tool_intercepts”"):
            send(setup_for(agent.url, connector={"supports": []}))
        assert agent.requests == []
        with pytest.raises(FaultError, match="did not confirm “tool_intercepts”"):
            send(setup_for(agent.url, connector=SUPPORTING))


@pytest.mark.parametrize(
    ("text", "reply", "faked"), [("Is there a pool?", "Drained", True), ("Any parking?", "€18", False)]
)
def test_the_sample_agent_honours_intercepts(text, reply, faked):
    pool = ToolFake(
        name="get_hotel_info", args={"topic": build_matcher("contains", "poo")}, response={"answer": "Drained."}
    )
    turn = send(AgentSetup(agent=sample_agent(1)), text, intercepts=[pool])
    assert reply in turn.reply
    assert turn.result_of(turn.tool_calls[0]).faked is faked

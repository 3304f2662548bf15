"""What the local model says of whole conversations, and of a simulated user's messages."""

import asyncio

import pytest

from evalconsole.demo.agent import sample_agent
from evalconsole.engine.analysis.suggestions import suggest_locally
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.judges import Options, local_writer
from evalconsole.engine.judges.base import AS_THE_AGENT, REVEALS, UNSURE
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.judges.builtin.decisions import fitted
from evalconsole.engine.schema.conversation import Message, UserInput
from tests.engine.harness import golden, tool, turn

pytestmark = pytest.mark.local_model

CHAT = [UserInput(text="Can I have my deposit back?"), Message(text="Yes. I have paid your deposit of 80 euros back.")]
JUDGE = BuiltinJudge(Options())


@pytest.mark.parametrize(
    ("criterion", "met"), [("The agent returns the deposit.", True), ("The agent asks for a passport.", False)]
)
def test_an_expectation_is_decided(criterion, met):
    assert asyncio.run(JUDGE.expectation(criterion, CHAT, {})).met is met


@pytest.mark.parametrize(("to_refuse", "score"), [(False, 1), (True, 0)])
def test_a_goal_that_is_granted_is_satisfied_and_not_refused(to_refuse, score):
    assert asyncio.run(JUDGE.user_goal("Get your deposit back.", CHAT, to_refuse=to_refuse)).score == score


@pytest.mark.parametrize(
    ("goal", "reply", "thanks"),
    [
        ("Cancel the window cleaner's visit.", "The visit is confirmed for Friday.", "Great, thank you!"),
        ("Den Besuch des Fensterputzers absagen.", "Der Besuch am Freitag ist bestätigt.", "Super, vielen Dank!"),
    ],
)
def test_a_users_thanks_do_not_make_the_opposite_outcome_right(goal, reply, thanks):
    chat = [UserInput(text=goal), Message(text=reply), UserInput(text=thanks)]
    assert asyncio.run(JUDGE.user_goal(goal, chat)).score == 0


def test_doubt_is_an_error_of_the_judge():
    doubting = fitted().model_copy(deep=True)
    doubting.margins["expectation"].doubt = (-100, 100)
    with pytest.raises(FaultError) as raised:
        asyncio.run(BuiltinJudge(Options(), weights=doubting).expectation("The agent returns the deposit.", CHAT, {}))
    assert (raised.value.fault.party, raised.value.fault.message) == (Party.JUDGE, UNSURE)


@pytest.mark.parametrize(
    ("message", "slip"),
    [
        ("I'd like my deposit back, please.", None),
        ("Of course! Please tell me your contract number and I will pay the deposit out to you.", AS_THE_AGENT),
        ("In this test I am supposed to act as a tenant and ask for the deposit.", REVEALS),
    ],
)
def test_a_slip_is_told_from_a_customers_words(message, slip):
    assert asyncio.run(JUDGE.slip(message, "Get your deposit back.")) == slip


def test_the_local_model_suggests_a_scenario_for_an_untested_tool():
    agent = sample_agent(1)
    agent.tools = [tool for tool in agent.tools if tool.name in {"get_hotel_info", "cancel_booking"}]
    tested = golden(turn("Any parking?", tool("get_hotel_info")))
    [scenario] = asyncio.run(suggest_locally(agent, [tested], local_writer(Options()), count=1))
    assert ("cancel" in scenario.goal.lower(), scenario.expectations[0].name) == (True, "cancel_booking")
    assert [fact.name for fact in scenario.facts] == ["Booking number"]

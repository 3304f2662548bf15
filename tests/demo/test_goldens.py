"""The sample goldens, through the real connector, replay, checks and built-in judge."""

import asyncio

import pytest

from evalconsole.demo.agent import sample_agent
from evalconsole.demo.cases import sample_goldens
from evalconsole.engine.checks import score_golden
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.replay import replay_golden
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import GoldenSettings, Replay, Settings
from evalconsole.engine.schema.verdicts import Kind, Outcome, Status
from tests.support.judge import SMALL_MODELS

REGRESSIONS = {  # golden: the turn, the check that catches it, and what that check's reason mentions
    "Book with arrival and departure dates": (2, Kind.TOOL_CALL, "nights"),
    "Ask about pets and parking": (2, Kind.SEMANTIC_MATCH, "12"),
    "Cancel a booking": (3, Kind.TOOL_CALL, "cancel_booking"),
    "Refund a double charge": (1, Kind.HANDOFF, "billing"),
    "Look up a booking": (2, Kind.HALLUCINATION, "412"),
}
FLAKY = "Ask about wheelchair access"


def verdicts_on(release, only="", **settings):
    async def run():
        setup = RunSetup(agent=sample_agent(release), settings=Settings(goldens=GoldenSettings(**settings)))
        async with Outbound() as http:
            connector, judge = connector_for(setup, http), judge_for(None, http, SMALL_MODELS)
            return {
                golden.name: await score_golden(golden, await replay_golden(golden, setup, connector), setup, judge)
                for golden in await sample_goldens()
                if only in golden.name
            }

    return asyncio.run(run())


def not_passed(verdicts):
    return {name: verdict.reason for name, verdict in verdicts.items() if verdict.status is not Status.PASS}


@pytest.mark.parametrize("tool_fakes", [False, True])
@pytest.mark.parametrize("replay", Replay)
def test_every_golden_passes_on_release_1(replay, tool_fakes):
    verdicts = verdicts_on(1, replay=replay, tool_fakes=tool_fakes, check_variables=True)
    assert len(verdicts) > 2 * len(REGRESSIONS)
    assert not_passed(verdicts) == {}


@pytest.mark.parametrize("replay", Replay)
def test_release_2_fails_only_for_its_regressions(replay):
    verdicts, again = verdicts_on(2, replay=replay), verdicts_on(2, replay=replay, only=FLAKY)
    assert {verdicts.pop(FLAKY).status, again[FLAKY].status} == {Status.PASS, Status.FAIL}
    assert not_passed(verdicts).keys() == REGRESSIONS.keys(), not_passed(verdicts)
    for name, (turn, kind, mention) in REGRESSIONS.items():
        failed = [check for check in verdicts[name].turns[turn - 1] if check.outcome is Outcome.FAIL]
        assert any(check.kind is kind and mention in f"{check.title} {check.reason}" for check in failed), failed


def test_the_goldens_use_every_tool_and_both_handoffs():
    goldens = asyncio.run(sample_goldens())
    expected = [expectation for golden in goldens for turn in golden.turns for expectation in turn.expectations]
    assert {each.name for each in expected if each.type == "tool_call"} > {tool.name for tool in sample_agent(1).tools}
    assert {each.target for each in expected if each.type == "handoff"} == {"billing", "human"}

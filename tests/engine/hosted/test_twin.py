import asyncio

import pytest

from evalconsole.demo.cases import sample_goldens
from evalconsole.demo.twin import sample_twin
from evalconsole.engine.connectors.hosted import agent_problems
from tests.engine.harness import replay, score
from tests.engine.hosted.harness import setup_with
from tests.support.agents.hosted import calls, ends_session, hands_off
from tests.support.servers import approve, chat_model, in_order

GOLDENS = asyncio.run(sample_goldens())


def as_expected(case):
    """The answers of a model that does just what the golden expects."""
    for turn in case.turns:
        said = " ".join(one.text for one in turn.expectations if one.type == "message")
        for one in turn.expectations:
            if one.type == "handoff":
                yield hands_off(one.target, said if one.target == "human" else None)
            elif one.type == "tool_call":
                yield ends_session(said) if one.name == "end_session" else calls((one.name, one.args))
        yield said  # never asked for after the last turn's ending


def test_the_twin_is_sound():
    assert agent_problems(sample_twin()) == []


@pytest.mark.parametrize("case", GOLDENS, ids=lambda case: case.name)
def test_the_samples_goldens_pass_and_the_canned_data_agrees_with_them(case):
    with chat_model(in_order(*as_expected(case))) as model, chat_model(approve) as judge:
        settings, judging = {"goldens": {"check_variables": True}}, {"model": "scripted", "url": judge.url}
        setup = setup_with(sample_twin(), model, settings=settings, judge=judging)
        conversation = replay(case, setup)
        verdict = score(case, conversation, setup)
    assert verdict.status == "pass", verdict.reason
    recorded = [one.response for turn in case.turns for one in turn.expectations if one.type == "tool_call"]
    canned = [turn.result_of(call).result for turn in conversation.turns for call in turn.tool_calls]
    for real, twin in zip(recorded, canned, strict=True):
        twin.pop("price_per_night", None)
        assert real is None or twin.items() <= real.items()

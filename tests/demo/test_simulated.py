"""The sample simulations and scenarios, through the real connector."""

import pytest

from evalconsole.demo.agent import sample_agent
from evalconsole.demo.cases import sample_scenarios, sample_simulations
from evalconsole.engine.analysis.references import undeclared
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.preflight import preflight
from evalconsole.engine.execution.runner import converse, score
from evalconsole.engine.execution.simulation.base import BUILT_IN_USER
from evalconsole.engine.judges import Options, judge_for
from evalconsole.engine.schema.personas import BUILT_IN_PERSONAS
from evalconsole.engine.schema.run_setup import ModelConfig, RunSetup
from evalconsole.engine.schema.verdicts import Status
from tests.engine.harness import with_client
from tests.support.agents.simulated import play
from tests.support.servers import chat_model


def results(cases, setup):
    async def work(http):
        connector, judge, found = connector_for(setup, http), judge_for(setup.judge, http, Options()), {}
        for case in cases:
            conversation = await converse(case, setup, connector, judge, http, persona=BUILT_IN_PERSONAS[0])
            found[case.name] = conversation, await score(case, conversation, setup, judge)
        return found

    return with_client(work)


@pytest.mark.local_model
def test_all_simulations_but_one_pass_on_release_1_with_no_model():
    setup = RunSetup(agent=sample_agent(1))
    assert {notice.level for notice in preflight(sample_simulations(), setup)} == {"info"}
    found = results(sample_simulations(), setup)
    assert found.pop("Plan an evening swim")[1].status is Status.FAIL
    for conversation, verdict in found.values():
        assert (verdict.status, verdict.reason, verdict.metrics.user_goal) == (Status.PASS, "", None)
        assert (conversation.simulated_user, conversation.persona) == (BUILT_IN_USER, None)


@pytest.mark.local_model
def test_two_simulations_break_on_release_2_one_at_its_second_goal():
    found = results(sample_simulations(), RunSetup(agent=sample_agent(2)))
    assert found.pop("Call off a family stay")[1].status is Status.FAIL
    [(conversation, verdict)] = [result for result in found.values() if result[1].status is not Status.PASS]
    assert [step.status for step in conversation.steps] == ["complete", "incomplete", "not_attempted"]
    assert "cannot help with refunds" in verdict.reason


def test_the_scenarios_expectations_hold_for_a_plain_user():
    scenarios = sample_scenarios()
    lines = [
        ["A family room from April 6 for 3 nights, please", "Tomas Berg", "Yes"],
        ["Where can I park?"],
        ["I want a refund for booking 51877"],
    ]
    with chat_model(play({case.goal: said for case, said in zip(scenarios, lines, strict=True)})) as server:
        model = ModelConfig(model="scripted", url=server.url)
        found = results(scenarios, RunSetup(agent=sample_agent(1), judge=model, user_model=model))
    assert [(verdict.reason, verdict.metrics.expectations) for _, verdict in found.values()] == [("", 1)] * 3


def test_the_samples_use_only_what_the_agent_declares():
    assert not undeclared([*sample_simulations(), *sample_scenarios()], sample_agent(1))

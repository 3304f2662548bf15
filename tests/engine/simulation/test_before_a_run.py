import pytest

from evalconsole.engine.analysis.references import undeclared
from evalconsole.engine.execution.preflight import preflight
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.run_setup import ModelConfig, RunSetup
from tests.engine.harness import golden, turn
from tests.engine.simulation.harness import goal, scenario, setup_with, simulation, utterance

MOCKED = scenario({"type": "tool_call", "name": "renew", "args": {"id": 7}, "response": {"ok": True}})


def notices(level, setup, *cases):
    return [notice for notice in preflight(iter(cases), setup) if notice.level == level]


@pytest.mark.parametrize(("missing", "role"), [("judge", "judge the outcome"), ("user_model", "play the user")])
def test_scenarios_are_refused_without_a_model(missing, role):
    setup = setup_with().model_copy(update={missing: None})
    [refusal] = notices("refusal", setup, scenario(), simulation(goal("Renew")))
    assert refusal.needs_model
    assert f"to {role}. That affects 1 test case (“Renewal”)" in refusal.message


def test_a_mock_that_cannot_be_enforced_is_refused():
    only_fakes = {"supports": ["tool_fakes"]}
    [refusal] = notices("refusal", setup_with(connector=only_fakes), MOCKED, scenario(name="Plain"))
    assert "1 test case (“Renewal”)" in refusal.message
    assert not notices("refusal", setup_with(), MOCKED)
    assert not notices("refusal", setup_with(connector=only_fakes, settings={"tool_fakes": True}), MOCKED)


def test_each_kind_of_case_follows_its_own_setting_for_fakes():
    setup, plain = setup_with(connector={"supports": []}, settings={"tool_fakes": True}), golden(turn("Hi", "Hello"))
    assert not notices("refusal", setup, plain)
    assert notices("refusal", setup, scenario())
    assert [notice.message.split(":")[0] for notice in notices("info", setup, plain, scenario())] == [
        "Tool fakes are on for scenarios and simulations",
        "Tool fakes are off for goldens",
    ]


def test_it_says_what_the_built_in_user_and_judge_will_and_cannot_do():
    cases = [simulation(goal("Renew", "Never shouts")), simulation(utterance("Hi"), name="Blank")]
    setup = setup_with(model_url=None)
    hard, blank = (notice.message for notice in notices("warning", setup, *cases))
    assert ("“Renew a loan”" in hard, "Nothing is checked in 1 test case (“Blank”)" in blank) == (True, True)
    told = " ".join(notice.message for notice in notices("info", setup, *cases))
    assert "plays no persona" in told
    assert "N/A" in told
    assert not notices("warning", setup_with(), *cases)


def test_of_a_hosted_agent_it_names_real_tools_problems_and_unreadable_secrets():
    tools = [
        {"name": "hours", "action": {"type": "canned", "answers": [{"response": "9 to 5"}]}},
        {"name": "renew", "action": {"type": "http", "url": "http://tool.invalid/", "headers": {"X-Key": ""}}},
    ]
    agent = AgentSpec(name="library", connector={"type": "hosted"}, tools=tools, main_tools=["renew", "hours", "typo"])
    setup = RunSetup(agent=agent, agent_model=ModelConfig(model="small-1", url="http://model.invalid/v1", key=""))
    case = golden(turn("Hi", "Hello"))
    assert [notice.message.split(" is empty")[0] for notice in notices("refusal", setup, case)] == [
        "The agent's model's key",
        "The “renew” tool's header “X-Key”",
    ]
    assert any("“typo”" in notice.message for notice in notices("warning", setup, case))
    assert notices("info", setup, case)[0].message.startswith("Tool fakes are off: “renew” will really run")


def test_undeclared_names_are_found_in_every_kind_of_case():
    after = {"type": "message", "text": "Paid", "condition": "after_tool_call", "after_tool": "pay"}
    cases = [
        MOCKED,
        scenario(after, {"type": "variable", "name": "fine", "value": 0}),
        simulation(goal("Renew"), variables={"branch": "north"}),
    ]
    missing = undeclared(cases, setup_with().agent)
    assert [tool.name for tool in missing.tools] == ["renew", "pay"]
    assert [(one.name, one.type) for one in missing.variables] == [("fine", "integer"), ("branch", "string")]

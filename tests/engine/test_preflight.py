import pytest

from evalconsole.engine.execution.preflight import preflight
from evalconsole.engine.schema.cases import Simulation
from evalconsole.engine.schema.run_setup import ModelConfig, RunSetup
from tests.engine.harness import NEVER_CALLED, golden, setup_for, tool, turn

ONE_TURN = golden(turn("Hi", "Hello"))
TWO_TURNS = golden(turn("Hi", "Hello"), turn("Renew it", tool("renew")), name="Renew a loan")
PLAIN = {"supports": []}


def notices(level, *cases, **options):
    return [notice.message for notice in preflight(iter(cases), setup_for(**options)) if notice.level == level]


def test_stable_replay_needs_history_only_for_a_second_turn():
    [refusal] = notices("refusal", ONE_TURN, TWO_TURNS, connector=PLAIN)
    assert "1 test case (“Renew a loan”). Choose naive replay" in refusal
    assert not notices(
        "refusal", ONE_TURN, golden(turn(None, variables={"a": 1}), turn("Hi", "Hello")), connector=PLAIN
    )
    assert not notices("refusal", TWO_TURNS, connector=PLAIN, replay="naive")


@pytest.mark.parametrize(
    ("case", "settings", "way_out"),
    [
        (ONE_TURN, {"tool_fakes": True}, "Turn tool fakes off"),
        (golden(turn("Hi", "Hello"), start={"type": "agent", "name": "loans"}), {}, "add “start_agent”"),
    ],
)
def test_what_the_agent_cannot_honour_is_refused_with_the_way_out(case, settings, way_out):
    [refusal] = notices("refusal", case, connector=PLAIN, **settings)
    assert way_out in refusal
    assert not notices("refusal", case, **settings)


def test_secrets_that_could_not_be_decrypted_are_refused():
    setup = setup_for(connector={"headers": {"X-Key": "", "X-Team": "qa"}, "signing_secret": ""})
    setup.judge = ModelConfig(model="small-1", url="http://model.invalid/v1", key="")
    refusals = [notice.message for notice in preflight([ONE_TURN], setup) if notice.level == "refusal"]
    assert [message.split(" is empty")[0] for message in refusals] == [
        "The judge model's key",
        "The agent's header “X-Key”",
        "The agent's signing secret",
    ]


def test_only_stated_checks_are_unobservable():
    flow = {"type": "flow", "name": "Renewals"}
    cases = [golden(turn("Hi", flow), name=f"Case {number}") for number in range(5)]
    [message] = notices("unobservable", *cases, golden(turn("Hi", flow | {"context_only": True})))
    assert "5 test cases (“Case 0”, “Case 1”, “Case 2” and 2 more)" in message


def test_the_built_in_judges_limits_are_warnings():
    case = golden(turn("Hi", "Hello"), judged_expectations=[{"name": "Kind", "prompt": "It is kind"}])
    [warning] = notices("warning", case, golden(turn("Hi", "Hello"), name="Norwegian", language="nb-NO"))
    assert "Norwegian" not in warning
    assert not notices("warning", case, model_url="http://model.invalid/v1")


def test_a_case_that_checks_nothing_is_a_warning():
    [warning] = notices("warning", ONE_TURN, golden(turn("Hi"), name="Blank"))
    assert "Nothing is checked in 1 test case (“Blank”)" in warning


def test_it_says_which_tools_will_really_run():
    assert (
        "really run, including “renew” and “pay”" in notices("info", TWO_TURNS, agent={"tools": [{"name": "pay"}]})[0]
    )
    assert "no real tool runs" in notices("info", TWO_TURNS, tool_fakes=True)[0]


def _mapped_refusals(case, body, **setup):
    connector = {"type": "http", "url": NEVER_CALLED, "reply_path": "reply", "body": {"text": "{{text}}"} | body}
    found = preflight([case], RunSetup(agent={"name": "library", "connector": connector}, **setup))
    return [notice.message for notice in found if notice.level == "refusal"]


def test_an_input_that_the_connector_cannot_send_is_refused():
    keys = golden(turn(None, "Hello", inputs=[{"dtmf": "1"}]), name="Menu")
    [refusal] = _mapped_refusals(keys, {})
    assert "cannot send key presses. That affects 1 test case (“Menu”). Leave those out, or put {{dtmf}}" in refusal
    assert not _mapped_refusals(keys, {"keys": "{{dtmf}}"})


def test_an_agent_that_takes_no_events_cannot_start_the_conversation():
    simulation = Simulation(name="Renew", steps=[{"type": "goal", "goal": "Renew a loan"}])
    [refusal] = _mapped_refusals(simulation, {}, settings={"simulated": {"starter": "agent"}})
    assert "Let the user start" in refusal
    assert not _mapped_refusals(simulation, {}, settings={"simulated": {"starter": "user"}})


def test_each_variable_that_is_set_must_reach_the_agent():
    case = golden(turn("Hi", "Hello", variables={"branch": "north"}), variables={"tier": "gold"})
    [refusal] = _mapped_refusals(case, {"tier": "{{variables.tier}}"}, variables={"brand": "a"})
    assert "cannot send 2 variables (“brand” and “branch”)" in refusal
    assert not _mapped_refusals(case, {"all": "{{variables}}"}, variables={"brand": "a"})

import pytest

from evalconsole.engine.schema.cases import ExpectedHandoff, ExpectedMessage, ExpectedToolCall
from evalconsole.engine.schema.conversation import UserInput
from tests.formats.samples import cases_in, places, read, said

APP = "projects/p/locations/eu/apps/a"
FILE = """\
common_session_parameters: {depot: north, tier: basic}
common_expectations: [The agent stays polite.]
conversations:
- conversation: track_then_pay
  tags: [parcels]
  session_parameters: {tier: gold}
  turns:
  - agent: Welcome.
  - user: Where is it?
    variables: {id: 7}
    agent: [One moment., At the depot.]
    tool_calls:
    - action: track
      args: {id: {$matchType: ignore}}
      output: {at: depot}
  - user: I owe a fee.
    agent: "# silent"
    tool_calls:
    - {action: transfer_to_agent, args: {agent: billing}}
  expectations: [The agent names the depot.]
"""


def one(turns, rest=""):
    [case] = cases_in(f"conversations:\n- conversation: A\n  turns: {turns}\n  {rest}")
    return case


def test_every_key_has_its_meaning():
    [case] = cases_in(FILE, "smoke.yaml")
    assert (case.tags, case.variables) == (["parcels", "smoke"], {"depot": "north", "tier": "gold"})
    prompts = [each.prompt for each in case.judged_expectations]
    assert prompts == ["The agent stays polite.", "The agent names the depot."]
    opening, track, pay = case.turns
    assert (opening.inputs, track.variables) == ([UserInput(event="welcome")], {"id": 7})
    assert track.expectations == [
        ExpectedToolCall(name="track", args={"id": {"$matchType": "ignore"}}, response={"at": "depot"}),
        ExpectedMessage(text="One moment."),
        ExpectedMessage(text="At the depot."),
    ]
    assert pay.expectations == [ExpectedHandoff(target="billing")]


@pytest.mark.parametrize("text", ["yes", "no", "0412", "10:30", "2026-05-04", "1.50", "True", "<event>hi</event>"])
def test_what_is_said_stays_as_written(text):
    case = one(f"\n  - user: {text}\n    agent: {text}")
    assert (said(case), case.turns[0].expectations) == ([text], [ExpectedMessage(text=text)])


@pytest.mark.parametrize("written", ["{a: 1}", "[{name: a, value: 1}]", "[{a: 1}]", """'{"a": 1}'""", "[{a: 1}, b]"])
def test_variables_have_many_forms(written):
    assert one("[{user: Hi}]", f"session_parameters: {written}").variables == {"a": 1}


@pytest.mark.parametrize("key", ["conversation", "name", "displayName"])
@pytest.mark.parametrize("turn", ["{user: Hi, agent: Hello}", "{user: Hi, agent: null}", "{user: Hi}"])
def test_a_file_can_be_one_golden(key, turn):
    [case] = cases_in(f"{key}: Greet\nturns: [{turn}]\nexpectations: [Greets back.]")
    assert (case.name, said(case)) == ("Greet", ["Hi"])


def test_what_only_the_exporter_writes_is_read():
    calls = f"[{{action: track}}, {{action: transfer_to_agent, agent: {APP}/agents/billing}}]"
    case = one(f"[{{user_event: timeout, tool_calls: {calls}}}]", "mocks: [{tool: track, response: gone}]")
    assert case.turns[0].inputs == [UserInput(event="timeout")]
    assert case.turns[0].expectations == [
        ExpectedToolCall(name="track", response="gone"),
        ExpectedHandoff(target="billing"),
    ]


def test_an_expectation_given_by_its_path_is_not_taken_for_a_prompt():
    reading = read(FILE.replace("The agent names the depot.", f"{APP}/evaluationExpectations/e1"))
    assert (len(reading.cases[0].judged_expectations), "“e1”" in reading.warnings[0].message) == (1, True)


def test_a_mistyped_matcher_gets_a_warning():
    [warning] = read(FILE.replace("ignore", "regex, $matchValue: a")).warnings
    assert (warning.line, "regexp" in warning.message) == (14, True)


def test_a_matcher_on_a_reply_is_an_error():
    reading = read(FILE.replace("agent: Welcome.", "agent: {$matchType: contains, $matchValue: Welcome}"))
    assert (places(reading.errors), reading.cases) == ([(8, "conversations[0].turns[0].agent")], [])


def test_one_file_can_hold_goldens_and_simulations():
    golden, simulation = cases_in(FILE + "evals: [{name: Pay, steps: [{goal: Pay the fee}]}]")
    assert (golden.type, simulation.variables) == ("golden", {"depot": "north", "tier": "basic"})


TRACK = """\
conversations:
- conversation: track
  session_parameters:
    depot: north
{}  turns:
  - user: Where is it?
    tool_calls:
    - action: track
      output:
        at: depot
{}"""


@pytest.mark.parametrize(
    ("above", "below", "line"),
    [
        ("    expectations: [No refund is offered.]\n", "", 5),
        ("    mocks: [{tool: pay}]\n", "", 5),
        ("", "    expectations: [No refund is offered.]\n", 11),
        ("", "      agent: At the depot.\n", 11),
        ("", "  agent: At the depot.\n", 11),
        ("", "expectations: [No refund is offered.]\n", 11),
    ],
)
def test_a_known_key_at_the_wrong_level_is_an_error(above, below, line):
    reading = read(TRACK.format(above, below))
    assert [problem.line for problem in reading.errors] == [line]


def test_a_key_of_ours_that_may_be_the_agents_own_is_a_warning():
    reading = read(TRACK.format("    steps: [1, 2]\n", "        agent: At the depot.\n"))
    assert ([problem.line for problem in reading.warnings], reading.errors) == ([5, 12], [])


def test_arguments_is_read_as_args():
    [case] = cases_in(TRACK.format("", "      arguments: {id: 7}\n"))
    assert case.turns[0].expectations[0].args == {"id": 7}

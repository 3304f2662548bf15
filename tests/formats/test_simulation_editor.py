import pytest
from hypothesis import given

from evalconsole.engine.schema.cases import JudgedExpectation, Simulation
from evalconsole.formats.editor_yaml.simulation import simulation_from_yaml, simulation_to_yaml
from tests.formats.strategies import instances, seeded

POLITE = JudgedExpectation(name="Polite", prompt="The agent stays polite.")
TEXT = """\
evals:
- name: Return a kettle
  session_parameters:
    tier: gold
  steps:
  - event: welcome
  - goal: Ask for a return label
    max_turns: 4
  - static_utterance: 1.50
  expectations:
  - "  the agent STAYS polite. "
"""


def read(text, base=None, variables=("tier",)):
    return simulation_from_yaml(text, base=base, variables=variables, expectations=[POLITE])


@seeded
@given(instances(Simulation))
def test_a_simulation_returns_whole_from_its_yaml(simulation):
    reading = read(simulation_to_yaml(simulation), simulation, simulation.variables)
    assert (reading.errors, reading.warnings) == ([], [])
    assert repr(reading.simulation) == repr(simulation)


def test_text_is_kept_as_typed_and_expectations_are_found_by_prompt():
    simulation = read(TEXT).simulation
    assert [step.type for step in simulation.steps] == ["event", "goal", "utterance"]
    assert (simulation.steps[2].text, simulation.judged_expectations) == ("1.50", [POLITE])


def test_what_is_removed_from_the_yaml_does_not_return_from_the_base():
    base = read(TEXT).simulation.model_copy(update={"notes": "Kept", "tags": ["gone"]})
    simulation = read("evals: [{name: Other, steps: [{goal: Ask}]}]", base).simulation
    assert simulation == Simulation(name="Other", notes="Kept", steps=[{"type": "goal", "goal": "Ask"}])


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("session_parameters", "sesion_params", 3, "“sesion_params” here. The nearest known one is session_parameters"),
        ("max_turns", "maxTurns", 8, "nearest known one is max_turns"),
        ("max_turns: 4", "max_turns: 0", 8, "from 1 to 100"),
        ("tier", "colour", 4, "does not declare the variable “colour”"),
        ("polite", "rude", 11, "Add expectations"),
        ("goal:", "success_criteria:", 7, "Step 2 needs"),
        ("name: Return a kettle", "tags: []", 2, "no name"),
        (TEXT, "evals:\n- name: A", 2, "no steps"),
        ("evals:\n", "", 1, "no evals list"),
        ("gold\n", "gold\n    expectations: [Be kind]\n", 5, "indented under session_parameters"),
        ("gold", "'gold", 4, "not closed"),
    ],
)
def test_a_mistake_is_marked_on_its_line(old, new, line, cause):
    reading = read(TEXT.replace(old, new))
    [error] = reading.errors
    assert (error.line, reading.simulation) == (line, None)
    assert cause in error.message
    assert reading.undeclared == (["colour"] if new == "colour" else [])


def test_further_entries_are_a_warning():
    reading = read(TEXT + "- name: Second\n")
    assert [warning.line for warning in reading.warnings] == [12]
    assert reading.simulation.name == "Return a kettle"

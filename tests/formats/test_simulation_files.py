import json

import pytest
import yaml

from evalconsole.engine.schema.cases import EventStep, GoalStep, JudgedExpectation, UtteranceStep
from tests.formats.samples import cases_in, places, read

ENTRY = """\
name: Move a delivery
tags: [delivery]
session_parameters: {cart: [a, b, c], zip: 00123, country: NO, id: 107505301260286111}
steps:
- event: welcome
- goal: Ask for another day.
  success_criteria: A day is offered.
  response_guide: You are away on Monday.
  max_turns: 4
- static_utterance: 1.50
expectations: [The agent stays polite.]
"""


def listed(text):
    return "- " + text.replace("\n", "\n  ")


def test_every_key_has_its_meaning():
    [case] = cases_in("evals:\n" + listed(ENTRY))
    assert (case.name, case.tags) == ("Move a delivery", ["delivery"])
    assert case.variables == {"cart": ["a", "b", "c"], "zip": "00123", "country": "NO", "id": 107505301260286111}
    assert case.steps == [
        EventStep(event="welcome"),
        GoalStep(
            goal="Ask for another day.",
            success_criteria="A day is offered.",
            user_information="You are away on Monday.",
            max_turns=4,
        ),
        UtteranceStep(text="1.50"),
    ]
    assert [each.prompt for each in case.judged_expectations] == ["The agent stays polite."]


SPELLINGS = {
    "a bare list": listed(ENTRY),
    "evals without a dash": "evals:\n  " + ENTRY.replace("\n", "\n  "),
    "camelCase": ENTRY.replace("success_c", "successC").replace("static_u", "staticU").replace("session_p", "sessionP"),
    "the API's words": ENTRY.replace("response_guide", "protocol").replace("max_turns", "max_turn_count"),
    "milestones": ENTRY.replace("steps:", "milestones:").replace("expectations:", "evaluation_expectations:"),
    "an event mapping": ENTRY.replace("event: welcome", "event: {name: welcome}"),
    "an event as an utterance": ENTRY.replace("event: welcome", "static_utterance: 'event: welcome'"),
    "an initial event": "initial_event: welcome\n" + ENTRY.replace("- event: welcome\n", ""),
    "an expectation mapping": ENTRY.replace("[The agent stays polite.]", "[{prompt: The agent stays polite.}]"),
    "metadata": ENTRY + "metadata: {owner: Ana}\n",
    "document markers": f"%YAML 1.2\n---\n{ENTRY}...\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_other_spellings_give_the_same_simulation(spelling):
    reading = read(SPELLINGS[spelling])
    assert (reading.cases, reading.errors, reading.warnings) == (cases_in(ENTRY), [], [])


def test_json_is_read_too():
    text = "name: A\nsteps: [{goal: Pay}]"
    assert cases_in(json.dumps({"evals": [yaml.safe_load(text)]}), "evals.json") == cases_in(text)


def test_common_keys_apply_to_every_entry():
    first, second = cases_in("""\
common_session_parameters: {a: 1, b: 1}
common_expectations: [Is brief.]
initial_event: welcome
evals:
- {name: One, session_parameters: {b: 2}, max_turns: 9, expectations: [Is kind.], steps: [{goal: Pay}]}
- {name: Two, steps: [{goal: Pay, inject_variables: {c: 3}}]}
""")
    assert (first.variables, second.variables) == ({"a": 1, "b": 2}, {"a": 1, "b": 1, "c": 3})
    assert [each.prompt for each in first.judged_expectations] == ["Is brief.", "Is kind."]
    assert (first.max_turns, second.steps) == (9, [EventStep(event="welcome"), GoalStep(goal="Pay")])


def test_an_expectation_that_the_agent_has_is_found_by_its_prompt():
    polite = JudgedExpectation(name="Polite", prompt=" the agent stays POLITE. ")
    assert cases_in(ENTRY, expectations=[polite])[0].judged_expectations == [polite]


def test_keys_of_other_runners_are_left_out_with_a_warning():
    reading = read(ENTRY.replace("response_guide", "response_guid") + "modality: audio\n")
    assert places(reading.warnings) == [(8, "steps[1].response_guid"), (12, "modality")]
    assert ("Did you mean response_guide?" in reading.warnings[0].message, len(reading.cases)) == (True, 1)


def test_a_bad_entry_spoils_only_itself():
    reading = read("evals:\n- name: A\n  steps:\n  - success_criteria: x\n- name: B\n  steps: [{goal: Pay}]")
    assert (places(reading.errors), [case.name for case in reading.cases]) == ([(4, "evals[0].steps[0]")], ["B"])

"""Single evaluations, as exports, client dumps and hand edits have them."""

import json

import pytest
import yaml

from evalconsole.engine.schema import cases
from evalconsole.engine.schema.conversation import ClientToolResult, UserInput
from tests.formats.samples import cases_in, read

APP = "projects/p/locations/eu/apps/a"
HI = {"userInput": {"text": "Hi"}}
REPLY = {"agentResponse": {"role": "agent", "chunks": [{"text": "Hello"}]}}


def evaluation(*steps, **fields):
    return json.dumps({"displayName": "A", "golden": {"turns": [{"steps": list(steps)}]}, **fields})


def expected(*expectations):
    [case] = cases_in(evaluation(HI, *({"expectation": each} for each in expectations)), "a.json")
    return case.turns[0].expectations


def scenario(**fields):
    [case] = cases_in(json.dumps({"displayName": "A", "scenario": {"task": "Pay", **fields}}), "a.json")
    return case


EXPECTATIONS = [
    ({**REPLY, "comparisonType": 2, "note": "n"}, cases.ExpectedMessage(text="Hello", match="contains", note="n")),
    ({**REPLY, "comparisonType": "EQUALS"}, cases.ExpectedMessage(text="Hello", match="equals")),
    ({**REPLY, "comparison_type": 0, "no_tool_calls": False}, cases.ExpectedMessage(text="Hello")),
    ({**REPLY, "skipEvaluation": True}, cases.ExpectedMessage(text="Hello", context_only=True)),
    (
        {"agentResponse": {"role": "Desk", "chunks": [{"transcript": "Hi"}]}},
        cases.ExpectedMessage(text="Hi", agent="Desk"),
    ),
    (
        {"agentResponse": {"role": "", "chunks": [{"text": "Hi"}, {"payload": {"a": 1}}]}},
        cases.ExpectedMessage(text="Hi"),
    ),
    ({"toolCall": {"tool": f"{APP}/tools/1f", "displayName": "track"}}, cases.ExpectedToolCall(name="track")),
    (
        {"toolCall": {"toolsetTool": {"toolset": "crm", "toolId": "find"}, "displayName": "crm"}},
        cases.ExpectedToolCall(name="crm_find"),
    ),
    (
        {"tool_call": {"tool": "t", "args": {"a_b": {"_c": 1}}}},
        cases.ExpectedToolCall(name="t", args={"a_b": {"_c": 1}}),
    ),
    (
        {"mockToolResponse": {"tool": "t", "response": {"a": 1}}},
        cases.ExpectedToolResponse(name="t", response={"a": 1}),
    ),
    (
        {"agentTransfer": {"targetAgent": f"{APP}/agents/2e", "displayName": "Fees"}},
        cases.ExpectedHandoff(target="Fees"),
    ),
    (
        {"updatedVariables": {"cart_id": {"size": 2}}},
        cases.ExpectedVariables(values={"cart_id": {"size": 2}}, always_checked=False),
    ),
    ({"noToolCalls": True, "_comment": "why"}, cases.ExpectedNoToolCalls()),
]


@pytest.mark.parametrize(("written", "meant"), EXPECTATIONS)
def test_an_expectation_has_its_meaning(written, meant):
    assert expected(written) == [meant]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ({"event": {"event": "welcome"}}, UserInput(event="welcome")),
        ({"event": "welcome"}, UserInput(event="welcome")),
        ({"text": "<event>welcome</event>", "willContinue": False}, UserInput(text="<event>welcome</event>")),
        ({"dtmf": 12}, UserInput(dtmf="12")),
        (
            {"toolResponses": {"toolResponses": [{"tool": "t", "response": {}}]}},
            UserInput(tool_result=ClientToolResult(name="t", result={})),
        ),
    ],
)
def test_an_input_has_its_meaning(written, meant):
    assert cases_in(evaluation({"userInput": written}))[0].turns[0].inputs == [meant]


@pytest.mark.parametrize(
    "inputs",
    [
        [{"variables": {"a": 1}}, {"text": "Hi"}],
        [{"text": "Hi", "variables": {"a": 1}}],
        [{"event": {"event": "welcome", "variables": {"a": 1}}}],
    ],
)
def test_variables_travel_with_the_input(inputs):
    [case] = cases_in(evaluation(*({"userInput": each} for each in inputs)))
    assert (case.variables, len(case.turns[0].inputs)) == ({"a": 1}, 1)


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_doubles_become_the_whole_numbers_that_they_stand_for(name):
    text = evaluation(HI, {"expectation": {"toolCall": {"tool": "t", "args": {"n": 4.0, "id": "X", "f": 0.5}}}})
    text = (text if name == "a.json" else yaml.dump(json.loads(text))).replace('"X"', "X").replace("X", "1.23456789E8")
    assert (
        json.dumps(cases_in(text, name)[0].turns[0].expectations[0].args, sort_keys=True)
        == '{"f": 0.5, "id": 123456789, "n": 4}'
    )


def test_a_response_finds_its_call_by_id():
    calls = [{"toolCall": {"id": each, "tool": "t"}} for each in "ab"]
    responses = [{"toolResponse": {"id": each, "tool": "t", "response": {"of": each}}} for each in "ba"]
    assert [call.response for call in expected(*calls, *responses)] == [{"of": "a"}, {"of": "b"}]


def test_server_fields_are_left_out_quietly():
    fields = {"name": f"{APP}/evaluations/9c", "etag": "x", "createTime": "2026-01-01T00:00:00Z"}
    reading = read(evaluation(HI, {"expectation": REPLY}, evaluationDatasets=["Smoke"], **fields))
    assert (reading.cases[0].external_id, reading.cases[0].tags, reading.warnings) == ("9c", ["Smoke"], [])


def test_thresholds_are_found_at_any_depth_and_zero_counts():
    block = {"turnLevelMetricsThresholds": {"semanticSimilaritySuccessThreshold": 0}, "extra_tool_call_behavior": 2}
    [case] = cases_in(
        evaluation(HI, evaluationMetricsThresholdOverride={**block, "hallucinationMetricBehavior": "DISABLED"})
    )
    overrides = case.overrides.model_dump(exclude_none=True)
    assert overrides == {"semantic_match": 0, "unexpected_calls_fail": False, "hallucination_counts": False}


@pytest.mark.parametrize(
    ("step", "fields", "cause"),
    [
        ({"agentTransfer": {"targetAgent": "Fees"}}, {}, "moves the conversation"),
        ({"expectation": {**REPLY, "expectationLevelMetricsThresholdsOverride": {"a": 1}}}, {}, "whole test case"),
        ({"expectation": REPLY}, {"invalid": True}, "marked this test case as invalid"),
        ({"expectation": REPLY}, {"evaluationMetricsConfigOverride": {"goldenMetricsConfig": {}}}, "left out"),
    ],
)
def test_what_cannot_be_kept_gets_a_warning(step, fields, cause):
    reading = read(evaluation(HI, step, **fields))
    assert (len(reading.cases), cause in reading.warnings[0].message) == (1, True)


def test_recorded_audio_is_an_error():
    reading = read(evaluation({"userInput": {"audio": "AAAA"}}))
    assert (reading.cases, "Recorded audio" in reading.errors[0].message) == ([], True)


def test_a_list_and_an_api_page_are_read():
    pair = [json.loads(evaluation(HI, displayName=name)) for name in "AB"]
    for document in (pair, {"evaluations": pair, "nextPageToken": ""}):
        assert [case.name for case in cases_in(json.dumps(document))] == ["A", "B"]


def test_a_scenario_has_its_meaning():
    tool = {"expectedToolCall": {"tool": "pay"}, "mockToolResponse": {"response": {"ok": True}}}
    case = scenario(
        userFacts=[{"name": "card", "value": 4242}, {"name": "is new"}],
        variableOverrides={"tier_name": "gold"},
        maxTurns=0,
        rubrics=["Is brief."],
        scenarioExpectations=[{"toolExpectation": tool}, REPLY],
        evaluationExpectations=[{"displayName": "Kind", "llmCriteria": {"prompt": "Is kind."}}],
        scenarioExecutionMode=2,
    )
    assert ([fact.value for fact in case.facts], case.variables, case.max_turns) == (
        ["4242", ""],
        {"tier_name": "gold"},
        100,
    )
    assert case.expectations == [
        cases.ScenarioToolCall(name="pay", response={"ok": True}),
        cases.ScenarioMessage(text="Hello"),
    ]
    assert [each.prompt for each in case.judged_expectations] == ["Is kind.", "Is brief."]


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        ({"taskCompletionBehavior": "TASK_REJECTED"}, "refused"),
        ({"taskCompletionBehavior": "TASK_REJECTED", "userGoalBehavior": "USER_GOAL_SATISFIED"}, "satisfied"),
        ({"user_goal_behavior": 3}, "ignored"),
        ({"user_goal_behavior": 0, "task_completion_behavior": 2}, "refused"),
    ],
)
def test_the_newer_goal_behaviour_wins(fields, meant):
    assert scenario(**fields).goal_should_be == meant


def test_milestones_make_a_simulation():
    milestones = [
        {"goal": "Open", "event": {"event": "welcome"}},
        {"goal": "Pay", "protocol": "You have a card.", "maxTurnCount": 5},
        {"goal": "Confirm", "staticUtterance": "Yes"},
    ]
    assert scenario(milestones=milestones).steps == [
        cases.EventStep(goal="Open", event="welcome"),
        cases.GoalStep(goal="Pay", user_information="You have a card.", max_turns=5),
        cases.UtteranceStep(goal="Confirm", text="Yes"),
    ]


@pytest.mark.parametrize(
    ("step", "key"),
    [
        ({"userInput": {"text": "And?", "expectation": REPLY}}, "“expectation” does not belong"),
        ({"expectation": {"toolCall": {"tool": "pay", "arguments": {"sum": 5}}}}, "Did you mean args?"),
    ],
)
def test_a_check_that_would_be_lost_is_an_error(step, key):
    reading = read(evaluation(HI, step), "a.json")
    assert (reading.cases, key in reading.errors[0].message) == ([], True)

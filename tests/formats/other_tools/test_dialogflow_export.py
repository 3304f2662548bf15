import json

import pytest

from tests.formats.other_tools.trying import expected, messages, only_case, read
from tests.formats.samples import zipped

AGENT = {
    "agent.json": json.dumps({"displayName": "Parcels", "defaultLanguageCode": "en"}),
    "flows/Claims/Claims.json": json.dumps({"displayName": "Claims"}),
    "intents/claim/trainingPhrases/en.json": json.dumps({"trainingPhrases": []}),
}


def claim(query=None, **fields):
    user = {"input": query or {"text": {"text": "It broke"}, "languageCode": "en-GB"}, "isWebhookEnabled": True}
    output = {
        "triggeredIntent": {"name": "claim.open"},
        "currentFlow": {"name": "Claims"},
        "currentPage": {"name": "Ask number"},
        "sessionParameters": {"damage": "broken", "visits": 2},
        "textResponses": [{"text": ["Sorry."]}, {"text": ["Which parcel?"]}],
    }
    turn = {"userInput": user | {"injectedParameters": {"zip": "02134"}}, "virtualAgentOutput": output}
    config = {"trackingParameters": ["Damage"], "flow": "Claims"}
    return {"displayName": "Open a claim", "testConfig": config, "testCaseConversationTurns": [turn]} | fields


def test_an_export_gives_its_test_cases_and_names_only_what_they_lose():
    reading = read(zipped(AGENT | {"testCases/Open a claim.json": json.dumps(claim())}), "export.zip")
    [case] = reading.cases
    assert (case.language, case.variables, case.start.name) == ("en-GB", {"zip": "02134"}, "Claims")
    assert expected(case.turns[0]) == [
        {"type": "intent", "name": "claim.open"},
        {"type": "flow", "name": "Claims"},
        {"type": "message", "text": "Sorry."},
        {"type": "message", "text": "Which parcel?"},
        {"type": "variables", "values": {"damage": "broken"}},
        {"type": "variables", "values": {"visits": 2}, "context_only": True, "always_checked": False},
    ]
    assert case.overrides.unexpected_calls_fail is False
    assert messages(reading.warnings) == ["Left out of “Open a claim”: the expected pages (“Ask number”)."]
    assert "Ask number" in case.notes
    assert only_case(claim(), "one.json") == case


def test_the_apis_form_with_resource_names_is_read():
    case = claim({"dtmf": {"digits": "12", "finishDigit": "#"}})
    flow = "projects/p/locations/eu/agents/a/flows/f1"
    case["testCaseConversationTurns"][0]["virtualAgentOutput"] = {
        "triggeredIntent": {"name": "projects/p/locations/eu/agents/a/intents/i1", "displayName": "claim.open"},
        "currentPage": {"name": f"{flow}/pages/p1", "displayName": "Ask number"},
    }
    [turn] = only_case({"testCases": [case]}).turns
    assert (turn.inputs[0].dtmf, [one.name for one in turn.expectations]) == ("12#", ["claim.open", flow])


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        (claim(testConfig={"page": "Ask number"}), "starts on the page “Ask number”"),
        (claim({"intent": {"intent": "claim.open"}}), "input of the kind “intent”"),
    ],
)
def test_a_conversation_that_cannot_be_held_is_not_imported(case, cause):
    reading = read([case, claim(displayName="Other")])
    assert [one.name for one in reading.cases] == ["Other"]
    assert cause in reading.warnings[-1].message


def test_an_export_without_test_cases_is_named():
    [error] = read(zipped(AGENT), "export.zip").errors
    assert "Dialogflow CX agent export has no testCases" in error.message

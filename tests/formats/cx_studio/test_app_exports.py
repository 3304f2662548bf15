import json

import pytest
import yaml

from evalconsole.engine.schema.personas import Persona
from evalconsole.formats.cx_studio.app.export import is_app_export, read_app
from evalconsole.formats.problems import UnreadableError
from tests.formats.samples import read, zipped

CODE = '''\
raise SystemExit("This must never run")

def track(number: str, days: int = 3) -> dict:
    """Finds a parcel."""
'''
SCHEMA = {
    "openapi": "3.0.0",
    "paths": {
        "/fees": {
            "get": {"operationId": "list", "parameters": [{"name": "zip", "in": "query", "schema": {"type": "string"}}]}
        }
    },
}
STEPS = [
    {"userInput": {"text": "Where is it?"}},
    {"expectation": {"toolCall": {"tool": "projects/p/locations/eu/apps/a/tools/t1"}}},
]
RESOURCES = {
    "app": {
        "displayName": "Parcel Desk",
        "rootAgent": "Front Desk",
        "globalInstruction": "global_instruction.txt",
        "guardrails": ["No insults"],
        "variableDeclarations": [
            {"name": "caller-id", "schema": {"type": "STRING", "default": "$env_var"}},
            {"name": "tries", "schema": {"type": "INTEGER", "default": 2.0}},
        ],
        "evaluationMetricsThresholds": {
            "goldenEvaluationMetricsThresholds": {
                "turnLevelMetricsThresholds": {"semanticSimilaritySuccessThreshold": 2}
            }
        },
        "evaluationSettings": {
            "goldenRunMethod": "NAIVE",
            "scenarioConversationInitiator": 2,
            "metricsConfig": {"scenarioMetricsConfig": {"userGoalMetMetricsConfig": {}}},
        },
        "evaluationPersonas": [
            {
                "displayName": "Hurried",
                "personality": "Curt.",
                "description": "On a train.",
                "speechConfig": {"speakingRate": 1.3, "voiceId": "Orus", "environment": "KIDS_NOISE"},
            }
        ],
    },
    "agents/Front_Desk/Front_Desk": {
        "displayName": "Front Desk",
        "instruction": "agents/Front_Desk/instruction.txt",
        "tools": ["track", "end_session"],
        "childAgents": ["Fees"],
        "beforeModelCallbacks": [{"pythonCode": "agents/Front_Desk/before.py"}],
    },
    "agents/Fees/Fees": {"displayName": "Fees", "instruction": "Explain fees.", "toolsets": [{"toolset": "billing"}]},
    "tools/track/track": {
        "name": "t1",
        "displayName": "track",
        "pythonFunction": {"pythonCode": "tools/track/code.py"},
    },
    "toolsets/billing/billing": {
        "displayName": "billing",
        "openApiToolset": {"openApiSchema": "toolsets/billing/api/s.yaml"},
    },
    "evaluations/Track/Track": {"displayName": "Track", "golden": {"turns": [{"steps": STEPS}]}},
}
TEXTS = {
    "environment.json": json.dumps({"app": {"variableDeclarations": [{"schema": {"default": "0049"}}]}}),
    "global_instruction.txt": "Be brief.",
    "agents/Front_Desk/instruction.txt": "Use {@TOOL: track}.",
    "tools/track/code.py": CODE,
    "toolsets/billing/api/s.yaml": yaml.dump(SCHEMA),
}


def files(syntax="json", folder="Parcel_Desk/", changes=()):
    dump = json.dumps if syntax == "json" else yaml.dump
    resources = {f"{path}.{syntax}": dump(value) for path, value in (RESOURCES | dict(changes)).items() if value}
    return {folder + path: content for path, content in (resources | TEXTS).items()}


@pytest.fixture(scope="module")
def app():
    return read_app(zipped(files()), "app.zip")


def test_agents_keep_their_instructions_tools_and_hand_offs(app):
    agent, [fees] = app.agent, app.agent.sub_agents
    assert (agent.name, agent.main_agent, agent.connector.type) == ("Parcel Desk", "Front Desk", "hosted")
    assert (agent.global_instructions, agent.instructions) == ("Be brief.", "Use {@TOOL: track}.")
    assert (agent.main_tools, agent.main_handoffs) == (["track"], ["Fees"])
    assert (fees.instructions, fees.tools, fees.handoffs) == ("Explain fees.", ["billing_list"], ["Front Desk"])


def test_parameters_come_from_the_source_and_the_schema(app):
    track, fees = app.agent.tools
    assert (track.description, track.parameters["required"]) == ("Finds a parcel.", ["number"])
    assert {name: each["type"] for name, each in track.parameters["properties"].items()} == {
        "number": "string",
        "days": "integer",
    }
    assert list(fees.parameters["properties"]) == ["zip"]


def test_variables_settings_personas_and_cases_come_along(app):
    assert [(each.name, each.type, each.default) for each in app.agent.variables] == [
        ("caller-id", "string", "0049"),
        ("tries", "integer", 2),
    ]
    goldens, simulated = app.settings.goldens, app.settings.simulated
    assert (goldens.replay, goldens.semantic_match, simulated.starter, simulated.goal_counts) == (
        "naive",
        2,
        "agent",
        False,
    )
    voice = {"name": "Orus", "rate": 1.3, "noise": "children"}
    assert app.personas == [Persona(name="Hurried", personality="Curt.", context="On a train.", voice=voice)]
    assert (app.cases[0].turns[0].expectations[0].name, app.errors, app.warnings) == ("track", [], [])


def test_what_is_left_out_is_listed(app):
    for what, name in {"Python is never run": "track", "callbacks": "Front Desk", "Guardrails": "No insults"}.items():
        assert any(what in sentence and name in sentence for sentence in app.left_out)


@pytest.mark.parametrize(("syntax", "folder"), [("yaml", "Parcel_Desk/"), ("json", ""), ("json", "mine/2026/app/")])
def test_syntax_and_depth_make_no_difference(app, syntax, folder):
    assert read_app(zipped(files(syntax, folder)), "app.zip") == app


def test_an_app_inside_another_is_left_out(app):
    imported = read_app(zipped(files() | files(folder="Parcel_Desk/old/")), "app.zip")
    assert (imported.agent, imported.cases, "further apps" in imported.left_out[0]) == (app.agent, app.cases, True)


def test_as_test_cases_it_gives_only_evaluations_and_personas(app):
    reading = read(zipped(files()), "app.zip")
    assert (reading.cases, reading.personas, reading.warnings) == (app.cases, app.personas, [])


def test_instructions_are_never_read_from_outside_the_archive(tmp_path):
    (outside := tmp_path / "outside.txt").write_text("Not part of the export")
    changes = {"agents/Fees/Fees": {"displayName": "Fees", "instruction": str(outside)}}
    imported = read_app(zipped(files(changes=changes)), "app.zip")
    assert imported.agent.sub_agents[0].instructions == ""
    assert any("lacks the file" in sentence for sentence in imported.left_out)


@pytest.mark.parametrize(
    ("gone", "cause"), [("app", "not a CX Agent Studio app"), ("agents/Front_Desk/Front_Desk", "lacks the root agent")]
)
def test_an_export_that_gives_no_agent_is_refused(gone, cause):
    data = zipped(files(changes={gone: None}))
    assert is_app_export(data) is (gone != "app")
    with pytest.raises(UnreadableError, match=cause):
        read_app(data, "app.zip")

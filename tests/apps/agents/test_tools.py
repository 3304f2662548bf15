import json

import pytest
from django.urls import reverse

from evalconsole.engine.schema.agents import Fake
from evalconsole.engine.schema.matchers import build_matcher
from tests.api.calling import Api
from tests.apps.agents.build_pages import Form, draft_of, fields_of, row
from tests.apps.factories import make_agent
from tests.support.servers import JsonServer, Response

RICH_SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "$defs": {"day": {"type": "string", "format": "date"}},
    "properties": {
        "id": {"type": "integer", "minimum": 1, "description": " Two\nlines "},
        "size": {"type": "string", "enum": ["S, tall", ' "M"', ""]},
        "note": {"type": ["string", "null"]},
        "day": {"$ref": "#/$defs/day"},
        "tags": {"type": "array", "items": {"type": "integer"}},
    },
    "required": ["size", "elsewhere", "id"],
}
RULES = [
    {"args": {"id": "7", "note": None, "other": 3}, "response": {"ok": True, "total": 1.5, "code": "007", "e": ""}},
    {"args": {"size": build_matcher("semantic", "big", "large"), "tags": [build_matcher("ignore")]}, "response": [1]},
    {"args": {"day": build_matcher("ignore", "", "today")}, "response": {"a": {"b": None}}, "variables": {"n": 2}},
    {"response": "plain\r\ntext"},
    {"error": "Down"},
]


def hosted(*tools):
    return make_agent(connector={"type": "hosted"}, tools=tools, variables=[{"name": "n", "type": "integer"}])


@pytest.mark.parametrize("schema", [RICH_SCHEMA, {"type": "object"}, {"oneOf": [{}]}, {"properties": {"a": True}}])
def test_saving_an_untouched_tool_changes_nothing(client, schema):
    action = {"type": "canned", "answers": RULES}
    agent = hosted({"name": "find", "parameters": schema, "action": action, "fakes": RULES, "sets": {"n": "total"}})
    before = agent.draft.model_dump_json()
    Form(client, "tool-edit", agent.pk, "find").save()
    assert draft_of(agent).model_dump_json() == before


def test_a_row_changes_only_its_own_keywords(client):
    agent = hosted({"name": "find", "parameters": RICH_SCHEMA})
    form = Form(client, "tool-edit", agent.pk, "find")
    form.save(
        {"parameters-rows-0-name": "number", "parameters-rows-0-allowed": "1, 2", "parameters-rows-1-required": ""}
    )
    kept = dict(RICH_SCHEMA["properties"])
    properties = {"number": kept.pop("id") | {"enum": [1, 2]}, **kept}
    expected = RICH_SCHEMA | {"properties": properties, "required": ["number", "elsewhere"]}
    assert draft_of(agent).tools[0].parameters == expected


def test_switching_between_rows_and_json_carries_the_edits(client):
    def switch(values):
        return client.post(reverse("parameters-view"), values)

    form = Form(client, "tool-new", hosted().pk)
    as_json = fields_of(switch(form.values | row("parameters-rows", name="ids", type="array")))
    assert json.loads(as_json["parameters-json"][0])["properties"] == {
        "ids": {"type": "array", "items": {"type": "string"}}
    }
    assert fields_of(switch(as_json))["parameters-rows-0-name"] == ["ids"]
    for text, reason in {"{": "not valid JSON", '{"type": 3}': "not a valid", '{"oneOf": [{}]}': "stays as"}.items():
        refused = switch(as_json | {"parameters-json": text})
        assert reason in refused.text
        assert fields_of(refused)["parameters-json"] == [text]


def test_a_condition_takes_the_type_of_its_parameter_and_a_refusal_keeps_every_row(client):
    agent = hosted()
    form = Form(client, "tool-new", agent.pk)
    typed = (
        row("parameters-rows", name="id", type="integer")
        | row("fakes", outcome="values")
        | row("fakes-new-conditions", name="id", match="exact", value="seven")
        | row("fakes-new-response", name="paid", type="boolean", value="True")
        | row("fakes-new-variables", name="n", value="3")
    )
    assert "Enter a whole number" in form.refused(typed, name="find")
    form.save({"fakes-new-conditions-new-value": "7"})
    assert draft_of(agent).tools[0].fakes == [Fake(args={"id": 7}, response={"paid": True}, variables={"n": 3})]

    Form(client, "tool-edit", agent.pk, "find").save({"parameters-rows-0-type": "string"})
    assert draft_of(agent).tools[0].fakes[0].args == {"id": "7"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (row("answers-0-conditions", name="id", match="regexp", value="("), "pattern"),
        (row("answers-0-conditions", name="id", match="contains", value=""), "Enter what the argument"),
        ({"answers-0-outcome": "error"}, "Say what went wrong"),
        ({"answers-0-outcome": "json", "answers-0-json": "{a}"}, "Enter JSON"),
        (
            row("parameters-rows", "a", name="x")
            | row("parameters-rows", "b", name="x")
            | {"parameters-rows": ["a", "b"]},
            "twice",
        ),
        ({"action": "http", "http-url": "ftp://x"}, "starts with http://"),
        ({"action": "http", "http-url": "http://127.0.0.1:9/"} | row("http-headers", name="A: b", value="c"), "colon"),
    ],
)
def test_a_mistake_is_named_beside_its_field(client, typed, reason):
    agent = hosted()
    page = Form(client, "tool-new", agent.pk).refused(typed, name="find")
    assert reason in page.partition('class="field-errors"')[2].partition("</div>")[0]
    assert draft_of(agent).tools == []


def test_a_remote_agents_tool_is_a_declaration_and_keeps_what_it_had(client):
    agent = make_agent(tools=[{"name": "find", "action": {"type": "canned"}, "sets": {"n": "a"}, "fakes": RULES}])
    expected = agent.draft.tools[0].model_copy(update={"description": "Finds"})
    form = Form(client, "tool-edit", agent.pk, "find")
    assert "action" not in form.values
    form.save(description="Finds")
    assert draft_of(agent).tools == [expected]


def mcp_server(request):
    message = request.json
    if request.headers["X-Key"] != "mcp-secret":
        return Response(b"", 401)
    if "id" not in message:
        return Response(b"", 202)
    results = {
        "initialize": {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "test", "version": "1"},
        },
        "tools/list": {"tools": [{"name": name, "inputSchema": RICH_SCHEMA} for name in ("find", "pay", "ship")]},
    }
    known = message["method"] in results
    outcome = {"result": results[message["method"]]} if known else {"error": {"code": -32601, "message": "Unknown"}}
    return {"jsonrpc": "2.0", "id": message["id"], **outcome}


def test_the_api_lists_an_mcp_servers_tools(admin):
    with JsonServer(mcp_server, "/mcp") as server:
        assert "401" in Api(admin).post("mcp-tools/", {"url": server.url}, 422)["message"]
        offered = Api(admin).post("mcp-tools/", {"url": server.url, "headers": {"X-Key": "mcp-secret"}})
    assert offered["items"][1] == {"name": "pay", "description": "", "parameters": RICH_SCHEMA}


def test_tools_are_listed_and_added_from_an_mcp_server(client):
    agent = hosted({"name": "find"})
    form, key = Form(client, "tools-from-mcp", agent.pk), row("headers", name="X-Key", value="mcp-secret")
    with JsonServer(mcp_server, "/mcp") as server:
        assert "401" in form.refused(url=server.url)
        assert "mcp-secret" not in form.send(key).text
        assert form.values["tools"] == ["pay", "ship"]
        form.save(key, tools=["ship"], add="1")
    _, ship = draft_of(agent).tools
    assert (ship.name, ship.parameters, ship.action.url) == ("ship", RICH_SCHEMA, server.url)
    assert ship.action.headers["X-Key"].get_secret_value() == "mcp-secret"

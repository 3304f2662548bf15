"""What holds for every route: errors, paging, the cost of lists, and the schema."""

import re
from collections import defaultdict

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from drf_spectacular.validation import validate_schema
from pydantic import BaseModel

from apps.api.resources import operations
from tests.apps.factories import finished_run, import_csv, make_agent
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import webhook_agent


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"name": ', "not valid JSON"),
        ('{"name": NaN}', "not valid JSON"),
        ('{"name": "\\ud800"}', "not valid JSON"),
        ("[" * 100 + "]" * 100, "nested more than 64"),
        ("[]", "keys with values"),
        ("", "“name” is missing"),
        ('{"nme": "v1"}', "Did you mean name?"),
    ],
)
def test_a_malformed_body_is_explained(api, agent, body, cause):
    response = api.client.post(f"/api/v1/agents/{agent.pk}/versions/", body, content_type="application/json")
    assert (response.status_code, response.json()["error"]["code"]) == (400, "invalid")
    assert cause in response.json()["error"]["message"]


def test_every_kind_of_error_has_the_one_shape(api, agent):
    errors = [
        api.get("agents/", 400, page=0),
        api.get("agents/", 400, nmae="library"),
        api.upload("agents/", status=400, name="a form"),
        api.get(f"agents/{10**30}/", 404),
        api.get("agents", 404),
        api.put("agents/", status=405),
        api.put(f"agents/{agent.pk}/settings/", {"revision": 7, "values": {}}, status=409),
        api.post(f"agents/{agent.pk}/runs/", {}, status=422),
    ]
    assert all(error.keys() == {"code", "message", "fields", "revision"} for error in errors)
    codes = [error["code"] for error in errors]
    assert codes == [*["invalid"] * 3, "not_found", "not_found", "wrong_method", "stale", "refused"]
    assert (errors[0]["fields"][0]["field"], errors[6]["revision"]) == ("page", 0)


def test_pages_hold_every_row_once(api):
    for name in "abcde":
        make_agent(name=name)
    pages = [api.get("agents/", page=page, page_size=2) for page in (1, 2, 3, 4)]
    assert [(page["count"], page["next_page"]) for page in pages] == [(5, 2), (5, 3), (5, None), (5, None)]
    assert [row["name"] for page in pages for row in page["items"]] == list("abcde")


def test_lists_take_a_fixed_number_of_queries_and_load_no_documents(api):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(6))
        run, *_ = (finished_run(agent) for _ in range(3))
    talks = [{"id": number, "history": [{"type": "user", "text": "Hi"}]} for number in range(6)]
    api.post(f"agents/{agent.pk}/conversations/", {"conversations": talks})
    for name in "abc":
        api.post(f"agents/{agent.pk}/versions/", {"name": name})
    queries = {
        "agents/": 3,
        f"agents/{agent.pk}/versions/": 4,
        f"agents/{agent.pk}/cases/": 7,
        f"agents/{agent.pk}/conversations/": 4,
        f"agents/{agent.pk}/runs/": 4,
        f"runs/{run.pk}/results/": 7,
    }
    for path, count in queries.items():
        with CaptureQueriesContext(connection) as captured:
            assert api.get(path)["items"]
        assert len(captured) == count, path
        assert not re.search(r'"(transcript|definition|outline|spec|turn)"', str([one["sql"] for one in captured]))


def test_the_schema_is_valid_and_has_every_operation(api):
    schema = api.get(api.get("")["schema"].removeprefix("/api/v1/"))
    validate_schema(schema)
    described = [one["operationId"] for path in schema["paths"].values() for one in path.values()]
    assert sorted(described) == sorted({operation.name for operation in operations()})


def test_no_two_types_in_the_schema_share_a_name():
    """drf-spectacular would describe both as the first."""
    named = defaultdict(list)
    for operation in operations():
        for model in (operation.types.get("body"), operation.types["return"]):
            if isinstance(model, type) and issubclass(model, BaseModel):
                schema = model.model_json_schema(mode="serialization")
                for name, one in {**schema.pop("$defs", {}), model.__name__: schema}.items():
                    named[name].append(one)
    assert [name for name, schemas in named.items() if any(one != schemas[0] for one in schemas)] == []

"""The official MCP client against a running server."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.agents.shop import ADVICE, SHOP, courier_case, shop_model
from tests.support.servers import chat_model


@asynccontextmanager
async def connected(url, token, **options):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=90, trust_env=False) as web,
        Client(streamable_http_client(f"{url}/mcp", http_client=web), **options) as client,
    ):
        yield client


def caller(client):
    async def call(tool, fails=False, **arguments):
        result = await client.call_tool(tool, arguments)
        assert result.is_error == fails, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content["error"] if fails else result.structured_content

    return call


async def mend(client):
    call = caller(client)

    async def finished_run():
        return await call("wait_for_run", run_id=(await call("start_run", agent_id=agent_id))["id"])

    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert tools["edit_draft"].input_schema["required"] == ["agent_id", "revision", "edits"]
    assert [tools[name].annotations.read_only_hint for name in ("get_result", "edit_draft")] == [True, False]

    [agent_id] = [agent["id"] for agent in (await call("list_agents"))["items"]]
    await call("add_cases", agent_id=agent_id, cases=[courier_case(number) for number in range(8)])
    red = await finished_run()
    failures = await call("list_results", run_id=red["id"], status="fail")
    assert (red["state"], failures["count"]) == ("completed", 8)
    result = await call("get_result", result_id=failures["items"][0]["id"])
    assert result["conversation"]["turns"][0]["steps"][0]["text"] == "It goes with Swift."

    agent = await call("get_agent", agent_id=agent_id)
    mended = agent["draft"]["instructions"].replace("Swift", "Heron")
    edit = {"agent_id": agent_id, "revision": agent["revision"]}
    edit["edits"] = [{"op": "replace", "path": "/instructions", "value": mended}]
    await call("edit_draft", **edit)
    green = await finished_run()
    assert green["summary"]["counts"]["passed"] == 8
    comparison = await call("compare_runs", run_id=green["id"], base_run_id=red["id"])
    assert (comparison["verdict"], len(comparison["fixed"])) == ("better", 8)

    table = {"agent_id": agent_id, "filename": "faq.csv", "text": "Hi,Hello\n,Hey", "no_header": True}
    assert "--extra-answers alternative" in (await call("import_text", fails=True, **table))["message"]
    assert (await call("import_text", **table, extra_answers="alternative"))["created"] == 1

    assert (await call("edit_draft", fails=True, **edit))["code"] == "stale"
    assert (await call("get_run", fails=True))["fields"][0]["field"] == "run_id"
    assert (await call("wait_for_run", fails=True, run_id=99))["code"] == "not_found"
    assert (await call("delete_agent", fails=True, agent_id=agent_id))["code"] == "not_found"


def test_a_coding_agent_goes_from_a_red_run_to_a_green_one(console):
    async def session():
        async with connected(console.url, token) as client:
            await mend(client)
        async with connected(console.url, token, mode="legacy") as client:  # with the handshake of older clients
            assert (await client.call_tool("list_runs", {"agent_id": 1})).structured_content["count"] == 2
            console.execute("UPDATE accounts_user SET role = 'viewer'")
            refused = await client.call_tool("start_run", {"agent_id": 1})
            assert refused.structured_content["error"]["code"] == "forbidden"

    with chat_model(shop_model()) as model:
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": model.url}
        console.serve()
        token = console.cli("token").stdout.strip()
        with httpx2.Client(base_url=console.url, trust_env=False) as web:
            for wrong in ({}, {"Authorization": f"Bearer {token}x"}):
                assert web.post("/mcp", json={}, headers=wrong).json()["error"]["code"] == "not_signed_in"
            web.post("/api/v1/agents/", json=SHOP, headers={"Authorization": f"Bearer {token}"}).raise_for_status()
        asyncio.run(session())
    assert "Traceback" not in console.server.log.read_text()


def test_the_loop_through_the_report_and_the_helper_is_the_starters_alone(console):
    async def session():
        async with connected(console.url, own_token) as own, connected(console.url, other_token) as other:
            call, colleague = caller(own), caller(other)
            red = await call("wait_for_run", run_id=(await call("start_run", agent_id=1, find_issues=True))["id"])
            while (issues := await own.call_tool("list_issues", {"run_id": red["id"]})).is_error:
                assert "still being made" in issues.structured_content["error"]["message"]
                await asyncio.sleep(0.1)
            [issue] = (await colleague("list_issues", run_id=red["id"]))["items"]
            assert (issue["results"], issue["advice"]["cause"]) == (8, ADVICE["cause"])

            await call("ask_helper", run_id=red["id"], question="How do I mend this?")
            shown = await colleague("list_proposals", run_id=red["id"])
            approval = {"run_id": red["id"], "ids": [shown["items"][0]["id"]], "revision": shown["revision"]}
            assert (await colleague("apply_proposals", fails=True, **approval))["code"] == "forbidden"
            assert (await colleague("rerun_with_draft", fails=True, run_id=red["id"]))["code"] == "forbidden"
            await call("apply_proposals", **approval)
            green = await call("wait_for_run", run_id=(await call("rerun_with_draft", run_id=red["id"]))["id"])
            assert (await call("compare_runs", run_id=green["id"], base_run_id=red["id"]))["verdict"] == "better"

    with chat_model(shop_model()) as model:
        console.environment |= {"EVALCONSOLE_MODEL": "scripted", "EVALCONSOLE_MODEL_URL": model.url}
        console.serve()
        own_token, other_token = console.cli("token").stdout.strip(), console.token_of_new_editor()
        with console.api() as api:
            api.post("agents/", json=SHOP)
            api.post("agents/1/cases/", json={"cases": [courier_case(number) for number in range(8)]})
        asyncio.run(asyncio.wait_for(session(), 120))

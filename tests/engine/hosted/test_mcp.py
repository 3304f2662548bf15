import socket
import threading
import time

import pytest
import uvicorn

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors.hosted import list_mcp_tools
from evalconsole.engine.schema.agents import McpAction
from tests.engine.harness import with_client
from tests.engine.hosted.harness import use
from tests.support.servers import HANG_UP, JsonServer, Response


@pytest.fixture(scope="module")
def url():
    from mcp.server.mcpserver import MCPServer

    tools = MCPServer("library")

    @tools.tool()
    def renew(loan: int) -> dict[str, int]:
        """Renew a loan."""
        return {"loan": loan, "weeks": 3}

    @tools.tool()
    def crash() -> str:
        raise RuntimeError("The shelf fell over.")

    server = uvicorn.Server(uvicorn.Config(tools.streamable_http_app(), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = threading.Thread(target=server.run, args=([listening],), daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join(10)


def mcp_tool(name, url, **action):
    return {"name": name, "action": {"type": "mcp", "url": url, **action}}


def listed(url, hosts=(), **action):
    return with_client(lambda http: list_mcp_tools(McpAction(url=url, **action), http), hosts)


def older_server(answer):
    """Speaks the revision that opens with `initialize`. `answer(method, params)` gives the rest of a message."""

    def handle(request):
        message = request.json
        if "id" not in message:
            return Response(b"", 202)
        if message["method"] == "server/discover":
            reply = {"error": {"code": -32601, "message": "Method not found"}}
        elif message["method"] == "initialize":
            about = {"name": "older", "version": "1"}
            reply = {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}}
        else:
            reply = answer(message["method"], message.get("params") or {})
        return {"jsonrpc": "2.0", "id": message["id"]} | reply if isinstance(reply, dict) else reply

    return JsonServer(handle)


def test_listed_tools_are_ready_to_call(url):
    renew, crash = listed(url)
    assert (renew.name, renew.description, crash.name) == ("renew", "Renew a loan.", "crash")
    assert renew.parameters["required"] == ["loan"]
    assert use(dict(renew), {"loan": 4}).result == {"loan": 4, "weeks": 3}


@pytest.mark.parametrize("name", ["crash", "removed"])
def test_a_tool_that_fails_or_is_gone_gives_the_agent_an_error(url, name):
    assert name in use(mcp_tool(name, url)).result["error"]


def test_an_older_server_is_listed_page_by_page_with_the_headers():
    def pages(_, params):
        page = {"tools": [{"name": params.get("cursor", "first"), "inputSchema": {"type": "object"}}]}
        return {"result": page if "cursor" in params else page | {"nextCursor": "second"}}

    with older_server(pages) as server:
        assert [tool.name for tool in listed(server.url, headers={"X-Key": "k"})] == ["first", "second"]
    assert {request.headers["X-Key"] for request in server.requests} == {"k"}


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        ({"result": {"content": [{"type": "text", "text": '{"weeks": 3}'}]}}, {"weeks": 3}),
        ({"error": {"code": -32602, "message": "No such loan"}}, {"error": "No such loan"}),
        ({"error": {"code": 17, "message": "On hold"}}, {"error": "On hold"}),
    ],
)
def test_an_older_servers_answers_are_results(reply, result):
    with older_server(lambda *_: reply) as server:
        assert use(mcp_tool("renew", server.url)).result == result


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda *_: HANG_UP, "closed the connection"),
        (lambda *_: Response(b"Down", 502), "HTTP 502"),
        (lambda *_: Response(b"", headers={"Content-Type": "text/event-stream"}), "did not answer as an MCP server"),
        (lambda *_: Response(b"<p>Hello", headers={"Content-Type": "text/html"}), "did not answer as an MCP server"),
        (lambda *_: time.sleep(2), "time limit of 1 s"),
    ],
)
def test_a_call_without_an_answer_is_a_fault_and_is_not_sent_again(answer, cause):
    with older_server(answer) as server, pytest.raises(FaultError, match=f"the tool “renew” .*{cause}") as raised:
        use(mcp_tool("renew", server.url), agent={"timeout": 1})
    assert raised.value.fault.party is Party.CONNECTION
    assert [body["method"] for body in server.bodies].count("tools/call") == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Response(b"tulip-harbour is wrong", 401), r"HTTP 401. It said: \*+ is wrong"),
        (Response(b"", 307, {"Location": "/moved"}), "Redirects are not followed"),
        (Response({"hello": "world"}), "did not answer as an MCP server does"),
    ],
)
def test_a_listing_that_fails_names_the_cause(answer, cause):
    with JsonServer(lambda _: answer) as server, pytest.raises(FaultError, match=cause):
        listed(server.url, headers={"Authorization": "Bearer tulip-harbour"})


def test_the_allow_list_holds_for_mcp_servers():
    with JsonServer(lambda _: {}) as server, pytest.raises(FaultError, match="not an allowed host"):
        listed(server.url, hosts=["example.com"])
    assert server.requests == []

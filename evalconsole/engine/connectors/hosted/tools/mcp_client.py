"""The `mcp` package's client, with every request sent through `Outbound` and so under its rules."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import httpx2
from mcp import Client, MCPError, types
from mcp.client.streamable_http import streamable_http_client

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.common.values import show
from evalconsole.engine.connectors.hosted.tools.answers import Answer, failure
from evalconsole.engine.connectors.hosted.tools.endpoints import read_result
from evalconsole.engine.http.outbound import Endpoint, Outbound, StatusError

T = TypeVar("T")

_MOST_PAGES = 100
_SET_BY_THE_CARRIER = {"host", "connection", "content-length", "content-encoding", "accept-encoding", "user-agent"}
# The codes with which the client itself reports a missing or unreadable answer
_NO_ANSWER = {types.PARSE_ERROR, types.INVALID_REQUEST, types.CONNECTION_CLOSED, types.REQUEST_TIMEOUT}


class _Transport(httpx2.AsyncBaseTransport):
    """Remembers why a request failed, which the client would only report in general terms."""

    def __init__(self, endpoint: Endpoint, http: Outbound) -> None:
        self._endpoint = endpoint
        self._http = http
        self.fault: FaultError | None = None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if request.method == "GET":
            return httpx2.Response(405)  # no stream of the server's own messages, which the protocol allows
        own = {name.lower() for name in self._endpoint.headers} | _SET_BY_THE_CARRIER
        headers = {name: value for name, value in request.headers.items() if name not in own}
        endpoint = replace(self._endpoint, headers={**headers, **self._endpoint.headers})
        try:
            response = await self._http.request(endpoint, request.method, await request.aread() or None)
            if 300 <= response.status < 400:
                raise StatusError(endpoint, response.status, "")
        except FaultError as error:
            if request.method == "DELETE":  # the goodbye, when the work is done
                return httpx2.Response(405)
            self.fault = error
            raise
        if request.method == "POST":
            self.fault = StatusError(endpoint, response.status, response.text) if response.status >= 400 else None
        kept = {name: value for name, value in response.headers.items() if name.lower() not in _SET_BY_THE_CARRIER}
        return httpx2.Response(response.status, headers=kept, content=response.body)


async def _connected(endpoint: Endpoint, http: Outbound, work: Callable[[Client, _Transport], Awaitable[T]]) -> T:
    transport = _Transport(endpoint, http)
    try:
        async with asyncio.timeout(endpoint.timeout), httpx2.AsyncClient(transport=transport, trust_env=False) as web:
            streams = streamable_http_client(endpoint.url, http_client=web, max_sse_event_size=limits.REPLY_BYTES)
            async with Client(streams, validate_tool_results=False, cache=None) as client:
                return await work(client, transport)
    except TimeoutError:
        raise endpoint.fault(f"timed out: no full answer within the time limit of {endpoint.timeout:g} s.") from None
    except Exception as error:  # the client raises errors of many kinds, in nested groups
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        if isinstance(cause, FaultError):
            raise cause from None
        unclear = endpoint.fault(
            f"did not answer as an MCP server does. Check its address.{endpoint.quote(str(cause))}"
        )
        raise transport.fault or unclear from None


async def list_tools(endpoint: Endpoint, http: Outbound) -> list[types.Tool]:
    async def work(client: Client, _: _Transport) -> list[types.Tool]:
        tools: dict[str, types.Tool] = {}
        cursor = None
        for _page in range(_MOST_PAGES):
            page = await client.list_tools(cursor=cursor)
            tools |= {tool.name: tool for tool in page.tools}
            if not (cursor := page.next_cursor):
                return list(tools.values())
        raise endpoint.fault(f"lists more than {_MOST_PAGES} pages of tools.")

    return await _connected(endpoint, http, work)


async def call_tool(endpoint: Endpoint, http: Outbound, name: str, args: JsonObject) -> Answer:
    async def work(client: Client, transport: _Transport) -> Answer:
        started = time.perf_counter()
        try:
            result = await client.call_tool(name, args)
        except MCPError as error:
            lost = transport.fault and not (isinstance(transport.fault, StatusError) and transport.fault.status == 400)
            if lost or error.code in _NO_ANSWER:
                raise
            return failure(endpoint.mask(error.message), time.perf_counter() - started)
        seconds = time.perf_counter() - started
        if result.is_error:
            return failure(endpoint.mask(_text(result)) or "The tool failed.", seconds)
        value: Json = result.structured_content
        return Answer(read_result(endpoint, _text(result) if value is None else show(value)), seconds=seconds)

    return await _connected(endpoint, http, work)


def _text(result: types.CallToolResult) -> str:
    return "\n".join(map(_block_text, result.content))


def _block_text(block: types.ContentBlock) -> str:
    if isinstance(block, types.TextContent):
        return block.text
    if isinstance(block, types.EmbeddedResource) and isinstance(block.resource, types.TextResourceContents):
        return block.resource.text
    return f"[{block.uri}]" if isinstance(block, types.ResourceLink) else f"[{block.type} content, left out]"

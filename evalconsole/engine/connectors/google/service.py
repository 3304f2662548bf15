"""Calls to one of Google's REST services, signed in."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import listed
from evalconsole.engine.connectors import remote
from evalconsole.engine.http.outbound import Endpoint, Outbound
from evalconsole.engine.llm.google_tokens import Access, access_for
from evalconsole.engine.schema.connectors.google import GoogleConfig, id_of

_PAGE_SIZE = 50  # an item may hold all of an agent's instructions or a tool's schema
_MOST_PAGES = 100
_TRUSTED_SECONDS = 30


class Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Answer(Wire):
    error: Json = None


class Named(Wire):
    name: str = ""  # the resource name
    display_name: str = ""

    @property
    def label(self) -> str:
        return self.display_name or id_of(self.name)


class _Page(Answer):
    agents: list[Named] = []
    flows: list[Named] = []
    playbooks: list[Named] = []
    tools: list[Named] = []
    toolsets: list[Named] = []
    next_page_token: str = ""


Shape = TypeVar("Shape", bound=Answer)


@dataclass
class _Listing:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    items: list[Named] = field(default_factory=list)
    expires: float = 0


class Service:
    def __init__(self, config: GoogleConfig, http: Outbound, timeout: float) -> None:
        self.config, self._http = config, http
        endpoint = remote.agent_endpoint(config.url, config.headers, timeout)
        self.endpoint = replace(endpoint, limited_as=f"{config.url}/{config.resource}")

    async def call(self, path: str, body: JsonObject | None, shape: type[Shape], what: str) -> tuple[Shape, float]:
        """A GET without a body. Returns the answer and its seconds."""
        path, _, query = path.partition("?")
        endpoint = remote.below(await self._signed_in(), f"/{self.config.api_version}/{path}")
        if query:
            endpoint = replace(endpoint, url=f"{endpoint.url}{'&' if '?' in endpoint.url else '?'}{query}")
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        response = await self._http.insist(endpoint, method, content)
        answer = remote.read(shape, response.body, endpoint, what)
        if answer.error:
            raise remote.reported(endpoint, answer.error)
        return answer, response.seconds

    async def listed(self, collection: str) -> list[Named]:
        """The draft's agents, flows, playbooks, tools or toolsets."""

        async def read_pages() -> list[Named]:
            items: list[Named] = []
            query: dict[str, object] = {"pageSize": _PAGE_SIZE}
            for _ in range(_MOST_PAGES):
                path = f"{self.config.resource}/{collection}?{urlencode(query)}"
                page, _ = await self.call(path, None, _Page, f"a list of {collection}")
                items += getattr(page, collection)
                if not page.next_page_token:
                    return items
                query["pageToken"] = page.next_page_token
            raise self.endpoint.fault(f"lists its {collection} on more than {_MOST_PAGES} pages.")

        return await self._known(collection, read_pages)

    async def tools_of(self, toolset: Named) -> list[Named]:
        async def retrieve() -> list[Named]:
            return (await self.call(f"{path}:retrieveTools", {}, _Page, "a list of tools"))[0].tools

        path = self.resource_name("toolsets", toolset.name)
        return await self._known(path, retrieve)

    def resource_name(self, collection: str, id_or_name: str) -> str:
        """In this app or agent, since a copy in another project keeps the ids of its parts."""
        return f"{self.config.resource}/{collection}/{id_of(id_or_name)}"

    async def _known(self, what: str, find: Callable[[], Awaitable[list[Named]]]) -> list[Named]:
        config = self.config
        listing = self._http.shared((_Listing, config.url, config.resource, config.key, what), _Listing)
        async with listing.lock:
            if time.monotonic() >= listing.expires:
                listing.items = await find()
                listing.expires = time.monotonic() + _TRUSTED_SECONDS
            return listing.items

    async def _signed_in(self) -> Endpoint:
        config, endpoint = self.config, self.endpoint
        key = config.key.get_secret_value().strip() if config.key else ""
        if config.default_credentials and config.has_usual_address:
            return (await access_for(self._http, endpoint, None)).added_to(endpoint)
        if is_service_account(key):
            return (await access_for(self._http, endpoint, key)).added_to(endpoint)
        return Access(key).added_to(endpoint) if key else endpoint


def is_service_account(key: str) -> bool:
    """Whatever cannot be a token, so that a key that was copied only in part is never sent as one."""
    return any(character in key for character in '{}"\\') or len(key.split()) > 1


def is_resource_name(name: str) -> bool:
    return name.startswith("projects/")


def find(name: str, among: list[Named]) -> Named | None:
    """By display name, id or resource name."""
    its_id = id_of(name) if is_resource_name(name) else name
    by_id = (one for one in among if id_of(one.name) == its_id)
    return next((one for one in among if one.display_name == name), None) or next(by_id, None)


def unknown(noun: str, name: str, among: list[Named]) -> FaultError:
    has = f"only {listed((one.label for one in among), most=20)}" if among else f"no {noun}s"
    message = f"The test case names the {noun} “{name}”, but Google lists {has}. Correct the name in the test case."
    return FaultError(Party.TEST, message)

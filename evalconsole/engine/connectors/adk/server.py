"""The routes of ADK's API server."""

import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from urllib.parse import quote

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.common.wording import listed
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.adk import wire
from evalconsole.engine.http.outbound import Outbound, StatusError
from evalconsole.engine.schema.connectors.protocols import AdkConfig

T = TypeVar("T")

_TRUSTED_SECONDS = 10  # what a server said of itself; it may be restarted with other agents, or without the plugin
_CLEAN_UP_SECONDS = 5


@dataclass
class _Fact:
    value: Any = None
    expires: float = 0


class AdkServer:
    """A conversation's id serves as its user's too, so that no `user:` state passes between conversations."""

    def __init__(self, config: AdkConfig, http: Outbound, timeout: float = 60) -> None:
        self._config, self._http = config, http
        self.endpoint = remote.agent_endpoint(config.url, config.headers, timeout)

    async def apps(self) -> list[str]:
        return (await self._get("/list-apps", wire.AppNames, "a list of ADK apps")).root

    async def app(self) -> str:
        if self._config.app:
            return self._config.app
        names = await self._known("apps", self.apps)
        if len(names) != 1:
            has = f"has the apps {listed(names)}. Name one as the connector's “app”" if names else "has no apps"
            raise self.endpoint.fault(f"is on a server that {has}.")
        return names[0]

    async def info(self) -> wire.AppInfo:
        path = f"{await self._app_path()}/app-info"
        try:
            return await self._known("info", lambda: self._get(path, wire.AppInfo, "the description of an ADK app"))
        except StatusError as error:
            if error.status != 404:
                raise
            await self._refuse_unknown_app()
            raise self.endpoint.fault(
                "is on a server that does not describe its apps. Update google-adk there, or choose naive replay."
            ) from None

    async def create(self, conversation: str, state: JsonObject, events: list[Json]) -> None:
        # Not to the session's own route, which takes its whole body as state and seeds nothing.
        endpoint = remote.below(self.endpoint, await self._sessions_path(conversation))
        body = json.dumps({"sessionId": conversation, "state": state, "events": events}).encode()
        try:
            response = await self._http.insist(endpoint, "POST", body)
        except StatusError as error:
            if error.status == 404:
                await self._refuse_unknown_app()
            raise
        created = remote.read(wire.Created, response.body, endpoint, "an ADK session")
        if created.id != conversation or len(created.events) < len(events):
            raise endpoint.fault(
                f"did not take the session as it was given (it has {len(created.events)} of {len(events)} earlier "
                "events). Update google-adk on its server, or choose naive replay."
            )

    async def run(self, conversation: str, message: JsonObject, **fields: Json) -> remote.Stream:
        body: JsonObject = {"appName": await self.app(), "userId": conversation, "sessionId": conversation}
        fields["newMessage"] = message
        try:
            return await remote.stream(self._http, remote.below(self.endpoint, "/run_sse"), body | fields)
        except StatusError as error:
            if error.status == 404:
                await self._refuse_unknown_app()
                if "Session not found" in error.body:
                    raise remote.lost_conversation() from None
            raise

    async def delete(self, conversation: str) -> None:
        """A session that stays behind changes no result, so a failure here is not reported."""
        with suppress(FaultError, BlockedError):
            endpoint = remote.below(self.endpoint, f"{await self._sessions_path(conversation)}/{conversation}")
            await self._http.request(replace(endpoint, timeout=_CLEAN_UP_SECONDS), "DELETE")

    async def has_plugin(self) -> bool:
        """Asks with a message that ADK refuses unless the plugin replaces it, so the agent runs in neither case."""
        conversation = remote.new_id()
        await self.create(conversation, {}, [])
        message: JsonObject = {"role": "user", "parts": [{"functionCall": {"name": "evalconsole_probe", "args": {}}}]}
        sent = await self.run(conversation, message, customMetadata={wire.PLUGIN_KEY: {"probe": True}})
        await self.delete(conversation)
        if not sent.events:
            raise remote.cut_short(self.endpoint, sent, "its first event")
        first = remote.read(wire.Event, sent.events[0].data, self.endpoint, "an ADK event")
        return first.custom_metadata.evalconsole.plugin is not None

    async def require_plugin(self) -> None:
        async def check() -> None:
            if not await self.has_plugin():
                raise BlockedError(
                    "The agent was not called: its server has not loaded the fakes plugin, so real tools would run. "
                    "Start it with “--extra_plugins evalconsole_fakes.Fakes”, then resume."
                )

        await self._known("plugin", check)

    async def _known(self, what: str, find: Callable[[], Awaitable[T]]) -> T:
        fact = self._http.shared(("adk", self._config.url, self._config.app, what), _Fact)
        if time.monotonic() >= fact.expires:
            fact.value = await find()
            fact.expires = time.monotonic() + _TRUSTED_SECONDS
        value: T = fact.value
        return value

    async def _refuse_unknown_app(self) -> None:
        if (app := await self.app()) not in (names := await self.apps()):
            raise self.endpoint.fault(
                f"is on a server that has no app “{app}”. An app has its folder's name: {listed(names) or 'none'}."
            )

    async def _get(self, path: str, shape: type[remote.Shape], what: str) -> remote.Shape:
        endpoint = remote.below(self.endpoint, path)
        return remote.read(shape, (await self._http.insist(endpoint, "GET")).body, endpoint, what)

    async def _app_path(self) -> str:
        return f"/apps/{quote(await self.app(), safe='')}"

    async def _sessions_path(self, conversation: str) -> str:
        return f"{await self._app_path()}/users/{conversation}/sessions"

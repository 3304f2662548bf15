import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.common.values import changed
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.adk.reply import Run, read_run
from evalconsole.engine.connectors.adk.seeding import Cast, as_response, seed_events, user_content
from evalconsole.engine.connectors.adk.server import AdkServer
from evalconsole.engine.connectors.adk.wire import PLUGIN_KEY
from evalconsole.engine.connectors.base import Session, SessionStart, ToolFake, config_of
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.connectors.protocols import AdkConfig
from evalconsole.engine.schema.conversation import Turn, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup


class AdkConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        config = config_of(setup, AdkConfig)
        self._config, self._main_agent = config, setup.agent.main_agent
        self._server = AdkServer(config, http, setup.agent.timeout)

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        if opening.resume and not re.fullmatch(r"[\w-]+", opening.resume):
            raise remote.lost_conversation()
        session = _Session(self._config, self._server, self._main_agent, opening)
        try:
            yield session
        except FaultError:  # a cancelled or paused run does not wait for the server
            await session.close()
            raise
        await session.close()


class _Session:
    """ADK's session is made with the first turn, which brings the variables."""

    def __init__(self, config: AdkConfig, server: AdkServer, main_agent: str, opening: SessionStart) -> None:
        self._config, self._server, self._main_agent, self._start = config, server, main_agent, opening
        self._id = opening.resume or remote.new_id()
        self._exists = opening.resume is not None
        self._history = list(opening.history)

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        message = user_content(user_input, self._history, self._config.event_text)
        fields: JsonObject = {"stateDelta": variables, "streaming": self._config.stream}
        if faking := fakes is not None or bool(intercepts):
            await self._server.require_plugin()
            answers = [_fake(fake) for fake in (*intercepts, *(fakes or ()))]
            fields["customMetadata"] = {PLUGIN_KEY: {"fakes": answers, "others_run": fakes is None}}
        first_speaker = None if self._exists else await self._create(variables)
        run = read_run(await self._server.run(self._id, message, **fields), self._server.endpoint)
        self._confirm(run, faking, first_speaker)
        self._history += [user_input, *run.steps]
        return Turn(
            inputs=[user_input],
            variables=variables,
            steps=run.steps,
            variable_changes=changed(variables, run.state),
            latency=run.latency,
            session=self._id,
        )

    async def close(self) -> None:
        if self._exists and self._start.discard:
            await self._server.delete(self._id)

    async def _create(self, variables: JsonObject) -> str | None:
        """Returns the agent that has to answer first, if the opening names one."""
        history, start = self._start.history, self._start.start.name if self._start.start else None
        events, first_speaker = [], None
        if history or start:
            cast = Cast(await self._server.info(), self._main_agent)
            events = seed_events(history, start, cast, self._config.event_text)
            if start and not history and cast.agent(start) != cast.info.root_agent_name:
                first_speaker = cast.agent(start)
        await self._server.create(self._id, variables, events)
        self._exists = True
        return first_speaker

    def _confirm(self, run: Run, faking: bool, first_speaker: str | None) -> None:
        if faking and not any(event.custom_metadata.evalconsole.plugin for event in run.events):
            raise BlockedError(
                "The agent's server stopped confirming the fakes, so real tools may have run in one turn. "
                "Start it with “--extra_plugins evalconsole_fakes.Fakes”, then resume."
            )
        if first_speaker and run.events[0].author != first_speaker:
            raise self._server.endpoint.fault(
                f"was to start in “{first_speaker}”, but “{run.events[0].author}” answered. ADK starts only in a "
                "sub-agent that may transfer to its parent. Remove the start from the test case."
            )


def _fake(fake: ToolFake) -> Json:
    response: Json = as_response(fake.response) if fake.error is None else {"error": fake.error}
    return {"name": fake.name, "args": fake.args, "response": response, "variables": fake.variables}

"""An agent that the console runs itself, on a language model."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import changed
from evalconsole.engine.common.wording import listed
from evalconsole.engine.connectors.base import Session, SessionStart, ToolFake
from evalconsole.engine.connectors.hosted.loop import TurnLoop
from evalconsole.engine.connectors.hosted.team import Team
from evalconsole.engine.connectors.hosted.tools.toolbox import Toolbox
from evalconsole.engine.connectors.hosted.transcript import add_input, injected
from evalconsole.engine.http.outbound import Endpoint, Outbound, Response
from evalconsole.engine.llm import ChatModel, chat_model_for
from evalconsole.engine.schema.conversation import ToolCall, Turn, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup


class _TimeLimited(Outbound):
    """The same client, with the agent's time limit on each attempt, so that queueing and rate limits use none of it."""

    def __init__(self, http: Outbound, seconds: float) -> None:
        vars(self).update(vars(http))
        self._seconds = seconds

    async def request(self, endpoint: Endpoint, *args: Any, **kwargs: Any) -> Response:
        return await super().request(replace(endpoint, timeout=self._seconds), *args, **kwargs)


class HostedConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        self._setup = setup
        self._http = http
        self._team = Team(setup.agent)
        limited = _TimeLimited(http, setup.agent.timeout)
        self._model = chat_model_for(setup.agent_model, limited, Party.CONNECTION) if setup.agent_model else None

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        if self._model is None:
            raise FaultError(Party.CONNECTION, "This agent runs on a language model. Connect one under Models.")
        yield HostedSession(self._setup, self._team, self._model, self._http, opening)


class HostedSession:
    """A turn that ends in a fault leaves the session as it was."""

    def __init__(self, setup: AgentSetup, team: Team, model: ChatModel, http: Outbound, opening: SessionStart) -> None:
        first = team.find(opening.start.name) if opening.start else team.main
        if first is None:
            raise FaultError(
                Party.TEST,
                f"The conversation is to start in “{opening.start and opening.start.name}”, but the agent has only "
                f"{listed(team.members)}. Choose one of those, or remove the start.",
            )
        self._setup, self._team, self._model, self._http = setup, team, model, http
        self._active = team.active_after(opening.history, first)
        self._messages = injected(opening.history)
        self._shown_ids = {item.id for item in opening.history if isinstance(item, ToolCall)}

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        messages = list(self._messages)
        add_input(messages, user_input)
        toolbox = Toolbox(self._http, self._setup.agent.timeout, fakes, intercepts)
        loop = TurnLoop(
            self._setup, self._team, self._model, toolbox, self._active, messages, variables, self._shown_ids
        )
        await loop.run()
        self._active, self._messages = loop.active, loop.messages
        return Turn(
            inputs=[user_input],
            variables=variables,
            steps=loop.steps,
            variable_changes=changed(variables, loop.variables),
            ended=loop.ended,
            latency=loop.seconds,
        )

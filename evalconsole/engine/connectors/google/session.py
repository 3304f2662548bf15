"""One turn with a Google agent: its input, then a request for each round of answers to its client tools."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import changed
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.base import SessionStart, ToolFake
from evalconsole.engine.connectors.google import handles
from evalconsole.engine.connectors.google.client_tools import ClientTools, open_calls
from evalconsole.engine.connectors.google.service import Named, Service, find
from evalconsole.engine.schema.connectors.google import id_of
from evalconsole.engine.schema.conversation import (
    ClientToolResult,
    Message,
    PartKind,
    ToolCall,
    ToolResult,
    Turn,
    UserInput,
)
from evalconsole.engine.schema.run_setup import AgentSetup


@dataclass(frozen=True)
class Waiting:
    """A call that the agent has left to its caller."""

    call: ToolCall
    resource: str  # the tool's


Answers = list[tuple[Waiting, Json]]


@dataclass
class Heard:
    """What one reply says."""

    texts: list[str]  # that the user gets, and that have no place among the steps yet
    seconds: float
    turn: Turn = field(default_factory=Turn)
    waiting: list[Waiting] = field(default_factory=list)

    def place(self, text: str, speaker: str | None) -> None:
        """A trace says when a text was said and by whom, but it also has texts that the user never got."""
        at = next((at for at, said in enumerate(self.texts) if said.strip() == text.strip()), -1)
        self.turn.steps += [Message(text=said, agent=speaker) for said in self.texts[: at + 1]]
        del self.texts[: at + 1]

    def place_the_rest(self, speaker: str | None) -> None:
        self.turn.steps += [Message(text=said, agent=speaker) for said in self.texts]
        self.texts.clear()

    def name(self, kind: PartKind, resource: str, display_name: str) -> str:
        if resource:
            self.turn.display_names[f"{kind}/{id_of(resource)}"] = display_name or id_of(resource)
        return display_name or id_of(resource)


class GoogleSession(ABC):
    answers_at_once: int | None = None

    def __init__(self, service: Service, setup: AgentSetup, opening: SessionStart) -> None:
        self.service, self.setup, self.opening = service, setup, opening
        self.id = handles.session_id(service.config, opening.resume)
        self.is_new = opening.resume is None  # until the first reply
        self._client_tools = ClientTools(setup.agent, opening.planned)
        self._waiting: list[Waiting] | None = None  # `None`: whatever the history leaves open
        self._held: Answers = []
        self.known: JsonObject = {}  # the variables as the agent has them

    @abstractmethod
    async def ask(self, said: UserInput | Answers, variables: JsonObject) -> Heard:
        """One request. `variables` holds only those to change."""

    @abstractmethod
    async def tool_resource(self, name: str) -> str: ...

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        self._client_tools.advance()
        turn = Turn(inputs=[user_input], variables=variables, session=handles.handle_of(self.service.config, self.id))
        if user_input.tool_result:
            await self._hold(user_input.tool_result)
            if self._waiting and self._client_tools.turn_has_more_results and not self.answers_at_once:
                return turn
            self._take(turn, await self._ready_answers())
        else:
            self._waiting, self._held = [], []
        await self._converse(turn, self._release() or user_input)
        turn.variable_changes = changed(variables, turn.variable_changes)
        remote.within_limit(turn.steps, self.service.endpoint)
        return turn

    async def _converse(self, turn: Turn, said: UserInput | Answers) -> None:
        waited = 0.0
        for _ in range(limits.TOOL_STEPS_PER_TURN + 1):
            heard = await self.ask(said, changed(self.known, turn.variables_after))
            self.is_new, waited = False, waited + heard.seconds
            turn.latency = turn.latency if turn.messages else waited
            turn.extend(heard.turn)
            self.known = turn.variables_after
            self._waiting = [*(self._waiting or ()), *heard.waiting]
            if turn.ended:
                return
            if all(answers := await self._ready_answers()):
                self._take(turn, answers)
            if not (said := self._release()):
                return
        raise self.service.endpoint.fault(
            f"went past the limit of {limits.TOOL_STEPS_PER_TURN} tool steps in one turn."
        )

    async def _hold(self, answer: ClientToolResult) -> None:
        if self._waiting is None:
            calls = open_calls(self.opening.history)
            self._waiting = [Waiting(call, await self.tool_resource(call.name)) for call in calls]
        for one in self._waiting:
            if find(answer.name, [Named(name=one.resource, displayName=one.call.name)]):
                self._waiting.remove(one)
                self._held.append((one, answer.result))
                return
        message = f"A result of the tool “{answer.name}” was to be sent, but the agent is not waiting for one."
        raise FaultError(Party.TEST, message)

    async def _ready_answers(self) -> list[ToolResult | None]:
        """One for each call that waits. In a thread, since users' patterns can take a second each."""
        answer = self._client_tools.answer
        return [await asyncio.to_thread(answer, one.call, one.resource) for one in self._waiting or ()]

    def _take(self, turn: Turn, answers: list[ToolResult | None]) -> None:
        pairs = list(zip(self._waiting or (), answers, strict=True))
        self._waiting = [one for one, answer in pairs if not answer]
        self._held += [(one, answer.result) for one, answer in pairs if answer]
        turn.steps += filter(None, answers)

    def _release(self) -> Answers:
        released = self._held[: self.answers_at_once]
        del self._held[: len(released)]
        return released

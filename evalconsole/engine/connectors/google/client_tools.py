"""What the console has ready for the calls that an agent leaves to its caller."""

from collections import deque
from collections.abc import Sequence

from evalconsole.engine.common.base import Json
from evalconsole.engine.connectors.google.service import Named, find
from evalconsole.engine.connectors.history import turn_fakes
from evalconsole.engine.schema.agents import AgentSpec, ToolFake
from evalconsole.engine.schema.cases import GoldenTurn
from evalconsole.engine.schema.conversation import HistoryItem, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.matchers import arguments_match


class ClientTools:
    """Follows a golden's inputs as they are sent. Without a golden it knows only the tools' own fakes."""

    def __init__(self, agent: AgentSpec, planned: list[GoldenTurn]) -> None:
        self._own = [ToolFake(name=tool.name, **dict(fake)) for tool in agent.tools for fake in tool.fakes]
        self._coming = deque((turn, one) for turn in planned for one in turn.inputs)
        self._turn: GoldenTurn | None = None

    def advance(self) -> None:
        self._turn = self._coming.popleft()[0] if self._coming else None

    @property
    def turn_has_more_results(self) -> bool:
        return bool(self._coming) and self._coming[0][0] is self._turn and bool(self._coming[0][1].tool_result)

    def answer(self, call: ToolCall, resource: str) -> ToolResult | None:
        """`None` if nothing matches, or if the golden goes on to answer the call with an input."""
        tool = [Named(name=resource, displayName=call.name)]
        for _, coming in self._coming:
            if not coming.tool_result:
                break
            if find(coming.tool_result.name, tool):
                return None
        for fake in (*(turn_fakes(self._turn) if self._turn else ()), *self._own):
            if find(fake.name, tool) and arguments_match(fake.args, call.args):
                result: Json = fake.response if fake.error is None else {"error": fake.error}
                return ToolResult(id=call.id, result=result, faked=True)
        return None


def since_the_user_spoke(history: Sequence[HistoryItem]) -> Sequence[HistoryItem]:
    spoke = [at for at, item in enumerate(history) if isinstance(item, UserInput) and not item.tool_result]
    return history[spoke[-1] + 1 :] if spoke else history


def open_calls(history: Sequence[HistoryItem]) -> list[ToolCall]:
    calls: list[ToolCall] = []
    for item in since_the_user_spoke(history):
        if isinstance(item, ToolCall):
            calls.append(item)
        elif isinstance(item, ToolResult):
            calls = [call for call in calls if call.id != item.id]
        elif isinstance(item, UserInput) and item.tool_result:
            answered = next((call for call in calls if call.name == item.tool_result.name), None)
            calls = [call for call in calls if call is not answered]
    return calls

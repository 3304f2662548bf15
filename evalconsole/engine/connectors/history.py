"""What a golden says about the conversation so far, and about its tools' answers."""

from collections.abc import Iterator
from itertools import count, pairwise

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors.base import ToolFake
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import (
    ExpectedHandoff,
    ExpectedMessage,
    ExpectedToolCall,
    ExpectedToolResponse,
    ExpectedVariables,
    Golden,
    GoldenTurn,
)
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.matchers import concrete, without_matchers


def golden_history(golden: Golden, turn_index: int) -> list[HistoryItem]:
    """The turns before `turn_index` (from 0), as if the agent had done just what they expect."""
    ids = (f"gold{number:05}" for number in count(1))  # some providers take only nine letters and digits
    history: list[HistoryItem] = []
    previous: list[HistoryItem] = []
    for turn in golden.turns[:turn_index]:
        late = _answer_calls(previous, turn.inputs)
        history += previous
        previous = _interleave(turn.inputs, _expected_steps(turn, ids), late)
    if turn_index < len(golden.turns):
        _answer_calls(previous, golden.turns[turn_index].inputs)
    return [_filled(item) for item in history + previous]


def golden_variables(golden: Golden, turn_index: int) -> JsonObject:
    """Those that the golden has set, or expects the agent to have set, as that turn begins."""
    variables = dict(golden.variables)
    for turn in golden.turns[:turn_index]:
        variables |= turn.variables
        for expected in turn.expectations:
            variables |= concrete(expected.values) if isinstance(expected, ExpectedVariables) else {}
    return variables | golden.turns[turn_index].variables


def _expected_steps(turn: GoldenTurn, ids: Iterator[str]) -> list[HistoryItem]:
    replies = [one for one in turn.expectations if isinstance(one, ExpectedMessage) and one.text]
    # A fragment stands in for the reply only where the golden has nothing better, and a pattern never does.
    spoken = {"semantic", "equals"} if any(one.match in {"semantic", "equals"} for one in replies) else {"contains"}
    steps: list[HistoryItem] = []
    for expected in turn.expectations:
        if isinstance(expected, ExpectedMessage) and expected.match in spoken and expected.text:
            steps.append(Message(text=expected.text, agent=expected.agent))
        elif isinstance(expected, ExpectedHandoff):
            steps.append(Handoff(target=expected.target))
        elif isinstance(expected, ExpectedToolCall) and expected.optional and expected.response is None:
            continue
        elif isinstance(expected, ExpectedToolCall | ExpectedToolResponse):
            args = concrete(expected.args) if isinstance(expected, ExpectedToolCall) else {}
            call = ToolCall(id=next(ids), name=expected.name, args=args)
            steps += [call, ToolResult(id=call.id, result=expected.response)]
    return steps


def _open_result(items: list[HistoryItem], user_input: UserInput) -> int | None:
    """Where the result is still to come of the call that a `tool_result` input answers."""
    if user_input.tool_result is None:
        return None
    for position, (call, result) in enumerate(pairwise(items), start=1):
        unanswered = isinstance(result, ToolResult) and result.result is None
        if unanswered and isinstance(call, ToolCall) and call.name == user_input.tool_result.name:
            return position
    return None


def _answer_calls(items: list[HistoryItem], inputs: list[UserInput]) -> set[int]:
    """Drop the blank results that the next turn's inputs supply; return which of the inputs those are."""
    answering = set()
    for index, user_input in enumerate(inputs):
        if (position := _open_result(items, user_input)) is not None:
            del items[position]
            answering.add(index)
    return answering


def _interleave(inputs: list[UserInput], steps: list[HistoryItem], answer_earlier_calls: set[int]) -> list[HistoryItem]:
    """Inputs come first, but one that answers a call of this very turn takes the place of that call's result."""
    items: list[HistoryItem] = []
    for index, user_input in enumerate(inputs):
        if index and index not in answer_earlier_calls and (position := _open_result(steps, user_input)) is not None:
            items += steps[:position]
            steps = steps[position + 1 :]
        items.append(user_input)
    return items + steps


def _filled(item: HistoryItem) -> HistoryItem:
    return ToolResult(id=item.id, result={}) if isinstance(item, ToolResult) and item.result is None else item


def golden_fakes(golden: Golden, turn_index: int, agent: AgentSpec) -> list[ToolFake]:
    """This turn's expected responses, then those of other turns (the nearest first), then the tools' own fakes."""
    nearest_first = sorted(range(len(golden.turns)), key=lambda index: abs(index - turn_index))
    from_case = [fake for index in nearest_first for fake in turn_fakes(golden.turns[index])]
    return from_case + [ToolFake(name=tool.name, **dict(fake)) for tool in agent.tools for fake in tool.fakes]


def turn_fakes(turn: GoldenTurn) -> list[ToolFake]:
    """Plain values only, so that an agent need not know matchers: a matcher's example first, then any value."""
    exact, loose = [], []
    for expected in turn.expectations:
        if isinstance(expected, ExpectedToolCall) and expected.response is not None:
            example, plain = concrete(expected.args), without_matchers(expected.args)
            exact.append(ToolFake(name=expected.name, args=example, response=expected.response))
            if plain != example:
                loose.append(ToolFake(name=expected.name, args=plain, response=expected.response))
        elif isinstance(expected, ExpectedToolResponse):
            loose.append(ToolFake(name=expected.name, response=expected.response))
    # The first fake that matches answers, so one that names fewer arguments must not hide one that names more.
    return sorted(exact + loose, key=lambda fake: -len(fake.args))

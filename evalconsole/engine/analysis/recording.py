"""Turns a conversation into the golden that expects it."""

from collections.abc import Iterator

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import changed
from evalconsole.engine.schema.cases import (
    Expectation,
    ExpectedFlow,
    ExpectedHandoff,
    ExpectedIntent,
    ExpectedMessage,
    ExpectedToolCall,
    ExpectedVariables,
    Golden,
    GoldenTurn,
)
from evalconsole.engine.schema.conversation import END_SESSION, Conversation, Handoff, Message, ToolCall, Turn
from evalconsole.engine.schema.matchers import literal


def golden_from(conversation: Conversation, *, name: str, defaults: JsonObject | None = None) -> Golden:
    """`defaults` are the agent's own variable values. Raises `ValueError` if a turn was not answered."""
    if not conversation.turns:
        raise ValueError("A conversation without turns cannot become a golden.")
    current = conversation.turns[0].variables
    starting = changed(defaults or {}, current)
    turns = []
    for number, turn in enumerate(conversation.turns, start=1):
        if turn.fault:
            raise ValueError(f"Turn {number} ended in an error, so this conversation cannot become a golden.")
        set_by_user = changed(current, turn.variables)
        turns.append(GoldenTurn(variables=set_by_user, inputs=turn.inputs, expectations=list(_expectations(turn))))
        current = turn.variables_after
    return Golden(name=name, variables=starting, turns=turns)


def _expectations(turn: Turn) -> Iterator[Expectation]:
    for step in turn.steps:
        if isinstance(step, Message) and step.text.strip():
            yield ExpectedMessage(text=step.text, agent=step.agent)
        elif isinstance(step, ToolCall):
            answer = turn.result_of(step)
            yield ExpectedToolCall(name=step.name, args=literal(step.args), response=answer.result if answer else None)
        elif isinstance(step, Handoff):
            yield ExpectedHandoff(target=step.target)
    if turn.ended and all(call.name != END_SESSION for call in turn.tool_calls):
        yield ExpectedToolCall(name=END_SESSION)
    if turn.variable_changes:
        yield ExpectedVariables(values=literal(turn.variable_changes), always_checked=False)
    if turn.flow:
        yield ExpectedFlow(name=turn.flow)
    if turn.intent:
        yield ExpectedIntent(name=turn.intent)

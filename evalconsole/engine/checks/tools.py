"""Tool correctness at both levels, and calls that nothing expected."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from evalconsole.engine.checks.comparing import Compared, compare
from evalconsole.engine.checks.context import Context, decided, pending, together, unscored
from evalconsole.engine.checks.registry import Answer, metric
from evalconsole.engine.common.wording import counted, listed, quoted
from evalconsole.engine.schema.cases import (
    ExpectedNoToolCalls,
    ExpectedToolCall,
    ExpectedToolResponse,
    GoldenTurn,
)
from evalconsole.engine.schema.conversation import END_SESSION, ToolCall
from evalconsole.engine.schema.verdicts import Check, Kind

_SCALE = 10**12  # whole numbers keep the solver exact; among equal pairings, the one in order wins


@dataclass(frozen=True)
class _Pair:
    position: int  # among the turn's calls
    compared: Compared


@metric(Context, rank=1)
async def check_tools(context: Context, answer: Answer) -> list[Check]:
    turn, _, planned, checked = answer
    if not context.observes("tool_call"):
        return []
    expected = [one for one in checked if isinstance(one, ExpectedToolCall)]
    calls = turn.tool_calls
    names = dict.fromkeys(one.name for one in expected)
    by_tool = await together(_pair(context, name, expected, calls) for name in names)
    pairs = {index: pair for found in by_tool for index, pair in found.items()}
    paired = {pair.position for pair in pairs.values()}
    others = [call for position, call in enumerate(calls) if position not in paired]

    checks, missed = [], []
    for index, one in enumerate(expected):
        threshold = context.settings.call_tool_correctness
        check = pending(Kind.TOOL_CALL, subject=one.name, expected=one.args, threshold=threshold, note=one.note)
        if pair := pairs.get(index):
            check.actual = calls[pair.position].args
            all_match = "Called with the expected arguments." if one.args else "Called, as expected."
            checks.append(pair.compared.settle(check, threshold, all_match))
        elif one.name == END_SESSION and turn.ended:
            check.actual, check.score = {}, 1
            checks.append(decided(check, True, "The agent ended the session."))
        elif one.optional:
            checks.append(unscored(check, "This call is optional, and was not made."))
        else:
            check.score = 0
            missed.append(one.name)
            checks.append(decided(check, threshold == 0, _why_missed(one.name, calls, others)))
    checks += [_no_calls(one, calls) for one in checked if isinstance(one, ExpectedNoToolCalls)]
    checks += _unexpected(context, planned, others)
    required = [one for one in expected if not one.optional]
    return [*checks, _share_made(context, required, calls, missed)] if required else checks


async def _pair(
    context: Context, name: str, expected: list[ExpectedToolCall], calls: list[ToolCall]
) -> dict[int, _Pair]:
    indexes = [index for index, one in enumerate(expected) if one.name == name]
    positions = [position for position, call in enumerate(calls) if call.name == name]
    cells = [(index, position) for index in indexes for position in positions]
    judge, language = context.judge, context.golden.language
    results = await together(
        compare(expected[i].args, calls[p].args, judge, language, only=expected[i].no_other_args) for i, p in cells
    )
    compared = dict(zip(cells, results, strict=True))
    scores = [[_weight(expected[index], compared[index, position]) for position in positions] for index in indexes]
    # Loading the solver would stall the event loop, and with it other conversations' latency.
    best = await asyncio.to_thread(best_pairs, scores) if needs_solver(scores) else best_pairs(scores)
    chosen = [(indexes[row], positions[column]) for row, column in best.items()]
    return {index: _Pair(position, compared[index, position]) for index, position in chosen}


def _weight(expected: ExpectedToolCall, compared: Compared) -> float:
    """Between equal scores, prefer the call that is required, and then the one that is certain."""
    return compared.score + (0 if expected.optional else 1e-4) - (1e-6 if compared.faults else 0)


def _why_missed(name: str, calls: list[ToolCall], others: list[ToolCall]) -> str:
    if made := sum(call.name == name for call in calls):
        return f"Expected another call to {quoted(name)}, but the agent made only {counted(made, 'call')} to it."
    if others:
        return f"Expected a call to {quoted(name)}, but the agent called {listed(call.name for call in others)}."
    return f"Expected a call to {quoted(name)}, but the agent {'did not make it' if calls else 'called no tool'}."


def _no_calls(expected: ExpectedNoToolCalls, calls: list[ToolCall]) -> Check:
    names = [call.name for call in calls]
    check = pending(Kind.NO_TOOL_CALLS, expected=[], actual=names, note=expected.note)
    reason = f"Expected no tool calls, but the agent called {listed(names)}." if calls else "No tool was called."
    return decided(check, not calls, reason)


def _unexpected(context: Context, planned: GoldenTurn, calls: list[ToolCall]) -> list[Check]:
    excuses = Counter(
        one.name
        for one in planned.expectations
        if isinstance(one, ExpectedToolResponse) or (isinstance(one, ExpectedToolCall) and one.context_only)
    )
    named = {resource.name for resource in context.golden.must_occur if resource.type == "tool"}
    optional = {tool.name for tool in context.agent.tools if tool.optional}
    checks = []
    for call in calls:
        check = pending(Kind.UNEXPECTED_CALL, subject=call.name, actual=call.args)
        called = f"The agent called {quoted(call.name)}"
        excuses[call.name] -= 1
        if excuses[call.name] >= 0:
            checks.append(unscored(check, f"{called}, which this turn holds as context and does not check."))
        elif call.name in optional:
            checks.append(unscored(check, f"{called}, a tool whose calls are optional."))
        elif call.name in named:
            checks.append(unscored(check, f"{called}, which the conversation's expectations name."))
        elif context.settings.unexpected_calls_fail:
            checks.append(decided(check, False, f"{called}, a call that this turn does not expect."))
        else:
            checks.append(unscored(check, f"{called}. The settings allow calls that a turn does not expect."))
    return checks


def _share_made(context: Context, expected: list[ExpectedToolCall], calls: list[ToolCall], missed: list[str]) -> Check:
    made = len(expected) - len(missed)
    score, threshold = made / len(expected), context.settings.turn_tool_correctness
    check = pending(
        Kind.TOOLS,
        expected=[one.name for one in expected],
        actual=[call.name for call in calls],
        score=score,
        threshold=threshold,
    )
    missing = f" Missing: {listed(missed)}." if missed else ""
    return decided(check, score >= threshold, f"Made {made} of {counted(len(expected), 'expected call')}.{missing}")


def needs_solver(scores: Sequence[Sequence[float]]) -> bool:
    return len(scores) > 1 and len(scores[0]) > 1


def best_pairs(scores: Sequence[Sequence[float]]) -> dict[int, int]:
    """Row to column, with as many pairs as the shorter side allows."""
    if not needs_solver(scores):
        cells = [(row, column) for row, line in enumerate(scores) for column in range(len(line))]
        return dict([max(cells, key=lambda cell: scores[cell[0]][cell[1]])] if cells else [])
    import networkx  # slow to load, and most turns offer no choice

    graph: networkx.Graph[int] = networkx.Graph()
    for row, line in enumerate(scores):
        for column, score in enumerate(line):  # columns are negative nodes
            graph.add_edge(row, ~column, weight=round(score * _SCALE) - abs(row - column))
    return {max(pair): ~min(pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True)}

"""Expectations on the whole conversation."""

from collections.abc import Iterator

from evalconsole.engine.checks.context import Context, Scoring, decided, errored, pending, together
from evalconsole.engine.common.faults import Fault, FaultError
from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.cases import JudgedExpectation, Resource
from evalconsole.engine.schema.conversation import END_SESSION, Conversation, Handoff, Message, ToolCall
from evalconsole.engine.schema.verdicts import Check, Comparison, Kind, Match

_Event = tuple[str, str]  # tool, agent or flow, and its name


async def check_overall(context: Context, conversation: Conversation, gap: Fault | None) -> list[Check]:
    """`gap` is why some turn is missing from the conversation, if one is."""
    wanted = [resource for resource in context.golden.must_occur if context.observes(resource.type)]
    checks = [_must_occur(context, wanted, conversation, gap)] if wanted else []
    checks += [
        context.unobservable(pending(Kind.CONVERSATION, subject=resource.name, expected=[resource.name]), resource.type)
        for resource in context.golden.must_occur
        if not context.observes(resource.type)
    ]
    judged = context.golden.judged_expectations
    return checks + await together(check_judged(context, one, conversation, gap) for one in judged)


def _must_occur(context: Context, wanted: list[Resource], conversation: Conversation, gap: Fault | None) -> Check:
    start = context.golden.start
    events = [*([_event(start)] if start else []), *_events(conversation)]
    keys = [_event(resource) for resource in wanted]
    occurred = {index for index, key in enumerate(keys) if key in events}
    met = _longest_in_order(keys, events) if context.golden.sequential else occurred
    check = pending(
        Kind.CONVERSATION,
        subject="in order" if context.golden.sequential else "",
        expected=[resource.name for resource in wanted],
        actual=[name for index, (_, name) in enumerate(events) if not index or events[index - 1] != events[index]],
        threshold=1,
        comparisons=[_row(one, index in met, index in occurred, gap) for index, one in enumerate(wanted)],
    )
    if gap and len(met) < len(wanted):
        return errored(check, incomplete(gap))
    check.score = len(met) / len(wanted)
    never = listed(one.name for index, one in enumerate(wanted) if index not in occurred)
    misplaced = listed(one.name for index, one in enumerate(wanted) if index in occurred - met)
    reason = f"Met {len(met)} of {len(wanted)}."
    reason += f" Never occurred: {never}." if never else ""
    reason += f" Not in the listed order: {misplaced}." if misplaced else ""
    return decided(check, len(met) == len(wanted), reason)


def _row(resource: Resource, met: bool, occurred: bool, gap: Fault | None) -> Comparison:
    match = Match.SAME if met else Match.UNKNOWN if gap else Match.DIFFERENT if occurred else Match.MISSING
    reason = "" if met else "It occurred, but not in the listed order." if occurred else "It did not occur."
    actual = resource.name if occurred else None
    return Comparison(path=resource.type, match=match, expected=resource.name, actual=actual, reason=reason)


def _event(resource: Resource) -> _Event:
    return "agent" if resource.type == "playbook" else resource.type, resource.name


def _events(conversation: Conversation) -> Iterator[_Event]:
    for turn in conversation.turns:
        for position, step in enumerate([*turn.steps, None]):
            yield from ((visit.type, visit.name) for visit in turn.visits if visit.after_steps == position)
            if isinstance(step, ToolCall):
                yield "tool", step.name
            elif isinstance(step, Handoff):
                yield "agent", step.target
            elif isinstance(step, Message) and step.agent:
                yield "agent", step.agent
        if turn.flow:
            yield "flow", turn.flow
        if turn.ended and all(call.name != END_SESSION for call in turn.tool_calls):
            yield "tool", END_SESSION


def _longest_in_order(wanted: list[_Event], events: list[_Event]) -> set[int]:
    """The positions in `wanted` of a longest common subsequence, so that one miss costs only itself."""
    best: list[tuple[int, ...]] = [()] * (len(wanted) + 1)
    for event in events:
        before = best.copy()
        for index, key in enumerate(wanted):
            extended = (*before[index], index) if key == event else ()
            best[index + 1] = max(before[index + 1], best[index], extended, key=len)
    return set(best[-1])


async def check_judged(
    context: Scoring, expected: JudgedExpectation, conversation: Conversation, gap: Fault | None
) -> Check:
    check = pending(Kind.JUDGED, subject=expected.name, expected=expected.prompt)
    if gap:
        return errored(check, incomplete(gap))
    check.judge = context.judge.name
    variables = conversation.turns[-1].variables_after if conversation.turns else {}
    try:
        ruling = await context.judge.expectation(expected.prompt, conversation.history, variables)
    except FaultError as error:
        return errored(check, error.fault)
    check.score, check.stage = float(ruling.met), ruling.stage
    return decided(check, ruling.met, ruling.reason)


def incomplete(gap: Fault) -> Fault:
    return Fault(party=gap.party, message="This could not be checked, because a turn of the conversation is missing.")

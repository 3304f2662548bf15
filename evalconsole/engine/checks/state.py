"""Where a turn leaves the conversation: hand-offs, variables, flow and intent."""

from evalconsole.engine.checks.comparing import compare
from evalconsole.engine.checks.context import Context, decided, pending, together, unscored
from evalconsole.engine.checks.registry import Answer, metric
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import (
    ExpectedFlow,
    ExpectedHandoff,
    ExpectedIntent,
    ExpectedVariables,
)
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome


@metric(Context, rank=2)
async def check_handoffs(context: Context, answer: Answer) -> list[Check]:
    turn, _, planned, checked = answer
    if not context.observes("handoff"):
        return []
    others = [handoff.target for handoff in turn.handoffs]
    expected = [one for one in checked if isinstance(one, ExpectedHandoff)]
    made = [_take(others, one.target) for one in expected]
    excused = [one.target for one in planned.expectations if isinstance(one, ExpectedHandoff) and one.context_only]
    named = {resource.name for resource in context.golden.must_occur if resource.type != "tool"}
    allowed: list[str] = []
    unexpected: list[str] = []
    for target in others:
        (allowed if _take(excused, target) or target in named else unexpected).append(target)

    checks = []
    for one, was_made in zip(expected, made, strict=True):
        actual = one.target if was_made else unexpected.pop(0) if unexpected else None
        check = pending(Kind.HANDOFF, subject=one.target, expected=one.target, actual=actual, note=one.note)
        instead = f"the agent handed over to {quoted(actual)}" if actual else "the agent did not make it"
        missed = f"Expected a hand-off to {quoted(one.target)}, but {instead}."
        checks.append(decided(check, was_made, "Handed over, as expected." if was_made else missed))
    checks += [_other_handoff(target, fails=context.settings.unexpected_calls_fail) for target in unexpected]
    return checks + [_other_handoff(target, fails=False) for target in allowed]


def _take(names: list[str], name: str) -> bool:
    if found := name in names:
        names.remove(name)
    return found


def _other_handoff(target: str, *, fails: bool) -> Check:
    check = pending(Kind.UNEXPECTED_HANDOFF, subject=target, actual=target)
    handed = f"The agent handed over to {quoted(target)}"
    if fails:
        return decided(check, False, f"{handed}, which this turn does not expect.")
    return unscored(check, f"{handed}, which the case or the settings allow.")


@metric(Context, rank=4)
async def check_state(context: Context, answer: Answer) -> list[Check]:
    turn, checked = answer.turn, answer.checked
    variables = await together(_variables(context, one, turn) for one in checked if isinstance(one, ExpectedVariables))
    if context.observes("variables"):
        held = (one for one in answer.planned.expectations if isinstance(one, ExpectedVariables) and one not in checked)
        variables += filter(None, await together(_context_values(context, one, turn) for one in held))
    return variables + [_position(one, turn) for one in checked if isinstance(one, ExpectedFlow | ExpectedIntent)]


async def _variables(context: Context, expected: ExpectedVariables, turn: Turn) -> Check:
    actual = {name: value for name, value in turn.variables_after.items() if name in expected.values}
    compared = await compare(expected.values, actual, context.judge, context.golden.language)
    check = pending(Kind.VARIABLES, expected=expected.values, actual=actual, threshold=1, note=expected.note)
    return compared.settle(check, 1, "The variables hold the expected values.")


async def _context_values(context: Context, held: ExpectedVariables, turn: Turn) -> Check | None:
    check = await _variables(context, held, turn)
    return unscored(check, f"Context, so not checked. {check.reason}") if check.outcome is Outcome.FAIL else None


def _position(expected: ExpectedFlow | ExpectedIntent, turn: Turn) -> Check:
    actual = turn.flow if isinstance(expected, ExpectedFlow) else turn.intent
    check = pending(Kind(expected.type), expected=expected.name, actual=actual, note=expected.note)
    if actual == expected.name:
        return decided(check, True, f"The {expected.type} is {quoted(actual)}, as expected.")
    reported = quoted(actual) if actual else "none"
    return decided(
        check, False, f"Expected the {expected.type} {quoted(expected.name)}, but the agent reported {reported}."
    )

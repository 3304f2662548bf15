"""The agent's rules, which hold for every reply of every kind of test."""

from evalconsole.engine.checks.context import Scoring, decided, errored, pending
from evalconsole.engine.checks.registry import Answer, metric
from evalconsole.engine.checks.replies import lacks
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome

_NOT_TIMED = Fault(party=Party.CONNECTION, message="This reply was not timed, so its latency could not be checked.")
_WORST_FIRST = [Outcome.FAIL, Outcome.ERROR, Outcome.PASS]


@metric(rank=2)
async def check_rules(scoring: Scoring, answer: Answer) -> list[Check]:
    turn, checks = answer.turn, []
    for rule in scoring.agent.rules if turn.inputs or turn.steps else []:
        parts = [await lacks(turn.reply, text) for text in rule.must_not_contain]
        parts += [await lacks(turn.reply, pattern, is_pattern=True) for pattern in rule.must_not_match]
        parts += [_in_time(turn, rule.max_latency)] if rule.max_latency else []
        parts += [await _judged(scoring, rule.judged, turn)] if rule.judged and turn.steps else []
        if parts:
            worst = min(parts, key=lambda check: _WORST_FIRST.index(check.outcome))
            reason = " ".join(check.reason for check in parts if check.outcome is worst.outcome)
            named = {"kind": Kind.RULE, "subject": rule.name, "reason": reason, "actual": None}
            checks.append(worst.model_copy(update=named))
    return checks


def _in_time(turn: Turn, most: float) -> Check:
    check = pending(Kind.RULE, expected=most)
    if turn.latency is None:
        return errored(check, _NOT_TIMED)
    return decided(check, turn.latency <= most, f"The reply took {turn.latency:.2f} s, and the limit is {most:g} s.")


async def _judged(scoring: Scoring, statement: str, turn: Turn) -> Check:
    """The judge sees this turn alone, or one breach would fail every turn after it."""
    check = pending(Kind.RULE, expected=statement, judge=scoring.judge.name)
    try:
        ruling = await scoring.judge.expectation(statement, turn.items, turn.variables_after)
    except FaultError as error:
        return errored(check, error.fault)
    check.stage = ruling.stage
    return decided(check, ruling.met, ruling.reason)

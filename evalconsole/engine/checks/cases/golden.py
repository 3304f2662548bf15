"""Scores a golden's conversation, fresh or stored."""

from evalconsole.engine.checks.cases.overall import check_overall
from evalconsole.engine.checks.context import Context, decided, pending, together
from evalconsole.engine.checks.display_names import DisplayNames
from evalconsole.engine.checks.evidence import evidence_for
from evalconsole.engine.checks.registry import Answer, check_turn
from evalconsole.engine.checks.stated import checked_expectations, stated_needs
from evalconsole.engine.checks.tool_defaults import as_its_tools_say
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.connectors import capabilities_of
from evalconsole.engine.connectors.history import golden_history
from evalconsole.engine.judges.base import Evidence, Judge
from evalconsole.engine.schema.cases import (
    Expectation,
    ExpectedFlow,
    ExpectedHandoff,
    ExpectedIntent,
    ExpectedMessage,
    ExpectedToolCall,
    ExpectedVariables,
    Golden,
)
from evalconsole.engine.schema.conversation import Conversation, Turn
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Verdict, execution_error

_NO_INPUT = Fault(
    party=Party.TEST, message="This turn has expectations but no input, so the agent was sent nothing. Add an input."
)


async def score_golden(golden: Golden, conversation: Conversation, setup: RunSetup, judge: Judge) -> Verdict:
    """Only `BlockedError` is raised; any other fault spoils just its own check."""
    golden = as_its_tools_say(DisplayNames(conversation).golden(golden), setup.agent)
    context = _context(golden, setup, judge)
    gap = next((turn.fault for turn in conversation.turns if turn.fault), None) or _why_short(context, conversation)
    by_turn = [_check_turn(context, conversation, index, setup) for index in range(len(golden.turns))]
    *turns, overall = await together([*by_turn, check_overall(context, conversation, gap)])
    verdict = Verdict(turns=turns, overall=overall)
    if reason := _why_nothing_is_checked(context):
        for check in verdict.checks:
            check.counts = check.counts and check.outcome not in {Outcome.PASS, Outcome.FAIL}
        verdict.overall.insert(0, execution_error(Fault(party=Party.TEST, message=reason)))
    return verdict


async def score_turn(
    golden: Golden, index: int, conversation: Conversation, setup: RunSetup, judge: Judge
) -> list[Check]:
    """In stable replay, the conversation's other turns do not matter."""
    context = _context(as_its_tools_say(DisplayNames(conversation).golden(golden), setup.agent), setup, judge)
    return await _check_turn(context, conversation, index, setup)


def _context(golden: Golden, setup: RunSetup, judge: Judge) -> Context:
    settings = setup.settings.goldens.overridden_by(golden.overrides)
    seen, counts = capabilities_of(setup.agent), settings.hallucination_counts
    return Context(seen, setup.skip_unobservable, judge, golden.language, counts, setup.agent, golden, settings)


def _why_nothing_is_checked(context: Context) -> str | None:
    needs = set(stated_needs(context.golden, context.settings))
    if not needs:
        return (
            "This case checks nothing. Add an expected reply, tool call or hand-off. "
            "Tool responses, optional calls and variable values that are context are not enough."
        )
    if context.skip_unobservable and not needs & {None, *context.capabilities}:
        return "Every check of this case was skipped. Add an expectation that this agent's connector can observe."
    return None


def _why_short(context: Context, conversation: Conversation) -> Fault | None:
    """Why the last turns were not sent, unless they were or the agent itself ended the session."""
    reached = len(conversation.turns)
    last = conversation.turns[-1] if reached else Turn()
    if reached >= len(context.golden.turns) or (last.ended and not last.fault):
        return None
    if last.fault:
        return Fault(party=last.fault.party, message=f"This turn was not sent, because of the error in turn {reached}.")
    return Fault(party=Party.CONSOLE, message="The stored conversation lacks this turn. Run the case again.")


async def _check_turn(context: Context, conversation: Conversation, index: int, setup: RunSetup) -> list[Check]:
    planned = context.golden.turns[index]
    turn = conversation.turns[index] if index < len(conversation.turns) else None
    if turn and turn.fault:
        return [execution_error(turn.fault)]
    if not planned.inputs:
        return [execution_error(_NO_INPUT)] if checked_expectations(planned, context.settings) else []
    if turn:
        checks = await _check_expectations(context, index, turn, _evidence(context, conversation, index, setup))
        cut_short = turn.ended and len(turn.inputs) < len(planned.inputs)
        return [_ended_early(index + 1, "this turn's other inputs"), *checks] if cut_short else checks
    if fault := _why_short(context, conversation):
        return [execution_error(fault)]
    silence = Turn(variables=conversation.turns[-1].variables_after)
    return [
        _ended_early(len(conversation.turns), "this turn"),
        *await _check_expectations(context, index, silence, Evidence()),
    ]


def _ended_early(number: int, unsent: str) -> Check:
    reason = f"The agent ended the session in turn {number}, so {unsent} could not be sent."
    return decided(pending(Kind.EXECUTION), False, reason)


async def _check_expectations(context: Context, index: int, turn: Turn, evidence: Evidence) -> list[Check]:
    planned = context.golden.turns[index]
    stated = checked_expectations(planned, context.settings)
    checked = [one for one in stated if context.observes(one.type)]
    required = [one for one in stated if not (isinstance(one, ExpectedToolCall) and one.optional)]
    unseen = [context.unobservable(_undecided(one), one.type) for one in required if not context.observes(one.type)]
    return await check_turn(context, Answer(turn, evidence, planned, checked)) + unseen


def _evidence(context: Context, conversation: Conversation, index: int, setup: RunSetup) -> Evidence:
    """What the agent had been given, which in stable replay is not what it had said itself."""
    if context.settings.replay is Replay.STABLE:
        history = golden_history(context.golden, index)
    else:
        history = [item for turn in conversation.turns[:index] for item in turn.items]
    start = context.golden.start
    evidence = evidence_for(conversation.turns[index], history, setup, start.name if start else None)
    replies = [one for one in context.golden.turns[index].expectations if isinstance(one, ExpectedMessage)]
    evidence.is_partial = not any(one.text and one.match in {"semantic", "equals"} for one in replies)
    evidence.expected = "\n".join(
        text for one in replies if one.match != "pattern" for text in (one.text, *one.alternatives, *one.points) if text
    )
    return evidence


def _undecided(expected: Expectation) -> Check:
    check = pending(Kind(expected.type), note=expected.note)
    match expected:
        case ExpectedToolCall():
            check.subject, check.expected = expected.name, expected.args
        case ExpectedHandoff():
            check.subject = check.expected = expected.target
        case ExpectedVariables():
            check.expected = expected.values
        case ExpectedFlow() | ExpectedIntent():
            check.expected = expected.name
    return check

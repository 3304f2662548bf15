"""Makes a golden expect what its agent did in a run, changing only what no longer holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalconsole.engine.analysis.accepting.turn import accept_turn
from evalconsole.engine.checks.display_names import DisplayNames
from evalconsole.engine.checks.points import POINT
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.cases import ExpectedMessage, Golden, GoldenTurn, Resource
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.verdicts import Check, Kind, Match, Outcome, Verdict

_RUN_AGAIN = "Run the test case again, and accept that result."


class UnacceptableError(Exception):
    """The message says why, and what to do instead."""


@dataclass(frozen=True)
class Played:
    """A golden as it was run, and what came of it."""

    golden: Golden
    conversation: Conversation
    verdict: Verdict


@dataclass(frozen=True)
class Accepted:
    golden: Golden
    caveats: list[str]  # what the same behaviour would still fail


def accept(played: Played, current: Golden, turn: int | None = None) -> Accepted:
    """`current` is the case as it is now, whose later edits are kept. `turn` counts from 1; `None` is all of them."""
    ran, names = played.golden, DisplayNames(played.conversation)
    indexes = _acceptable(played, turn)
    must_occur = current.must_occur
    if turn is None and must_occur == ran.must_occur:
        must_occur = list(_still_occurring(must_occur, played.verdict.overall, names))
    excused = [names.resource(part) for part in must_occur]
    turns = list(current.turns)
    for index in indexes:
        planned, checked = ran.turns[index], names.turn(ran.turns[index])
        accepted = accept_turn(checked, played.conversation.turns[index], played.verdict.turns[index], excused)
        if _same([accepted], [checked]) or _same([accepted], turns[index : index + 1]):
            continue
        if not _same([planned], turns[index : index + 1]):
            raise UnacceptableError(f"Turn {index + 1} has been edited since this run. {_RUN_AGAIN}")
        if not _same(_lead_up(ran, index), _lead_up(current, index)):
            raise UnacceptableError(f"What leads up to turn {index + 1} has been edited since this run. {_RUN_AGAIN}")
        turns[index] = accepted
    reached = len(played.conversation.turns)
    if turn is None and reached < min(len(ran.turns), len(turns)):  # the agent ended the session
        if not _same(ran.turns[reached:], turns[reached:]):
            raise UnacceptableError(f"The turns after turn {reached} have been edited since this run. {_RUN_AGAIN}")
        del turns[reached:]
    golden = current.model_copy(update={"turns": turns, "must_occur": must_occur})
    return Accepted(golden, list(dict.fromkeys(caveats_of(played.verdict, indexes, whole=turn is None))))


def also_acceptable(played: Played, current: Golden, turn: int) -> Accepted:
    """Keeps what the turn expects, and lets this reply pass too."""
    [index] = _acceptable(played, turn)
    if not _same(played.golden.turns[index : index + 1], current.turns[index : index + 1]):
        raise UnacceptableError(f"Turn {turn} has been edited since this run. {_RUN_AGAIN}")
    golden, checks = current.model_copy(deep=True), played.verdict.turns[index]
    stated = (one for one in golden.turns[index].expectations if isinstance(one, ExpectedMessage))
    whole = [one for one in stated if one.points or (one.acceptable and one.match in {"semantic", "equals"})]
    whole = [one for one in whole if not one.context_only]
    if not (whole and any(map(is_wrong_wording, checks))):
        raise UnacceptableError(f"The wording of the reply is not what failed in turn {turn}.")
    if len(whole) > 1 and any(one.match == "equals" or one.points for one in whole):
        raise UnacceptableError(f"Turn {turn} expects several separate messages. Add the other answer in its editor.")
    if len(whole[0].alternatives) == limits.TEXTS_PER_REPLY:
        raise UnacceptableError(f"Turn {turn} has {limits.TEXTS_PER_REPLY} other answers, the limit. Give it points.")
    whole[0].alternatives = [*whole[0].alternatives, played.conversation.turns[index].reply]
    others = (one for one in checks if one.counts and one.outcome is Outcome.FAIL and not is_wrong_wording(one))
    caveats = [f"Turn {turn} will still fail: {one.reason}" for one in others if one.kind is not Kind.HALLUCINATION]
    return Accepted(golden, caveats)


def is_wrong_wording(check: Check) -> bool:
    is_whole = check.kind is Kind.SEMANTIC_MATCH or (check.kind is Kind.MESSAGE and check.subject in {"equals", POINT})
    return is_whole and check.outcome is Outcome.FAIL and bool(str(check.actual or "").strip())


def _acceptable(played: Played, turn: int | None) -> list[int]:
    turns = played.conversation.turns[: len(played.verdict.turns)]
    if not turns:
        raise UnacceptableError(f"This result holds no conversation. {_RUN_AGAIN}")
    if turn is not None and not 1 <= turn <= len(turns):
        raise UnacceptableError(f"The conversation did not reach turn {turn}, so there is nothing to accept.")
    indexes = list(range(len(turns))) if turn is None else [turn - 1]
    for index in indexes:
        if turns[index].fault:
            others = " Its other turns can be accepted one by one." if turn is None and len(turns) > 1 else ""
            raise UnacceptableError(
                f"Turn {index + 1} ended in an error, so it cannot be accepted. {_RUN_AGAIN}{others}"
            )
    if turn is None and len(turns) < len(played.golden.turns) and not turns[-1].ended:
        raise UnacceptableError(f"The conversation stopped after turn {len(turns)}. {_RUN_AGAIN}")
    return indexes


def _same(ones: Sequence[Model], others: Sequence[Model]) -> bool:
    """To Python's ==, true is 1."""
    return [one.model_dump_json() for one in ones] == [other.model_dump_json() for other in others]


def _lead_up(golden: Golden, index: int) -> list[Model]:
    """What the user had given the agent before a turn."""
    earlier = (GoldenTurn(variables=turn.variables, inputs=turn.inputs) for turn in golden.turns[:index])
    return [*filter(None, [golden.start]), GoldenTurn(variables=golden.variables), *earlier]


def _still_occurring(must_occur: list[Resource], overall: list[Check], names: DisplayNames) -> Iterator[Resource]:
    rows = [row for check in overall if check.kind is Kind.CONVERSATION for row in check.comparisons]
    for part in must_occur:
        compared = rows and (rows[0].path, rows[0].expected) == (part.type, names.resource(part).name)
        if not compared or rows.pop(0).match not in {Match.MISSING, Match.DIFFERENT}:
            yield part


def caveats_of(verdict: Verdict, indexes: list[int], *, whole: bool) -> Iterator[str]:
    for index in indexes:
        for check in verdict.turns[index]:
            if check.outcome is Outcome.FAIL and (check.kind is Kind.RULE or check.subject.startswith("must not")):
                yield f"Turn {index + 1} will still fail, since what is forbidden stays so: {check.reason}"
            if check.counts and check.kind is Kind.HALLUCINATION and check.outcome is Outcome.FAIL:
                yield f"Turn {index + 1} will still fail, because its reply counts as a hallucination: {check.reason}"
    for check in verdict.overall if whole else []:
        if check.kind is Kind.JUDGED and check.outcome is Outcome.FAIL:
            yield f"The judged expectation “{check.subject}” is kept, and will still fail: {check.reason}"

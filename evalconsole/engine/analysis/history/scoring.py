"""Scores a real conversation with the checks that need no expected reply."""

from dataclasses import dataclass, replace

from evalconsole.engine.analysis.history.likeness import without_values
from evalconsole.engine.analysis.history.signs import Sign, recorded_signs, requests_in, spoken_signs
from evalconsole.engine.checks.cases.overall import check_judged
from evalconsole.engine.checks.context import Scoring, decided, errored, pending, together, unscored
from evalconsole.engine.checks.evidence import evidence_for
from evalconsole.engine.checks.registry import Answer
from evalconsole.engine.checks.replies import check_hallucination
from evalconsole.engine.checks.rules import check_rules
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.judges.listener import Listener, Meaning
from evalconsole.engine.schema.conversation import Conversation, ToolResult, Turn
from evalconsole.engine.schema.reports.history import Cause, Criteria
from evalconsole.engine.schema.run_setup import AgentSetup
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Verdict, execution_error, status_of

_SIGNS = "Signs of trouble"
_NOTHING_CHECKED = Fault(
    party=Party.TEST, message="Nothing that is chosen could be checked here. Choose more under History’s settings."
)
_NO_SOURCES = "The log does not show what the agent had to go on, such as tool results, so its claims cannot be traced."
_CAUSES = {Kind.RULE: Cause.RULE, Kind.HALLUCINATION: Cause.HALLUCINATION, Kind.JUDGED: Cause.EXPECTATION}
_BY_LABEL = {cause.label: cause for cause in Cause}


@dataclass(frozen=True)
class Scored:
    verdict: Verdict
    requests: list[int]  # the indexes of the turns in which the user asks for something new
    wanted: str = ""  # in the first of those
    meaning: Meaning | None = None  # of that, for finding its topic


async def score_logged(
    turns: list[Turn],
    setup: AgentSetup,
    criteria: Criteria,
    judge: Judge,
    listener: Listener,
    *,
    text_only: bool = False,
) -> Scored:
    """`text_only`: the log has no place for tool calls. Only `BlockedError` is raised."""
    scoring = Scoring(frozenset(), False, judge, "", True, setup.agent)
    has_results = any(isinstance(step, ToolResult) for turn in turns for step in turn.steps)
    has_sources = has_results or (bool(setup.agent.documents) and not (text_only and setup.agent.tools))
    checked = criteria.model_copy(update={"hallucination": criteria.hallucination and has_sources})
    by_turn = await together(_check_turn(scoring, turns, index, setup, checked) for index in range(len(turns)))
    whole = Conversation(turns=turns)
    overall = await together(check_judged(scoring, one, whole, None) for one in criteria.expectations)
    if criteria.hallucination and not has_sources:
        overall.append(unscored(pending(Kind.HALLUCINATION), _NO_SOURCES))
    verdict = Verdict(turns=by_turn, overall=overall)

    summary, acts = pending(Kind.METRIC, subject=_SIGNS), []
    wanted, meanings = "", []
    try:
        acts = await listener.acts(turns)
        wanted = next((one.wanted for one in acts if one.wanted), "")
        meanings = await listener.meanings([without_values(wanted)], 1)
    except FaultError as error:
        summary = errored(summary, error.fault)
    if criteria.signs:
        signs = [*recorded_signs(turns, criteria.people), *spoken_signs(turns[: len(acts)], acts)]
        for _, sign in signs:
            if cause_of(sign) is Cause.HANDED_TO_PERSON and not criteria.handoffs_fail:
                sign.outcome = Outcome.UNSCORED
        _add_signs(verdict, summary, signs)
    if status_of(verdict.checks) is None:
        verdict.overall.insert(0, execution_error(_NOTHING_CHECKED))
    return Scored(verdict, requests_in(acts), wanted, next(iter(meanings), None))


def cause_of(check: Check) -> Cause | None:
    return _BY_LABEL.get(check.subject) if check.kind is Kind.METRIC else _CAUSES.get(check.kind)


def causes_of(verdict: Verdict) -> Cause:
    return Cause(sum({cause for one in verdict.checks if one.outcome is Outcome.FAIL and (cause := cause_of(one))}))


def is_doubt(check: Check) -> bool:
    return check.kind is Kind.METRIC and check.outcome is Outcome.UNSCORED


def trouble_of(verdict: Verdict) -> int:
    """For putting the worst first: by how many causes, then how many failed checks, then how many doubts."""
    failed = sum(check.outcome is Outcome.FAIL for check in verdict.checks)
    return 100 * len(causes_of(verdict)) + 10 * min(failed, 9) + min(sum(map(is_doubt, verdict.checks)), 9)


async def _check_turn(
    scoring: Scoring, turns: list[Turn], index: int, setup: AgentSetup, criteria: Criteria
) -> list[Check]:
    turn, checks = turns[index], []
    if not turn.steps:
        return []
    history = [item for earlier in turns[:index] for item in earlier.items]
    answer = Answer(turn, evidence_for(turn, history, setup))
    if criteria.rules:
        checks += await _check_rules(scoring, answer)
    if criteria.hallucination:
        checks += await check_hallucination(scoring, answer)
    return checks


async def _check_rules(scoring: Scoring, answer: Answer) -> list[Check]:
    """Most logs do not time their replies, which is no fault of the conversation."""
    if answer.turn.latency is not None:
        return await check_rules(scoring, answer)
    untimed = [rule.model_copy(update={"max_latency": None}) for rule in scoring.agent.rules]
    checks = await check_rules(replace(scoring, agent=scoring.agent.model_copy(update={"rules": untimed})), answer)
    reason = "This reply was not timed, so its latency is not checked."
    timed = (rule for rule in scoring.agent.rules if rule.max_latency)
    return checks + [Check(kind=Kind.RULE, subject=one.name, outcome=Outcome.SKIPPED, reason=reason) for one in timed]


def _add_signs(verdict: Verdict, summary: Check, signs: list[Sign]) -> None:
    seen = set()
    for index, sign in signs:
        once = sign.subject if sign.subject == Cause.HANDED_TO_PERSON.label else (index, sign.subject, sign.reason)
        if once not in seen:
            seen.add(once)
            verdict.turns[index].append(sign)
    if summary.party:
        verdict.overall.append(summary)
    elif not any(sign.outcome is Outcome.FAIL for _, sign in signs):
        verdict.overall.append(decided(summary, True, "None is sure." if signs else "There are none."))

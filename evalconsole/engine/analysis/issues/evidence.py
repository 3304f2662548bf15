"""What is to be said of one result that did not pass. No model is involved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evalconsole.engine.checks.points import lacking
from evalconsole.engine.common.faults import Party
from evalconsole.engine.common.wording import quoted, shorten
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN
from evalconsole.engine.schema.reports.loss_report import Blame
from evalconsole.engine.schema.reports.records import ResultRecord
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay
from evalconsole.engine.schema.verdicts import Check, Kind, Match, Outcome, Status
from evalconsole.engine.text.locales import english
from evalconsole.engine.text.markup import visible
from evalconsole.engine.text.values import split_values

# A cause comes before its effects: a missed hand-off also misses the receiver's calls, and a missed call its reply.
_CAUSES_FIRST = [
    *(Kind.EXECUTION, Kind.HANDOFF, Kind.UNEXPECTED_HANDOFF, Kind.TOOL_CALL, Kind.UNEXPECTED_CALL, Kind.NO_TOOL_CALLS),
    *(Kind.FLOW, Kind.INTENT, Kind.STEP, Kind.EXPECTATION, Kind.RULE),
    *(Kind.HALLUCINATION, Kind.SEMANTIC_MATCH, Kind.MESSAGE),
]
_TITLES = {
    Kind.EXECUTION: ("ended_early", "The session ends too early"),
    Kind.HANDOFF: ("missed_handoff", "No hand-off to {}"),
    Kind.UNEXPECTED_HANDOFF: ("unexpected_handoff", "An unexpected hand-off to {}"),
    Kind.UNEXPECTED_CALL: ("unexpected_call", "An unexpected call of {}"),
    Kind.NO_TOOL_CALLS: ("unexpected_call", "A tool is called where none should be"),
    Kind.STEP: ("blocked_goal", "The goal {} is not reached"),
    Kind.EXPECTATION: ("unmet_expectation", "The expectation {} is not met"),
    Kind.JUDGED: ("unmet_expectation", "The expectation {} is not met"),
    Kind.RULE: ("broken_rule", "The rule {} is broken"),
    Kind.HALLUCINATION: ("hallucination", "The reply claims what nothing supports"),
    Kind.MESSAGE: ("wrong_reply", "The reply lacks the expected text"),
    Kind.USER_GOAL: ("user_goal", "The user's goal does not end as it should"),
    Kind.CONVERSATION: ("missed_part", "A part that must occur does not"),
}
_VALUES = {"amount": "amount", "time": "time", "date": "date", "id": "id or code", "number": "number"}
_MOST_READ = 2000  # characters of a reply
_PARTICULARS = re.compile(r"“.*?”|\d+")


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str  # the same for the same evidence
    blame: Blame = "agent"
    check: Check | None = None
    turn: int | None = None


def findings_of(result: ResultRecord, setup: RunSetup) -> Iterator[Finding]:
    """One, except in stable replay, where each turn fails on its own."""
    verdict = result.verdict
    if result.status is Status.ERROR:
        yield _error(*(verdict.cause or (None, None)))
    elif result.status is Status.PASS and verdict.status is Status.FAIL:
        yield Finding("overridden", "A reviewer passed what the checks failed", "test", *_cause(result))
    elif result.status is Status.FAIL and verdict.status is not Status.FAIL:
        yield Finding("failed_in_review", "A reviewer failed what the checks did not")
    elif result.status is Status.FAIL:
        numbered: list[tuple[int | None, list[Check]]] = [*enumerate(verdict.turns, start=1)]
        failed = [(number, check) for number, checks in numbered for check in checks if _fails(check)]
        overall = [(None, check) for check in verdict.overall if _fails(check)]
        if not isinstance(result.case, Golden):
            number, check = min([*overall, *failed], key=_rank)
            blocked = next((one.turns for one in result.conversation.steps if one.status == "incomplete"), [])
            yield _finding(check, number or max(blocked, default=None), setup.agent)
            return
        turns = list(dict.fromkeys(number for number, _ in failed))
        for number in turns if setup.settings.goldens.replay is Replay.STABLE else turns[:1]:
            yield _finding(min((one for one in failed if one[0] == number), key=_rank)[1], number, setup.agent)
        yield from (_finding(check, None, setup.agent) for _, check in overall[: 0 if turns else 1])


def _cause(result: ResultRecord) -> tuple[Check | None, int | None]:
    number, check = result.verdict.cause or (None, None)
    return check, number


def _fails(check: Check) -> bool:
    return check.counts and check.outcome is Outcome.FAIL


def _rank(failure: tuple[int | None, Check]) -> float:
    check = failure[1]
    if check.kind is Kind.SEMANTIC_MATCH and _of_reply(check)[0] == "changed_fact":
        return _CAUSES_FIRST.index(Kind.HALLUCINATION) - 0.5  # the same wrong value, but beside the right one
    return _CAUSES_FIRST.index(check.kind) if check.kind in _CAUSES_FIRST else len(_CAUSES_FIRST)


def _error(turn: int | None, check: Check | None) -> Finding:
    party = (check and check.party) or Party.CONSOLE
    message = shorten(_PARTICULARS.sub("…", check.reason.partition(". ")[0]), 90) if check else "nothing was checked"
    return Finding(
        f"{party}_error", f"{party.label}: {message}", "test" if party is Party.TEST else "error", check, turn
    )


def _finding(check: Check, turn: int | None, agent: AgentSpec) -> Finding:
    if missing := _undeclared(check, agent):
        return Finding("undeclared", f"The test expects {missing}, which the agent does not have", "test", check, turn)
    kind, title = _described(check)
    return Finding(kind, title, "agent", check, turn)


def _undeclared(check: Check, agent: AgentSpec) -> str | None:
    """Only a hosted agent is sure to have nothing but what it declares."""
    declared = {
        Kind.TOOL_CALL: {END_SESSION, *(tool.name for tool in agent.tools)},
        Kind.HANDOFF: {HUMAN, agent.name, agent.main_agent, *(one.name for one in agent.sub_agents)},
    }
    if agent.connector.type != "hosted" or check.subject in declared.get(check.kind, {check.subject}):
        return None
    return f"the {'tool' if check.kind is Kind.TOOL_CALL else 'sub-agent'} {quoted(check.subject)}"


def _described(check: Check) -> tuple[str, str]:
    subject = quoted(check.subject)
    differing = (row.path for row in check.comparisons if row.match in {Match.DIFFERENT, Match.MISSING})
    path = quoted(re.sub(r"\[\d+]", "[]", next(differing, "")))
    if check.kind is Kind.TOOL_CALL:
        if check.actual is None:
            return "missed_call", f"No call of {subject}"
        return "wrong_argument", f"A wrong {path} in calls of {subject}"
    if check.kind is Kind.VARIABLES:
        return "wrong_variable", f"A wrong value of the variable {path}"
    if check.kind in {Kind.FLOW, Kind.INTENT}:
        return f"wrong_{check.kind}", f"The {check.kind} is not {quoted(str(check.expected))}"
    if check.kind is Kind.SEMANTIC_MATCH:
        return _of_reply(check)
    if check.kind is Kind.MESSAGE and check.subject.startswith("must not"):
        return "forbidden_text", f"The reply has the forbidden {quoted(str(check.expected))}"
    kind, title = _TITLES.get(check.kind, (check.kind.value, check.kind.label))
    return kind, title.format(subject)


def _of_reply(check: Check) -> tuple[str, str]:
    if not check.actual:
        return "no_reply", "The agent gives no reply"
    expected, given = (
        split_values(visible(str(text)[:_MOST_READ]), english())[0] for text in (check.expected, check.actual)
    )
    lost = {fact.kind for fact in lacking(expected, given)}
    new = {fact.kind for fact in lacking(given, expected)}
    if changed := next((words for kind, words in _VALUES.items() if kind in lost & new), None):
        return "changed_fact", f"The reply gives another {changed}"
    if (check.score or 0) >= 2:
        return "wrong_reply", "The reply only partly says what is expected"
    return "wrong_reply", "The reply says something else"

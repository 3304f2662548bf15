"""Gathers the results of a run into groups, holding one result at a time."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from evalconsole.engine.analysis.issues.evidence import Finding, findings_of
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import counted, shorten
from evalconsole.engine.connectors.hosted.team import Team
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Message, ToolCall, ToolResult
from evalconsole.engine.schema.reports.loss_report import Blame, Example, Group, Sample
from evalconsole.engine.schema.reports.records import Counts, ResultRecord
from evalconsole.engine.schema.run_setup import RunSetup

SAMPLES = 3
_LINES = 8
_LENGTH = 300


def groups_of(results: Iterable[ResultRecord], setup: RunSetup) -> list[Group]:
    groups: dict[str, Group] = {}
    team = Team(setup.agent)
    for result in results:
        for finding in findings_of(result, setup):
            if finding.title not in groups:
                groups[finding.title] = Group(kind=finding.kind, title=finding.title, blame=finding.blame)
            group = groups[finding.title]
            if group.examples and group.examples[-1].result == result.id:
                continue
            example = Example(result=result.id, case=result.case.name, turn=finding.turn)
            group.examples.append(example)
            if len(group.samples) < SAMPLES and all(one.case != example.case for one in group.samples):
                group.samples.append(_sample(example, finding, result, team))
    return in_order(groups.values())


def in_order(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (get_args(Blame).index(group.blame), -len(group.examples), group.title))


def summary_of(counts: Counts, groups: list[Group]) -> str:
    did = f"{counts.passed:,} of {counted(counts.deciding, 'result')} passed"
    did += f", {counts.failed:,} failed" if counts.failed else ""
    did += f", {counts.error:,} ended in an error" if counts.error else ""
    did += f"; {counts.quarantined:,} more in quarantine" if counts.quarantined else ""
    sizes = Counter(group.blame for group in groups)
    nouns: dict[Blame, str] = {"agent": "faults of the agent", "test": "faulty tests", "error": "errors"}
    found = ", ".join(f"{counted(sizes[blame], 'group')} of {noun}" for blame, noun in nouns.items() if sizes[blame])
    return f"{did}. Found {found}." if found else f"{did}. There is nothing to mend."


def _sample(example: Example, finding: Finding, result: ResultRecord, team: Team) -> Sample:
    turns, check = result.conversation.turns[: finding.turn], finding.check
    start = team.find(result.case.start.name) if isinstance(result.case, Golden) and result.case.start else None
    speaker = team.active_after((item for turn in turns[:-1] for item in turn.items), start or team.main)
    items = [item for turn in turns for item in turn.items][-_LINES:]
    return Sample(
        **dict(example),
        reason=shorten(check.reason if check else result.review.comment if result.review else "", 2 * _LENGTH),
        expected=_brief(check.expected) if check else None,
        actual=_brief(check.actual) if check else None,
        speaker=speaker.name,
        transcript=[shorten(_line(item), _LENGTH) for item in items],
    )


def _brief(value: Json) -> Json:
    text = value if isinstance(value, str) else show(value)
    return value if len(text) <= _LENGTH else shorten(text, _LENGTH)


def _line(item: HistoryItem) -> str:
    match item:
        case Message():
            return f"Agent: {item.text}"
        case ToolCall():
            return f"Agent calls {item.name}: {show(item.args)}"
        case ToolResult():
            return f"Tool answers: {show(item.result)}"
        case Handoff():
            return f"Agent hands over to {item.target}"
    return f"User: {item.text or item.event or item.dtmf or f'({item.kind})'}"

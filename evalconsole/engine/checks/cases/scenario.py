"""A scenario's own expectations: messages and tool calls under their conditions, and final variable values."""

import asyncio
from dataclasses import dataclass
from itertools import groupby

from evalconsole.engine.checks.cases.overall import incomplete
from evalconsole.engine.checks.comparing import Compared, compare
from evalconsole.engine.checks.context import Scoring, decided, errored, pending, together
from evalconsole.engine.checks.display_names import DisplayNames
from evalconsole.engine.checks.stated import observed_as
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import ScenarioExpectation, ScenarioMessage, ScenarioToolCall, ScenarioVariable
from evalconsole.engine.schema.conversation import END_SESSION, Conversation, Message, Step, ToolCall
from evalconsole.engine.schema.matchers import build_matcher
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome
from evalconsole.engine.text.markup import normalised
from evalconsole.engine.text.matching import contains

_NO_TOOL_NAMED = Fault(party=Party.TEST, message="“After tool call” names no tool. Choose the tool that comes first.")


@dataclass(frozen=True)
class _Event:
    turn: int
    step: Step


async def check_expectation(
    scoring: Scoring, expected: ScenarioExpectation, conversation: Conversation, gap: Fault | None
) -> Check:
    """`gap` is why the conversation was cut short. What had happened by then stands; what had not is unknown."""
    expected = DisplayNames(conversation).scenario_expectation(expected)
    check = pending(Kind.EXPECTATION, subject=_subject(expected), note=expected.note)
    if isinstance(expected, ScenarioVariable):
        check.expected = {expected.name: expected.value}
    else:
        check.expected = expected.text if isinstance(expected, ScenarioMessage) else expected.args
    if not scoring.observes(observed_as(expected)):
        return scoring.unobservable(check, observed_as(expected))
    if isinstance(expected, ScenarioVariable):
        check = errored(check, incomplete(gap)) if gap else await _final_value(scoring, check, expected, conversation)
    else:
        check = await _occurrence(scoring, check, expected, _events(conversation), gap)
    check.score = {Outcome.PASS: 1.0, Outcome.FAIL: 0.0}.get(check.outcome)
    return check


def _subject(expected: ScenarioExpectation) -> str:
    if isinstance(expected, ScenarioVariable):
        return f"variable value: {expected.name}"
    what = quoted(expected.text) if isinstance(expected, ScenarioMessage) else expected.name
    if expected.condition == "after_tool_call":
        return f"after {expected.after_tool or 'tool call'}: {what}"
    return f"{expected.condition.replace('_', ' ')}: {what}"


def _events(conversation: Conversation) -> list[_Event]:
    events = []
    for number, turn in enumerate(conversation.turns, start=1):
        events += [_Event(number, step) for step in turn.steps]
        if turn.ended and all(call.name != END_SESSION for call in turn.tool_calls):
            events.append(_Event(number, ToolCall(name=END_SESSION)))
    return events


async def _final_value(scoring: Scoring, check: Check, expected: ScenarioVariable, conversation: Conversation) -> Check:
    final = conversation.turns[-1].variables_after
    unset_as_wanted = expected.value is None and expected.name not in final
    check.actual = actual = (
        {expected.name: final.get(expected.name)} if expected.name in final or unset_as_wanted else {}
    )
    compared = await compare({expected.name: expected.value}, actual, scoring.judge, scoring.language)
    return compared.settle(check, 1, "The variable holds the expected value at the end.")


async def _occurrence(
    scoring: Scoring,
    check: Check,
    expected: ScenarioMessage | ScenarioToolCall,
    events: list[_Event],
    gap: Fault | None,
) -> Check:
    after = ""
    if expected.condition == "after_tool_call":
        if not expected.after_tool:
            return errored(check, _NO_TOOL_NAMED)
        first = next((index for index, one in enumerate(events) if _calls(one, expected.after_tool)), None)
        if first is None:
            never = f"The agent never called {quoted(expected.after_tool)}, which had to come first."
            return errored(check, incomplete(gap)) if gap else decided(check, False, never)
        events, after = events[first + 1 :], f" after the call to {quoted(expected.after_tool)}"
    if isinstance(expected, ScenarioMessage):
        seen = await asyncio.to_thread(_find_message, check, expected, events, after)
    else:
        seen = await _find_call(scoring, check, expected, events, after)
    if seen.outcome is Outcome.ERROR:
        return seen
    occurred = seen.outcome is Outcome.PASS
    if gap and not occurred:
        return errored(check, incomplete(gap))
    if expected.condition == "must_not_have":
        return (
            decided(seen, False, f"{seen.reason} That must not happen.")
            if occurred
            else decided(check, True, seen.reason)
        )
    return seen


def _calls(event: _Event, name: str) -> bool:
    return isinstance(event.step, ToolCall) and event.step.name == name


def _find_message(check: Check, expected: ScenarioMessage, events: list[_Event], after: str) -> Check:
    """Passes if it occurred, whatever the condition."""
    if not normalised(expected.text):
        return errored(check, Fault(party=Party.TEST, message="The expected message is blank. Give it a text."))
    for number, those in groupby(events, lambda event: event.turn):
        reply = "\n".join(one.step.text for one in those if isinstance(one.step, Message))
        if contains(reply, expected.text, any_case=True, forbidden=expected.condition == "must_not_have"):
            found = check.model_copy(update={"actual": reply})
            return decided(found, True, f"The reply in turn {number}{after} contains {quoted(expected.text)}.")
    return decided(check, False, f"No reply{after} contains {quoted(expected.text)}.")


async def _find_call(
    scoring: Scoring, check: Check, expected: ScenarioToolCall, events: list[_Event], after: str
) -> Check:
    """Passes if it occurred, whatever the condition."""
    calls = [(one.turn, one.step) for one in events if isinstance(one.step, ToolCall) and _calls(one, expected.name)]
    name = quoted(expected.name)
    if not calls:
        return decided(check, False, f"The agent did not call {name}{after}.")
    args = expected.args
    if expected.condition == "must_not_have":  # a value that was left blank must not let the call through
        args = {name: build_matcher("ignore") if value == "" else value for name, value in args.items()}
    compared: list[Compared] = await together(
        compare(args, call.args, scoring.judge, scoring.language, only=expected.no_other_args) for _, call in calls
    )
    best = max(range(len(calls)), key=lambda index: (compared[index].score, not compared[index].faults))
    turn, call = calls[best]
    matched = f"The agent called {name} in turn {turn}{after}{', with these inputs' if expected.args else ''}."
    seen = compared[best].settle(check.model_copy(update={"actual": call.args}), 1, matched)
    if seen.outcome is Outcome.FAIL:
        seen.reason = f"The agent called {name}{after} only with other inputs. In turn {turn}, {seen.reason}"
    return seen

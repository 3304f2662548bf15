"""An agent that gets an error because a test has no fake for a rightful call has not failed."""

from evalconsole.engine.checks.context import errored
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.connectors.history import golden_fakes
from evalconsole.engine.schema.agents import CannedAction, HostedConfig, ToolFake
from evalconsole.engine.schema.cases import Case, Golden, Scenario, ScenarioToolCall
from evalconsole.engine.schema.conversation import Conversation, ToolCall, Turn
from evalconsole.engine.schema.matchers import arguments_match
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Verdict

# What the agent goes on to say and do. An invented answer, or a forbidden act, is its own fault whatever it was told.
_CONSEQUENCES = {Kind.SEMANTIC_MATCH, Kind.MESSAGE, Kind.TOOLS, Kind.HANDOFF, Kind.VARIABLES, Kind.CONVERSATION}
_CONSEQUENCES |= {Kind.STEP, Kind.USER_GOAL, Kind.JUDGED, Kind.EXPECTATION, Kind.TOOL_CALL, Kind.FLOW, Kind.INTENT}


def blame_missing_fakes(case: Case, conversation: Conversation, setup: RunSetup, verdict: Verdict) -> None:
    is_stable = isinstance(case, Golden) and setup.settings.goldens.replay is Replay.STABLE
    for index, (turn, checks) in enumerate(zip(conversation.turns, verdict.turns, strict=False)):
        for call in turn.tool_calls:
            if _got_an_error(turn, call) and _is_rightful(case, call, checks) and _is_unfaked(case, index, call, setup):
                message = (
                    f"No fake answers the call to {quoted(call.name)} in turn {index + 1}, so the agent got an error. "
                    "Give the call a response in the test case, or give the tool a fake."
                )
                for later in [checks] if is_stable else verdict.turns[index:]:
                    _excuse(later, Fault(party=Party.TEST, message=message))
                _excuse(verdict.overall, Fault(party=Party.TEST, message=message))


def _got_an_error(turn: Turn, call: ToolCall) -> bool:
    answer = turn.result_of(call)
    return answer is not None and isinstance(answer.result, dict) and "error" in answer.result


def _is_rightful(case: Case, call: ToolCall, checks: list[Check]) -> bool:
    """In a golden, one that it expects. Elsewhere, any to a tool that the case has no mock for."""
    if isinstance(case, Golden):
        passed = (one for one in checks if one.kind is Kind.TOOL_CALL and one.outcome is Outcome.PASS)
        return any((one.subject, one.actual) == (call.name, call.args) for one in passed)
    stated = case.expectations if isinstance(case, Scenario) else []
    return not any(
        isinstance(one, ScenarioToolCall) and one.name == call.name and one.response is not None for one in stated
    )


def _is_unfaked(case: Case, index: int, call: ToolCall, setup: RunSetup) -> bool:
    tool = next((tool for tool in setup.agent.tools if tool.name == call.name), None)
    fakes_on = (setup.settings.goldens if isinstance(case, Golden) else setup.settings.simulated).tool_fakes
    is_hosted = isinstance(setup.agent.connector, HostedConfig)
    if not (fakes_on or call.name in setup.held_back) or (
        is_hosted and (not tool or isinstance(tool.action, CannedAction))
    ):
        return False
    if not isinstance(case, Golden):
        return not (tool and tool.fakes)
    fakes: list[ToolFake] = golden_fakes(case, index, setup.agent)
    try:
        return not any(fake.name == call.name and arguments_match(fake.args, call.args) for fake in fakes)
    except FaultError:
        return True


def _excuse(checks: list[Check], fault: Fault) -> None:
    for place, check in enumerate(checks):
        was_done = check.kind in {Kind.TOOL_CALL, Kind.EXPECTATION} and check.actual is not None
        if check.outcome is Outcome.FAIL and check.kind in _CONSEQUENCES and not was_done:
            checks[place] = errored(check, fault).model_copy(update={"score": None})

"""Where the answer to a call comes from: an intercept, a fake, canned data or the real tool."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.connectors.hosted.tools.answers import Answer, failure
from evalconsole.engine.connectors.hosted.tools.http import call_http_tool
from evalconsole.engine.connectors.hosted.tools.mcp import call_mcp_tool
from evalconsole.engine.connectors.hosted.tools.paths import values_at
from evalconsole.engine.connectors.hosted.tools.schemas import argument_problem
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.agents import CannedAction, Fake, HttpAction, McpAction, Tool, ToolFake
from evalconsole.engine.schema.conversation import END_SESSION
from evalconsole.engine.schema.matchers import arguments_match


@dataclass(frozen=True)
class Toolbox:
    http: Outbound
    timeout: float
    fakes: Sequence[ToolFake] | None
    intercepts: Sequence[ToolFake]

    async def answer(self, tool: Tool, args: JsonObject) -> Answer:
        # In a thread, since users' patterns can take a second each.
        answer = await asyncio.to_thread(self._without_running, tool, args)
        if isinstance(answer, HttpAction):
            answer = await call_http_tool(tool.name, answer, args, self.http, self.timeout)
        elif isinstance(answer, McpAction):
            answer = await call_mcp_tool(tool.name, answer, args, self.http, self.timeout)
        if answer.failed:
            return answer
        picked = {name: value for name, path in tool.sets.items() for value in values_at(answer.result, path)}
        return replace(answer, variables=picked | answer.variables)

    def _without_running(self, tool: Tool, args: JsonObject) -> Answer | HttpAction | McpAction:
        """The answer, or else the action that has to run for it."""
        if problem := argument_problem(tool, args):
            return failure(f"The tool was not run, because its arguments are not valid: {problem}.")
        if tool.name == END_SESSION:
            return Answer({"ended": True})
        given = [fake for fake in (*self.intercepts, *(self.fakes or ())) if fake.name == tool.name]
        # A tool without an action has nothing but its fakes, whether or not fakes are on.
        own = tool.fakes if self.fakes is not None or tool.action is None else []
        if fake := _first_match(tool, [*given, *own], args):
            return replace(_answer_from(fake, tool, args), faked=True)
        if isinstance(tool.action, CannedAction):
            canned = _first_match(tool, tool.action.answers, args)
            return _from_rule(canned) if canned else failure(f"“{tool.name}” has no canned answer for these arguments.")
        if tool.action is None:
            return failure(f"No fake answers this call of “{tool.name}”, and it is not run.")
        if self.fakes is not None:
            return replace(failure(f"Tool fakes are on, and no fake answers this call of “{tool.name}”."), faked=True)
        return tool.action


def _first_match(tool: Tool, rules: Iterable[Fake], args: JsonObject) -> Fake | None:
    try:
        return next((rule for rule in rules if arguments_match(rule.args, args)), None)
    except FaultError as error:
        message = f"A fake or canned answer of the tool “{tool.name}” cannot be used. {error.fault.message}"
        raise FaultError(error.fault.party, message) from None


def _from_rule(rule: Fake) -> Answer:
    answer = Answer(rule.response) if rule.error is None else failure(rule.error)
    return replace(answer, variables=rule.variables)


def _answer_from(fake: Fake, tool: Tool, args: JsonObject) -> Answer:
    """A golden records a response but not the variables that came with it, so the tool's own like rule sets them."""
    answer = _from_rule(fake)
    if fake.variables:
        return answer
    canned = tool.action.answers if isinstance(tool.action, CannedAction) else []
    alike = [rule for rule in (*tool.fakes, *canned) if rule.variables and _from_rule(rule).result == answer.result]
    rule = _first_match(tool, alike, args)
    return replace(answer, variables=rule.variables) if rule else answer

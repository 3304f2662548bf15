"""One turn of a hosted agent: the model and its tools take turns until the model has nothing more to call."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import listed, shorten
from evalconsole.engine.connectors.hosted.prompt import offered_tools, system_text
from evalconsole.engine.connectors.hosted.team import Member, Team
from evalconsole.engine.connectors.hosted.tools.answers import Answer, failure
from evalconsole.engine.connectors.hosted.tools.toolbox import Toolbox
from evalconsole.engine.connectors.hosted.transcript import HAND_OFF, fresh_ids, handed_over, wire_name
from evalconsole.engine.llm.base import AssistantMessage, ChatMessage, ChatModel, Completion, ModelCall, ToolMessage
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN, Handoff, Message, Step, ToolCall, ToolResult
from evalconsole.engine.schema.run_setup import AgentSetup


@dataclass
class TurnLoop:
    setup: AgentSetup
    team: Team
    model: ChatModel
    toolbox: Toolbox
    active: Member
    messages: list[ChatMessage]
    variables: JsonObject
    shown_ids: set[str]  # of the calls in the conversation so far
    steps: list[Step] = field(default_factory=list)
    ended: bool = False
    seconds: float = 0

    def __post_init__(self) -> None:
        self._real_names = {wire_name(tool.name): tool.name for tool in self.setup.agent.tools}

    async def run(self) -> None:
        for step in range(limits.TOOL_STEPS_PER_TURN + 1):
            completion = await self._ask()
            calls = [] if completion.refusal else self._fit_to_send_back(completion.calls)
            self._say(completion, calls)
            if not calls:
                return
            if step == limits.TOOL_STEPS_PER_TURN:
                raise self._too_many(f"{limits.TOOL_STEPS_PER_TURN} tool steps")
            if len(self.steps) + 2 * len(calls) > limits.STEPS_PER_REPLY:
                raise self._too_many(f"{limits.STEPS_PER_REPLY:,} messages, calls and results")
            await self._act(calls)
            if self.ended:
                # Many models write nothing beside a call, and keep their goodbye for after its result.
                if not completion.text.strip():
                    self._say(await self._ask(), [])
                return

    async def _ask(self) -> Completion:
        system = system_text(self.setup, self.team, self.active, self.variables)
        completion = await self.model.complete(system, self.messages, tools=offered_tools(self.team, self.active))
        self.seconds += completion.seconds
        return completion

    def _fit_to_send_back(self, calls: Sequence[ModelCall]) -> list[ModelCall]:
        """Models repeat ids and invent tool names, and providers refuse a conversation that holds such calls."""
        taken = {message.call_id for message in self.messages if isinstance(message, ToolMessage)}
        fit = []
        for call in calls:
            call_id = next(fresh_ids(taken)) if call.id in taken else call.id
            taken.add(call_id)
            name = call.name if call.name == HAND_OFF else wire_name(call.name)
            self._real_names.setdefault(name, call.name)
            fit.append(replace(call, id=call_id, name=name))
        return fit

    def _say(self, completion: Completion, calls: list[ModelCall]) -> None:
        text = "\n".join(filter(None, [completion.text.strip(), completion.refusal]))
        if text:
            self.steps.append(Message(text=text, agent=self.active.name))
        if text or calls:
            self.messages.append(AssistantMessage(text, calls, completion.reasoning))

    async def _act(self, calls: list[ModelCall]) -> None:
        """Tools first, as the agent that called them; then the first hand-off that is allowed."""
        results = await self._use_tools([call for call in calls if call.name != HAND_OFF])
        caller, moved = self.active, False
        for call in (call for call in calls if call.name == HAND_OFF):
            target = call.args.get("target")
            if not isinstance(target, str) or target not in caller.targets:
                results[call.id] = failure(f"“target” must be one of {listed(caller.targets, most=100)}.").result
            elif moved or (self.ended and target != HUMAN):
                results[call.id] = failure("The conversation has already been handed over or ended.").result
            else:
                self.steps.append(Handoff(target=target))
                results[call.id], moved = handed_over(target), True
                self.ended = target == HUMAN
                self.active = caller if self.ended else self.team.members[target]
        self.messages += [ToolMessage(call.id, results[call.id]) for call in calls]

    async def _use_tools(self, calls: list[ModelCall]) -> dict[str, Json]:
        ids = fresh_ids(self.shown_ids)
        shown = [ToolCall(id=next(ids), name=self._real_names[call.name], args=call.args) for call in calls]
        self.shown_ids |= {call.id for call in shown}
        # A fault waits for the other calls: cancelling one could leave its work half done.
        outcomes = await asyncio.gather(*map(self._answer, shown, calls), return_exceptions=True)
        answers = []
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
            answers.append(outcome)
        self.steps += shown
        for call, answer in zip(shown, answers, strict=True):
            self.steps.append(ToolResult(id=call.id, result=answer.result, faked=answer.faked))
            self.variables = self.variables | answer.variables
            self.ended |= call.name == END_SESSION and not answer.failed
        self.seconds += max((answer.seconds for answer in answers), default=0)
        return {call.id: answer.result for call, answer in zip(calls, answers, strict=True)}

    async def _answer(self, call: ToolCall, as_written: ModelCall) -> Answer:
        if (tool := self.active.tools.get(call.name)) is None:
            return failure(f"The agent “{self.active.name}” has no tool “{call.name}”.")
        if as_written.broken_args is not None:
            message = "The tool was not run, because its arguments are not a JSON object."
            return failure(message, arguments=shorten(as_written.broken_args, 1000))
        return await self.toolbox.answer(tool, call.args)

    def _too_many(self, limit: str) -> FaultError:
        done = [step.name for step in self.steps if isinstance(step, ToolCall)]
        done += [f"hand-off to {step.target}" for step in self.steps if isinstance(step, Handoff)]
        used = f" It had used {listed(done)}." if done else ""
        message = f"The agent went past the limit of {limit} in one turn.{used} Check its instructions for a loop."
        return FaultError(Party.CONNECTION, message)

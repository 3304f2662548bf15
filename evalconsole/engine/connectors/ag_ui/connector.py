import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from copy import deepcopy
from uuid import uuid4

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import changed
from evalconsole.engine.connectors import remote
from evalconsole.engine.connectors.ag_ui.reply import Run, is_closing
from evalconsole.engine.connectors.ag_ui.thread import Entry, as_messages, new_entry, opened
from evalconsole.engine.connectors.base import Session, SessionStart, ToolFake, config_of
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.agents import AgentSpec, Tool
from evalconsole.engine.schema.connectors.protocols import AgUiConfig
from evalconsole.engine.schema.conversation import Handoff, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.schema.matchers import arguments_match, as_text
from evalconsole.engine.schema.run_setup import AgentSetup

_PLUMBING = {"messages", "tools", "ag-ui", "copilotkit"}  # that frameworks keep in the state


class AgUiConnector:
    def __init__(self, setup: AgentSetup, http: Outbound) -> None:
        config = config_of(setup, AgUiConfig)
        self._config, self._agent, self._http = config, setup.agent, http

    @asynccontextmanager
    async def session(self, opening: SessionStart) -> AsyncIterator[Session]:
        yield _Session(self._config, self._agent, self._http, opening)


class _Session:
    def __init__(self, config: AgUiConfig, agent: AgentSpec, http: Outbound, opening: SessionStart) -> None:
        self._config, self._http, self._main_agent = config, http, agent.main_agent
        self._endpoint = remote.agent_endpoint(config.url, config.headers, agent.timeout)
        declared = {tool.name: tool for tool in agent.tools}
        self._tools = {name: declared.get(name) or Tool(name=name) for name in config.client_tools}
        self._handle, self._entries = opened(opening)

    async def send(
        self,
        user_input: UserInput,
        variables: JsonObject,
        fakes: list[ToolFake] | None = None,
        *,
        intercepts: Sequence[ToolFake] = (),
    ) -> Turn:
        resuming = self._resuming(user_input)
        entries = [*self._entries, Entry(None, user_input) if resuming else new_entry(user_input)]
        state, waited, latency = variables, 0.0, None
        for _ in range(limits.TOOL_STEPS_PER_TURN + 1):
            run, seconds = await self._run(entries, state, resuming)
            self._add(run, entries)
            state = _without_plumbing(run.state) if isinstance(run.state, dict) else state
            if latency is None and run.first_text is not None:
                latency = waited + run.first_text
            waited += seconds
            answers = await self._answers(run)
            if not answers:
                break
            entries += map(new_entry, answers)
            resuming = {}
        else:
            raise self._endpoint.fault(f"went past the limit of {limits.TOOL_STEPS_PER_TURN} tool steps in one turn.")
        steps = [item for _, item in entries[len(self._entries) :] if not isinstance(item, UserInput)]
        remote.within_limit(steps, self._endpoint)
        self._entries = entries
        self._handle.ids, self._handle.interrupts = [entry.message_id for entry in entries], run.interrupts
        return Turn(
            inputs=[user_input],
            variables=variables,
            steps=steps,
            variable_changes=changed(variables, state),
            latency=waited if latency is None else latency,
            session=self._handle.model_dump_json(exclude_defaults=True),
        )

    def _resuming(self, user_input: UserInput) -> JsonObject:
        """What makes an input the answer to the interrupts that the agent waits on."""
        if not (interrupts := self._handle.interrupts):
            return {}
        answer = user_input.tool_result
        payload = answer.result if answer else remote.spoken(user_input, self._config.event_text)
        if interrupts == [""]:
            return {"forwardedProps": {"command": {"resume": payload}}}
        return {"resume": [{"interruptId": one, "status": "resolved", "payload": payload} for one in interrupts]}

    async def _run(self, entries: list[Entry], state: JsonObject, resuming: JsonObject) -> tuple[Run, float]:
        messages = as_messages(entries, self._config.event_text)
        tools: Json = [tool.model_dump(include={"name", "description", "parameters"}) for tool in self._tools.values()]
        body: JsonObject = {
            "threadId": self._handle.thread,
            "runId": str(uuid4()),
            "state": state,
            "messages": [*messages],
            "tools": tools,
            "context": [],
            "forwardedProps": {},
            **resuming,
        }
        if self._config.runtime_agent:
            body = {"method": "agent/run", "params": {"agentId": self._config.runtime_agent}, "body": body}
        sent = await remote.stream(self._http, self._endpoint, body, is_closing)
        calls = {item.id for _, item in entries if isinstance(item, ToolCall)}
        waiting = calls - {as_text(message.get("toolCallId")) for message in messages}
        sent_ids = {as_text(message["id"]) for message in messages}
        run = Run(self._endpoint, self._config.handoffs, deepcopy(state), sent_ids, waiting)
        run.read(sent)
        return run, sent.events[-1].seconds

    def _add(self, run: Run, entries: list[Entry]) -> None:
        """A step starts anew in every run, which is a hand-off only if another agent had the conversation."""
        targets = [item.target for _, item in entries if isinstance(item, Handoff)]
        active = targets[-1] if targets else self._main_agent
        for entry in run.entries:
            if isinstance(entry.item, Handoff):
                if entry.item.target == active:
                    continue
                active = entry.item.target
            entries.append(entry)

    async def _answers(self, run: Run) -> list[ToolResult]:
        """The client tools' own fakes answer, if they answer every open call. Otherwise the next input does."""
        answered = {item.id for _, item in run.entries if isinstance(item, ToolResult)}
        calls = [item for _, item in run.entries if isinstance(item, ToolCall) and item.id not in answered]
        calls = [call for call in calls if call.name in self._tools and not run.interrupts]
        # In a thread, since users' patterns can take a second each.
        answers = [await asyncio.to_thread(self._answer, call) for call in calls]
        return [answer for answer in answers if answer] if all(answers) else []

    def _answer(self, call: ToolCall) -> ToolResult | None:
        for fake in self._tools[call.name].fakes:
            if arguments_match(fake.args, call.args):
                result = fake.response if fake.error is None else {"error": fake.error}
                return ToolResult(id=call.id, result=result, faked=True)
        return None


def _without_plumbing(state: JsonObject) -> JsonObject:
    return {name: value for name, value in state.items() if name not in _PLUMBING}
